//! Solves many like cases of one game, by whichever of two searches has lately been the quicker.
//!
//! The full search first studies a case, which on a small level can take longer than visiting every
//! state. The plain search only runs the compiled rules, which on another game may never end. Only
//! the clock can tell, so now and then a case is given to both.

use std::cell::Cell;
use std::time::Duration;

use crate::diagnostic::Fallible;
use crate::host::Instant;
use crate::model::{Model, World};
use crate::search::{self, Engine, Outcome, Request};

/// One case in so many is given to both: at first, and once `EARLY_CASES` have been solved.
const EARLY_PERIOD: u64 = 16;
const LATE_PERIOD: u64 = 128;
const EARLY_CASES: u64 = 512;
/// In a comparison, neither search counts as more than this many times slower.
const GREATEST_RATIO: u32 = 4;
/// The weight of the newest comparison in the means.
const NEWEST_WEIGHT: f64 = 0.1;
/// The plain search gives way after this many times what the full one usually takes.
const PATIENCE: f64 = 20.0;
/// Beside a longer search, the study of a case counts for little.
const LONGEST_COMPARED: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct RepeatedSearch {
    cases: Cell<u64>,
    /// Mean seconds for a case.
    full: Cell<f64>,
    plain: Cell<f64>,
}

impl RepeatedSearch {
    pub fn solve(&self, world: &World, request: &Request) -> Fallible<Outcome> {
        let case = self.cases.get() + 1;
        self.cases.set(case);
        let period = if case < EARLY_CASES {
            EARLY_PERIOD
        } else {
            LATE_PERIOD
        };
        if case.is_multiple_of(period) && request.engine != Engine::Reference {
            return self.compare(world, request);
        }
        let patience = Duration::from_secs_f64(PATIENCE * self.full.get());
        if self.plain.get() < self.full.get()
            && let Ok(outcome) = plain(world, request, patience)
        {
            return Ok(outcome);
        }
        full(world, request)
    }

    fn compare(&self, world: &World, request: &Request) -> Fallible<Outcome> {
        let began = Instant::now();
        let outcome = full(world, request)?;
        let full_time = began.elapsed();
        let most = full_time * GREATEST_RATIO;
        let is_solved = full_time <= LONGEST_COMPARED && plain(world, request, most).is_ok();
        let plain_time = match is_solved {
            true => most.min(began.elapsed() - full_time),
            false => most,
        };
        add_to_mean(&self.full, full_time.min(plain_time * GREATEST_RATIO));
        add_to_mean(&self.plain, plain_time);
        Ok(outcome)
    }
}

fn add_to_mean(mean: &Cell<f64>, time: Duration) {
    mean.update(|mean| mean + NEWEST_WEIGHT * (time.as_secs_f64() - mean));
}

fn full(world: &World, request: &Request) -> Fallible<Outcome> {
    search::solve(&Model::new(world)?, request)
}

/// A failure here decides nothing: the full search meets it again if it is the case's own.
fn plain(world: &World, request: &Request, time: Duration) -> Fallible<Outcome> {
    let budget = world.budget.with_time(time);
    let solver = request.engine.solver();
    let world = World::new(world.rules, world.case.clone(), &budget, solver);
    let request = Request {
        techniques: Request::plain(request.engine).techniques,
        ..request.clone()
    };
    full(&world, &request)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_model;

    fn cost(search: &RepeatedSearch, world: &World) -> i64 {
        let outcome = search.solve(world, &Request::default()).unwrap();
        outcome.findings.unwrap().totals[0]
    }

    /// Each case is first given to the plain search, for this many seconds.
    fn favouring_plain(seconds: f64) -> RepeatedSearch {
        let search = RepeatedSearch::default();
        search.full.set(seconds / PATIENCE);
        search
    }

    #[test]
    fn the_plain_search_and_a_comparison_give_the_same_cost() {
        let rules = include_str!("../../../puzzles/games/ice.puzzle");
        with_model(rules, "S...#\n.....\n#E...\n...#.\n", |model| {
            let search = favouring_plain(60.0);
            for _ in 0..EARLY_PERIOD {
                assert_eq!(cost(&search, model.world), 3);
            }
            assert!(search.plain.get() > 0.0, "the two were compared");
        });
    }

    #[test]
    fn a_long_plain_search_gives_way() {
        let rules = include_str!("../../../puzzles/classic/fifteen.puzzle");
        // The gap has gone down the board row by row, and each tile is one step from home.
        let input = "1 2 3 7\n8 4 5 6\n9 10 11 15\n0 12 13 14\n";
        with_model(rules, input, |model| {
            let outcome = favouring_plain(0.0001).solve(model.world, &Request::default());
            let outcome = outcome.unwrap();
            assert_eq!(outcome.findings.unwrap().totals[0], 15);
            assert!(outcome.stats.visited < 1000, "{:?}", outcome.stats);
        });
    }
}
