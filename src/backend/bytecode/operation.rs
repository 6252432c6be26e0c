//! The interpreter's operations. Each has a case of its own, since choosing the case is most of the work.

use crate::ir::{Binary, BufferId, FaultId, FunctionId, Unary, Width};

/// An index into `Memory::words`.
pub type Word = u32;
/// An index into `Bytecode::ops`; while that is being written, into the writer's labels.
pub type Target = u32;

/// A buffer, and the word that has its length.
#[derive(Clone, Copy)]
pub struct Items(pub BufferId, pub Word);

/// A word that is written stands first.
#[derive(Clone, Copy)]
pub enum Op {
    Copy(Word, Word),
    Add(Word, Word, Word),
    Subtract(Word, Word, Word),
    Multiply(Word, Word, Word),
    And(Word, Word, Word),
    Or(Word, Word, Word),
    Xor(Word, Word, Word),
    ShiftLeft(Word, Word, Word),
    ShiftRight(Word, Word, Word),
    Divide(Word, Word, Word),
    Equal(Word, Word, Word),
    NotEqual(Word, Word, Word),
    Less(Word, Word, Word),
    LessOrEqual(Word, Word, Word),
    Below(Word, Word, Word),
    Min(Word, Word, Word),
    Max(Word, Word, Word),
    Remainder(Word, Word, Word),
    Unary(Word, Unary, Word),
    Checked(Word, Binary, Word, Word, FaultId),
    Select(Word, Word, Word, Word),
    Load8(Word, Items, Word),
    Load16(Word, Items, Word),
    Load32(Word, Items, Word),
    Load64(Word, Items, Word),
    /// The index, then the value.
    Store8(Items, Word, Word),
    Store16(Items, Word, Word),
    Store32(Items, Word, Word),
    Store64(Items, Word, Word),
    Push(Items, Word),
    Resize(Items, Word),
    Sort(BufferId),
    Jump(Target),
    JumpIfEqual(Word, Word, Target),
    JumpUnlessEqual(Word, Word, Target),
    JumpIfLess(Word, Word, Target),
    JumpUnlessLess(Word, Word, Target),
    JumpIfBelow(Word, Word, Target),
    JumpUnlessBelow(Word, Word, Target),
    /// Notes in a word the work done before a loop, and in the next when to look at the loop.
    Enter(Word, u32),
    /// Goes round a loop, unless the work in the word is done. The last is its place in `Bytecode::loops`.
    Repeat(Word, Target, u32),
    /// Jumps to the function if the word is not 0, and notes in the next word where to come back.
    Call(FunctionId, Word, Target),
    /// With the word that says whether it has run.
    Once(FunctionId, Word),
    Fault(FaultId),
    /// To the operation in the word, or if that is 0, to the session.
    Return(Word),
}

impl Op {
    pub fn binary(op: Binary) -> fn(Word, Word, Word) -> Self {
        match op {
            Binary::Add => Self::Add,
            Binary::Subtract => Self::Subtract,
            Binary::Multiply => Self::Multiply,
            Binary::Divide => Self::Divide,
            Binary::Remainder => Self::Remainder,
            Binary::And => Self::And,
            Binary::Or => Self::Or,
            Binary::Xor => Self::Xor,
            Binary::ShiftLeft => Self::ShiftLeft,
            Binary::ShiftRight => Self::ShiftRight,
            Binary::Min => Self::Min,
            Binary::Max => Self::Max,
            Binary::Equal => Self::Equal,
            Binary::NotEqual => Self::NotEqual,
            Binary::Less => Self::Less,
            Binary::LessOrEqual => Self::LessOrEqual,
            Binary::Below => Self::Below,
        }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn as_binary(self) -> Option<(Binary, [Word; 3])> {
        macro_rules! any_of {
            ($($name:ident)*) => {
                match self {
                    $(Self::$name(to, a, b) => Some((Binary::$name, [to, a, b])),)*
                    _ => None,
                }
            };
        }
        any_of!(Add Subtract Multiply Divide Remainder And Or Xor ShiftLeft ShiftRight Min Max
            Equal NotEqual Less LessOrEqual Below)
    }

    #[cfg(target_arch = "x86_64")]
    pub fn leads_to(mut self) -> Option<Target> {
        match self {
            Self::Repeat(_, to, _) | Self::Call(.., to) => Some(to),
            _ => self.target().copied(),
        }
    }

    pub fn load(width: Width) -> fn(Word, Items, Word) -> Self {
        [Self::Load8, Self::Load16, Self::Load32, Self::Load64][width as usize]
    }

    pub fn store(width: Width) -> fn(Items, Word, Word) -> Self {
        [Self::Store8, Self::Store16, Self::Store32, Self::Store64][width as usize]
    }

    /// Jumps if a comparison has this truth.
    pub fn jump_if(comparison: Binary, [a, b]: [Word; 2], truth: bool, to: Target) -> Self {
        match (comparison, truth) {
            (Binary::Equal, true) | (Binary::NotEqual, false) => Self::JumpIfEqual(a, b, to),
            (Binary::Equal | Binary::NotEqual, _) => Self::JumpUnlessEqual(a, b, to),
            (Binary::Less, true) => Self::JumpIfLess(a, b, to),
            (Binary::Less, false) => Self::JumpUnlessLess(a, b, to),
            (Binary::LessOrEqual, _) => Self::jump_if(Binary::Less, [b, a], !truth, to),
            (_, true) => Self::JumpIfBelow(a, b, to),
            (_, false) => Self::JumpUnlessBelow(a, b, to),
        }
    }

    pub fn target(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(to)
            | Self::JumpIfEqual(.., to)
            | Self::JumpUnlessEqual(.., to)
            | Self::JumpIfLess(.., to)
            | Self::JumpUnlessLess(.., to)
            | Self::JumpIfBelow(.., to)
            | Self::JumpUnlessBelow(.., to) => Some(to),
            _ => None,
        }
    }
}
