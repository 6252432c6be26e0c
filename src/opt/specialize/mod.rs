//! Folds into statements what is known not to change while they run, and follows copies.

mod cases;
mod growth;

pub use growth::Growth;

use hashbrown::HashMap;

use super::remove_dead_statements;
use crate::ir::{
    BufferId, FunctionId, Label, Loop, LoopKind, Operand, Program, Statement, Term, Var,
    each_statement, size,
};

pub trait Known {
    fn value(&self, var: Var) -> Option<i64>;
    fn length(&self, buffer: BufferId) -> Option<i64>;
    fn item(&self, buffer: BufferId, index: i64) -> Option<i64>;
    /// A `Once` of this function does nothing.
    fn is_done(&self, function: FunctionId) -> bool;
    /// A temporary that the program does not use.
    fn spare(&self) -> Option<Var> {
        None
    }
}

/// What holds in every run.
impl Known for Program {
    fn value(&self, _: Var) -> Option<i64> {
        None
    }

    fn length(&self, buffer: BufferId) -> Option<i64> {
        Some(self.buffers[buffer.index()].data.len() as i64).filter(|&len| len > 0)
    }

    fn item(&self, buffer: BufferId, index: i64) -> Option<i64> {
        let data = &self.buffers[buffer.index()].data;
        data.get(usize::try_from(index).ok()?).copied()
    }

    fn is_done(&self, _: FunctionId) -> bool {
        false
    }
}

/// A loop of more trips that may be left early is not written out, as most of it would never run.
const FEW_TRIPS: i64 = 8;

fn may_be_left(body: &[Statement]) -> bool {
    let (mut own, mut is_left) = (Vec::new(), false);
    each_statement(body, &mut |statement| match statement {
        Statement::Block(label, _) | Statement::Loop(Loop { label, .. }) => own.push(*label),
        Statement::Break(label) => is_left |= !own.contains(label),
        _ => {}
    });
    is_left
}

/// In the result, a temporary may be assigned in several places, and may be another function's.
pub fn specialize(
    program: &Program,
    body: &[Statement],
    known: &dyn Known,
    growth: Growth,
) -> Vec<Statement> {
    let mut folder = Folder {
        program,
        known,
        growth,
        copies: HashMap::new(),
        versions: vec![0; program.variables.len()],
        breaks: vec![0; program.labels as usize],
        stand_ins: Vec::new(),
        is_in_loop: false,
    };
    folder.body(body, None)
}

struct Folder<'a> {
    program: &'a Program,
    known: &'a dyn Known,
    growth: Growth,
    /// What a local is a copy of, and if that is a variable, its version then.
    copies: HashMap<Var, (Operand, u32)>,
    /// Counts each variable's assignments.
    versions: Vec<u32>,
    /// Counts the breaks that have been kept, by label.
    breaks: Vec<u32>,
    /// Each open block that ends where an outer one does, and that one.
    stand_ins: Vec<(Label, Label)>,
    /// What is being folded is part of a trip, and so no function's result is made there.
    is_in_loop: bool,
}

