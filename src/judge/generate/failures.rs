//! What the generator makes of attempts that fail: when to give up, and which limit to name.

use super::{Generator, MAX_CELLS};
use crate::diagnostic::{Diagnostic, Failure, Fallible, Origin, Span};
use crate::judge::repair::Repaired;

/// The limits count as impossible after so many failures, if they have wasted so much work.
const ENOUGH: [(usize, usize); 3] = [(5_000, 0), (40, MUCH_WORK), (4, 20 * MUCH_WORK)];
/// The last takes half a million steps.
const MOST_SEARCHES: u32 = 18;
pub const MUCH_WORK: usize = 12_000_000;

impl Generator<'_> {
    /// An error, such as a division by a number that came out as zero, only fails one attempt.
    pub(super) fn forgive<T>(&mut self, outcome: Fallible<T>) -> Fallible<Option<T>> {
        match outcome {
            Err(Failure::Fault(fault)) => {
                self.fault = Some(*fault);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    pub(super) fn blame(&mut self, limit: Span) {
        *self.blamed.entry((limit.start, limit.end)).or_default() += 1;
    }

    /// Whether every condition was met.
    pub(super) fn note(&mut self, outcome: Repaired) -> bool {
        self.work += outcome.work;
        outcome.unmet.inspect(|&limit| self.blame(limit)).is_none()
    }

    pub(super) fn gives_up(&mut self) -> bool {
        self.failures += 1;
        self.searches == MOST_SEARCHES
            || ENOUGH
                .iter()
                .any(|&(failures, work)| self.failures > failures && self.work >= work)
    }

    pub(super) fn impossible(self) -> Diagnostic {
        let most = self.blamed.values().copied().max().unwrap_or(0);
        let mut error = Diagnostic::error("found no input that meets all the limits");
        for (&(start, end), _) in self.blamed.iter().filter(|&(_, &count)| count > most / 2) {
            error = error.at(Span::new(start, end), "this was not met");
        }
        let Some(fault) = self.fault else {
            return error.hint(format!(
                "the limits contradict each other, hold too seldom, or need more than {MAX_CELLS} cells"
            ));
        };
        error.labels.extend(
            fault
                .labels
                .into_iter()
                .filter(|label| label.origin == Origin::Puzzle),
        );
        error.hint(format!("an attempt met this error: {}", fault.message))
    }
}
