//! A greatest or least value that is ranked alone is found by bisection. Each trial forbids what is
//! worse than a limit, and so is free to take the richest states first.

use crate::ir::{Builder, Exit, Int};
use crate::lower::NEVER;

#[derive(Clone, Copy)]
pub struct Limit<'a> {
    /// The greatest penalty that this trial allows.
    most: Int<'a>,
    greatest_allowed: Int<'a>,
    least_refused: Int<'a>,
}

impl<'a> Limit<'a> {
    pub fn new(b: &'a Builder) -> Self {
        Self {
            most: b.variable("limit", NEVER - 1),
            greatest_allowed: b.variable("greatest_allowed", 0),
            least_refused: b.variable("least_refused", 0),
        }
    }

    pub fn check(&self, penalty: Int<'a>, refused: Exit<'a>) {
        if penalty.constant() == Some(i64::MIN) {
            return;
        }
        penalty.builder().when(penalty.gt(self.most), || {
            self.least_refused.set(self.least_refused.min(penalty));
            refused.take();
        });
        (self.greatest_allowed).set(self.greatest_allowed.max(penalty));
    }

    /// The least penalty of a solution. `trial` says whether there is one within the limit, or takes
    /// the exit to give up. The last trial finds a best solution, if there is any.
    pub fn bisect(&self, trial: impl FnOnce(Exit<'a>) -> Int<'a>) -> Int<'a> {
        let b = self.most.builder();
        let (low, high) = (b.variable("low", i64::MIN), b.variable("high", NEVER));
        b.repeat(|done| {
            self.greatest_allowed.set(i64::MIN);
            self.least_refused.set(NEVER);
            let is_solved = trial(done);
            high.set(is_solved.select(self.greatest_allowed, high));
            low.set(is_solved.select(low, self.least_refused));
            done.when(low.ge(high) & (is_solved | high.is(NEVER)));
            (self.most).set(low.ge(high).select(high, low + ((high - low) >> 1)));
        });
        high.now()
    }
}
