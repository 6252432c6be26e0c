//! Machine code, by Cranelift.

mod execute;
mod frozen;
mod module;
mod translate;

pub use execute::Compiled;

use hashbrown::HashMap;

use super::bytecode::LoopInfo;
use super::{Session, Stop, compile_work};
use crate::ir::{FunctionId, Label, LoopKind, Operand, Statement, Var, each_statement, size};
use frozen::Frozen;
use module::Unit;

/// What machine code returns. A fault is the complement of its number.
mod status {
    pub const FINISHED: i64 = 0;
    pub const OUT_OF_BOUNDS: i64 = 1;
    /// The host has the reason.
    pub const STOPPED: i64 = 2;
    /// And above: a `Break` out of the code, by its label.
    pub const FIRST_LABEL: i64 = 3;
}

/// What machine code asks of the host, of a buffer or a function.
mod request {
    pub const LOOK: i64 = 0;
    pub const RESIZE: i64 = 1;
    /// Room for one more item.
    pub const RESERVE: i64 = 2;
    pub const SORT: i64 = 3;
    pub const ONCE: i64 = 4;
    /// The subject's index stands above these bits.
    pub const BITS: u32 = 3;
}

impl Session<'_> {
    /// Runs code that serves any input. `None` if the system refuses it.
    pub(super) fn run_whole(&mut self, function: FunctionId) -> Option<Result<(), Stop>> {
        let known = (self.tiers.whole.iter()).position(|(known, _)| *known == function);
        let compiled = match known {
            Some(index) => self.tiers.whole.swap_remove(index).1,
            None => {
                let body = &self.code.program.functions[function.index()].body;
                let unit = Unit {
                    body,
                    ..Unit::default()
                };
                let compiled = module::compile(self.code, self.memory, &unit, None);
                if compiled.is_none() {
                    self.tiers.backend = super::Backend::Interpreter;
                }
                compiled?
            }
        };
        let outcome = self.execute(&compiled).map(drop);
        self.tiers.whole.push((function, compiled));
        Some(outcome)
    }

    /// Runs the rest of a loop, and gives the label that it leaves by. `None` if the system refuses.
    #[cold]
    pub(super) fn run_loop(&mut self, info: &LoopInfo) -> Option<Result<Label, Stop>> {
        let program = &self.code.program;
        let function = &program.functions[info.function.index()];
        let mut rest = None;
        each_statement(&function.body, &mut |statement| match statement {
            Statement::Loop(found) if found.label == info.label => rest = Some(found.clone()),
            _ => {}
        });
        let mut rest = rest?;
        if let LoopKind::Count { counter, first, .. } = &mut rest.kind {
            *first = Operand::Constant(self.memory.get(*counter));
        }
        let rest = [Statement::Loop(rest)];
        let shared = shared_locals(self.code, &function.body, &function.results, &rest);
        let frozen = Frozen::new(program, self.memory, &rest, &shared);
        let body = crate::opt::specialize(program, &rest, &frozen);
        let changed = shared.iter().copied().filter(|&var| frozen.changes(var));
        let unit = Unit {
            body: &body,
            shared: changed.collect(),
            ..Unit::default()
        };
        let compiled = module::compile(self.code, self.memory, &unit, Some(&frozen))?;
        self.tiers.overhead += compile_work(size(&body));
        let exit = self.execute(&compiled);
        Some(exit.map(|exit| exit.unwrap_or(info.label)))
    }
}

/// The local variables that stand both in `part` and in the rest of its function.
fn shared_locals(
    code: &super::Code,
    whole: &[Statement],
    results: &[Operand],
    part: &[Statement],
) -> Vec<Var> {
    // For each variable, how often it stands in the part, how often in all, and if the part assigns it.
    let mut counts: HashMap<Var, ([u32; 2], bool)> = HashMap::new();
    for (side, body) in [part, whole].into_iter().enumerate() {
        each_statement(body, &mut |statement| {
            statement.each_read(|var| counts.entry(var).or_default().0[side] += 1);
            for &var in statement.assigned() {
                let count = counts.entry(var).or_default();
                count.0[side] += 1;
                count.1 |= side == 0;
            }
        });
    }
    let is_shared = |var: Var, [inside, all]: [u32; 2], is_assigned: bool| {
        let is_local = !code.program.variables[var.index()].is_global;
        let is_outside = all > inside || !is_assigned || results.contains(&Operand::Var(var));
        is_local && inside > 0 && is_outside
    };
    counts.retain(|&var, &mut (counts, is_assigned)| is_shared(var, counts, is_assigned));
    let mut shared: Vec<_> = counts.into_keys().collect();
    shared.sort_unstable_by_key(|var| var.0);
    shared
}
