//! Side searches on a case, under a short limit of time that is their own.

use std::time::Duration;

use crate::budget::Exhausted;
use crate::diagnostic::Fallible;
use crate::host::Instant;
use crate::model::{Model, World};
use crate::rules::Rules;
use crate::search::Engine;

pub struct Allowance<'w> {
    world: &'w World<'w>,
    pub engine: Engine,
    ends: Instant,
}

impl<'w> Allowance<'w> {
    pub fn new(world: &'w World<'w>, engine: Engine, time: Duration) -> Self {
        Self {
            world,
            engine,
            ends: Instant::now() + time,
        }
    }

    pub fn left(&self) -> Duration {
        self.ends.saturating_duration_since(Instant::now())
    }

    /// Half of what is left, so that one piece of work cannot starve the next.
    pub fn half(&self) -> Self {
        Self::new(self.world, self.engine, self.left() / 2)
    }

    /// Works on the same input under `rules`, which may differ from the puzzle's own.
    pub fn with_model<T>(
        &self,
        rules: &Rules,
        work: impl FnOnce(&Model) -> Fallible<T>,
    ) -> Fallible<T> {
        let left = self.left();
        if left.is_zero() {
            return Err(Exhausted::Time(left).into());
        }
        let budget = self.world.budget.with_time(left);
        let case = self.world.case.clone();
        let world = World::new(rules, case, &budget, self.engine.solver());
        work(&Model::new(&world)?)
    }
}
