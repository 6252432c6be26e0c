//! Decides what runs the program: the interpreter, the baseline's code, or Cranelift's. Work is
//! counted in operations of the bytecode.
//!
//! A loop that runs long is compiled as it runs, with whatever it does not change folded in.
//! A function that has taken long over many calls is compiled whole, once, for any input.

use hashbrown::HashMap;

use super::baseline::{self, Baseline};
use super::bytecode::LoopInfo;
use super::{Backend, Session, Stop, native};
use crate::ir::{FunctionId, Label, LoopKind, Operand};
use crate::opt::Growth;

/// The work between two looks at the budget.
const LOOK_INTERVAL: u64 = 1 << 14;
const FEW_CALLS: u64 = 12;
/// The work of making the baseline's code for one operation.
const BASELINE_WORK: u64 = 30;

#[derive(Default)]
pub struct Tiers {
    pub backend: Backend,
    /// Divides the work that a loop must do before it is compiled.
    pub eagerness: u64,
    /// Over all runs: the work of interpreting and of compiling loops, and the work done natively.
    pub overhead: u64,
    pub native_work: u64,
    pub used_native: bool,
    /// The overhead at which the budget is next asked.
    next_look: u64,
    /// How much of the overhead and of the native work has been put down to stages.
    of_stages: [u64; 2],
    pub baseline: Option<Baseline>,
    has_tried_baseline: bool,
    functions: Vec<Usage>,
    pub hot_loops: HashMap<Label, native::HotLoop>,
}

#[derive(Default)]
struct Usage {
    calls: u64,
    /// Its overhead and its native work, less those of the stages that it calls.
    work: [u64; 2],
    /// One of its loops has been compiled.
    has_hot_loop: bool,
    has_native_caller: bool,
    whole: Option<native::Order>,
    /// What replaces `whole` once that has run long, with its short loops written out.
    longer: Option<native::Order>,
    is_longer: bool,
}

impl Usage {
    fn may_be_compiled(&self) -> bool {
        self.has_hot_loop || self.has_native_caller
    }
}

/// About how many operations take as long as compiling so many statements.
pub fn compile_work(statements: usize) -> u64 {
    (120_000 + 4_000 * statements as u64) * baseline::SPEED_UP
}

/// How much work a loop of so many statements does between two looks at it.
pub fn loop_share(statements: usize) -> u32 {
    (compile_work(statements) / 64).min(LOOK_INTERVAL) as u32
}

impl Tiers {
    pub fn new(functions: usize) -> Self {
        Self {
            functions: std::iter::repeat_with(Usage::default)
                .take(functions)
                .collect(),
            ..Self::default()
        }
    }

    pub fn patience(&self) -> i64 {
        #[cfg(test)]
        if matches!(self.backend, Backend::Loops | Backend::AmpleLoops) {
            return 0;
        }
        1
    }

    /// Whether code is waited for, so that a test is sure to run it.
    pub fn waits(&self) -> bool {
        self.backend != Backend::Auto
    }

    /// Whether a test has loops written out at length, and taken over a trip late.
    pub fn delays(&self) -> bool {
        #[cfg(test)]
        if self.backend == Backend::AmpleLoops {
            return true;
        }
        false
    }

    pub fn is_cold(&self, function: FunctionId) -> bool {
        self.functions[function.index()].calls < FEW_CALLS
    }

    /// That which has not been put down to a stage.
    fn own_work(&self) -> [u64; 2] {
        [
            self.overhead - self.of_stages[0],
            self.native_work - self.of_stages[1],
        ]
    }
}

