//! The search for hard levels.
//!
//! Several chains anneal side by side. After each round, one that has fallen behind goes on from
//! where the leader stands. Only text passes between threads.

mod anneal;
mod board_edits;
mod chain;
mod grade;
mod mutate;
mod summary;
mod worker;

use std::thread;
use std::time::Duration;

pub use anneal::is_passing;
use chain::{Chain, Round};
pub use grade::Hardness;
pub use summary::{Reach, Summary};
use worker::Worker;

use super::limits::Limits;
use super::random::Random;
use crate::budget::{Budget, Cancel, Exhausted};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::host::Instant;
use crate::rules::Rules;
use crate::search::Engine;

const ROUNDS: u64 = 20;
/// With `Effort::Runs` there are this many on every machine, so that a seed is repeatable.
const REPEATABLE_CHAINS: usize = 2;
const MOST_CHAINS: usize = 16;
/// One input may take this share of the time, and with `Effort::Runs` this long.
const SLOWEST_SHARE: u32 = 5;
const SLOWEST_RUN: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub enum Effort {
    Time(Duration),
    /// So many inputs are tried.
    Runs(u64),
}

/// A search for the hardest input within a puzzle's limits.
#[derive(Clone)]
pub struct Search<'a> {
    pub rules: &'a Rules,
    /// As for `Limits::new`.
    pub own_end: usize,
    pub engine: Engine,
    pub hardness: Hardness,
    pub effort: Effort,
    pub seed: u64,
    /// An input to improve, in place of random ones. It must keep the limits that need no solution.
    pub from: Option<&'a str>,
    /// Inputs that are not wanted again.
    pub taken: &'a [String],
    pub memory: Option<usize>,
    /// Ends the search early, with the best so far.
    pub cancel: Cancel,
}

#[derive(Clone)]
pub struct Design {
    pub input: String,
    pub score: i64,
}

/// How far a search has come.
#[derive(Clone, Copy)]
pub struct Headway {
    /// From 0 to 1.
    pub share: f64,
    pub best: Option<i64>,
}

impl<'a> Search<'a> {
    /// A search of a puzzle's own limits, from random inputs.
    pub fn new(rules: &'a Rules, hardness: Hardness, effort: Effort, seed: u64) -> Self {
        Self {
            rules,
            own_end: usize::MAX,
            engine: Engine::Auto,
            hardness,
            effort,
            seed,
            from: None,
            taken: &[],
            memory: None,
            cancel: Cancel::default(),
        }
    }

    /// `observe` is called on this thread, several times a second.
    pub fn run(&self, observe: &dyn Fn(Headway)) -> Fallible<Design> {
        let count = match self.effort {
            Effort::Runs(_) => REPEATABLE_CHAINS,
            Effort::Time(_) => thread::available_parallelism()
                .map_or(1, usize::from)
                .min(MOST_CHAINS),
        };
        let (mut seeds, began) = (Random::new(self.seed), Instant::now());
        let mut chains: Vec<_> = (0..count)
            .map(|_| Chain::new(seeds.bits(), self.from))
            .collect();
        let budget = self.budget();
        let limits = self.limits(&budget)?;
        thread::scope(|scope| {
            // Where no thread can be started, only the first chain moves.
            let workers: Vec<_> = (1..count)
                .map_while(|_| Worker::start(scope, self))
                .collect();
            for index in 0..ROUNDS {
                let round = Round {
                    search: self,
                    began,
                    index,
                    chains: count as u64,
                };
                if let Err(failure) = advance(&mut chains, &workers, round, &limits, observe) {
                    return best_of(&chains).ok_or(failure);
                }
                Chain::catch_up(&mut chains);
            }
            best_of(&chains).ok_or_else(|| self.nothing_found(&mut chains))
        })
    }

    /// For one input at a time.
    fn budget(&self) -> Budget {
        let time = match self.effort {
            Effort::Time(time) => time / SLOWEST_SHARE,
            Effort::Runs(_) => SLOWEST_RUN,
        };
        Budget::new(Some(time), self.memory).cancelled_by(self.cancel.clone())
    }

    fn limits(&self, budget: &'a Budget) -> Fallible<Limits<'a>> {
        Limits::new(self.rules, self.own_end, budget, self.engine)
    }

    fn nothing_found(&self, chains: &mut [Chain]) -> crate::diagnostic::Failure {
        let cause = chains.iter_mut().find_map(|chain| chain.obstacle.take());
        match (cause, self.effort) {
            (Some(cause), _) => cause,
            (None, Effort::Time(time)) => Exhausted::Time(time).into(),
            (None, Effort::Runs(_)) => {
                Diagnostic::error("found no new input that meets all the limits")
                    .hint("`--runs` allows more tries")
                    .into()
            }
        }
    }
}

fn best_of(chains: &[Chain]) -> Option<Design> {
    let bests = chains.iter().filter_map(|chain| chain.best.as_ref());
    bests.max_by_key(|best| best.score).cloned()
}

/// The first chain moves on this thread, and each other one on a worker's.
fn advance<'a>(
    chains: &mut Vec<Chain>,
    workers: &[Worker<'a>],
    round: Round<'a>,
    limits: &Limits,
    observe: &dyn Fn(Headway),
) -> Fallible<()> {
    let best = best_of(chains).map(|best| best.score);
    for (worker, chain) in workers.iter().zip(chains.split_off(1)) {
        worker.give(chain, round);
    }
    let mut outcome = chains[0].advance(round, limits, &|own| {
        observe(Headway {
            best: own.best.max(best),
            ..own
        })
    });
    for (chain, advanced) in workers.iter().filter_map(Worker::take) {
        chains.push(chain);
        outcome = outcome.and(advanced);
    }
    outcome
}
