//! Folds temporaries into the expressions that read them.

use hashbrown::HashMap;

use super::tree::{Expr, Kind, Op, Stmt};
use crate::emit::access::{Access, Resource};
use crate::ir::{Var, Variable};

/// The most parts of an expression that still reads well on one line.
const MOST_PARTS: usize = 18;
/// A loop's bound is worked out for each trip.
const MOST_PARTS_OF_BOUND: usize = 3;
/// How many statements ahead the readers of a temporary are looked for.
const REACH: usize = 48;

#[derive(Clone, Copy, Default)]
struct Uses {
    reads: usize,
    /// The reads that only feed the variable itself.
    own_reads: usize,
    assignments: usize,
}

pub struct Folder<'p> {
    variables: &'p mut [Variable],
    /// One for each function.
    accesses: &'p [Access],
    uses: HashMap<Var, Uses>,
}

/// A temporary's value, on its way to where it is read.
struct Moving<'e> {
    var: Var,
    value: &'e Expr,
    access: Access,
    /// The reads that have not yet been met.
    left: usize,
}

impl<'p> Folder<'p> {
    pub fn new(variables: &'p mut [Variable], accesses: &'p [Access]) -> Self {
        let uses = HashMap::new();
        Self {
            variables,
            accesses,
            uses,
        }
    }

    pub fn fold(&mut self, body: &mut Vec<Stmt>, parameters: &[Var]) {
        self.drop_all_unread(body, parameters);
        self.body(body);
    }

    pub fn drop_all_unread(&mut self, body: &mut Vec<Stmt>, parameters: &[Var]) {
        self.count(body, parameters);
        while self.drop_unread(body) {
            self.count(body, parameters);
        }
    }

    fn count(&mut self, body: &[Stmt], parameters: &[Var]) {
        let uses = &mut self.uses;
        uses.clear();
        (parameters.iter()).for_each(|&var| uses.entry(var).or_default().assignments += 1);
        for statement in body {
            statement.each(&mut |it| {
                (it.assigned().iter())
                    .for_each(|&var| uses.entry(var).or_default().assignments += 1);
                it.each_read(|var| {
                    let uses = uses.entry(var).or_default();
                    uses.reads += 1;
                    uses.own_reads +=
                        usize::from(it.kind == Kind::Assign(var) && !has_calls(&it.exprs[0]));
                });
            });
        }
    }

    /// Says whether it dropped anything.
    fn drop_unread(&self, body: &mut Vec<Stmt>) -> bool {
        let mut has_dropped = false;
        body.retain_mut(|statement| {
            for inner in &mut statement.bodies {
                has_dropped |= self.drop_unread(inner);
            }
            let is_unread = match statement.kind {
                Kind::Assign(var) => {
                    !self.variables[var.index()].is_global
                        && self.uses[&var].reads == self.uses[&var].own_reads
                }
                Kind::If => statement.bodies.iter().all(Vec::is_empty),
                _ => false,
            };
            if is_unread {
                has_dropped = true;
                (statement.kind, statement.bodies) = (Kind::Discard, Vec::new());
            }
            !is_unread || !self.of_exprs(&statement.exprs, None).is_pure()
        });
        has_dropped
    }

    fn body(&mut self, body: &mut Vec<Stmt>) {
        for statement in body.iter_mut() {
            (statement.bodies.iter_mut()).for_each(|inner| self.body(inner));
        }
        body.dedup_by(|statement, before| self.merge_default(before, statement));
        body.iter_mut().for_each(|it| self.merge_branches(it));
        let mut rest = std::mem::take(body).into_iter();
        while let Some(statement) = rest.next() {
            match statement.kind {
                Kind::Assign(var) if self.inline(var, &statement.exprs[0], rest.as_mut_slice()) => {
                }
                _ => body.push(statement),
            }
        }
    }

    /// Makes `x = 1; if (c) x = b;` one statement, in place of the first.
    fn merge_default(&self, before: &mut Stmt, statement: &mut Stmt) -> bool {
        let is_merged = matches!(before.kind, Kind::Assign(var)
            if !self.variables[var.index()].is_global
                && matches!(before.exprs[0].op, Op::Constant(_))
                && matches!(&statement.bodies[..], [then, otherwise]
                    if otherwise.is_empty()
                        && matches!(&then[..], [only] if only.kind == before.kind
                            && only.exprs[0].reads_of(var) + statement.exprs[0].reads_of(var) == 0)));
        if is_merged {
            statement.bodies[1].push(before.clone());
            std::mem::swap(before, statement);
        }
        is_merged
    }

    /// Makes `if (c) x = a; else x = b;` one assignment.
    fn merge_branches(&mut self, statement: &mut Stmt) {
        if let [then, otherwise] = &mut statement.bodies[..]
            && let ([then], [otherwise]) = (&mut then[..], &mut otherwise[..])
            && let Kind::Assign(var) = then.kind
            && otherwise.kind == then.kind
            && statement.exprs[0].size() + then.exprs[0].size() + otherwise.exprs[0].size()
                <= MOST_PARTS
        {
            let value = Expr::select(
                statement.exprs.remove(0),
                then.exprs.remove(0),
                otherwise.exprs.remove(0),
            );
            *statement = Stmt::new(Kind::Assign(var), vec![value], Vec::new());
            self.uses.entry(var).or_default().assignments -= 1;
        }
    }

