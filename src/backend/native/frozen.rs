//! What stays as it is while one loop runs.

use super::super::Code;
use super::super::memory::{Memory, Part};
use crate::ir::{BufferId, FunctionId, Operand, Program, Statement, Var, each_statement};
use crate::opt::Known;

pub struct Frozen<'a> {
    program: &'a Program,
    spare: Var,
    memory: &'a Memory,
    /// The locals that had their values before the loop.
    shared: &'a [Var],
    assigned: Vec<bool>,
    resized: Vec<bool>,
    written: Vec<bool>,
}

impl<'a> Frozen<'a> {
    pub fn new(code: &'a Code, memory: &'a Memory, body: &[Statement], shared: &'a [Var]) -> Self {
        let program = &code.program;
        let mut assigned = vec![false; program.variables.len()];
        let mut resized = vec![false; program.buffers.len()];
        let mut written = resized.clone();
        let mut seen = vec![false; program.functions.len()];
        let mut pending = vec![body];
        while let Some(body) = pending.pop() {
            each_statement(body, &mut |statement| {
                (statement.assigned().iter()).for_each(|var| assigned[var.index()] = true);
                let is_idle = matches!(*statement, Statement::Resize(it, Operand::Constant(0)) if memory.len(it) == 0);
                if let Some(buffer) = statement.written().filter(|_| !is_idle) {
                    written[buffer.index()] = true;
                    resized[buffer.index()] |= statement.resized().is_some();
                }
                let is_skipped =
                    matches!(*statement, Statement::Once(id) if memory.words[memory.flag(id)] != 0);
                if let Some(callee) = statement.callee().filter(|_| !is_skipped)
                    && !std::mem::replace(&mut seen[callee.index()], true)
                {
                    pending.push(&program.functions[callee.index()].body);
                }
            });
        }
        Self {
            program,
            spare: code.spare_test,
            memory,
            shared,
            assigned,
            resized,
            written,
        }
    }

    pub fn changes(&self, var: Var) -> bool {
        self.assigned[var.index()]
    }

    pub(super) fn part(&self, buffer: BufferId, part: Part) -> Option<i64> {
        let memory = self.memory;
        (!self.resized[buffer.index()]).then(|| memory.words[memory.part(buffer, part)])
    }
}

impl Known for Frozen<'_> {
    fn value(&self, var: Var) -> Option<i64> {
        let has_value = self.program.variables[var.index()].is_global
            || self.shared.binary_search_by_key(&var.0, |it| it.0).is_ok();
        (has_value && !self.changes(var)).then(|| self.memory.get(var))
    }

    fn length(&self, buffer: BufferId) -> Option<i64> {
        self.part(buffer, Part::Length)
    }

    fn item(&self, buffer: BufferId, index: i64) -> Option<i64> {
        let item = self.memory.load(buffer, index);
        item.filter(|_| !self.written[buffer.index()])
    }

    fn spare(&self) -> Option<Var> {
        Some(self.spare)
    }

    fn is_done(&self, function: FunctionId) -> bool {
        self.memory.words[self.memory.flag(function)] != 0
    }
}