impl Folder<'_> {
    fn version(&self, operand: Operand) -> u32 {
        operand.var().map_or(0, |var| self.versions[var.index()])
    }

    fn operand(&self, operand: Operand) -> Operand {
        let Operand::Var(var) = operand else {
            return operand;
        };
        match self.copies.get(&var) {
            Some(&(copied, version)) if self.version(copied) == version => copied,
            _ => self.known.value(var).map_or(operand, Operand::from),
        }
    }

    fn term(&self, term: Term) -> Term {
        let term = term.map(|operand| self.operand(operand));
        let simple = match term {
            Term::Length(buffer) => self.known.length(buffer).map(Operand::from),
            Term::Load(buffer, Operand::Constant(index)) => {
                self.known.item(buffer, index).map(Operand::from)
            }
            _ => term.simplified(),
        };
        simple.map_or(term, Term::Copy)
    }

    fn forget(&mut self, var: Var) {
        self.copies.remove(&var);
        self.versions[var.index()] += 1;
    }

    fn forget_assigned(&mut self, body: &[Statement]) {
        each_statement(body, &mut |statement| {
            statement
                .assigned()
                .iter()
                .for_each(|&var| self.forget(var));
        });
    }

    fn assign(&mut self, var: Var, term: Term) -> Statement {
        self.forget(var);
        // A call may change a global.
        let is_local = |var: Var| !self.program.variables[var.index()].is_global;
        if let Term::Copy(copied) = term
            && is_local(var)
            && copied.var().is_none_or(|it| is_local(it) && it != var)
        {
            self.copies.insert(var, (copied, self.version(copied)));
        }
        Statement::Let(var, term)
    }

    /// `end` is the block that ends where the body does.
    fn body(&mut self, body: &[Statement], end: Option<Label>) -> Vec<Statement> {
        let mut folded = Vec::with_capacity(body.len());
        for (statement, left) in body.iter().zip((0..body.len()).rev()) {
            self.statement(statement, end.filter(|_| left == 0), &mut folded);
            if folded.last().is_some_and(Statement::ends_body) {
                break;
            }
            let rest = &body[body.len() - left..];
            if let Some(cases) = self.by_cases(statement, rest, end) {
                folded.extend(cases);
                break;
            }
        }
        folded
    }

    /// For a body that may or may not run.
    fn side(&mut self, body: &[Statement], end: Option<Label>) -> Vec<Statement> {
        let folded = self.body(body, end);
        self.forget_assigned(&folded);
        folded
    }

    fn statement(
        &mut self,
        statement: &Statement,
        end: Option<Label>,
        folded: &mut Vec<Statement>,
    ) {
        use Statement::*;
        let made = match *statement {
            Let(var, term) => self.assign(var, self.term(term)),
            Checked(var, op, a, b, fault) => {
                let (a, b) = (self.operand(a), self.operand(b));
                let exact = match a.constant().zip(b.constant()) {
                    Some((a, b)) => op.checked(a, b).map(Operand::from),
                    None => Term::Binary(op, a, b).simplified(),
                };
                self.forget(var);
                exact.map_or(Checked(var, op, a, b, fault), |value| {
                    self.assign(var, Term::Copy(value))
                })
            }
            Store(buffer, index, value) => Store(buffer, self.operand(index), self.operand(value)),
            Push(buffer, value) => Push(buffer, self.operand(value)),
            Resize(buffer, len) => Resize(buffer, self.operand(len)),
            If(condition, ref then, ref otherwise) => match self.operand(condition) {
                Operand::Constant(0) => return folded.extend(self.body(otherwise, end)),
                Operand::Constant(_) => return folded.extend(self.body(then, end)),
                condition => If(condition, self.side(then, end), self.side(otherwise, end)),
            },
            Block(label, ref body) => match end {
                Some(outer) => {
                    self.stand_ins.push((label, outer));
                    folded.extend(self.body(body, end));
                    self.stand_ins.pop();
                    return;
                }
                None => return self.block(label, folded, |this| this.body(body, Some(label))),
            },
            Loop(ref repeated) => return self.repeated(repeated, folded),
            Call(function, ref arguments, ref results) => {
                return self.call(function, arguments, results, folded);
            }
            Break(label) => {
                let stand_in = self.stand_ins.iter().rfind(|it| it.0 == label);
                let label = stand_in.map_or(label, |it| it.1);
                self.breaks[label.index()] += 1;
                Break(label)
            }
            Once(function) if self.known.is_done(function) => return,
            Sort(_) | Once(_) | Fault(_) => statement.clone(),
        };
        folded.push(made);
    }

    /// A block that nothing leaves early is no block, and what is known within it lasts.
    fn block(
        &mut self,
        label: Label,
        folded: &mut Vec<Statement>,
        fold: impl FnOnce(&mut Self) -> Vec<Statement>,
    ) {
        let before = self.breaks[label.index()];
        let mut body = fold(self);
        if matches!(body.last(), Some(&Statement::Break(last)) if last == label) {
            body.pop();
            self.breaks[label.index()] -= 1;
        }
        if self.breaks[label.index()] == before {
            return folded.extend(body);
        }
        self.forget_assigned(&body);
        folded.push(Statement::Block(label, body));
    }

    fn call(
        &mut self,
        function: FunctionId,
        arguments: &[Operand],
        results: &[Var],
        folded: &mut Vec<Statement>,
    ) {
        let callee = &self.program.functions[function.index()];
        let arguments: Vec<_> = arguments.iter().map(|&it| self.operand(it)).collect();
        let mut loops = false;
        each_statement(&callee.body, &mut |it| {
            loops |= matches!(it, Statement::Loop(_))
        });
        if loops
            || callee.is_stage
            || size(&callee.body) > self.growth.for_a_call.min(self.growth.in_all)
        {
            results.iter().for_each(|&var| self.forget(var));
            return folded.push(Statement::Call(function, arguments, results.to_vec()));
        }
        self.growth.in_all -= size(&callee.body);
        for (&parameter, argument) in callee.parameters.iter().zip(arguments) {
            folded.push(self.assign(parameter, Term::Copy(argument)));
        }
        let was_in_loop = std::mem::take(&mut self.is_in_loop);
        folded.extend(self.body(&callee.body, None));
        self.is_in_loop = was_in_loop;
        if !folded.last().is_some_and(Statement::ends_body) {
            for (&result, &given) in results.iter().zip(&callee.results) {
                folded.push(self.assign(result, Term::Copy(self.operand(given))));
            }
        }
    }

    fn repeated(&mut self, Loop { label, kind, body }: &Loop, folded: &mut Vec<Statement>) {
        let (label, mut kind) = (*label, *kind);
        if let LoopKind::Count {
            counter,
            first,
            end,
        } = &mut kind
        {
            (*first, *end) = (self.operand(*first), self.operand(*end));
            if let Some((first, end)) = first.constant().zip(end.constant())
                && let trips = end.saturating_sub(first)
                && trips <= self.growth.most_trips
                && (trips <= FEW_TRIPS || !may_be_left(body))
                && (trips <= 1
                    || trips as usize * size(body)
                        <= self.growth.for_a_loop.min(self.growth.in_all))
            {
                return self.block(label, folded, |this| {
                    this.unrolled(*counter, first..end, body)
                });
            }
            self.forget(*counter);
        }
        self.forget_assigned(body);
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
        let body = self.side(body, None);
        self.is_in_loop = was_in_loop;
        folded.push(Statement::Loop(Loop { label, kind, body }));
    }

    /// Nothing after a trip reads its temporaries, but the next trip's would keep the unread ones alive.
    fn drop_temporaries(&mut self, trip: &mut Vec<Statement>) {
        let mut needed = Vec::new();
        each_statement(trip, &mut |statement| {
            for &var in statement.assigned() {
                match self.program.variables[var.index()].is_mutable {
                    true => needed.push(var),
                    false => self.forget(var),
                }
            }
        });
        remove_dead_statements(self.program, trip, needed.into_iter());
    }

    fn unrolled(
        &mut self,
        counter: Var,
        trips: std::ops::Range<i64>,
        body: &[Statement],
    ) -> Vec<Statement> {
        let mut unrolled = Vec::new();
        for trip in trips {
            let before = self.growth.in_all;
            let mut once = vec![self.assign(counter, Term::Copy(trip.into()))];
            once.extend(self.body(body, None));
            self.drop_temporaries(&mut once);
            self.growth.in_all = before.saturating_sub(size(&once));
            unrolled.extend(once);
            if unrolled.last().is_some_and(Statement::ends_body) {
                break;
            }
        }
        unrolled
    }
}
