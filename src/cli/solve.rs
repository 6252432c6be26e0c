//! `puzzle solve`.

use std::path::PathBuf;

use super::console;
use super::job::Job;
use super::load::PuzzleFile;
use super::options::SearchOptions;
use super::status::{Done, Status};
use crate::render::{json, text};
use crate::solved::Detail;

/// Show a best solution: the answer, each move, and the route on the board
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle solve maze.puzzle
  puzzle solve maze.puzzle --level Detour
  puzzle solve maze.puzzle maze.in --json")]
pub struct Solve {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The input file, or - for standard input [default: the puzzle's levels]
    input: Option<PathBuf>,

    /// Solve only this level
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    level: Option<String>,

    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn execute(self) -> Done {
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        let budget = self.search.budget();
        let inputs = puzzle.inputs(self.input.as_deref(), self.level.as_deref(), &budget)?;
        let jobs = Job::each(&puzzle, &inputs, &self.search, &budget);
        let title = puzzle.rules.title.as_deref();
        if self.json {
            print_json(title, jobs)
        } else {
            print_text(title, jobs)
        }
    }
}

/// Prints each case as soon as it is solved, and goes on after one that fails.
fn print_text<'a>(title: Option<&str>, jobs: impl Iterator<Item = Job<'a>>) -> Done {
    let colour = console::has_colour();
    let mut lead = title.map_or(String::new(), |title| text::heading(title, colour) + "\n");
    let mut status = Status::Finished;
    for job in jobs {
        let worlds = job.worlds().inspect_err(|&failed| status.worsen(failed));
        for world in worlds.into_iter().flatten() {
            let world = world?;
            match job.solve(&world, Detail::Route, |solved| text::render(solved, colour)) {
                Ok(shown) => {
                    let subject = job.subject(Some(world.case.number));
                    let heading = subject.map(|subject| text::heading(&subject, colour));
                    console::print(&format!("{lead}{}{shown}", heading.unwrap_or_default()))?;
                    lead = "\n".into();
                }
                Err(failed) => status.worsen(failed),
            }
        }
    }
    status.into_done()
}

/// Prints nothing after a fault.
fn print_json<'a>(title: Option<&str>, jobs: impl Iterator<Item = Job<'a>>) -> Done {
    let (mut cases, mut status) = (Vec::new(), Status::Finished);
    for job in jobs {
        let level = job.input.level.as_deref();
        for world in job.worlds()? {
            let world = world?;
            let case = job.solve(&world, Detail::Route, |solved| {
                json::Case::new(level, solved)
            });
            let case = status.despite_limit(case)?;
            cases.push(case.unwrap_or_else(|| json::Case::stopped(level, world.case.number)));
        }
    }
    console::print(&json::render(title, &cases))?;
    status.into_done()
}
