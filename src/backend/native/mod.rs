//! Machine code, by Cranelift.

mod execute;
mod frozen;
mod module;
mod translate;

pub use execute::Compiled;

use hashbrown::HashMap;

use super::bytecode::LoopInfo;
use super::tiers::compile_work;
use super::{Session, Stop};
use crate::ir::{FunctionId, Label, Loop, LoopKind, Operand, Statement, Var, each_statement, size};
use crate::opt::{Growth, remove_dead_statements, specialize};
use frozen::Frozen;
use module::Unit;

/// A loop is compiled afresh, to about so many times its size, once it has run as long as that takes.
const AMPLE_SIZE: usize = 3;
/// About how much faster machine code is than the interpreter.
const SPEED_UP: u64 = 8;
/// Until then, it comes back after so many trips.
const TRIPS_AT_A_TIME: i64 = 1024;

/// What machine code returns. A fault is the complement of its number.
mod status {
    pub const FINISHED: i64 = 0;
    /// The host has the reason.
    pub const STOPPED: i64 = 1;
    /// And above: a `Break` out of the code, by its label.
    pub const FIRST_LABEL: i64 = 2;
}

/// What machine code asks of the host, of a buffer or a function.
mod request {
    pub const LOOK: i64 = 0;
    pub const RESIZE: i64 = 1;
    /// Room for an item at an index.
    pub const RESERVE: i64 = 2;
    pub const SORT: i64 = 3;
    pub const ONCE: i64 = 4;
    pub const STAGE: i64 = 5;
    /// The subject's index stands above these bits.
    pub const BITS: u32 = 3;
}

impl Session<'_> {
    /// Code that serves any input. `None` if the system refuses it.
    pub(super) fn compile_whole(&self, function: FunctionId) -> Option<Compiled> {
        let (program, function) = (
            &self.code.program,
            &self.code.program.functions[function.index()],
        );
        let mut body = specialize(program, &function.body, program, Growth::SLIGHT);
        remove_dead_statements(
            program,
            &mut body,
            function.results.iter().filter_map(|it| it.var()),
        );
        let unit = Unit {
            body: &body,
            results: &function.results,
            shared: function.parameters.clone(),
            ..Unit::default()
        };
        module::compile(self.code, self.memory, &unit, None, Growth::SLIGHT)
    }

    /// Runs the rest of a loop, and gives the label that it leaves by. `None` if the system refuses.
    /// `work` is what the interpreter would have left to do, where that is known.
    #[cold]
    pub(super) fn run_loop(
        &mut self,
        info: &LoopInfo,
        work: Option<u64>,
    ) -> Option<Result<Label, Stop>> {
        let (program, spare) = (&self.code.program, self.code.spare);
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
        let whole = [Statement::Loop(rest.clone())];
        let shared = shared_locals(self.code, &function.body, &function.results, &whole);
        let long = compile_work(info.size * AMPLE_SIZE);
        #[cfg(test)]
        let work = (self.tiers.backend == super::Backend::AmpleLoops)
            .then_some(u64::MAX)
            .or(work);
        let exit = match work {
            Some(work) if work / SPEED_UP < long => {
                let compiled = self.compile_part(&whole, &shared, Growth::SLIGHT)?;
                return Some(self.execute(&compiled).map(|it| it.unwrap_or(info.label)));
            }
            Some(_) => Ok(Some(spare.1)),
            None => {
                rest.kind = LoopKind::Count {
                    counter: spare.0,
                    first: 0.into(),
                    end: TRIPS_AT_A_TIME.into(),
                };
                let body = vec![
                    Statement::Loop(Loop {
                        label: spare.1,
                        ..rest
                    }),
                    Statement::Break(spare.1),
                ];
                let compiled = self.compile_part(
                    &[Statement::Block(info.label, body)],
                    &shared,
                    Growth::SLIGHT,
                )?;
                let (end, mut exit) = (self.tiers.native_work + long, self.execute(&compiled));
                while exit == Ok(Some(spare.1)) && self.tiers.native_work < end {
                    exit = self.execute(&compiled);
                }
                exit
            }
        };
        let exit = match exit {
            Ok(Some(label)) if label == spare.1 => {
                let compiled = self.compile_part(&whole, &shared, Growth::AMPLE)?;
                self.execute(&compiled)
            }
            ended => ended,
        };
        Some(exit.map(|exit| exit.unwrap_or(info.label)))
    }

    fn compile_part(
        &mut self,
        part: &[Statement],
        shared: &[Var],
        growth: Growth,
    ) -> Option<Compiled> {
        let program = &self.code.program;
        let freeze = |body: &[Statement]| Frozen::new(program, self.memory, body, shared);
        let mut body = specialize(program, part, &freeze(part), growth);
        // What has been folded away may have been all that changed something else.
        let frozen = freeze(&body);
        body = specialize(program, &body, &frozen, Growth::SLIGHT);
        let changed: Vec<_> = shared
            .iter()
            .copied()
            .filter(|&var| frozen.changes(var))
            .collect();
        remove_dead_statements(program, &mut body, changed.iter().copied());
        let unit = Unit {
            body: &body,
            shared: changed,
            ..Unit::default()
        };
        self.tiers.overhead += compile_work(size(&body));
        module::compile(self.code, self.memory, &unit, Some(&frozen), growth)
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
