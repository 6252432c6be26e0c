//! Ranked names as penalties, of which less is always better: a sum to add up, or a greatest value.

use std::cell::Cell;

use crate::diagnostic::Span;
use crate::ir::{Array, Binary, Builder, Int, Interval, Name, Width};
use crate::lower::{FINITE, Lowering, NEVER, TOO_LARGE};
use crate::rules::{Total, TotalKind};

const OVERFLOW: &str = "the total does not fit a 64-bit number";

/// The penalty before any move.
pub fn first_penalty(total: &Total) -> i64 {
    if total.is_extreme() { i64::MIN } else { 0 }
}

/// The penalty of a walk that has `so_far`, and then gains `gain`. It is less than `NEVER`.
pub fn extend<'a>(total: &Total, so_far: Int<'a>, gain: Int<'a>) -> Int<'a> {
    if total.is_extreme() {
        return so_far.max(gain);
    }
    let sum = so_far.checked(Binary::Add, gain, OVERFLOW, total.span);
    sum.builder().fault_if(sum.is(NEVER), TOO_LARGE, total.span);
    sum.within(FINITE)
}

/// The penalty of a total as the reference keeps it.
pub fn penalty_of(total: &Total, raw: i64) -> i64 {
    let penalty = if total.maximized {
        raw_total(total, raw)
    } else {
        raw
    };
    penalty.min(NEVER - 1)
}

/// A penalty as the reference keeps the total.
pub fn raw_total(total: &Total, penalty: i64) -> i64 {
    match (total.is_sum(), total.maximized) {
        (true, true) => penalty.wrapping_neg(),
        (false, true) => !penalty,
        (false, false) if penalty == NEVER - 1 => NEVER,
        _ => penalty,
    }
}

impl<'a> Lowering<'a> {
    /// The penalty of a number or `never`, for any total but a sum.
    pub fn penalty(&self, total: &Total, value: Int<'a>, span: Span) -> Int<'a> {
        (self.b).fault_if(value.is(i64::MIN) | value.is(NEVER - 1), TOO_LARGE, span);
        let penalty = if total.maximized {
            value ^ -1
        } else {
            value.min(NEVER - 1)
        };
        penalty.within(FINITE)
    }

    /// What the answer reads a penalty as.
    pub fn total_value(&self, total: &Total, penalty: Int<'a>) -> Int<'a> {
        let value = match (total.is_sum(), total.maximized) {
            (true, false) => return penalty,
            (true, true) => {
                return self.exactly(Binary::Subtract, self.int(0), penalty, total.span);
            }
            (false, true) => penalty ^ -1,
            (false, false) => penalty.is(NEVER - 1).select(NEVER, penalty),
        };
        match total.kind {
            TotalKind::Last(_) => value,
            _ => penalty.is(i64::MIN).select(0, value),
        }
    }
}

/// What a turn has added to one total so far.
#[derive(Clone)]
pub struct Gain<'a> {
    total: &'a Total,
    variable: Int<'a>,
    /// Holds it at the place being written. Its ends choose the kind of queue.
    range: Cell<Interval>,
}

/// How often a statement runs, once the turn has come so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runs {
    Once,
    AtMostOnce,
    Often,
}

impl<'a> Gain<'a> {
    pub fn new(b: &'a Builder, total: &'a Total) -> Self {
        let first = first_penalty(total);
        Self {
            total,
            variable: b.variable(format!("{}_gain", total.name), first),
            range: Cell::new(Interval::only(first)),
        }
    }

    pub fn get(&self) -> Int<'a> {
        let (b, range) = (self.variable.builder(), self.range.get());
        range
            .single()
            .map_or_else(|| self.variable.within(range).now(), |it| b.int(it))
    }

    pub fn is_untouched(&self) -> bool {
        self.range.get() == Interval::only(first_penalty(self.total))
    }

    pub fn add(&self, penalty: Int<'a>, runs: Runs) {
        if penalty.constant() == Some(first_penalty(self.total)) {
            return;
        }
        if runs == Runs::Often {
            let low = if self.total.is_minimized_sum() {
                self.range.get().low
            } else {
                FINITE.low
            };
            self.range.set(Interval::new(low, FINITE.high));
        }
        let new = extend(self.total, self.get(), penalty);
        self.variable.set(new);
        self.range.set(match runs {
            Runs::Once => new.range(),
            _ => new.range().union(self.range.get()),
        });
    }
}

/// A penalty for each of many things, where a fresh 0 reads as `NEVER`.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub array: Array<'a>,
    /// It holds only penalties from 0 to `MOST_NARROW`.
    pub is_narrow: bool,
}

impl<'a> Labels<'a> {
    pub const MOST_NARROW: i64 = u32::MAX as i64 - 1;

    pub fn new(b: &'a Builder, name: impl Into<Name>, is_narrow: bool) -> Self {
        let array = b.array(name, if is_narrow { Width::U32 } else { Width::I64 });
        Self { array, is_narrow }
    }

    pub fn narrow(b: &'a Builder, name: impl Into<Name>) -> Self {
        Self::new(b, name, true)
    }

    /// Where only whether a thing is reached matters, so that each penalty may as well be 0.
    pub fn reached(b: &'a Builder, name: impl Into<Name>) -> Self {
        let (array, is_narrow) = (b.array(name, Width::U8), true);
        Self { array, is_narrow }
    }

    fn is_only_reached(self) -> bool {
        self.array.width() == Width::U8
    }

    pub fn like(self, name: impl Into<Name>) -> Self {
        Self::new(self.array.builder(), name, self.is_narrow)
    }

    pub fn get(self, index: Int<'a>) -> Int<'a> {
        let rank = self.rank(index);
        match self.is_narrow {
            true => rank
                .lt(0)
                .select(NEVER, rank)
                .within(Interval::new(0, NEVER)),
            false => rank,
        }
    }

    /// As `get`, but a narrow `NEVER` is -1.
    fn rank(self, index: Int<'a>) -> Int<'a> {
        let stored = self.array.get(index);
        if self.is_narrow {
            stored - 1
        } else {
            stored ^ NEVER
        }
    }

    pub fn holds(self, index: Int<'a>, penalty: Int<'a>) -> Int<'a> {
        self.rank(index).is(penalty)
    }

    pub fn is_improved_by(self, index: Int<'a>, penalty: Int<'a>) -> Int<'a> {
        let rank = self.rank(index);
        if self.is_narrow {
            penalty.below(rank)
        } else {
            penalty.lt(rank)
        }
    }

    pub fn set(self, index: Int<'a>, penalty: Int<'a>) {
        if self.is_only_reached() {
            return self.array.set(index, 1);
        }
        (self.array).set(
            index,
            if self.is_narrow {
                penalty + 1
            } else {
                penalty ^ NEVER
            },
        );
    }

    /// Keeps the less of the two.
    pub fn lower(self, index: Int<'a>, penalty: Int<'a>) {
        if self.is_only_reached() {
            return self.set(index, penalty);
        }
        (index.builder()).when(self.is_improved_by(index, penalty), || {
            self.set(index, penalty)
        });
    }
}
