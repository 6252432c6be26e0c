//! How far a test has come, and what should temper trust in it.

use crate::cli::console;
use crate::cli::load::PuzzleFile;
use crate::diagnostic::{Diagnostic, Failure, Severity};
use crate::judge::{Trial, Trials};
use crate::plural::counted;
use crate::render::diagnostic::Sources;
use crate::render::escape::escape;

/// Fewer runs say little about how outputs are spread.
const ENOUGH_RUNS: u64 = 20;
const NEARLY_ALL_PERCENT: u64 = 90;
const LONGEST_QUOTE: usize = 40;

#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    skipped: usize,
    pub skipped_in_a_row: usize,
    first_skip: Option<Failure>,
    /// The most that any output has had, of those that hold a route.
    lines_before_route: Option<usize>,
}

impl Tally {
    pub fn count(&mut self, trial: &Trial) {
        self.runs += 1;
        self.skipped_in_a_row = 0;
        self.lines_before_route = self
            .lines_before_route
            .max(trial.expected.lines_before_route);
    }

    pub fn skip(&mut self, failure: Failure) {
        self.skipped += 1;
        self.skipped_in_a_row += 1;
        self.first_skip.get_or_insert(failure);
    }

    pub fn say_what_was_compared(&self) {
        console::note(match self.lines_before_route {
            None => "",
            Some(0) => {
                "The first line depends on the route, so nothing was compared where there is one; `--exact` compares all.\n"
            }
            Some(_) => {
                "Only the lines before the first that depends on the route were compared; `--exact` compares all.\n"
            }
        });
    }

    pub fn warn_of_one_output(&self, trials: &Trials) {
        let (output, count) = trials.commonest_output();
        if self.runs < ENOUGH_RUNS || 100 * (count as u64) < NEARLY_ALL_PERCENT * self.runs {
            return;
        }
        let quote: String = output.trim_end().chars().take(LONGEST_QUOTE).collect();
        let (runs, quote) = (self.runs, escape(&quote));
        let warning = Diagnostic::warning(format!(
            "{count} of the {runs} inputs had the same answer, `{quote}`"
        ));
        let hint = "this shows little; steer towards others with `--with`, as in `--with solvable` or `--with 'cost >= 5'`";
        console::report(&warning.hint(hint), &Sources::default());
    }

    pub fn warn_of_skips(&mut self, puzzle: &PuzzleFile) {
        let mut warning = match self.first_skip.take() {
            None => return,
            Some(Failure::Fault(fault)) => Diagnostic {
                severity: Severity::Warning,
                ..*fault
            },
            Some(Failure::Exhausted(limit)) => Diagnostic::warning(limit.to_string())
                .hint("`--time-limit` and `--memory-limit` allow more"),
        };
        let skipped = counted(self.skipped, "input");
        warning.message = format!(
            "passed over {skipped} that the puzzle did not answer: {}",
            warning.message
        );
        console::report(&warning, &puzzle.sources(None));
    }
}
