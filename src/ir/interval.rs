//! The values that an integer may have.

use super::Binary;

/// Has both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ALL: Self = Self::new(i64::MIN, i64::MAX);
    pub const TRUTH: Self = Self::new(0, 1);
    /// A length, or an index into anything that fits in memory.
    pub const SIZE: Self = Self::new(0, 1 << 48);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_within(self, other: Self) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// What lies in both; or `other`, if nothing does, since the value then never comes about.
    pub fn narrowed(self, other: Self) -> Self {
        let both = Self::new(self.low.max(other.low), self.high.min(other.high));
        if both.low <= both.high { both } else { other }
    }

    /// The greatest distance from 0.
    pub fn magnitude(self) -> u64 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    /// The range of a sum, a difference or a product; `None` if it may overflow.
    pub fn exact(op: Binary, a: Self, b: Self) -> Option<Self> {
        let corner = |a, b| op.checked(a, b).map(Self::only);
        let lows = corner(a.low, b.low)?.union(corner(a.low, b.high)?);
        Some(lows.union(corner(a.high, b.low)?.union(corner(a.high, b.high)?)))
    }

    pub fn of(op: Binary, a: Self, b: Self) -> Self {
        use Binary::*;
        let unsigned = a.low >= 0 && b.low >= 0;
        let apart = a.high < b.low || b.high < a.low;
        let truth = |always: bool, never: bool| Self::new(always.into(), (!never).into());
        match op {
            Add | Subtract | Multiply => Self::exact(op, a, b).unwrap_or(Self::ALL),
            Divide if unsigned => Self::new(0, a.high / b.low.max(1)),
            Remainder if b.low >= 0 => Self::new(0, (b.high - 1).max(0)),
            And if unsigned => Self::new(0, a.high.min(b.high)),
            And if a.low >= 0 => Self::new(0, a.high),
            And if b.low >= 0 => Self::new(0, b.high),
            Or | Xor if unsigned => {
                let spare = (a.high | b.high).leading_zeros();
                Self::new(0, i64::MAX >> (spare - 1))
            }
            ShiftRight if a.low >= 0 => Self::new(0, a.high),
            Min => Self::new(a.low.min(b.low), a.high.min(b.high)),
            Max => Self::new(a.low.max(b.low), a.high.max(b.high)),
            Equal => truth(false, apart),
            NotEqual => truth(apart, false),
            Less => truth(a.high < b.low, a.low >= b.high),
            LessOrEqual => truth(a.high <= b.low, a.low > b.high),
            Below => truth(unsigned && a.high < b.low, unsigned && a.low >= b.high),
            _ => Self::ALL,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Interval;
    use crate::ir::{Binary, Operand, Term};

    #[test]
    fn ranges_and_simplifications_agree_with_the_operations() {
        let ops = Binary::ALL;
        let values = [i64::MIN, -70, -1, 0, 1, 2, 5, 64, 1 << 40, i64::MAX];
        let mut random = fastrand::Rng::with_seed(1);
        let mut pick = || {
            let mut three = [(); 3].map(|()| values[random.usize(..values.len())]);
            three.sort_unstable();
            (three[1], Interval::new(three[0], three[2]))
        };
        for op in ops.into_iter().cycle().take(20_000) {
            let ((a, a_range), (b, b_range)) = (pick(), pick());
            let value = op.apply(a, b);
            let range = Interval::of(op, a_range, b_range);
            assert!(Interval::only(value).is_within(range), "{op:?} {a} {b}");

            let unknown = Operand::Var(crate::ir::Var(0));
            for (left, right, hidden) in [(unknown, b.into(), a), (a.into(), unknown, b)] {
                if let Some(simple) = Term::Binary(op, left, right).simplified() {
                    assert_eq!(simple.constant().unwrap_or(hidden), value, "{op:?} {a} {b}");
                }
            }
        }
    }
}
