//! `generate --hardest`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use signal_hook::flag;

use super::Generate;
use crate::budget::{Cancel, Exhausted};
use crate::cli::job::Job;
use crate::cli::load::{Input, PuzzleFile};
use crate::cli::status::{Done, Status};
use crate::cli::{progress, signals};
use crate::diagnostic::Failure;
use crate::judge::design::{Effort, Hardness, Headway, Search};
use crate::judge::{Limits, seeds};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Hard inputs")]
pub struct HardestOptions {
    /// Search for the hardest input, for --time-limit [default: 10 seconds] or until Ctrl-C
    #[arg(long, value_name = "BY", value_enum, num_args = 0..=1, require_equals = true, default_missing_value = "cost")]
    hardest: Option<Measure>,

    /// Start that search from this input; implies --hardest
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Try this many inputs in place of a time, so that a seed repeats; implies --hardest
    #[arg(long, value_name = "N", conflicts_with = "time_limit", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Measure {
    /// The cost of a best solution
    Cost,
    /// How many states a plain search visits
    States,
}

impl HardestOptions {
    pub fn is_wanted(&self) -> bool {
        self.hardest.is_some() || self.from.is_some() || self.runs.is_some()
    }
}

impl Generate {
    /// The inputs share the effort equally.
    pub(super) fn find_hardest(
        &self,
        puzzle: &PuzzleFile,
        limits: &Limits,
        seed: u64,
        inputs: &mut Vec<String>,
    ) -> Done {
        let from = self
            .hardest
            .from
            .as_ref()
            .map(|path| Input::read(path, limits.budget))
            .transpose()?;
        if let Some(input) = &from {
            self.check_start(puzzle, limits, input)?;
        }
        let effort = match self.hardest.runs {
            Some(runs) => Effort::Runs(runs.div_ceil(self.count.into())),
            None => Effort::Time(self.search.time_limit.unwrap_or(DEFAULT_TIME) / self.count),
        };
        let (hardness, noun) = match self.hardest.hardest {
            Some(Measure::States) => (Hardness::States, "states"),
            Some(Measure::Cost) | None => (Hardness::Cost, "cost"),
        };
        let cancel = cancelled_by_signals();
        for (index, seed) in (0..self.count).zip(seeds(seed)) {
            let search = Search {
                own_end: puzzle.own_end,
                engine: self.search.engine(),
                from: from.as_ref().map(|input| input.document.text()),
                taken: inputs,
                memory: self.search.memory_limit,
                cancel: cancel.clone(),
                ..Search::new(&puzzle.rules, hardness, effort, seed)
            };
            let found = search.run(&|Headway { share, best }| {
                let percent = 100.0 * (f64::from(index) + share) / f64::from(self.count);
                let best = best.map_or("none yet".into(), |best| format!("{noun} {best}"));
                progress::show(&format!("searching, {percent:.0}% done; the best: {best}"));
            });
            match found {
                Err(Failure::Exhausted(Exhausted::Cancelled)) if index > 0 => break,
                found => inputs.push(found.map_err(|failure| puzzle.fail(failure))?.input),
            }
        }
        Ok(())
    }

    /// The search can meet the limits that read the solution, but must start within the others.
    fn check_start(&self, puzzle: &PuzzleFile, limits: &Limits, input: &Input) -> Done {
        let (options, budget) = (&self.search, limits.budget);
        let job = Job {
            puzzle,
            input,
            options,
            budget,
        };
        let breaches = limits.validate_unsolved(input.document.text());
        let Some(breaches) = breaches.map_err(|failure| job.fail(failure, None))? else {
            return Ok(());
        };
        for breach in breaches.diagnostics {
            job.fail(breach, breaches.case);
        }
        Err(Status::Fault)
    }
}

/// A signal that cannot be caught ends the process, as it would have anyway.
fn cancelled_by_signals() -> Cancel {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    for signal in signals::ending() {
        let _ = flag::register(signal, Arc::clone(&is_cancelled));
    }
    is_cancelled.into()
}
