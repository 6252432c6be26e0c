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
use crate::opt::{Growth, optimize, specialize};
use frozen::Frozen;
use module::Unit;

/// A loop is compiled afresh, to about so many times its size, once it has run as long as that takes.
const AMPLE_SIZE: usize = 3;
/// So many times longer, if it would come out the same size.
const PATIENCE_WITH_NO_GROWTH: u64 = 8;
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
    pub const CALL: i64 = 5;
    /// The subject's index stands above these bits.
    pub const BITS: u32 = 3;
}

impl Session<'_> {
    /// Code that serves any input. `None` if the system refuses it.
    pub(super) fn compile_whole(&self, function: FunctionId) -> Option<Compiled> {
        let program = &self.code.program;
        let function = &program.functions[function.index()];
        let results = function.results.iter().filter_map(|it| it.var());
        let unit = Unit {
            body: &optimize(program, &function.body, program, Growth::SLIGHT, results),
            results: &function.results,
            shared: function.parameters.clone(),
            ..Unit::default()
        };
        module::compile(self, &unit, None, Growth::SLIGHT)
    }

    /// Runs the rest of a loop, and gives the label that it leaves by. `None` if the system refuses.
    /// `work` is what the interpreter would have left to do, where that is known.
    #[cold]
    pub(super) fn run_loop(
        &mut self,
        info: &LoopInfo,
        work: Option<u64>,
    ) -> Option<Result<Label, Stop>> {
        let function = &self.code.program.functions[info.function.index()];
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
        let growth = match work {
            Some(work) if work / SPEED_UP < long => Growth::SLIGHT,
            Some(_) => Growth::AMPLE,
            None => match self.run_for_a_while(rest, &shared, long)? {
                Ok(Some(label)) if label == self.code.spare.1 => Growth::AMPLE,
                ended => return Some(ended.map(|exit| exit.unwrap_or(info.label))),
            },
        };
        let compiled = self.compile_frozen(&whole, &shared, growth)?;
        Some(self.execute(&compiled).map(|it| it.unwrap_or(info.label)))
    }

    /// Runs a loop of unknown length. Leaves by the spare label once it is worth compiling afresh.
    fn run_for_a_while(
        &mut self,
        repeated: Loop,
        shared: &[Var],
        long: u64,
    ) -> Option<Result<Option<Label>, Stop>> {
        let (program, (trip, unfinished), label) =
            (&self.code.program, self.code.spare, repeated.label);
        let some_trips = Statement::Loop(Loop {
            label: unfinished,
            kind: LoopKind::Count {
                counter: trip,
                first: 0.into(),
                end: TRIPS_AT_A_TIME.into(),
            },
            ..repeated
        });
        let part = [Statement::Block(
            label,
            vec![some_trips, Statement::Break(unfinished)],
        )];
        // A loop that is hot again may be so many times more, so its code is then made to last.
        let (compiled, is_lasting) = match self.tiers.hot_loops.insert(label, None) {
            Some(Some(compiled)) => (compiled, true),
            Some(None) => {
                let unit = Unit {
                    body: &optimize(
                        program,
                        &part,
                        program,
                        Growth::SLIGHT,
                        shared.iter().copied(),
                    ),
                    shared: shared.to_vec(),
                    ..Unit::default()
                };
                (module::compile(self, &unit, None, Growth::SLIGHT)?, true)
            }
            None => (self.compile_frozen(&part, shared, Growth::SLIGHT)?, false),
        };
        let mut exit = self.run_until(&compiled, long);
        if exit == Ok(Some(unfinished)) && !is_lasting && !self.would_grow(&part, shared) {
            exit = self.run_until(&compiled, long * PATIENCE_WITH_NO_GROWTH);
        }
        self.tiers
            .hot_loops
            .insert(label, is_lasting.then_some(compiled));
        Some(exit)
    }

    fn run_until(&mut self, compiled: &Compiled, work: u64) -> Result<Option<Label>, Stop> {
        let end = self.tiers.native_work + self.tiers.overhead + work;
        loop {
            let exit = self.execute(compiled)?;
            if exit != Some(self.code.spare.1)
                || self.tiers.native_work + self.tiers.overhead >= end
            {
                return Ok(exit);
            }
        }
    }

    fn would_grow(&self, part: &[Statement], shared: &[Var]) -> bool {
        let program = &self.code.program;
        let frozen = Frozen::new(program, self.memory, part, shared);
        let [slight, ample] =
            [Growth::SLIGHT, Growth::AMPLE].map(|it| size(&specialize(program, part, &frozen, it)));
        ample != slight
    }

    /// With whatever the part does not change folded in.
    fn compile_frozen(
        &mut self,
        part: &[Statement],
        shared: &[Var],
        growth: Growth,
    ) -> Option<Compiled> {
        let program = &self.code.program;
        let freeze = |body: &[Statement]| Frozen::new(program, self.memory, body, shared);
        let body = specialize(program, part, &freeze(part), growth);
        // What has been folded away may have been all that changed something else.
        let frozen = freeze(&body);
        let changed = shared.iter().copied().filter(|&var| frozen.changes(var));
        let unit = Unit {
            body: &optimize(program, &body, &frozen, Growth::SLIGHT, changed.clone()),
            shared: changed.collect(),
            ..Unit::default()
        };
        let compiled = module::compile(self, &unit, Some(&frozen), growth);
        self.tiers.overhead += compile_work(size(unit.body));
        compiled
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
