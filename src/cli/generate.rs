//! `puzzle generate`, and the flags that it shares with `stress`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console;
use super::load::PuzzleFile;
use super::options::SearchOptions;
use super::status::Done;
use crate::budget::Budget;

/// For limits that take a search to test, such as `solvable`.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

/// Print a random input within the puzzle's limits
#[derive(clap::Args)]
#[command(mut_arg("stats", |stats| stats.hide(true)), after_help = "\
Examples:
  puzzle generate maze.puzzle --seed 7
  puzzle generate maze.puzzle --with 'N in 1..5' --with 'M == N'")]
pub struct Generate {
    /// The .puzzle file
    puzzle: PathBuf,

    #[command(flatten)]
    inputs: InputOptions,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(clap::Args)]
pub struct InputOptions {
    /// Make the same choices as before with this seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Narrow the limits by one more line, such as 'K in 0..2'
    #[arg(long = "with", value_name = "LIMIT", allow_hyphen_values = true)]
    narrowings: Vec<String>,
}

impl InputOptions {
    pub fn load(&self, path: &Path) -> Done<PuzzleFile> {
        PuzzleFile::load_with_limits(path, &self.narrowings)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000))
    }
}

impl Generate {
    pub fn execute(self) -> Done {
        let puzzle = self.inputs.load(&self.puzzle)?;
        let budget = Budget::new(
            self.search.time_limit.or(Some(DEFAULT_TIME_LIMIT)),
            self.search.memory_limit,
        );
        let limits = puzzle.limits(&budget, self.search.engine())?;
        let seed = self.inputs.seed();
        let input = limits
            .generate(seed)
            .map_err(|failure| puzzle.fail(failure))?;
        if self.inputs.seed.is_none() {
            console::note(&format!("seed {seed}\n"));
        }
        console::print_verbatim(&input)
    }
}
