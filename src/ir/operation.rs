//! The operations on integers, and what they give. None of them can fail.

use super::{Operand, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Popcount,
    /// 64 for 0, as is `LeadingZeros`.
    TrailingZeros,
    LeadingZeros,
}

/// Arithmetic wraps. A comparison gives 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// Unsigned, as is `Remainder`. A divisor of 0 counts as 1.
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    /// By the low six bits of the right side, as is `ShiftRight`.
    ShiftLeft,
    /// Brings in zeros.
    ShiftRight,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    /// Less, as unsigned numbers.
    Below,
}

impl Unary {
    #[inline]
    pub fn apply(self, a: i64) -> i64 {
        i64::from(match self {
            Self::Popcount => a.count_ones(),
            Self::TrailingZeros => a.trailing_zeros(),
            Self::LeadingZeros => a.leading_zeros(),
        })
    }
}

impl Binary {
    #[cfg(test)]
    pub const ALL: [Self; 17] = {
        use Binary::*;
        [
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            And,
            Or,
            Xor,
            ShiftLeft,
            ShiftRight,
            Min,
            Max,
            Equal,
            NotEqual,
            Less,
            LessOrEqual,
            Below,
        ]
    };

    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => (a as u64 / (b as u64).max(1)) as i64,
            Self::Remainder => (a as u64 % (b as u64).max(1)) as i64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b as u32),
            Self::ShiftRight => (a as u64).wrapping_shr(b as u32) as i64,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Equal => (a == b).into(),
            Self::NotEqual => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::LessOrEqual => (a <= b).into(),
            Self::Below => ((a as u64) < b as u64).into(),
        }
    }

    /// As in `Statement::Checked`; `None` on overflow.
    #[inline]
    pub fn checked(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            _ => Some(self.apply(a, b)),
        }
    }
}

impl Term {
    /// The operand that it equals, where constants alone show that.
    pub fn simplified(self) -> Option<Operand> {
        use Binary::*;
        use Operand::Constant;
        Some(match self {
            Self::Copy(a) => a,
            Self::Unary(op, Constant(a)) => Constant(op.apply(a)),
            Self::Binary(op, Constant(a), Constant(b)) => Constant(op.apply(a, b)),
            Self::Binary(Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, a, Constant(0))
            | Self::Binary(Add | Or | Xor, Constant(0), a)
            | Self::Binary(Multiply | Divide, a, Constant(1))
            | Self::Binary(Multiply, Constant(1), a) => a,
            Self::Binary(Multiply | And | ShiftLeft | ShiftRight | Divide, Constant(0), _)
            | Self::Binary(Multiply | And | Below, _, Constant(0))
            | Self::Binary(Remainder, _, Constant(1)) => Constant(0),
            Self::Binary(Subtract | Xor | NotEqual | Less | Below, a, b) if a == b => Constant(0),
            Self::Binary(Equal | LessOrEqual, a, b) if a == b => Constant(1),
            Self::Select(Constant(0), _, a) | Self::Select(Constant(_), a, _) => a,
            Self::Select(_, a, b) if a == b => a,
            _ => return None,
        })
    }
}
