//! Turns short stretches of guards and stores into straight code. On a board with scattered walls
//! the guards cannot be predicted, and doing the work for nothing is cheaper than guessing wrong.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value};
use hashbrown::HashMap;

use super::Translator;
use crate::ir::{Binary, Label, Operand, Statement, Term, Var, each_statement, size};

/// The most statements that are run for nothing.
const MOST_IN_BLOCK: usize = 36;
const MOST_IN_BRANCH: usize = 12;
const MOST_GUARDS: usize = 24;

/// Whether the program comes to a place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Live {
    Always,
    Never,
    When(Value),
}

/// A stretch that is being written.
struct Stretch {
    /// The blocks that are open within it, each with whether a break has led to its end.
    blocks: Vec<(Label, Live)>,
    /// The locals that nothing outside it uses, until they are first assigned.
    unset: Vec<Var>,
    assigned: Vec<Var>,
}

/// Whether it can run as straight code, in a block that is left by `exits`.
fn is_flat(statement: &Statement, exits: &mut Vec<Label>, may_store: bool) -> bool {
    let all =
        |body: &[Statement], exits: &mut _| body.iter().all(|it| is_flat(it, exits, may_store));
    match statement {
        Statement::Let(_, Term::Binary(Binary::Divide | Binary::Remainder, _, Operand::Var(_))) => {
            false
        }
        Statement::Let(..) | Statement::Checked(..) | Statement::Fault(_) => true,
        Statement::Store(..) | Statement::Push(..) => may_store,
        Statement::Break(label) => exits.contains(label),
        Statement::If(_, then, otherwise) => all(then, exits) && all(otherwise, exits),
        Statement::Block(label, body) => {
            exits.push(*label);
            let is_flat = all(body, exits);
            exits.pop();
            is_flat
        }
        _ => false,
    }
}

fn count(body: &[Statement], test: impl Fn(&Statement) -> bool) -> usize {
    let mut count = 0;
    each_statement(body, &mut |statement| count += usize::from(test(statement)));
    count
}

fn breaks(body: &[Statement], label: Label) -> usize {
    count(
        body,
        |it| matches!(it, Statement::Break(own) if *own == label),
    )
}

/// For each variable, how often a body reads or assigns it.
pub fn count_uses(body: &[Statement]) -> HashMap<Var, u32> {
    let mut uses = HashMap::new();
    each_statement(body, &mut |statement| {
        let mut add = |var| *uses.entry(var).or_default() += 1;
        statement.each_read(&mut add);
        statement.assigned().iter().copied().for_each(add);
    });
    uses
}

impl Translator<'_, '_> {
    /// Writes a block or a branch without branches, if that pays.
    pub(super) fn straighten(&mut self, statement: &Statement) -> bool {
        let whole = std::slice::from_ref(statement);
        let most = match statement {
            Statement::If(..) => MOST_IN_BRANCH,
            _ => MOST_IN_BLOCK,
        };
        let pays = !self.is_sparse
            && size(whole) <= most
            && is_flat(statement, &mut Vec::new(), true)
            && count(
                whole,
                |it| matches!(*it, Statement::Store(buffer, ..) if !self.is_cached(buffer)),
            ) == 0
            && count(whole, |it| matches!(it, Statement::Fault(_)))
                < count(whole, |it| matches!(it, Statement::If(..)));
        if pays {
            let mut stretch = self.stretch(whole);
            self.predicated(whole, Live::Always, &mut stretch);
        }
        pays
    }

