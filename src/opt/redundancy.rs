//! Finds the terms whose values are already at hand, and the tests that earlier ones have decided.

use hashbrown::HashMap;

use crate::ir::{
    Binary, Interval, LoopKind, Operand, Program, Statement, Term, Var, each_statement,
};

/// Leaves copies and constant conditions, for `specialize` to follow.
pub fn remove_redundancy(program: &Program, body: &mut Vec<Statement>) {
    Facts {
        program,
        clock: 0,
        assigned_at: vec![0; program.variables.len()],
        written_at: vec![0; program.buffers.len()],
        called_at: 0,
        definitions: HashMap::new(),
        holders: HashMap::new(),
        ranges: HashMap::new(),
        former_ranges: Vec::new(),
    }
    .body(body);
}

/// What has been found holds until something that it rests on changes at a later time.
type Time = u32;

struct Facts<'p> {
    program: &'p Program,
    clock: Time,
    assigned_at: Vec<Time>,
    written_at: Vec<Time>,
    called_at: Time,
    definitions: HashMap<Var, (Term, Time)>,
    /// The local that has a term's value; with `true`, after a check for overflow.
    holders: HashMap<(Term, bool), (Var, Time)>,
    ranges: HashMap<Var, (Interval, Time)>,
    /// To put back where a test's outcome is no longer known.
    former_ranges: Vec<(Var, Option<(Interval, Time)>)>,
}

