//! `puzzle check`.

use std::path::PathBuf;

use super::job::Job;
use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::status::{Done, Status};
use super::{console, watchdog};
use crate::diagnostic::Fallible;
use crate::model::World;
use crate::render::stats;
use crate::search::{self, Request};

/// Report every error and warning, without searching
#[derive(clap::Args)]
#[command(mut_arg("stats", |flag| flag.hide(true)))]
#[command(after_help = "\
Examples:
  puzzle check maze.puzzle
  puzzle check maze.puzzle maze.in")]
pub struct Check {
    /// The .puzzle file
    puzzle: PathBuf,

    /// An input file, or - for standard input, to size its state space and name its engine
    input: Option<PathBuf>,

    #[command(flatten)]
    search: SearchOptions,
}

impl Check {
    pub fn execute(self) -> Done {
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        let budget = self.search.budget();
        let inputs = match &self.input {
            Some(path) => vec![Input::read(path, &budget)?],
            None => puzzle.rules.levels.iter().map(Input::of_level).collect(),
        };
        let (mut plans, mut status) = (String::new(), Status::Finished);
        for job in Job::each(&puzzle, &inputs, &self.search, &budget) {
            let worlds = job.worlds().inspect_err(|&failed| status.worsen(failed));
            for world in worlds.into_iter().flatten() {
                let world = world?;
                match watchdog::timed(&budget, || plan(job, &world)) {
                    Ok(plan) => plans += &plan,
                    Err(failure) => status.worsen(job.fail(failure, Some(world.case.number))),
                }
            }
        }
        status.into_done()?;
        console::print(&format!("{}: no errors\n{plans}", puzzle.document.name))
    }
}

/// Sets the pieces on the board, and for an input file says how it would be searched.
fn plan(job: Job, world: &World) -> Fallible<String> {
    let model = job.model(world)?;
    if job.input.level.is_some() {
        return Ok(String::new());
    }
    let plan = search::plan(&model, &Request::for_answer(job.options.engine()))?;
    let subject = job.subject(Some(world.case.number));
    Ok(stats::planned(
        subject.as_deref(),
        &plan,
        search::state_space(&model)?,
        job.puzzle.document.text(),
    ))
}