impl Session<'_> {
    /// Its parameters are in their words, and so are its results after.
    pub(super) fn call(&mut self, function: FunctionId) -> Result<(), Stop> {
        let (index, before) = (function.index(), self.tiers.own_work());
        let whole = self.whole(function);
        let outcome = match whole.as_ref().and_then(native::Order::ready) {
            Some(compiled) => self.execute(compiled).map(drop),
            None => self.interpret(function),
        };
        self.tiers.functions[index].whole = whole;
        let (is_stage, tiers) = (
            self.code.program.functions[index].is_stage,
            &mut *self.tiers,
        );
        let after = tiers.own_work();
        let usage = &mut tiers.functions[index];
        usage.calls += 1;
        // The session need not see the calls of a function that it would not compile.
        let is_direct = usage.calls >= FEW_CALLS && !is_stage && !usage.may_be_compiled();
        self.memory.words[self.code.bytecode.is_direct[index] as usize] = is_direct.into();
        for kind in 0..2 {
            tiers.functions[index].work[kind] += after[kind] - before[kind];
            tiers.of_stages[kind] += if is_stage {
                after[kind] - before[kind]
            } else {
                0
            };
        }
        outcome
    }

    pub(super) fn make_baseline_if_due(&mut self) {
        let (tiers, ops) = (&mut *self.tiers, &self.code.bytecode.ops);
        let is_due = match tiers.backend {
            Backend::Auto => tiers.overhead > LOOK_INTERVAL + BASELINE_WORK * ops.len() as u64,
            #[cfg(test)]
            Backend::Baseline | Backend::AmpleLoops => true,
            _ => false,
        };
        if is_due && !std::mem::replace(&mut tiers.has_tried_baseline, true) {
            tiers.baseline = Baseline::new(&self.code.program, ops, self.memory);
        }
    }

    pub(super) fn call_from_native(&mut self, function: FunctionId) -> Result<(), Stop> {
        self.tiers.functions[function.index()].has_native_caller = true;
        self.call(function)
    }

    fn whole(&mut self, function: FunctionId) -> Option<native::Order> {
        let (code, usage) = (self.code, &mut self.tiers.functions[function.index()]);
        let [overhead, native_work] = usage.work;
        let is_worth = match self.tiers.backend {
            Backend::Auto if usage.whole.is_some() => return self.best_whole(function),
            Backend::Auto => {
                (usage.may_be_compiled() || code.program.functions[function.index()].is_stage)
                    && usage.calls >= 2
                    && overhead > native_work.max(compile_work(code.bytecode.size(function)) / 3)
            }
            #[cfg(test)]
            Backend::Whole if usage.whole.is_some() => return usage.whole.take(),
            #[cfg(test)]
            Backend::Whole => true,
            _ => false,
        };
        is_worth.then(|| self.order_whole(function, Growth::SLIGHT))
    }

    fn best_whole(&mut self, function: FunctionId) -> Option<native::Order> {
        let (index, size) = (function.index(), self.code.bytecode.size(function));
        let usage = &mut self.tiers.functions[index];
        if usage.work[1] > compile_work(size) / 2 && !std::mem::replace(&mut usage.is_longer, true)
        {
            self.tiers.functions[index].longer = Some(self.order_whole(function, Growth::AMPLE));
        }
        let usage = &mut self.tiers.functions[index];
        let longer = usage.longer.take_if(|it| it.ready().is_some());
        longer.or(usage.whole.take())
    }

    /// At the end of a trip. If machine code has run the rest of the loop, gives the label that it left by.
    pub(super) fn go_round(&mut self, info: &LoopInfo) -> Result<Option<Label>, Stop> {
        self.look_if_due()?;
        let due = self.tiers.overhead + u64::from(loop_share(info.size));
        self.memory.words[info.entered as usize + 1] = due as i64;
        if !self.is_hot(info) {
            return Ok(None);
        }
        self.tiers.functions[info.function.index()].has_hot_loop = true;
        self.memory.words[self.code.bytecode.is_direct[info.function.index()] as usize] = 0;
        self.run_loop(info, self.work_left(info))
    }

    fn work_done(&self, info: &LoopInfo) -> u64 {
        self.tiers.overhead - self.memory.words[info.entered as usize] as u64
    }

    /// Of a loop that counts.
    fn work_left(&self, info: &LoopInfo) -> Option<u64> {
        let LoopKind::Count {
            counter,
            first,
            end,
        } = info.kind
        else {
            return None;
        };
        let value = |operand| match operand {
            Operand::Constant(value) => value,
            Operand::Var(var) => self.memory.get(var),
        };
        let now = self.memory.get(counter);
        let (past, left) = (now.abs_diff(value(first)), now.abs_diff(value(end)));
        Some((self.work_done(info) / past.max(1)).saturating_mul(left))
    }

    fn is_hot(&self, info: &LoopInfo) -> bool {
        let hot = self.tiers.hot_loops.get(&info.label);
        let entered = self.memory.words[info.entered as usize];
        match (self.tiers.backend, info.kind) {
            (_, LoopKind::Retry) | (Backend::Interpreter, _) => false,
            #[cfg(test)]
            (Backend::Baseline, _) => false,
            _ if self.tiers.patience() == 0 => true,
            _ if hot.is_some_and(|it| it.serves(entered)) => true,
            _ => {
                let guess = self.work_done(info) * self.tiers.eagerness;
                // Slower code goes on meanwhile, so enough must be left after that.
                let left = self.work_left(info).map(|work| work / 2);
                left.unwrap_or(guess) > compile_work(info.size)
            }
        }
    }

    #[inline]
    pub(super) fn look_if_due(&mut self) -> Result<(), Stop> {
        if self.tiers.overhead < self.tiers.next_look {
            return Ok(());
        }
        self.look()
    }

    #[cold]
    pub(super) fn look(&mut self) -> Result<(), Stop> {
        self.tiers.next_look = self.tiers.overhead + LOOK_INTERVAL;
        self.report();
        Ok(self.budget.tick(LOOK_INTERVAL as usize)?)
    }

    pub(super) fn report(&self) {
        let (gauges, memory) = (self.code.gauges, &self.memory);
        self.budget
            .report(memory.get(gauges.states) as u64, memory.get(gauges.cost));
    }
}