impl Facts<'_> {
    fn is_global(&self, var: Var) -> bool {
        self.program.variables[var.index()].is_global
    }

    fn has_kept(&self, var: Var, since: Time) -> bool {
        self.assigned_at[var.index()] <= since && (self.called_at <= since || !self.is_global(var))
    }

    /// Whether `var`, which was given `term` then, still equals it.
    fn holds(&self, var: Var, term: Term, then: Time) -> bool {
        let mut holds = self.has_kept(var, then);
        term.map(|operand| {
            holds &= operand.var().is_none_or(|it| self.has_kept(it, then - 1));
            operand
        });
        match term {
            Term::Load(buffer, _) | Term::Length(buffer) => {
                holds && self.written_at[buffer.index()].max(self.called_at) < then
            }
            _ => holds,
        }
    }

    fn definition(&self, operand: Operand) -> Option<Term> {
        let var = operand.var()?;
        let &(term, then) = self.definitions.get(&var)?;
        self.holds(var, term, then).then_some(term)
    }

    fn range(&self, operand: Operand) -> Interval {
        match operand {
            Operand::Constant(value) => Interval::only(value),
            Operand::Var(var) => (self.ranges.get(&var))
                .filter(|it| self.has_kept(var, it.1))
                .map_or(Interval::ALL, |it| it.0),
        }
    }

    fn operand(&self, operand: Operand) -> Operand {
        let source = match self.definition(operand) {
            Some(Term::Copy(source)) if source.var().is_none_or(|it| !self.is_global(it)) => source,
            _ => operand,
        };
        self.range(source).single().map_or(source, Operand::from)
    }

    fn narrow(&mut self, operand: Operand, to: Interval) {
        if let Operand::Var(var) = operand {
            let range = self.range(operand).narrowed(to);
            let former = self.ranges.insert(var, (range, self.clock));
            self.former_ranges.push((var, former));
        }
    }

    /// Takes in the outcome of a test.
    fn learn(&mut self, condition: Operand, truth: bool) {
        use Binary::*;
        if !truth || self.range(condition).is_within(Interval::TRUTH) {
            self.narrow(condition, Interval::only(truth.into()));
        }
        let Some(Term::Binary(op, a, b)) = self.definition(condition) else {
            return;
        };
        let (low, high, gap) = match (op, truth) {
            (And, true) | (Or, false) => {
                return [a, b].into_iter().for_each(|it| self.learn(it, truth));
            }
            (Equal, true) | (NotEqual, false) => return self.narrow(a, self.range(b)),
            (Below, true) if self.range(b).low >= 0 => {
                self.narrow(a, Interval::new(0, i64::MAX));
                (a, b, 1)
            }
            (Less | LessOrEqual, true) => (a, b, i64::from(op == Less)),
            (Less | LessOrEqual, false) => (b, a, i64::from(op != Less)),
            _ => return,
        };
        let (most, least) = (self.range(high).high, self.range(low).low);
        self.narrow(low, Interval::new(i64::MIN, most.saturating_sub(gap)));
        self.narrow(high, Interval::new(least.saturating_add(gap), i64::MAX));
    }

    fn range_of(&self, term: Term) -> Interval {
        match term {
            Term::Copy(a) => self.range(a),
            Term::Unary(..) => Interval::new(0, 64),
            Term::Binary(op, a, b) => Interval::of(op, self.range(a), self.range(b)),
            Term::Select(_, a, b) => self.range(a).union(self.range(b)),
            Term::Load(buffer, _) => self.program.buffers[buffer.index()].width.range(),
            Term::Length(_) => Interval::SIZE,
        }
    }

    /// The same value, from terms further back.
    fn shortened(&self, term: Term) -> Term {
        use Binary::*;
        use Operand::Constant;
        let Term::Binary(op, a, b) = term else {
            return term;
        };
        let inner = match self.definition(a) {
            Some(Term::Binary(op, x, y)) => Some((op, x, y)),
            _ => None,
        };
        match (op, inner, b) {
            (NotEqual, _, Constant(0)) if self.range(a).is_within(Interval::TRUTH) => Term::Copy(a),
            (And, _, Constant(-1)) => Term::Copy(a),
            (Equal, Some((Equal, x, y)), Constant(0)) => {
                self.shortened(Term::Binary(NotEqual, x, y))
            }
            (Equal, Some((NotEqual, x, y)), Constant(0)) => Term::Binary(Equal, x, y),
            (Equal, Some((Less, x, y)), Constant(0)) => Term::Binary(LessOrEqual, y, x),
            (Equal, Some((LessOrEqual, x, y)), Constant(0)) => Term::Binary(Less, y, x),
            (Subtract, _, Constant(c)) => {
                self.shortened(Term::Binary(Add, a, c.wrapping_neg().into()))
            }
            (Add, Some((Add, x, Constant(c))), Constant(d)) => {
                Term::Binary(Add, x, c.wrapping_add(d).into())
            }
            (Less, Some((Add, x, Constant(c))), _)
                if x == b && Interval::exact(Add, self.range(x), Interval::only(c)).is_some() =>
            {
                Term::Copy(i64::from(c < 0).into())
            }
            _ => term,
        }
    }

    fn holder(&self, term: Term, is_checked: bool) -> Option<Operand> {
        let &(var, then) = self.holders.get(&(term, is_checked))?;
        self.holds(var, term, then)
            .then(|| self.operand(Operand::Var(var)))
    }

    fn note_changes(&mut self, statement: &Statement) {
        self.clock += 1;
        for var in statement.assigned() {
            self.assigned_at[var.index()] = self.clock;
        }
        if let Some(buffer) = statement.written() {
            self.written_at[buffer.index()] = self.clock;
        }
        if statement.callee().is_some() {
            self.called_at = self.clock;
        }
    }

    fn define(&mut self, var: Var, term: Term, is_checked: bool) {
        let range = self.range_of(term);
        self.clock += 1;
        self.assigned_at[var.index()] = self.clock;
        self.definitions.insert(var, (term, self.clock));
        self.ranges.insert(var, (range, self.clock));
        if !self.is_global(var) {
            self.holders.insert((term, is_checked), (var, self.clock));
        }
    }

    /// For a body that may not run to its end, so that nothing found in it lasts.
    fn within(&mut self, body: &mut Vec<Statement>, begin: impl FnOnce(&mut Self)) {
        let known = self.former_ranges.len();
        begin(self);
        self.body(body);
        for (var, former) in self.former_ranges.drain(known..).rev() {
            match former {
                Some(former) => self.ranges.insert(var, former),
                None => self.ranges.remove(&var),
            };
        }
        each_statement(body, &mut |it| self.note_changes(it));
    }

    fn body(&mut self, body: &mut Vec<Statement>) {
        body.retain_mut(|statement| self.statement(statement));
    }

    /// Says whether it is still needed.
    fn statement(&mut self, statement: &mut Statement) -> bool {
        match statement {
            Statement::Let(var, term) => {
                let short = self.shortened(term.map(|it| self.operand(it)));
                let known = (self.range_of(short).single().map(Operand::from))
                    .or_else(|| short.simplified())
                    .or_else(|| self.holder(short, false));
                if known == Some(Operand::Var(*var)) {
                    return false;
                }
                *term = known.map_or(short, Term::Copy);
                self.define(*var, *term, false);
            }
            &mut Statement::Checked(var, op, a, b, fault) => {
                let (a, b) = (self.operand(a), self.operand(b));
                let term = Term::Binary(op, a, b);
                let is_safe = Interval::exact(op, self.range(a), self.range(b)).is_some();
                if let Some(term) = is_safe
                    .then_some(term)
                    .or_else(|| self.holder(term, true).map(Term::Copy))
                {
                    *statement = Statement::Let(var, term);
                    return self.statement(statement);
                }
                *statement = Statement::Checked(var, op, a, b, fault);
                self.define(var, term, true);
            }
            Statement::If(condition, then, otherwise) => {
                *condition = self.operand(*condition);
                let (condition, tested_at) = (*condition, self.clock);
                self.within(then, |this| this.learn(condition, true));
                let learn = |this: &mut Self, truth| {
                    if condition
                        .var()
                        .is_some_and(|it| this.has_kept(it, tested_at))
                    {
                        this.learn(condition, truth);
                    }
                };
                self.within(otherwise, |this| learn(this, false));
                for (side, truth) in [(then, false), (otherwise, true)] {
                    if side.last().is_some_and(Statement::ends_body) {
                        learn(self, truth);
                    }
                }
            }
            Statement::Block(_, body) => self.within(body, |_| {}),
            Statement::Loop(repeated) => {
                let trips = match repeated.kind {
                    LoopKind::Count {
                        counter,
                        first,
                        end,
                    } => {
                        let last = self.range(end).high.saturating_sub(1);
                        Some((
                            counter,
                            Interval::new(self.range(first).low.min(last), last),
                        ))
                    }
                    _ => None,
                };
                each_statement(&repeated.body, &mut |it| self.note_changes(it));
                if let Some((counter, _)) = trips {
                    self.assigned_at[counter.index()] = self.clock + 1;
                    self.clock += 1;
                }
                self.within(&mut repeated.body, |this| {
                    trips
                        .into_iter()
                        .for_each(|(counter, range)| this.narrow(Operand::Var(counter), range));
                });
                self.note_changes(statement);
            }
            _ => self.note_changes(statement),
        }
        true
    }
}
