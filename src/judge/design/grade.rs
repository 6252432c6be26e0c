//! How good an input is as a level.

use crate::diagnostic::Fallible;
use crate::judge::limits::Limits;
use crate::judge::sample::Sample;
use crate::model::{Findings, Model, Value, World};
use crate::search::{self, Request};
use crate::solved::{Detail, Solved};

/// What makes an input hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hardness {
    /// The first ranked value of a best solution; with no goal, the number that is printed.
    Cost,
    /// How many states a plain search visits.
    States,
}

/// Summed over the cases.
#[derive(Clone, Copy, Default)]
pub struct Grade {
    pub score: i64,
    /// From the limits that read the solution. It is 0 where they hold.
    pub distance: f64,
}

impl Limits<'_> {
    /// `None` if a case lacks a solution that it must have.
    pub(in crate::judge) fn grade(
        &self,
        sample: &Sample,
        hardness: Hardness,
    ) -> Fallible<Option<Grade>> {
        let mut grade = Grade::default();
        for case in self.cases_of(sample) {
            let world = self.world(case);
            let mut score = 0;
            if hardness == Hardness::Cost || self.solution.promise.is_some() {
                let Some(findings) = self.search(&world)?.findings else {
                    return Ok(None);
                };
                grade.distance += self.standing(&world, &findings)?.distance;
                score = self.cost(&world, &findings)?;
            }
            if hardness == Hardness::States {
                let outcome = search::solve(&Model::new(&world)?, &Request::plain(self.engine))?;
                score = outcome.stats.visited.try_into().unwrap_or(i64::MAX);
            }
            grade.score = grade.score.saturating_add(score);
        }
        Ok(Some(grade))
    }

    fn cost(&self, world: &World, findings: &Findings) -> Fallible<i64> {
        let game = &self.rules.game;
        if game.goal.is_none() {
            let model = Model::new(world)?;
            return Ok(Solved::find(&model, self.engine, Detail::Answer)?
                .answer
                .parse()
                .unwrap_or(0));
        }
        Ok(match game.total_value(0, findings.totals[0]) {
            Value::Number(total) => total,
            _ => 0,
        })
    }
}