    /// Writes the guards with which a block's body begins as one branch, and gives the rest.
    pub(super) fn join_guards<'s>(
        &mut self,
        label: Label,
        body: &'s [Statement],
    ) -> &'s [Statement] {
        let (mut statements, mut guards, mut len) = (0, 0, 0);
        for (index, statement) in body.iter().enumerate() {
            let own = std::slice::from_ref(statement);
            statements += size(own);
            if statements > MOST_GUARDS
                || statement.ends_body()
                || !is_flat(statement, &mut vec![label], false)
            {
                break;
            }
            if let more @ 1.. = breaks(own, label) {
                (guards, len) = (guards + more, index + 1);
            }
        }
        if guards < 2 || self.is_sparse {
            return body;
        }
        let mut stretch = self.stretch(&body[..len]);
        let live = self.predicated(&body[..len], Live::Always, &mut stretch);
        let (passes, rest, end) = (
            self.truth(live),
            self.builder.create_block(),
            self.end_of(label),
        );
        self.builder.ins().brif(passes, rest, &[], end, &[]);
        self.resume(rest);
        &body[len..]
    }

    fn stretch(&self, body: &[Statement]) -> Stretch {
        Stretch {
            blocks: Vec::new(),
            unset: self.own_locals(body),
            assigned: Vec::new(),
        }
    }

    /// Those whose values neither come from outside the body nor leave it.
    pub(super) fn own_locals(&self, body: &[Statement]) -> Vec<Var> {
        let variables = &self.linker.code.program.variables;
        let uses = count_uses(body).into_iter();
        let own = uses
            .filter(|&(var, uses)| !variables[var.index()].is_global && self.uses[&var] == uses);
        let mut unset: Vec<_> = own.map(|(var, _)| var).collect();
        // One that is read before it is assigned keeps a value from an earlier trip.
        let mut assigned = Vec::new();
        each_statement(body, &mut |statement| {
            statement.each_read(|var| unset.retain(|it| *it != var || assigned.contains(&var)));
            assigned.extend(statement.assigned());
        });
        unset
    }

    fn truth(&mut self, live: Live) -> Value {
        match live {
            Live::When(truth) => truth,
            sure => (self.builder.ins()).iconst(
                cranelift_codegen::ir::types::I8,
                i64::from(sure == Live::Always),
            ),
        }
    }

    fn and(&mut self, live: Live, truth: Value) -> Live {
        match live {
            Live::Always => Live::When(truth),
            Live::Never => live,
            Live::When(own) => Live::When(self.builder.ins().band(own, truth)),
        }
    }

    fn or(&mut self, a: Live, b: Live) -> Live {
        match (a, b) {
            (Live::Never, other) | (other, Live::Never) => other,
            (Live::When(a), Live::When(b)) => Live::When(self.builder.ins().bor(a, b)),
            _ => Live::Always,
        }
    }

    fn assign_if(&mut self, live: Live, var: Var, mut value: Value, stretch: &mut Stretch) {
        let first = stretch.unset.iter().position(|it| *it == var);
        let is_fresh = first.map(|at| stretch.unset.swap_remove(at)).is_some();
        let variable = &self.linker.code.program.variables[var.index()];
        // Each side of a branch may have its copy of a temporary.
        let is_temporary =
            !variable.is_mutable && !variable.is_global && !stretch.assigned.contains(&var);
        stretch.assigned.push(var);
        if let (Live::When(truth), false) = (live, is_fresh || is_temporary) {
            let old = self.read(Operand::Var(var));
            value = self.builder.ins().select(truth, value, old);
        }
        self.assign(var, value);
    }

    /// Says whether the program comes to the body's end.
    fn predicated(&mut self, body: &[Statement], mut live: Live, stretch: &mut Stretch) -> Live {
        for statement in body {
            if live == Live::Never {
                break;
            }
            live = self.predicated_one(statement, live, stretch);
        }
        live
    }

    fn predicated_one(&mut self, statement: &Statement, live: Live, stretch: &mut Stretch) -> Live {
        match *statement {
            Statement::Let(var, term) => {
                let value = self.term(term);
                self.assign_if(live, var, value, stretch);
            }
            Statement::Checked(var, op, a, b, fault) => {
                let (value, overflowed) = self.checked(op, a, b);
                let faults = self.and(live, overflowed);
                let faults = self.truth(faults);
                self.leave_if(faults, !i64::from(fault.0));
                self.assign_if(live, var, value, stretch);
            }
            // The run ends here, so what follows may as well take it to go on.
            Statement::Fault(fault) => {
                let faults = self.truth(live);
                self.leave_if(faults, !i64::from(fault.0));
            }
            Statement::Store(buffer, index, value) => {
                let (index, mut value) = (self.read(index), self.read(value));
                if let Live::When(truth) = live {
                    let old = self.load(buffer, index);
                    value = self.builder.ins().select(truth, value, old);
                }
                self.store(buffer, index, value);
            }
            Statement::Push(buffer, value) => {
                let truth = self.truth(live);
                let count = self.builder.ins().uextend(I64, truth);
                self.push(buffer, value, count);
            }
            Statement::If(condition, ref then, ref otherwise) => {
                let condition = self.read(condition);
                let mut ends = [Live::Never; 2];
                for (at, (side, test)) in [(then, IntCC::NotEqual), (otherwise, IntCC::Equal)]
                    .into_iter()
                    .enumerate()
                {
                    let truth = self.builder.ins().icmp_imm_s(test, condition, 0);
                    let taken = self.and(live, truth);
                    ends[at] = self.predicated(side, taken, stretch);
                }
                if leaves(statement, &mut Vec::new()) {
                    return self.or(ends[0], ends[1]);
                }
            }
            Statement::Block(label, ref body) => {
                stretch.blocks.push((label, Live::Never));
                let end = self.predicated(body, live, stretch);
                let (_, broken) = stretch.blocks.pop().expect("it was pushed");
                if leaves(statement, &mut Vec::new()) {
                    return self.or(end, broken);
                }
            }
            Statement::Break(label) => {
                if let Some(at) = stretch.blocks.iter().rposition(|it| it.0 == label) {
                    stretch.blocks[at].1 = self.or(stretch.blocks[at].1, live);
                }
                return Live::Never;
            }
            _ => unreachable!("it is flat"),
        }
        live
    }
}

/// Whether it has a break to a block around it. `own` are the blocks within it that are open.
fn leaves(statement: &Statement, own: &mut Vec<Label>) -> bool {
    match *statement {
        Statement::Break(label) => !own.contains(&label),
        Statement::Block(label, ref body) => {
            own.push(label);
            let leaves = body.iter().any(|it| leaves(it, own));
            own.pop();
            leaves
        }
        _ => (statement.bodies().into_iter().flatten()).any(|it| leaves(it, own)),
    }
}
