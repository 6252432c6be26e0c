//! `puzzle solve`.

use std::path::PathBuf;

use super::illustrator::Illustrator;
use super::job::Job;
use super::load::PuzzleFile;
use super::options::SearchOptions;
use super::status::{Done, Status};
use super::watch::Watched;
use super::{console, files};
use crate::diagnostic::Diagnostic;
use crate::judge::moves::{write, write_letters};
use crate::render::{json, text};
use crate::solved::Detail;

/// Show a best solution: the answer, each move, and the route on the board
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle solve maze.puzzle
  puzzle solve maze.puzzle --level Detour
  puzzle solve maze.puzzle maze.in --json
  puzzle solve maze.puzzle maze.in --svg maze.svg")]
pub struct Solve {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The input file, or - for standard input [default: the puzzle's levels]
    input: Option<PathBuf>,

    /// Solve only this level, given by its name or its number
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    level: Option<String>,

    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,

    /// Also write an animated picture; - prints it instead of the text
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Print only the moves, as the list that `verify` reads
    #[arg(long, conflicts_with_all = ["json", "svg"])]
    moves: bool,

    /// Print only the moves, as a string of the letters L, U, R and D, which `verify` reads too
    #[arg(long, visible_alias = "lurd", conflicts_with_all = ["json", "svg", "moves"])]
    letters: bool,

    /// Print a row of measures for each level: cost, ways, states, dead ends and needed moves
    #[arg(long, conflicts_with_all = ["json", "svg", "moves"])]
    summary: bool,

    /// Find some solution fast, which may not be the best
    #[arg(long, conflicts_with = "summary")]
    any: bool,

    /// Run again whenever one of the files is saved
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn watched(&self) -> Option<Watched<'_>> {
        self.watch.then(|| Watched {
            puzzles: vec![&self.puzzle],
            inputs: self.input.as_deref(),
        })
    }

    pub fn execute(mut self) -> Done {
        if self.summary {
            self.search
                .time_limit
                .get_or_insert(super::summary::DEFAULT_TIME_LIMIT);
        }
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        let budget = self.search.budget();
        let inputs = puzzle.inputs(self.input.as_deref(), self.level.as_deref(), &budget)?;
        let jobs = Job::each(&puzzle, &inputs, &self.search, &budget);
        let title = puzzle.rules.title.as_deref();
        if self.summary {
            return super::summary::print(&puzzle.rules, jobs);
        }
        let detail = if self.any {
            Detail::AnyRoute
        } else {
            Detail::Route
        };
        if self.moves || self.letters {
            let write = if self.letters { write_letters } else { write };
            return super::moves::print(&puzzle, jobs, detail, write);
        }
        let mut illustrator = Illustrator::new(self.search.engine(), self.svg.as_deref())?;
        let printed = match (self.json, self.svg.as_deref().is_some_and(files::is_stdin)) {
            (true, true) => {
                let message = "`--json` and `--svg -` cannot share standard output";
                return Err(console::refuse(Diagnostic::error(message)));
            }
            (true, false) => print_json(title, jobs, detail, &mut illustrator),
            (false, true) => draw_only(jobs, detail, &mut illustrator),
            (false, false) => print_text(title, jobs, detail, &mut illustrator),
        };
        illustrator.save().and(printed)
    }
}

/// Prints each case as soon as it is solved, and goes on after one that fails.
fn print_text<'a>(
    title: Option<&str>,
    jobs: impl Iterator<Item = Job<'a>>,
    detail: Detail,
    illustrator: &mut Illustrator,
) -> Done {
    let colour = console::has_colour();
    let mut lead = title.map_or(String::new(), |title| text::heading(title, colour) + "\n");
    let mut status = Status::Finished;
    for job in jobs {
        let worlds = job.worlds().inspect_err(|&failed| status.worsen(failed));
        for world in worlds.into_iter().flatten() {
            let world = world?;
            let shown = job.solve(&world, detail, |solved| {
                let explanation = illustrator.add(&job, solved)?;
                text::render(solved, explanation.as_ref(), colour)
            });
            match shown {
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
fn print_json<'a>(
    title: Option<&str>,
    jobs: impl Iterator<Item = Job<'a>>,
    detail: Detail,
    illustrator: &mut Illustrator,
) -> Done {
    let (mut cases, mut status) = (Vec::new(), Status::Finished);
    for job in jobs {
        let level = job.input.level.as_deref();
        for world in job.worlds()? {
            let world = world?;
            let case = job.solve(&world, detail, |solved| {
                if illustrator.has_picture() {
                    illustrator.add(&job, solved)?;
                }
                json::Case::new(level, solved)
            });
            let case = status.despite_limit(case)?;
            job.budget
                .grow(&mut cases, 1)
                .map_err(|limit| job.fail(limit, None))?;
            cases.push(case.unwrap_or_else(|| json::Case::stopped(level, world.case.number)));
        }
    }
    console::print(&json::render(title, &cases))?;
    status.into_done()
}

fn draw_only<'a>(
    jobs: impl Iterator<Item = Job<'a>>,
    detail: Detail,
    illustrator: &mut Illustrator,
) -> Done {
    let mut status = Status::Finished;
    for job in jobs {
        for world in job.worlds()? {
            let drawn = job.solve(&world?, detail, |solved| illustrator.add(&job, solved));
            status.despite_limit(drawn)?;
        }
    }
    status.into_done()
}
