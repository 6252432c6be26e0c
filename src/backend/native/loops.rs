//! Takes over a loop that runs long, in the middle of its run.

use hashbrown::HashMap;

use super::frozen::Frozen;
use super::module::{self, Unit};
use super::{Compiled, Order};
use crate::backend::bytecode::LoopInfo;
use crate::backend::tiers::compile_work;
use crate::backend::{Code, Session, Stop};
use crate::ir::{Label, Loop, LoopKind, Operand, Statement, Var, each_statement, size};
use crate::opt::{Growth, optimize, specialize};

/// A counted loop is written out at length if it has so many times the work of compiling it.
const WORK_FOR_GROWTH: u64 = 12;
/// Any other is, once its first code has run so many times as long as that took to make.
const RUN_FOR_GROWTH: u64 = 2;
/// Until then, that code comes back after so many trips.
const TRIPS_AT_A_TIME: i64 = 256;

/// A loop for which machine code has been ordered.
pub struct HotLoop {
    repeated: Loop,
    /// The locals that it shares with the rest of its function.
    shared: Vec<Var>,
    /// The work that had been done when the run began for which `first` was ordered.
    entered: i64,
    first: Order,
    /// `first` serves any run. A loop of unknown length gets such code when it is hot again.
    is_lasting: bool,
}

impl HotLoop {
    fn new(code: &Code, info: &LoopInfo) -> Self {
        let function = &code.program.functions[info.function.index()];
        let mut repeated = None;
        each_statement(&function.body, &mut |statement| match statement {
            Statement::Loop(it) if it.label == info.label => repeated = Some(it.clone()),
            _ => {}
        });
        let repeated = repeated.expect("the loop is in its function");
        let whole = [Statement::Loop(repeated.clone())];
        Self {
            shared: shared_locals(code, &function.body, &function.results, &whole),
            repeated,
            entered: -1,
            first: Order::default(),
            is_lasting: false,
        }
    }

    /// Whether code has been ordered that serves the run which began then.
    pub fn serves(&self, entered: i64) -> bool {
        self.is_lasting || self.entered == entered
    }

    /// Some of its trips, and then a break to the spare label.
    fn some_trips(&self, (trip, unfinished): (Var, Label)) -> [Statement; 1] {
        let trips = Statement::Loop(Loop {
            label: unfinished,
            kind: LoopKind::Count {
                counter: trip,
                first: 0.into(),
                end: TRIPS_AT_A_TIME.into(),
            },
            body: self.repeated.body.clone(),
        });
        let body = vec![trips, Statement::Break(unfinished)];
        [Statement::Block(self.repeated.label, body)]
    }
}

impl Session<'_> {
    /// Runs the rest of a loop if its code is ready, and gives the label that it leaves by.
    /// `work` is what slower code would have left to do, where that is known.
    #[cold]
    pub(in crate::backend) fn run_loop(
        &mut self,
        info: &LoopInfo,
        work: Option<u64>,
    ) -> Result<Option<Label>, Stop> {
        let known = self.tiers.hot_loops.remove(&info.label);
        let mut hot = known.unwrap_or_else(|| HotLoop::new(self.code, info));
        let entered = self.memory.words[info.entered as usize];
        let is_new = !hot.serves(entered);
        if is_new {
            self.order_first(&mut hot, info, work);
            hot.entered = entered;
        }
        let exit = match hot.first.ready() {
            Some(_) if is_new && self.tiers.delays() => Ok(None),
            Some(compiled) => (self.finish(compiled, &hot, info)).map(|it| it.or(Some(info.label))),
            None => Ok(None),
        };
        self.tiers.hot_loops.insert(info.label, hot);
        exit
    }

    fn order_first(&mut self, hot: &mut HotLoop, info: &LoopInfo, work: Option<u64>) {
        let (program, spare) = (&self.code.program, self.code.spare);
        let mut rest = hot.repeated.clone();
        if let LoopKind::Count { first, .. } = &mut rest.kind {
            *first = Operand::Var(spare.0);
            let is_long = work > Some(compile_work(info.size) * WORK_FOR_GROWTH);
            let growth = match is_long || self.tiers.delays() {
                true => Growth::AMPLE,
                false => Growth::SLIGHT,
            };
            hot.first =
                self.order_frozen(&[Statement::Loop(rest)], &hot.shared, Some(spare.0), growth);
        } else if hot.entered < 0 {
            hot.first =
                self.order_frozen(&hot.some_trips(spare), &hot.shared, None, Growth::SLIGHT);
        } else {
            let (part, shared) = (hot.some_trips(spare), hot.shared.iter().copied());
            let unit = Unit {
                body: &optimize(program, &part, program, Growth::SLIGHT, shared),
                shared: hot.shared.clone(),
                ..Unit::default()
            };
            hot.first = module::order(self, &unit, None, Growth::SLIGHT);
            hot.is_lasting = true;
        }
    }

    fn finish(
        &mut self,
        first: &Compiled,
        hot: &HotLoop,
        info: &LoopInfo,
    ) -> Result<Option<Label>, Stop> {
        let (from, unfinished) = self.code.spare;
        if let LoopKind::Count { counter, .. } = info.kind {
            self.memory.set(from, self.memory.get(counter));
            return self.execute(first);
        }
        let work = |this: &Self| this.tiers.native_work + this.tiers.overhead;
        let due = work(self) + compile_work(first.size) * RUN_FOR_GROWTH;
        let (mut second, is_eager) = (None, self.tiers.delays());
        loop {
            if second.is_none() && (is_eager || work(self) >= due) {
                let whole = [Statement::Loop(hot.repeated.clone())];
                second = Some(self.order_frozen(&whole, &hot.shared, None, Growth::AMPLE));
            }
            if let Some(compiled) = second.as_ref().and_then(Order::ready) {
                return self.execute(compiled);
            }
            let exit = self.execute(first)?;
            if exit != Some(unfinished) {
                return Ok(exit);
            }
        }
    }

    /// With whatever the part does not change folded in. `given` is set just before it runs.
    fn order_frozen(
        &mut self,
        part: &[Statement],
        shared: &[Var],
        given: Option<Var>,
        growth: Growth,
    ) -> Order {
        let program = &self.code.program;
        let freeze = |body: &[Statement]| Frozen::new(self.code, self.memory, body, shared);
        let body = specialize(program, part, &freeze(part), growth);
        // What has been folded away may have been all that changed something else.
        let frozen = freeze(&body);
        let changed = shared.iter().copied().filter(|&var| frozen.changes(var));
        let unit = Unit {
            body: &optimize(program, &body, &frozen, Growth::SLIGHT, changed.clone()),
            shared: changed.chain(given).collect(),
            ..Unit::default()
        };
        let order = module::order(self, &unit, Some(&frozen), growth);
        self.tiers.overhead += compile_work(size(unit.body)) / 4;
        order
    }
}

/// The local variables that stand both in `part` and in the rest of its function.
fn shared_locals(
    code: &Code,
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
