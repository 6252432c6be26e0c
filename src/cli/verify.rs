//! `puzzle verify`.

use std::path::PathBuf;

use super::files::{self, Document};
use super::job::Job;
use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::status::{Done, Status};
use super::{console, moves};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Failure, Origin};
use crate::judge::moves::{Ending, MoveList, Section, replay};
use crate::model::{Model, Totals, Value, World};
use crate::plural::counted;
use crate::render::diagnostic::Sources;
use crate::render::escape::escape;
use crate::render::words::totals_in_words;
use crate::rules::Rules;
use crate::solved::Detail;

/// Replay a list of moves: is it legal, does it reach the goal, and is it a best one?
#[derive(clap::Args)]
#[command(
    allow_missing_positional = true,
    after_help = "\
Examples:
  puzzle verify maze.puzzle maze.in maze.moves
  puzzle solve maze.puzzle --moves | puzzle verify maze.puzzle -"
)]
pub struct Verify {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The input file [default: the levels that the list names]
    input: Option<PathBuf>,

    /// The moves, one a line, as `solve --moves` prints them, or letters such as LURD; or - for standard input
    moves: PathBuf,

    /// The level that the moves are for
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    level: Option<String>,

    #[command(flatten)]
    search: SearchOptions,
}

impl Verify {
    pub fn execute(self) -> Done {
        if self.input.as_deref().is_some_and(files::is_stdin) && files::is_stdin(&self.moves) {
            return Err(console::refuse(Diagnostic::error(
                "the input and the moves cannot both be standard input",
            )));
        }
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        moves::require_goal(&puzzle)?;
        let document = Document::read(&self.moves, Origin::Moves, &Budget::default())?;
        let sources = Sources {
            moves: Some(document.source()),
            ..puzzle.sources(None)
        };
        let fail = |failure: Failure| console::fail(failure, None, &sources);
        let list = MoveList::read(&puzzle.rules, document.text()).map_err(fail)?;
        let budget = self.search.budget();
        let mut inputs = puzzle.inputs(self.input.as_deref(), self.level.as_deref(), &budget)?;
        keep_named(&mut inputs, &list).map_err(|fault| fail(fault.into()))?;
        let mut verdict = Verdict {
            document: &document,
            status: Status::Finished,
            has_solved: false,
        };
        for job in Job::each(&puzzle, &inputs, &self.search, &budget) {
            verdict.input(job, &list)?;
        }
        if !verdict.has_solved {
            verdict.status.worsen(Status::Mismatch);
        }
        verdict.status.into_done()
    }
}

/// Of several levels, keeps those that the list has a heading for.
fn keep_named(inputs: &mut Vec<Input>, list: &MoveList) -> Result<(), Diagnostic> {
    if inputs.len() == 1 {
        return Ok(());
    }
    inputs.retain(|input| {
        list.sections
            .iter()
            .any(|section| section.level == input.level.as_deref())
    });
    if inputs.is_empty() || list.sections.iter().any(|section| section.level.is_none()) {
        let hint =
            "start it with `level \"NAME\"`, pass `--level NAME`, or name an input file before it";
        return Err(Diagnostic::error("the list does not say which level it is for").hint(hint));
    }
    Ok(())
}

struct Verdict<'a> {
    document: &'a Document,
    status: Status,
    /// Some list has reached its goal.
    has_solved: bool,
}

impl Verdict<'_> {
    fn fail(&self, job: Job, failure: impl Into<Failure>, case: Option<usize>) -> Status {
        let sources = Sources {
            moves: Some(self.document.source()),
            ..job.sources()
        };
        console::fail(failure.into(), job.subject(case).as_deref(), &sources)
    }

    fn input(&mut self, job: Job, list: &MoveList) -> Done {
        let level = job.input.level.as_deref();
        let mut sections = list
            .sections_for(level)
            .map_err(|failure| self.fail(job, failure, None))?;
        for world in job.worlds()? {
            let world = world?;
            let index = sections
                .iter()
                .position(|section| section.case == world.case.number);
            self.case(job, &world, index.map(|index| sections.swap_remove(index)))?;
        }
        let Some(extra) = sections.iter().find(|section| !section.lines.is_empty()) else {
            return Ok(());
        };
        let fault = Diagnostic::error(format!("the input has no case {}", extra.case));
        Err(self.fail(job, fault.label(Origin::Moves, extra.span, ""), None))
    }

    fn case(&mut self, job: Job, world: &World, section: Option<&Section>) -> Done {
        let (case, lines) = (
            Some(world.case.number),
            section.map_or(&[][..], |section| &section.lines),
        );
        let subject = job
            .subject(case)
            .map_or(String::new(), |subject| format!("{}: ", escape(&subject)));
        let best = || {
            job.solve(world, Detail::Answer, |solved| {
                Ok(match &solved.outcome.findings {
                    Some(best) => Best::Totals(best.totals.clone()),
                    None if solved.outcome.unbounded => Best::Unbounded,
                    None => Best::NoSolution,
                })
            })
        };
        let ending = Model::new(world).and_then(|model| replay(&model, lines));
        match ending.map_err(|failure| self.fail(job, failure, case))? {
            Ending::Goal { totals, moves } => {
                self.has_solved = true;
                let comparison = match self.status.despite_limit(best())? {
                    Some(Best::Totals(best)) => compare(world.rules, &totals, &best),
                    Some(Best::Unbounded) => {
                        "no solution is best, as the total has no bound".into()
                    }
                    _ => "the best is not known".into(),
                };
                let (moves, totals) = (
                    counted(moves, "move"),
                    totals_in_words(world.rules, &totals),
                );
                console::print(&format!(
                    "{subject}reaches the goal in {moves}, {totals}: {comparison}\n"
                ))
            }
            Ending::Failed(_)
                if lines.is_empty()
                    && let Some(best @ (Best::NoSolution | Best::Unbounded)) =
                        self.status.despite_limit(best())? =>
            {
                let why = match best {
                    Best::Unbounded => "no solution is best",
                    _ => "there is no solution",
                };
                console::print(&format!("{subject}no moves given, and {why}\n"))
            }
            Ending::Failed(fault) => {
                self.fail(job, fault, case);
                self.status.worsen(Status::Mismatch);
                Ok(())
            }
        }
    }
}

#[derive(PartialEq)]
enum Best {
    Totals(Totals),
    Unbounded,
    NoSolution,
}

/// By the first ranked name on which they differ.
fn compare(rules: &Rules, totals: &Totals, best: &Totals) -> String {
    let mut ranks = rules.game.totals.iter().zip(totals.iter().zip(best));
    let Some((rank, (&own, &ideal))) =
        ranks.find(|(rank, (own, ideal))| rank.listed && own != ideal)
    else {
        return "a best solution".into();
    };
    let margin = match (rank.read(own), rank.read(ideal)) {
        (Value::Number(a), Value::Number(b)) if (a, b) == (own, ideal) => {
            format!(
                "{} {}",
                a.abs_diff(b),
                if rank.maximized { "less" } else { "more" }
            )
        }
        _ => "worse".into(),
    };
    format!("{margin} than the best, {}", totals_in_words(rules, best))
}
