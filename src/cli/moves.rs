//! `puzzle solve --moves` and `--letters`.

use super::console;
use super::job::Job;
use super::load::PuzzleFile;
use super::status::{Done, Status};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::judge::moves;
use crate::model::Model;
use crate::search::Route;
use crate::solved::Detail;

pub fn require_goal(puzzle: &PuzzleFile) -> Done {
    if puzzle.rules.game.goal.is_some() {
        return Ok(());
    }
    let message = format!(
        "{} has no goal, so no list of moves solves it",
        puzzle.document.name
    );
    Err(puzzle.fail(Diagnostic::error(message)))
}

/// Prints a list for each case, under a heading where there can be several.
pub fn print<'a>(
    puzzle: &PuzzleFile,
    jobs: impl Iterator<Item = Job<'a>>,
    detail: Detail,
    write: fn(&Model, &Route) -> Fallible<String>,
) -> Done {
    require_goal(puzzle)?;
    let (rules, mut status) = (&puzzle.rules, Status::Finished);
    for job in jobs {
        if let Some(name) = &job.input.level {
            console::print_verbatim(&moves::level_heading(rules, name))?;
        }
        for world in job.worlds()? {
            let world = world?;
            let list = job.solve(&world, detail, |solved| match &solved.outcome.route {
                Some(route) if solved.outcome.is_unproved => Ok(format!(
                    "# this may not be the best solution\n{}",
                    write(solved.model, route)?
                )),
                Some(route) => write(solved.model, route),
                None if solved.outcome.unbounded => Ok("# no solution is best\n".into()),
                None => Ok("# no solution\n".into()),
            });
            let Some(list) = status.despite_limit(list)? else {
                continue;
            };
            let heading = rules
                .input
                .cases
                .is_some()
                .then(|| moves::case_heading(rules, world.case.number));
            console::print_verbatim(&(heading.unwrap_or_default() + &list))?;
        }
    }
    status.into_done()
}
