//! Makes a random input within the limits: by construction where it can, then by repair, and
//! last by trying again.

mod background;
mod board;
mod cases;
mod drafts;
mod draw;
mod failures;
mod list;
mod number;
mod pattern;
mod plan;
mod recipe;
mod recipe_maker;
mod step_chain;
mod terrain;
mod tree;
mod unbounded;
mod value;

use std::collections::BTreeMap;

pub use number::member;
pub use plan::{Method, Plan, Role, Stage};
pub use value::altered_value;

use super::limits::{Condition, Limits};
use super::random::Random;
use super::repair::{Repaired, effort};
use super::sample::{Sample, cell_count};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Case, Value};

const MAX_CELLS: usize = 10_000_000;
const FIRST_SEARCH_STEPS: u64 = 2000;

/// How far a size may be above the least that the limits allow.
pub type Scale = u64;

/// How large an input is to be.
#[derive(Clone, Copy)]
pub struct Sizes {
    scale: Scale,
    /// Each size is the greatest that the scale allows, and there are as few cases as may be.
    are_greatest: bool,
}

impl Sizes {
    /// At the last level, only the limits bound a size.
    pub const LEVELS: u32 = 10;

    pub fn at_level(level: u32) -> Self {
        let scale = if level < Self::LEVELS {
            2 << level
        } else {
            Scale::MAX
        };
        Self {
            scale,
            are_greatest: true,
        }
    }
}

impl Limits<'_> {
    /// The text of the input that a seed stands for. It is as likely small as large.
    pub fn generate(&self, seed: u64) -> Fallible<String> {
        let (plan, mut random) = (Plan::new(self)?, Random::new(seed));
        let scale = match random.below(10) {
            0..2 => random.up_to(4),
            2..5 => 4 + random.up_to(12),
            5..7 => 16 + random.any_magnitude(200),
            _ => Scale::MAX,
        };
        Ok(self.sample(&plan, random.bits(), scale)?.1)
    }

    /// An input within the limits, and its text.
    pub(super) fn sample(
        &self,
        plan: &Plan,
        seed: u64,
        scale: Scale,
    ) -> Fallible<(Sample, String)> {
        self.attempts(
            plan,
            seed,
            Sizes {
                scale,
                are_greatest: false,
            },
            true,
        )
    }

    /// An input within the limits that need no solution.
    pub(super) fn draft(&self, plan: &Plan, seed: u64, sizes: Sizes) -> Fallible<Sample> {
        Ok(self.attempts(plan, seed, sizes, false)?.0)
    }

    fn attempts(
        &self,
        plan: &Plan,
        seed: u64,
        sizes: Sizes,
        solves: bool,
    ) -> Fallible<(Sample, String)> {
        let Sizes {
            scale,
            are_greatest,
        } = sizes;
        let mut generator = Generator {
            limits: self,
            plan,
            random: Random::new(seed),
            scale,
            wants_greatest: are_greatest,
            solves,
            searches: 0,
            work: 0,
            failures: 0,
            blamed: BTreeMap::new(),
            fault: None,
        };
        for attempt in 0.. {
            generator.rescale(scale, attempt);
            let outcome = generator.whole_input();
            match generator.forgive(outcome)?.flatten() {
                Some(found) => return Ok(found),
                None if generator.gives_up() => break,
                None => {}
            }
        }
        Err(generator.impossible().into())
    }
}

struct Generator<'l> {
    limits: &'l Limits<'l>,
    plan: &'l Plan<'l>,
    random: Random,
    scale: Scale,
    wants_greatest: bool,
    /// The limits that read the solution are to be met too.
    solves: bool,
    /// How many searches have failed to meet those.
    searches: u32,
    work: usize,
    failures: usize,
    /// How often each limit, by its start and end, was the one not met.
    blamed: BTreeMap<(usize, usize), usize>,
    /// The last error that an attempt met.
    fault: Option<Diagnostic>,
}

impl Generator<'_> {
    /// The limits may need more room than was asked for, or be too hard to meet on a large board.
    fn rescale(&mut self, wanted: Scale, attempt: usize) {
        let attempt = attempt as u64;
        self.scale = match attempt {
            // A longer solution needs room.
            _ if self.searches > 0 => wanted
                .max(4 << self.searches)
                .min(self.random.among([30, Scale::MAX])),
            0..8 if self.work < failures::MUCH_WORK => wanted,
            _ if attempt % 16 == 15 => self.random.any_magnitude(attempt * attempt),
            _ => self.random.up_to(wanted.min(30) + (attempt / 6).min(60)),
        };
    }

    fn whole_input(&mut self) -> Fallible<Option<(Sample, String)>> {
        let input = &self.limits.rules.input;
        let mut header = Case {
            number: 1,
            inputs: vec![Value::Number(0); input.names.len()],
            board: None,
        };
        if !self.meets(&self.plan.fixed, &header)? || !self.fill(&self.plan.header, &mut header)? {
            return Ok(None);
        }
        let mut sample = Sample {
            blocks: vec![header],
        };
        let is_complete = match &input.cases {
            Some(cases) => self.cases(cases, &mut sample)?,
            None => self.is_solvable(&sample.blocks[0])?,
        };
        if !is_complete {
            return Ok(None);
        }
        let Some(sample) = self.meet_solution_limits(sample)? else {
            return Ok(None);
        };
        let text = self.limits.text_of(&sample)?;
        Ok(Some((sample, text)))
    }

    /// Each search that fails makes the next longer.
    fn meet_solution_limits(&mut self, sample: Sample) -> Fallible<Option<Sample>> {
        let limits = self.limits;
        if !self.solves || limits.solution.tests.is_empty() {
            return Ok(Some(sample));
        }
        let steps = FIRST_SEARCH_STEPS << (self.searches / 2);
        let Some(reached) = limits.approach(self.plan, sample, steps, &mut self.random)? else {
            return Ok(None);
        };
        if reached.grade.distance == 0.0 {
            return Ok(Some(reached.sample));
        }
        self.searches += 1;
        self.blamed.retain(|&(start, _), _| {
            limits
                .solution
                .tests
                .iter()
                .any(|it| it.test.span.start == start)
        });
        for case in limits.cases_of(&reached.sample) {
            limits
                .broken_promise(case)?
                .into_iter()
                .for_each(|limit| self.blame(limit));
        }
        Ok(None)
    }

    fn is_solvable(&mut self, case: &Case) -> Fallible<bool> {
        let promise = self.limits.solution.promise.filter(|_| self.solves);
        let is_kept = promise.is_none()
            || self
                .limits
                .search(&self.limits.world(case))?
                .findings
                .is_some();
        let unmet = promise.filter(|_| !is_kept);
        Ok(self.note(Repaired {
            unmet,
            work: cell_count(case),
        }))
    }

    fn fill(&mut self, stages: &[Stage], case: &mut Case) -> Fallible<bool> {
        for stage in stages {
            self.limits.budget.tick(64)?;
            let is_met = match &stage.method {
                Method::Number(_) => self.number(stage, case)?,
                Method::Board(format) => self.board(stage, format, case)?,
                Method::Value(name, recipe, pattern) => {
                    self.value(stage, *name, recipe, pattern, case)?
                }
            };
            if !is_met {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn meets(&mut self, conditions: &[&Condition], case: &Case) -> Fallible<bool> {
        self.work += 16 + cell_count(case) / 16;
        let world = self.limits.world(case);
        for condition in conditions {
            if self.forgive(world.evaluator().truth(&condition.test))? != Some(true) {
                self.blame(condition.test.span);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
