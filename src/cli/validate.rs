//! `puzzle validate`.

use std::path::PathBuf;

use super::console;
use super::job::Job;
use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::status::{Done, Status};

/// Say which of the puzzle's limits an input breaks, if any
#[derive(clap::Args)]
#[command(mut_arg("stats", |stats| stats.hide(true)), after_help = "Example:\n  puzzle validate maze.puzzle maze.in")]
pub struct Validate {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The input file, or - for standard input
    input: PathBuf,

    #[command(flatten)]
    search: SearchOptions,
}

impl Validate {
    pub fn execute(self) -> Done {
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        let budget = self.search.budget();
        let limits = puzzle.limits(&budget, self.search.engine())?;
        let input = Input::read(&self.input, &budget)?;
        let job = Job {
            puzzle: &puzzle,
            input: &input,
            options: &self.search,
            budget: &budget,
        };
        match limits.validate(input.document.text()) {
            Ok(None) => console::print(&format!("{} is within the limits\n", input.document.name)),
            Ok(Some(breaches)) => {
                for breach in breaches.diagnostics {
                    job.fail(breach, breaches.case);
                }
                Err(Status::Mismatch)
            }
            Err(failure) => Err(job.fail(failure, None)),
        }
    }
}