    /// Puts the value wherever the variable is read in what follows, if that is right and reads well.
    fn inline(&mut self, var: Var, value: &Expr, rest: &mut [Stmt]) -> bool {
        let (uses, variable) = (self.uses[&var], &self.variables[var.index()]);
        let is_returned = rest.first().is_some_and(|it| {
            it.kind == Kind::Return && it.exprs.iter().any(|it| it.op == Op::Var(var))
        });
        let is_worth = match value.op {
            Op::Constant(_) => value.is_truth && variable.name.is_empty() && uses.reads == 1,
            Op::Var(_) => true,
            _ => uses.reads == 1 && (variable.name.is_empty() || is_returned),
        };
        if !is_worth || variable.is_global || uses.assignments != 1 || value.reads_of(var) > 0 {
            return false;
        }
        let mut moving = Moving {
            var,
            value,
            access: self.of_exprs(std::slice::from_ref(value), None),
            left: uses.reads,
        };
        let reach = rest.len().min(REACH);
        self.carry(&mut moving, &rest[..reach]);
        if moving.left > 0 {
            return false;
        }
        if let Op::Var(source) = value.op {
            self.uses.entry(source).or_default().reads += uses.reads.saturating_sub(1);
            if self.variables[source.index()].name.is_empty() {
                self.variables[source.index()].name = self.variables[var.index()].name.clone();
            }
        }
        replace(&mut rest[..reach], var, value);
        true
    }

    /// Counts off the reads that the value can be moved to. Says whether it can pass the whole body.
    fn carry(&self, moving: &mut Moving, body: &[Stmt]) -> bool {
        let (var, is_pure, size) = (moving.var, moving.access.is_pure(), moving.value.size());
        let is_copy = matches!(moving.value.op, Op::Var(_));
        for statement in body {
            if moving.left == 0
                || self
                    .of_exprs(&statement.exprs, Some(var))
                    .conflicts(&moving.access)
            {
                return false;
            }
            let reads: usize = statement.exprs.iter().map(|it| it.reads_of(var)).sum();
            let fits = match statement.kind {
                _ if is_copy || reads == 0 => true,
                Kind::Count(..) => is_pure && size <= MOST_PARTS_OF_BOUND,
                Kind::Loop(_) => false,
                _ => {
                    size + statement.exprs.iter().map(Expr::size).sum::<usize>() <= MOST_PARTS
                        && (is_pure || statement.exprs.iter().any(|it| it.surely_reads(var)))
                }
            };
            if !fits || statement.is_loop() && self.of_whole(statement).conflicts(&moving.access) {
                return false;
            }
            moving.left -= reads;
            let mut passes = !self.of_effect(statement).conflicts(&moving.access);
            if !is_pure {
                passes &= matches!(statement.kind, Kind::Assign(_));
            } else if is_copy || !statement.is_loop() {
                for inner in &statement.bodies {
                    passes &= self.carry(moving, inner);
                }
            }
            if !passes {
                return false;
            }
        }
        true
    }

    /// Here locals count too, but for `ignored`.
    fn of_exprs(&self, exprs: &[Expr], ignored: Option<Var>) -> Access {
        let mut access = Access::default();
        for expr in exprs {
            expr.each(&mut |part| match part.op {
                Op::Var(var) if Some(var) != ignored => _ = access.reads.insert(Resource::Var(var)),
                Op::Load(buffer) | Op::Length(buffer) => {
                    _ = access.reads.insert(Resource::Buffer(buffer))
                }
                Op::Checked(..) => access.may_fault = true,
                Op::Call(function) => access.add(&self.accesses[function.index()]),
                _ => {}
            });
        }
        access
    }

    /// What a statement does once its expressions are known, leaving out the statements within it.
    fn of_effect(&self, statement: &Stmt) -> Access {
        let mut access = Access::default();
        (access.writes).extend(statement.assigned().iter().map(|&var| Resource::Var(var)));
        match statement.kind {
            Kind::Call(function, _) => access.add(&self.accesses[function.index()]),
            Kind::Change(buffer, _) => _ = access.writes.insert(Resource::Buffer(buffer)),
            _ => {}
        }
        access
    }

    fn of_whole(&self, statement: &Stmt) -> Access {
        let mut access = Access::default();
        statement.each(&mut |it| {
            access.add(&self.of_effect(it));
            access.add(&self.of_exprs(&it.exprs, None));
        });
        access
    }
}

fn has_calls(expr: &Expr) -> bool {
    matches!(expr.op, Op::Call(_) | Op::Checked(..)) || expr.operands.iter().any(has_calls)
}

fn replace(body: &mut [Stmt], var: Var, value: &Expr) {
    for statement in body {
        (statement.exprs.iter_mut()).for_each(|it| it.replace(var, value));
        (statement.bodies.iter_mut()).for_each(|inner| replace(inner, var, value));
    }
}
