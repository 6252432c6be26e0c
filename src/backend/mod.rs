//! Runs a program of the IR. Knows nothing of puzzles.
//!
//! The interpreter starts at once. A loop that runs long is compiled to machine code there and
//! then, with whatever it does not change folded in. A program that runs many times is compiled
//! whole, once.

mod bytecode;
mod interpreter;
mod memory;
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "no_native.rs"
)]
mod native;
#[cfg(test)]
mod tests;

pub use memory::Memory;

use bytecode::Bytecode;

use crate::budget::{Budget, Exhausted};
use crate::ir::{FaultId, FunctionId, Interval, Label, Program, Var, Variable};

/// When machine code is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// When it pays.
    #[default]
    Auto,
    Interpreter,
    /// For the whole program, before it first runs.
    #[cfg(test)]
    Whole,
    /// For each loop, once it has gone round.
    #[cfg(test)]
    Loops,
    /// The same, written out as for a long run.
    #[cfg(test)]
    AmpleLoops,
}

/// Why a run ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Fault(FaultId),
    /// The program read or wrote outside a buffer, which a right lowering never does. Only the
    /// interpreter notices.
    OutOfBounds,
    Exhausted(Exhausted),
}

impl From<Exhausted> for Stop {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

/// The globals that tell how far a run has come.
#[derive(Clone, Copy)]
pub struct Gauges {
    pub states: Var,
    pub cost: Var,
}

/// A program, its memory, and the code made for it so far.
pub struct Machine {
    code: Code,
    pub memory: Memory,
    tiers: Tiers,
}

struct Code {
    program: Program,
    bytecode: Bytecode,
    gauges: Gauges,
    /// A variable and a label that the program does not use.
    spare: (Var, Label),
}

/// What decides between the interpreter and machine code. Work is counted in interpreted operations.
#[derive(Default)]
struct Tiers {
    backend: Backend,
    /// Divides the work that a loop must do before it is compiled.
    eagerness: u64,
    /// Over all runs: the work of interpreting and of compiling loops, and the work done natively.
    overhead: u64,
    native_work: u64,
    runs: u64,
    used_native: bool,
    whole: Vec<(FunctionId, native::Compiled)>,
}

/// One call from the host.
struct Session<'a> {
    code: &'a Code,
    memory: &'a mut Memory,
    tiers: &'a mut Tiers,
    budget: &'a Budget,
    /// The overhead at which the budget is next asked.
    next_look: u64,
}

/// About how many interpreted operations take as long as compiling so many statements.
fn compile_work(statements: usize) -> u64 {
    100_000 + 3_000 * statements as u64
}

impl Machine {
    pub fn new(mut program: Program, gauges: Gauges) -> Self {
        #[cfg(any(test, debug_assertions))]
        crate::ir::verify(&program).expect("the program is well formed");
        let spare = (Var(program.variables.len() as u32), Label(program.labels));
        program.labels += 1;
        program.variables.push(Variable {
            name: "trip".into(),
            is_global: false,
            is_mutable: true,
            range: Interval::SIZE,
        });
        let mut memory = Memory::new(&program);
        let bytecode = Bytecode::new(&program, &mut memory);
        Self {
            code: Code {
                program,
                bytecode,
                gauges,
                spare,
            },
            memory,
            tiers: Tiers::default(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.code.program
    }

    /// Begins a run. On a large input, loops are compiled sooner.
    pub fn reset(&mut self, backend: Backend, is_large: bool) {
        self.memory.reset();
        let tiers = &mut self.tiers;
        (tiers.backend, tiers.used_native) = (backend, false);
        tiers.eagerness = if is_large { 32 } else { 3 };
        tiers.runs += 1;
    }

    /// Whether machine code has run since the last `reset`.
    pub fn used_native(&self) -> bool {
        self.tiers.used_native
    }

    /// Calls a function that has no parameters.
    pub fn call(&mut self, function: FunctionId, budget: &Budget) -> Result<(), Stop> {
        let tiers = &self.tiers;
        let is_whole = match tiers.backend {
            Backend::Auto => {
                let is_worth = tiers.overhead > compile_work(self.code.bytecode.size(function)) / 2;
                is_worth && tiers.runs > 2 && tiers.overhead > tiers.native_work
                    || tiers.whole.iter().any(|(known, _)| *known == function)
            }
            #[cfg(test)]
            Backend::Whole => true,
            _ => false,
        };
        let mut session = Session {
            code: &self.code,
            memory: &mut self.memory,
            next_look: self.tiers.overhead,
            tiers: &mut self.tiers,
            budget,
        };
        let outcome = match is_whole.then(|| session.run_whole(function)).flatten() {
            Some(outcome) => outcome,
            None => session.interpret(function),
        };
        session.report();
        outcome
    }
}

impl Session<'_> {
    /// The work between two looks at the budget.
    const LOOK_INTERVAL: u64 = 1 << 14;

    fn report(&self) {
        let (gauges, memory) = (self.code.gauges, &self.memory);
        let states = memory.get(gauges.states) as u64;
        self.budget.report(states, memory.get(gauges.cost));
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        self.next_look = self.tiers.overhead + Self::LOOK_INTERVAL;
        self.report();
        Ok(self.budget.tick(Self::LOOK_INTERVAL as usize)?)
    }
}
