//! `puzzle stress`.

mod advice;
mod capture;
mod program;
mod report;
mod supervisor;
mod tally;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::files::{self, Existing};
use super::generate::InputOptions;
use super::load::PuzzleFile;
use super::options::{SearchOptions, seconds};
use super::status::{Done, Status};
use super::{console, progress};
use crate::budget::Budget;
use crate::budget::process::check_total_time;
use crate::diagnostic::{Diagnostic, Failure};
use crate::judge::design::is_passing;
use crate::judge::{Limits, Trial, Trials, shrink};
use crate::plural::counted;
use crate::render::escape::escape;
use program::{Finding, Program};
use report::Report;
use tally::Tally;

/// An input that takes our own solver longer than this is passed over.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
const SHRINKING_TIME: Duration = Duration::from_secs(20);
/// With this many inputs in a row passed over, the test cannot go on.
const MOST_SKIPS_IN_A_ROW: usize = 20;

/// Run a program on generated inputs until it goes wrong, and shrink that input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle stress maze.puzzle -- ./a.out
  puzzle stress maze.puzzle --with 'N <= 20' --save wrong.in -- python3 maze.py")]
pub struct Stress {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The program and its arguments, run with no shell and the input on standard input
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,

    /// How long the program may take on one input
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,

    /// Compare a printed route too, though a judge may accept any best one
    #[arg(long)]
    exact: bool,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Let --save replace a file
    #[arg(long, requires = "save")]
    force: bool,

    #[command(flatten)]
    inputs: InputOptions,

    #[command(flatten)]
    search: SearchOptions,
}

impl Stress {
    pub fn execute(self) -> Done {
        self.check_save()?;
        let puzzle = self.inputs.load(&self.puzzle)?;
        let budget = Budget::new(
            self.search.time_limit.or(Some(DEFAULT_TIME_LIMIT)),
            self.search.memory_limit,
        );
        let limits = puzzle.limits(&budget, self.search.engine())?;
        let (seed, mut tally) = (self.inputs.seed(), Tally::default());
        let mut trials = Trials::new(&limits, seed).map_err(|failure| puzzle.fail(failure))?;
        let program = Program::new(&self.command, self.timeout, self.exact)?;
        let found = self.hunt(&puzzle, &mut trials, &program, &mut tally)?;
        tally.warn_of_skips(&puzzle);
        if !self.exact {
            tally.say_what_was_compared();
        }
        let Some((trial, finding)) = found else {
            tally.warn_of_one_output(&trials);
            let every = if tally.runs < self.runs {
                "; the limits gave no others"
            } else {
                ""
            };
            let inputs = counted(tally.runs as usize, "input");
            return console::print(&format!(
                "No difference on {inputs} (seed {seed}){every}.\n"
            ));
        };
        let (trial, finding) =
            reduce(&limits, &program, trial, finding).map_err(|failure| puzzle.fail(failure))?;
        let existing = if self.force {
            Existing::Replace
        } else {
            Existing::Keep
        };
        let saved = self
            .save
            .as_deref()
            .map_or(Ok(()), |path| files::write(path, &trial.input, existing));
        let report = Report {
            trial: &trial,
            finding: &finding,
            run: tally.runs,
            seed,
            timeout: self.timeout,
        };
        budget.restart();
        // A closed pipe must not turn a finding into success.
        let mut status = Status::Mismatch;
        for done in [saved, report.print(&puzzle, &self.search, &budget)] {
            status.worsen(done.err().unwrap_or_default());
        }
        Err(status)
    }

    /// Fails now, and not after the work.
    fn check_save(&self) -> Done {
        let Some(path) = self
            .save
            .as_ref()
            .filter(|path| path.is_file() && !self.force)
        else {
            return Ok(());
        };
        let message = format!("{} already exists", escape(&path.to_string_lossy()));
        Err(console::refuse(
            Diagnostic::error(message).hint("`--force` replaces it"),
        ))
    }

    fn hunt(
        &self,
        puzzle: &PuzzleFile,
        trials: &mut Trials,
        program: &Program,
        tally: &mut Tally,
    ) -> Done<Option<(Trial, Finding)>> {
        while tally.runs < self.runs {
            check_total_time().map_err(|limit| puzzle.fail(limit))?;
            progress::show(&format!("input {} of {}", tally.runs + 1, self.runs));
            match trials.next() {
                None => break,
                Some(Ok(trial)) => {
                    tally.count(&trial);
                    let finding = program
                        .test(&trial)
                        .map_err(|error| program.refuse(&error))?;
                    if let Some(finding) = finding {
                        return Ok(Some((trial, finding)));
                    }
                }
                Some(Err(Failure::Exhausted(limit))) if !is_passing(limit) => {
                    return Err(puzzle.fail(limit));
                }
                Some(Err(failure))
                    if !trials.has_generated() || tally.skipped_in_a_row == MOST_SKIPS_IN_A_ROW =>
                {
                    return Err(puzzle.fail(failure));
                }
                Some(Err(failure)) => tally.skip(failure),
            }
        }
        Ok(None)
    }
}

/// Shrinks an input for as long as the program goes wrong in the same way.
fn reduce(
    limits: &Limits,
    program: &Program,
    trial: Trial,
    finding: Finding,
) -> Result<(Trial, Finding), Failure> {
    let kind = finding.kind();
    let mut bytes = trial.input.len();
    let mut test = |smaller: &Trial| {
        progress::show(&format!(
            "found one; shrinking it, now {}",
            counted(bytes, "byte")
        ));
        let finding = program
            .test(smaller)
            .ok()
            .flatten()
            .filter(|finding| finding.kind() == kind)?;
        bytes = bytes.min(smaller.input.len());
        Some(finding)
    };
    shrink(
        limits,
        trial,
        finding,
        Instant::now() + SHRINKING_TIME,
        &mut test,
    )
}
