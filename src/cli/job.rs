//! One puzzle on one input: its cases, and the reporting of what stops them.

use std::time::Instant;

use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::reported::while_time_lasts;
use super::status::{Done, Status};
use super::{console, watchdog};
use crate::budget::{Budget, process};
use crate::diagnostic::{Diagnostic, Failure, Fallible};
use crate::input::Reader;
use crate::judge::{Transcript, missing_pieces};
use crate::model::{Case, Model, World};
use crate::render::diagnostic::Sources;
use crate::render::stats;
use crate::search::{self, Stats};
use crate::solved::{Detail, Solved};

/// A shorter input takes no time to check whole before its first case is solved.
const LONG_INPUT: usize = 64 << 10;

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
        self.warn(reader.warning());
        Ok(self.worlds_of(cases.map_err(|failure| self.fail(failure, None))?))
    }

    /// As `worlds`, but the input is read only once, so a fault in it comes after the cases before.
    fn worlds_as_read(self) -> impl Iterator<Item = Done<World<'a>>> {
        let (mut reader, mut has_warned) = (self.reader(), false);
        self.worlds_of(std::iter::from_fn(move || {
            let case = reader.next();
            has_warned = has_warned || self.warn(reader.warning());
            case
        }))
    }

    fn worlds_of(
        self,
        mut cases: impl Iterator<Item = Fallible<Case>>,
    ) -> impl Iterator<Item = Done<World<'a>>> {
        let (mut is_first, mut has_warned) = (true, false);
        while_time_lasts(std::iter::from_fn(move || {
            if !std::mem::take(&mut is_first) {
                self.budget.restart();
            }
            let case = watchdog::timed(self.budget, || cases.next())?;
            let world = case.map(|case| self.world(case));
            has_warned =
                has_warned || self.warn(world.as_ref().ok().and_then(missing_pieces).as_ref());
            Some(world.map_err(|failure| self.fail(failure, None)))
        }))
    }

    /// Reports a warning, and says whether there was one.
    fn warn(&self, warning: Option<&Diagnostic>) -> bool {
        warning
            .inspect(|warning| console::report(warning, &self.sources()))
            .is_some()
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
        let fail = |failure| self.fail(failure, case);
        let model = self.model(world).map_err(fail)?;
        let find = || Solved::find(&model, self.options.engine(), detail);
        match watchdog::timed(self.budget, find) {
            Ok(solved) => {
                self.note_stats(&solved.outcome.stats, began, case);
                show(&solved).map_err(fail)
            }
            Err(failure @ Failure::Fault(_)) => Err(fail(failure)),
            Err(limit) => {
                let status = fail(limit);
                // The limit has been reported, so this may fail quietly.
                let _ = self.explain_limit(&model, detail, began);
                Err(status)
            }
        }
    }

    fn note_stats(&self, stats: &Stats, began: Instant, case: Option<usize>) {
        if self.options.stats {
            let (subject, source) = (self.subject(case), self.puzzle.document.text());
            let lines = stats::searched(subject.as_deref(), stats, began.elapsed(), source);
            console::note(&lines);
        }
    }

    fn explain_limit(&self, model: &Model, detail: Detail, began: Instant) -> Fallible<()> {
        let visited = self.budget.states();
        self.budget.restart();
        let request = detail.request(model, self.options.engine());
        let plan = watchdog::timed(self.budget, || search::plan(model, &request))?;
        let stats = Stats { visited, ..plan };
        self.note_stats(&stats, began, Some(model.world.case.number));
        if visited > 0 {
            let declined = if self.options.stats {
                &[]
            } else {
                &stats.declined[..]
            };
            let source = self.puzzle.document.text();
            console::note(&stats::why_long(search::factors(model)?, declined, source));
        }
        Ok(())
    }

    /// The answers of all cases, and whether a limit left one out.
    pub fn answers(self, detail: Detail) -> Done<(Transcript, Status)> {
        let (mut answers, mut status) = (Transcript::default(), Status::Finished);
        let add = |world: Done<World>| {
            let added =
                world.and_then(|world| self.solve(&world, detail, |solved| answers.add(solved)));
            status.despite_limit(added).map(drop)
        };
        if self.input.document.text().len() < LONG_INPUT {
            self.worlds()?.try_for_each(add)?;
        } else {
            self.worlds_as_read().try_for_each(add)?;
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
