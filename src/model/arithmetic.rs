//! The language's operations on numbers, shared by the evaluator and the compiled rules.

use crate::position::{Axis, Position};
use crate::rules::{Arithmetic, Comparison};

impl Arithmetic {
    /// `None` on overflow or division by zero.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => {
                let quotient = a.checked_div(b)?;
                Some(quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)))
            }
            Self::Remainder if b == 0 => None,
            Self::Remainder => {
                let rest = a.wrapping_rem(b);
                Some(if rest != 0 && (rest < 0) != (b < 0) {
                    rest + b
                } else {
                    rest
                })
            }
        }
    }
}

impl Comparison {
    #[inline]
    pub fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
            Self::Greater => a > b,
            Self::GreaterOrEqual => a >= b,
        }
    }
}

fn unsigned_gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { unsigned_gcd(b, a % b) }
}

pub fn gcd(a: i64, b: i64) -> Option<i64> {
    unsigned_gcd(a.unsigned_abs(), b.unsigned_abs())
        .try_into()
        .ok()
}

pub fn lcm(a: i64, b: i64) -> Option<i64> {
    let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
    (a / unsigned_gcd(a, b).max(1))
        .checked_mul(b)?
        .try_into()
        .ok()
}

pub fn pow(base: i64, exponent: u64) -> Option<i64> {
    // Only 0, 1 and -1 have powers beyond the 64th, and those go by whether it is even.
    base.checked_pow(exponent.min(64 + exponent % 2) as u32)
}

pub fn manhattan(a: Position, b: Position) -> Option<i64> {
    let gap = |axis| i128::from(a.along(axis).abs_diff(b.along(axis)));
    Axis::ALL.map(gap).iter().sum::<i128>().try_into().ok()
}
