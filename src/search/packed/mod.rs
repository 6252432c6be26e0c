//! The general fast engine: a search by least totals over packed states, whose moves come from
//! compiled rules. It indexes the states directly where they are few enough, and hashes them otherwise.

mod store;
mod walker;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

pub(super) use walker::Walker;

use self::store::{NO_PARENT, Store};
use super::queue::CostQueue;
use super::tally::BestMoves;
use super::{Halt, Report, Request, Run, Stats, Technique};
use crate::board::Distances;
use crate::compile::Packing;
use crate::model::{Findings, Model, State, Totals};

/// Packed states, each with an amount for every total.
#[derive(Default)]
pub(super) struct Arrivals {
    pub keys: Vec<u64>,
    pub amounts: Vec<i64>,
}

/// The states of a game, and the moves between them.
pub(super) trait Space {
    fn packing(&self) -> &Packing;

    /// Adds each start, once for each choice, with its totals.
    fn starts(&mut self, request: &Request, arrivals: &mut Arrivals) -> Run<()>;

    /// Makes `key` the current state, and says whether it may be reached with this first total.
    fn enter(&mut self, key: &[u64], total: i64) -> Run<bool>;

    fn is_goal(&mut self) -> Run<bool>;

    /// Adds the end of each move from the current state, with what it adds to the totals.
    fn expand(&mut self, arrivals: &mut Arrivals) -> Run<()>;

    fn state(&self, key: &[u64]) -> State;
}

struct Search<'a, S> {
    model: &'a Model<'a>,
    request: &'a Request,
    space: S,
    store: Store,
    queue: CostQueue<u32>,
    /// The first total of the batch at hand.
    level: i64,
    /// With several totals: the states of this level, by all their totals.
    tied: BinaryHeap<Reverse<(Totals, u32)>>,
    arrivals: Arrivals,
    key: Vec<u64>,
    /// Each move that was a best one when it was seen, if every best solution is wanted.
    candidates: Vec<(u32, u32, Totals)>,
    arrival: Option<Distances>,
    best: Option<Totals>,
    goals: Vec<u32>,
    visited: u64,
}

pub(super) fn describe(model: &Model, request: &Request, packing: &Packing) -> Stats {
    stats(&store(model, request, packing), 0)
}

fn store(model: &Model, request: &Request, packing: &Packing) -> Store {
    Store::new(
        packing,
        model.game.totals.len(),
        request.route,
        request.techniques.has(Technique::DenseIndex),
        model.world.budget,
    )
}

fn stats(store: &Store, visited: u64) -> Stats {
    let engine = if store.is_dense() {
        "compiled rules, dense index"
    } else {
        "compiled rules, hash table"
    };
    Stats {
        backend: None,
        techniques: Vec::new(),
        declined: Vec::new(),
        engine: engine.into(),
        facts: Vec::new(),
        visited,
    }
}

pub(super) fn search(model: &Model, request: &Request, space: impl Space) -> Run<Report> {
    let mut search = Search {
        model,
        request,
        store: store(model, request, space.packing()),
        key: vec![0; space.packing().words()],
        space,
        queue: CostQueue::new(),
        level: -1,
        tied: BinaryHeap::new(),
        arrivals: Arrivals::default(),
        candidates: Vec::new(),
        arrival: request
            .arrival
            .then(|| super::unreached(model.world))
            .transpose()?,
        best: None,
        goals: Vec::new(),
        visited: 0,
    };
    search.run()?;
    search.report()
}

