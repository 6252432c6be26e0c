//! Runs bytecode, and hands a loop over to machine code once it has run long enough to repay that.

use super::bytecode::{LoopInfo, Op};
use super::{Backend, Session, Stop, compile_work};
use crate::ir::{FunctionId, LoopKind, Operand};

impl Session<'_> {
    pub(super) fn interpret(&mut self, function: FunctionId) -> Result<(), Stop> {
        let code = &self.code.bytecode;
        let mut next = code.entries[function.index()];
        // Operations are counted at jumps, by how far the run has come since the last.
        let mut counted = next;
        loop {
            let (op, memory) = (code.ops[next], &mut *self.memory);
            next += 1;
            let word = |index: u32| memory.words[index as usize];
            let (to, value) = match op {
                Op::Copy(to, a) => (to, word(a)),
                Op::Add(to, a, b) => (to, word(a).wrapping_add(word(b))),
                Op::Unary(to, op, a) => (to, op.apply(word(a))),
                Op::Binary(to, op, a, b) => (to, op.apply(word(a), word(b))),
                Op::Checked(to, op, a, b, fault) => {
                    (to, op.checked(word(a), word(b)).ok_or(Stop::Fault(fault))?)
                }
                Op::Select(to, a, b, c) => (to, word(if word(a) != 0 { b } else { c })),
                Op::Load(to, buffer, index) => {
                    let item = memory.load(buffer, word(index));
                    (to, item.ok_or(Stop::OutOfBounds)?)
                }
                Op::Enter(to) => (to, self.tiers.overhead as i64),
                Op::JumpUnless(op, a, b, _) if op.apply(word(a), word(b)) != 0 => continue,
                Op::JumpUnless(.., label) | Op::Jump(label) => {
                    self.tiers.overhead += (next - counted) as u64;
                    next = code.targets[label.index()];
                    counted = next;
                    continue;
                }
                Op::Repeat(index) => {
                    self.tiers.overhead += (next - counted) as u64;
                    next = self.go_round(&code.loops[index as usize])?;
                    counted = next;
                    continue;
                }
                Op::Return => {
                    self.tiers.overhead += (next - counted) as u64;
                    return self.look_if_due();
                }
                effect => {
                    self.perform(effect)?;
                    continue;
                }
            };
            memory.words[to as usize] = value;
        }
    }

    #[inline]
    fn perform(&mut self, op: Op) -> Result<(), Stop> {
        let memory = &mut *self.memory;
        let word = |index: u32| memory.words[index as usize];
        match op {
            Op::Store(buffer, index, value) => {
                let stored = memory.store(buffer, word(index), word(value));
                stored.ok_or(Stop::OutOfBounds)
            }
            Op::Push(buffer, value) => Ok(memory.push(buffer, word(value), self.budget)?),
            Op::Resize(buffer, len) => Ok(memory.resize(buffer, word(len), self.budget)?),
            Op::Sort(buffer) => {
                memory.sort(buffer);
                Ok(())
            }
            Op::Call(function) => self.interpret(function),
            Op::Once(function) => self.once(function),
            Op::Fault(fault) => Err(Stop::Fault(fault)),
            _ => unreachable!("the interpreter's loop does these"),
        }
    }

    pub(super) fn once(&mut self, function: FunctionId) -> Result<(), Stop> {
        let flag = self.memory.flag(function);
        if self.memory.words[flag] == 0 {
            self.interpret(function)?;
            self.memory.words[flag] = 1;
        }
        Ok(())
    }

    #[inline]
    fn look_if_due(&mut self) -> Result<(), Stop> {
        if self.tiers.overhead < self.next_look {
            return Ok(());
        }
        self.look()
    }

    /// Gives the operation to go on with.
    #[inline]
    fn go_round(&mut self, info: &LoopInfo) -> Result<usize, Stop> {
        self.look_if_due()?;
        if !self.is_hot(info) {
            return Ok(info.head);
        }
        let Some(exit) = self.run_loop(info, self.work_left(info)) else {
            // The system refuses machine code.
            self.tiers.backend = Backend::Interpreter;
            return Ok(info.head);
        };
        Ok(self.code.bytecode.targets[exit?.index()])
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

    #[inline]
    fn is_hot(&self, info: &LoopInfo) -> bool {
        let (done, cost) = (self.work_done(info), compile_work(info.size));
        match (self.tiers.backend, info.kind) {
            (_, LoopKind::Retry) | (Backend::Interpreter, _) => false,
            #[cfg(test)]
            (Backend::Loops | Backend::AmpleLoops, _) => true,
            _ if done * 64 < cost => false,
            _ => self.work_left(info).unwrap_or(done * self.tiers.eagerness) > cost,
        }
    }
}
