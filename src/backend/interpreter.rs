//! Runs bytecode.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::bytecode::{Items, Op, Word};
use super::memory::{Memory, Storage};
use super::{Backend, Session, Stop};
use crate::ir::{Binary, FunctionId};

impl Session<'_> {
    pub(super) fn interpret(&mut self, function: FunctionId) -> Result<(), Stop> {
        let code = &self.code.bytecode;
        let mut next = code.entries[function.index()];
        self.memory.words[code.is_direct[function.index()] as usize + 1] = 0;
        loop {
            self.make_baseline_if_due();
            let (patience, tiers) = (self.tiers.patience(), &mut *self.tiers);
            let work = &mut tiers.overhead;
            let stopped = match &tiers.baseline {
                Some(baseline) if tiers.backend != Backend::Interpreter => {
                    tiers.used_native = true;
                    baseline.run(next, self.memory, work, patience)
                }
                _ => run(&code.ops, next, self.memory, work, patience)?,
            };
            next = stopped + 1;
            let (memory, budget) = (&mut *self.memory, self.budget);
            match code.ops[stopped] {
                Op::Push(Items(buffer, _), value) => {
                    memory.push(buffer, memory.words[value as usize], budget)?
                }
                Op::Resize(Items(buffer, _), len) => {
                    memory.resize(buffer, memory.words[len as usize], budget)?
                }
                Op::Sort(buffer) => memory.sort(buffer),
                Op::Repeat(_, head, index) => {
                    let exit = self.go_round(&code.loops[index as usize])?;
                    next = exit.map_or(head as usize, |label| code.targets[label.index()] as usize);
                }
                Op::Call(function, ..) => self.call(function)?,
                Op::Once(function, _) => self.once(function)?,
                Op::Checked(.., fault) | Op::Fault(fault) => return Err(Stop::Fault(fault)),
                _ => return self.look_if_due(),
            }
        }
    }

    pub(super) fn once(&mut self, function: FunctionId) -> Result<(), Stop> {
        let flag = self.memory.flag(function);
        if self.memory.words[flag] == 0 {
            self.call(function)?;
            self.memory.words[flag] = 1;
        }
        Ok(())
    }
}

#[inline(always)]
fn checked_index(words: &[i64], Items(_, len): Items, index: Word) -> Result<usize, Stop> {
    let index = words[index as usize];
    let is_inside = (index as u64) < words[len as usize] as u64;
    if is_inside {
        Ok(index as usize)
    } else {
        Err(Stop::OutOfBounds)
    }
}

#[inline(always)]
fn load<T: Pod + Into<i64>>(
    words: &[i64],
    buffers: &[Storage],
    items: Items,
    index: Word,
) -> Result<i64, Stop> {
    Ok(
        cast_slice::<u64, T>(&buffers[items.0.index()].items)[checked_index(words, items, index)?]
            .into(),
    )
}

#[inline(always)]
fn store<T: Pod>(
    words: &[i64],
    buffers: &mut [Storage],
    items: Items,
    index: Word,
    value: T,
) -> Result<(), Stop> {
    cast_slice_mut(&mut buffers[items.0.index()].items)[checked_index(words, items, index)?] =
        value;
    Ok(())
}