impl<S: Space> Search<'_, S> {
    fn run(&mut self) -> Run<()> {
        let (budget, width) = (self.model.world.budget, self.model.game.totals.len());
        self.space.starts(self.request, &mut self.arrivals)?;
        self.relax(NO_PARENT, &vec![0; width])?;
        let mut batch = Vec::new();
        while let Some(level) = self.queue.next_batch(&mut batch, budget)? {
            self.level = level;
            budget.report(self.visited, level);
            for &number in &batch {
                if self.store.totals(number).next() != Some(level) {
                    continue;
                } else if width > 1 {
                    self.tied
                        .push(Reverse((self.store.totals(number).collect(), number)));
                } else if !self.visit(number, &[level])? {
                    return Ok(());
                }
            }
            while let Some(Reverse((totals, number))) = self.tied.pop() {
                while self
                    .tied
                    .peek()
                    .is_some_and(|Reverse(next)| next.1 == number && next.0 == totals)
                {
                    self.tied.pop();
                }
                if self.store.totals(number).eq(totals.iter().copied())
                    && !self.visit(number, &totals)?
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Settles one state, and says whether the search goes on.
    fn visit(&mut self, number: u32, totals: &[i64]) -> Run<bool> {
        let has_goal = self.model.game.goal.is_some();
        if has_goal
            && self
                .best
                .as_ref()
                .is_some_and(|best| totals > best.as_slice())
        {
            return Ok(false);
        }
        self.store.key(number, &mut self.key);
        if !self.space.enter(&self.key, totals[0])? {
            return Ok(true);
        }
        self.visited += 1;
        if let Some(arrival) = &mut self.arrival
            && let Some(cell) = cell_of(self.model, &self.space.state(&self.key))
        {
            arrival.record(cell, totals[0]);
        }
        let is_goal = self.space.is_goal()?;
        if is_goal || !has_goal {
            self.best.get_or_insert_with(|| totals.into());
            self.goals.extend(is_goal.then_some(number));
            if !self.request.needs_every_best_solution() && !self.request.arrival {
                return Ok(false);
            }
        }
        if !is_goal {
            self.space.expand(&mut self.arrivals)?;
            self.relax(number, totals)?;
        }
        Ok(true)
    }

    fn relax(&mut self, source: u32, base: &[i64]) -> Run<()> {
        let budget = self.model.world.budget;
        budget.tick(4 * self.arrivals.keys.len() + 4)?;
        for (key, totals) in self
            .arrivals
            .keys
            .chunks_exact(self.key.len())
            .zip(self.arrivals.amounts.chunks_exact_mut(base.len()))
        {
            for (total, base) in totals.iter_mut().zip(base) {
                *total = total
                    .checked_add(*base)
                    .filter(|&sum| sum < i64::MAX)
                    .ok_or(Halt::Declined)?;
            }
            let number = self.store.number(key, budget)?;
            if self.store.improve(number, totals, source) {
                if totals.len() > 1 && totals[0] == self.level {
                    self.tied.push(Reverse(((&*totals).into(), number)));
                } else {
                    self.queue.push(totals[0], number);
                }
            }
            if self.request.needs_every_best_solution()
                && self.store.totals(number).eq(totals.iter().copied())
            {
                budget.grow(&mut self.candidates, 1)?;
                self.candidates.push((number, source, (&*totals).into()));
            }
        }
        self.arrivals.keys.clear();
        self.arrivals.amounts.clear();
        Ok(())
    }

    fn report(self) -> Run<Report> {
        let Self {
            model,
            request,
            store,
            space,
            ..
        } = self;
        let state = |number: u32| {
            let mut key = self.key.clone();
            store.key(number, &mut key);
            space.state(&key)
        };
        let lineage = self
            .goals
            .first()
            .map_or(Vec::new(), |&goal| store.lineage(goal));
        let states = model.world.budget.collect(lineage.into_iter().map(state))?;
        let mut findings = self.best.map(|totals| Findings {
            totals,
            arrival: self.arrival.map(Rc::new),
            ..Findings::default()
        });
        if let Some(findings) = findings
            .as_mut()
            .filter(|_| request.needs_every_best_solution())
        {
            let mut best = BestMoves {
                goals: self.goals,
                ..BestMoves::default()
            };
            for (to, from, totals) in self.candidates {
                match from {
                    _ if store.totals(to).ne(totals) => {}
                    NO_PARENT => best.starts.push(to),
                    _ => best.moves.push((to, from)),
                }
            }
            best.tally(model, request, findings, |number| {
                cell_of(model, &state(number))
            })?;
        }
        Ok(Report {
            answer: None,
            findings,
            states,
            stats: stats(&store, self.visited),
        })
    }
}

fn cell_of(model: &Model, state: &State) -> Option<usize> {
    model.world.board().ok()?.shape.cell(*state.pieces.first()?)
}
