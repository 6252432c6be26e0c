//! `puzzle generate`, and the flags that it shares with `stress`.

mod hardest;
mod level_blocks;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::load::PuzzleFile;
use super::options::SearchOptions;
use super::status::Done;
use super::{console, progress, watchdog};
use crate::budget::Budget;
use crate::diagnostic::Diagnostic;
use crate::judge::Limits;
use crate::plural::counted;
use hardest::HardestOptions;

/// For limits that take a search to test, such as `solvable`.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// After this many repeats in a row, the limits are taken to allow no other input.
const MOST_REPEATS: usize = 300;
const MOST_INPUTS: i64 = 100_000;

/// Print inputs within the puzzle's limits: random ones, or the hardest that a search finds
#[derive(clap::Args)]
#[command(mut_arg("stats", |stats| stats.hide(true)), after_help = "\
Examples:
  puzzle generate maze.puzzle --seed 7
  puzzle generate maze.puzzle --with 'N in 1..5' --with 'M == N'
  puzzle generate ice.puzzle --hardest --time-limit 60
  puzzle generate ice.puzzle --with 'ways == 1 and cost >= 15' --count 10 --levels")]
pub struct Generate {
    /// The .puzzle file
    puzzle: PathBuf,

    /// How many different inputs to print, with a blank line between them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MOST_INPUTS))]
    count: u32,

    /// Print `level` blocks with their `expect`, easiest first, to append to the puzzle
    #[arg(long)]
    levels: bool,

    #[command(flatten)]
    inputs: InputOptions,

    #[command(flatten)]
    hardest: HardestOptions,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(clap::Args)]
pub struct InputOptions {
    /// Make the same choices as before with this seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Narrow the limits by one more line, such as 'K in 0..2' or 'cost >= 20'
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
        // The time of a search for the hardest is not a limit on solving what it finds.
        let time = self.search.time_limit.filter(|_| !self.hardest.is_wanted());
        let budget = Budget::new(time.or(Some(DEFAULT_TIME_LIMIT)), self.search.memory_limit);
        let limits = puzzle.limits(&budget, self.search.engine())?;
        let (seed, mut inputs) = (self.inputs.seed(), Vec::new());
        let outcome = if self.hardest.is_wanted() {
            self.find_hardest(&puzzle, &limits, seed, &mut inputs)
        } else {
            self.draw(&puzzle, &limits, seed, &mut inputs)
        };
        if inputs.is_empty() {
            return outcome;
        }
        if self.inputs.seed.is_none() {
            console::note(&format!("seed {seed}\n"));
        }
        let text = if self.levels {
            level_blocks::render(&limits, inputs).map_err(|failure| puzzle.fail(failure))?
        } else {
            inputs.join("\n")
        };
        outcome.and(console::print_verbatim(&text))
    }

    /// What was found before a failure is kept.
    fn draw(
        &self,
        puzzle: &PuzzleFile,
        limits: &Limits,
        seed: u64,
        inputs: &mut Vec<String>,
    ) -> Done {
        let (mut seen, mut repeats) = (hashbrown::HashSet::new(), 0);
        for seed in crate::judge::seeds(seed) {
            limits.budget.restart();
            let input = watchdog::timed(limits.budget, || limits.generate(seed));
            let input = input.map_err(|failure| puzzle.fail(failure))?;
            repeats = if seen.insert(input.clone()) {
                0
            } else {
                repeats + 1
            };
            inputs.extend((repeats == 0).then_some(input));
            if inputs.len() == self.count as usize {
                break;
            }
            if repeats == MOST_REPEATS {
                let found = counted(inputs.len(), "different input");
                return Err(puzzle.fail(Diagnostic::error(format!("the limits gave only {found}"))));
            }
            progress::show(&format!("{} of {}", inputs.len(), self.count));
        }
        Ok(())
    }
}