/// Runs from `at` as far as an operation that needs the session, and gives its index. `work` counts
/// operations. A loop is looked at after its own share of work, times `patience`.
#[inline(never)]
fn run(
    ops: &[Op],
    mut at: usize,
    memory: &mut Memory,
    work: &mut u64,
    patience: i64,
) -> Result<usize, Stop> {
    let (words, buffers) = (&mut memory.words[..], &mut memory.buffers[..]);
    let mut done = *work as i64;
    macro_rules! word {
        ($index:expr) => {
            words[$index as usize]
        };
    }
    macro_rules! binary {
        ($op:ident, $to:ident, $a:ident, $b:ident) => {
            word!($to) = Binary::$op.apply(word!($a), word!($b))
        };
    }
    macro_rules! jump {
        ($to:ident, $test:expr) => {
            if $test {
                at = $to as usize;
            }
        };
    }
    loop {
        let op = &ops[at];
        at += 1;
        done += 1;
        match *op {
            Op::Copy(to, a) => word!(to) = word!(a),
            Op::Add(to, a, b) => binary!(Add, to, a, b),
            Op::Subtract(to, a, b) => binary!(Subtract, to, a, b),
            Op::Multiply(to, a, b) => binary!(Multiply, to, a, b),
            Op::Divide(to, a, b) => binary!(Divide, to, a, b),
            Op::Remainder(to, a, b) => binary!(Remainder, to, a, b),
            Op::And(to, a, b) => binary!(And, to, a, b),
            Op::Or(to, a, b) => binary!(Or, to, a, b),
            Op::Xor(to, a, b) => binary!(Xor, to, a, b),
            Op::ShiftLeft(to, a, b) => binary!(ShiftLeft, to, a, b),
            Op::ShiftRight(to, a, b) => binary!(ShiftRight, to, a, b),
            Op::Min(to, a, b) => binary!(Min, to, a, b),
            Op::Max(to, a, b) => binary!(Max, to, a, b),
            Op::Equal(to, a, b) => binary!(Equal, to, a, b),
            Op::NotEqual(to, a, b) => binary!(NotEqual, to, a, b),
            Op::Less(to, a, b) => binary!(Less, to, a, b),
            Op::LessOrEqual(to, a, b) => binary!(LessOrEqual, to, a, b),
            Op::Below(to, a, b) => binary!(Below, to, a, b),
            Op::Unary(to, op, a) => word!(to) = op.apply(word!(a)),
            Op::Checked(to, op, a, b, fault) => {
                word!(to) = op.checked(word!(a), word!(b)).ok_or(Stop::Fault(fault))?;
            }
            Op::Select(to, a, b, c) => word!(to) = word!(if word!(a) != 0 { b } else { c }),
            Op::Load8(to, items, index) => word!(to) = load::<u8>(words, buffers, items, index)?,
            Op::Load16(to, items, index) => word!(to) = load::<u16>(words, buffers, items, index)?,
            Op::Load32(to, items, index) => word!(to) = load::<u32>(words, buffers, items, index)?,
            Op::Load64(to, items, index) => word!(to) = load::<i64>(words, buffers, items, index)?,
            Op::Store8(items, index, value) => {
                store(words, buffers, items, index, word!(value) as u8)?
            }
            Op::Store16(items, index, value) => {
                store(words, buffers, items, index, word!(value) as u16)?
            }
            Op::Store32(items, index, value) => {
                store(words, buffers, items, index, word!(value) as u32)?
            }
            Op::Store64(items, index, value) => store(words, buffers, items, index, word!(value))?,
            Op::Push(Items(buffer, len), value) => {
                if !buffers[buffer.index()].put(word!(len) as usize, word!(value)) {
                    break;
                }
                word!(len) += 1;
            }
            Op::Resize(Items(_, len), new) if word!(new) as u64 <= word!(len) as u64 => {
                word!(len) = word!(new)
            }
            Op::Jump(to) => at = to as usize,
            Op::JumpIfEqual(a, b, to) => jump!(to, word!(a) == word!(b)),
            Op::JumpUnlessEqual(a, b, to) => jump!(to, word!(a) != word!(b)),
            Op::JumpIfLess(a, b, to) => jump!(to, word!(a) < word!(b)),
            Op::JumpUnlessLess(a, b, to) => jump!(to, word!(a) >= word!(b)),
            Op::JumpIfBelow(a, b, to) => jump!(to, (word!(a) as u64) < word!(b) as u64),
            Op::JumpUnlessBelow(a, b, to) => jump!(to, word!(a) as u64 >= word!(b) as u64),
            Op::Enter(entered, share) => {
                word!(entered) = done;
                word!(entered + 1) = done + i64::from(share) * patience;
            }
            Op::Repeat(due, head, _) if done < word!(due) => at = head as usize,
            Op::Once(_, flag) if word!(flag) != 0 => {}
            Op::Call(_, is_direct, entry) if word!(is_direct) != 0 => {
                word!(is_direct + 1) = at as i64;
                at = entry as usize;
            }
            Op::Return(caller) if word!(caller) != 0 => at = word!(caller) as usize,
            _ => break,
        }
    }
    *work = done as u64;
    Ok(at - 1)
}
