//! Runs a program of the IR. Knows nothing of puzzles.

#[cfg_attr(not(target_arch = "x86_64"), path = "no_baseline.rs")]
mod baseline;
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
mod tiers;

pub use memory::Memory;

use bytecode::Bytecode;
use tiers::Tiers;

use crate::budget::{Budget, Exhausted};
use crate::ir::{FaultId, FunctionId, Interval, Label, Program, Var, Variable};
use crate::opt::simplify;

/// When machine code is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// When it pays.
    #[default]
    Auto,
    Interpreter,
    /// Only the baseline's, from the start.
    #[cfg(test)]
    Baseline,
    /// For the whole program, before it first runs.
    #[cfg(test)]
    Whole,
    /// For each loop, once it has gone round.
    #[cfg(test)]
    Loops,
    /// The same, a trip later, and written out as for a long run.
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
    spare_test: Var,
}

/// One call from the host.
struct Session<'a> {
    code: &'a Code,
    memory: &'a mut Memory,
    tiers: &'a mut Tiers,
    budget: &'a Budget,
}

impl Machine {
    pub fn new(mut program: Program, gauges: Gauges) -> Self {
        #[cfg(any(test, debug_assertions))]
        crate::ir::verify(&program).expect("the program is well formed");
        simplify(&mut program);
        let mut unused = |name: &'static str, is_mutable| {
            program.variables.push(Variable {
                name: name.into(),
                is_global: false,
                is_mutable,
                range: Interval::SIZE,
            });
            Var(program.variables.len() as u32 - 1)
        };
        let (trip, spare_test) = (unused("trip", true), unused("is_case", false));
        let spare = (trip, Label(program.labels));
        program.labels += 1;
        let tiers = Tiers::new(program.functions.len());
        let mut memory = Memory::new(&program);
        let bytecode = Bytecode::new(&program, &mut memory);
        Self {
            code: Code {
                program,
                bytecode,
                gauges,
                spare,
                spare_test,
            },
            memory,
            tiers,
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
        tiers.eagerness = if is_large { 32 } else { 6 };
    }

    /// Whether machine code has run since the last `reset`.
    pub fn used_native(&self) -> bool {
        self.tiers.used_native
    }

    /// Calls a function that has no parameters.
    pub fn call(&mut self, function: FunctionId, budget: &Budget) -> Result<(), Stop> {
        let mut session = Session {
            code: &self.code,
            memory: &mut self.memory,
            tiers: &mut self.tiers,
            budget,
        };
        let outcome = session.call(function);
        session.report();
        outcome
    }
}
