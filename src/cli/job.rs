//! One puzzle on one input: its cases, and the reporting of what stops them.

use std::time::Instant;

use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::reported::while_time_lasts;
use super::status::{Done, Status};
use super::{console, watchdog};
use crate::budget::{Budget, process};
use crate::diagnostic::{Failure, Fallible};
use crate::input::Reader;
use crate::judge::missing_pieces;
use crate::model::{Case, Model, World};
use crate::render::diagnostic::Sources;
use crate::render::stats;
use crate::solved::{Detail, Solved};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub puzzle: &'a PuzzleFile,
    pub input: &'a Input,
    pub options: &'a SearchOptions,
    pub budget: &'a Budget,
}

impl<'a> Job<'a> {
    /// A job for each input. The first goes on with the time that reading it began.
    pub fn each(
        puzzle: &'a PuzzleFile,
        inputs: &'a [Input],
        options: &'a SearchOptions,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Self> {
        while_time_lasts(inputs)
            .enumerate()
            .map(move |(index, input)| {
                if index > 0 {
                    budget.restart();
                }
                Self {
                    puzzle,
                    input,
                    options,
                    budget,
                }
            })
    }

    pub fn sources(&self) -> Sources<'a> {
        self.puzzle.sources(Some(self.input))
    }

    pub fn reader(&self) -> Reader<'a> {
        let (text, solver) = (self.input.document.text(), self.options.engine().solver());
        Reader::new(&self.puzzle.rules, text, self.budget, solver)
    }

    /// Reports any fault in the whole input, and then yields a world for each case. Reading counts
    /// towards the time of the first case, and each later one has the whole limit.
    pub fn worlds(self) -> Done<impl Iterator<Item = Done<World<'a>>>> {
        let mut reader = self.reader();
        let cases = watchdog::timed(self.budget, || reader.checked());
        if let Some(warning) = reader.warning() {
            console::report(warning, &self.sources());
        }
        let mut cases = cases.map_err(|failure| self.fail(failure, None))?;
        let (mut is_first, mut has_warned) = (true, false);
        Ok(while_time_lasts(std::iter::from_fn(move || {
            if !std::mem::take(&mut is_first) {
                self.budget.restart();
            }
            let case = watchdog::timed(self.budget, || cases.next())?;
            let world = case.map(|case| self.world(case));
            if !has_warned && let Some(warning) = world.as_ref().ok().and_then(missing_pieces) {
                console::report(&warning, &self.sources());
                has_warned = true;
            }
            Some(world.map_err(|failure| self.fail(failure, None)))
        })))
    }

    pub fn world(&self, case: Case) -> World<'a> {
        World::new(
            &self.puzzle.rules,
            case,
            self.budget,
            self.options.engine().solver(),
        )
    }

    pub fn model<'w>(&self, world: &'w World<'w>) -> Fallible<Model<'w>> {
        // A small case is over before its budget looks at the clock.
        process::check_total_time()?;
        watchdog::timed(self.budget, || Model::new(world))
    }

    /// Searches one case and hands the result to `show`. Reports a failure of either, and `--stats`.
    pub fn solve<T>(
        &self,
        world: &World,
        detail: Detail,
        show: impl FnOnce(&Solved) -> Fallible<T>,
    ) -> Done<T> {
        let (began, case) = (Instant::now(), Some(world.case.number));
        let shown = self.model(world).and_then(|model| {
            let find = || Solved::find(&model, self.options.engine(), detail);
            let solved = watchdog::timed(self.budget, find)?;
            if self.options.stats {
                let subject = self.subject(case);
                console::note(&stats::searched(
                    subject.as_deref(),
                    &solved.outcome.stats,
                    began.elapsed(),
                ));
            }
            show(&solved)
        });
        shown.map_err(|failure| self.fail(failure, case))
    }

    /// The answers of all cases, each with its newline, and whether a limit left one out.
    pub fn answers(self) -> Done<(String, Status)> {
        let (mut answers, mut status) = (String::new(), Status::Finished);
        for world in self.worlds()? {
            let answer = world.and_then(|world| {
                self.solve(&world, Detail::Answer, |solved| Ok(solved.answer.clone()))
            });
            if let Some(answer) = status.despite_limit(answer)? {
                if answers.capacity() - answers.len() <= answer.len() {
                    let room = self.budget.reserve(answers.len() + answer.len());
                    room.map_err(|limit| self.fail(limit, None))?;
                }
                answers.extend([&answer, "\n"]);
            }
        }
        Ok((answers, status))
    }

    /// Names the level and the case, where there can be several.
    pub fn subject(&self, case: Option<usize>) -> Option<String> {
        let case = case.filter(|_| self.puzzle.rules.input.cases.is_some());
        match (&self.input.level, case) {
            (Some(level), Some(case)) => Some(format!("level \"{level}\", case {case}")),
            (Some(level), None) => Some(format!("level \"{level}\"")),
            (None, Some(case)) => Some(format!("case {case}")),
            (None, None) => None,
        }
    }

    pub fn fail(&self, failure: impl Into<Failure>, case: Option<usize>) -> Status {
        console::fail(
            failure.into(),
            self.subject(case).as_deref(),
            &self.sources(),
        )
    }
}
