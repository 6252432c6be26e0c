//! Counts the best solutions, and finds the states on them.

use std::rc::Rc;

use hashbrown::HashMap;

use super::Request;
use crate::board::Place;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Findings, Model};

/// The moves that reach a state at its least totals, between numbered states.
#[derive(Default)]
pub(super) struct BestMoves {
    /// `(to, from)`, once for each choice that makes the move.
    pub moves: Vec<(u32, u32)>,
    /// Once for each choice that starts there at its least totals.
    pub starts: Vec<u32>,
    /// The goal states with the best totals.
    pub goals: Vec<u32>,
}

impl BestMoves {
    /// Fills in `ways` and `best_cells`, as far as they are asked for.
    pub fn tally(
        mut self,
        model: &Model,
        request: &Request,
        findings: &mut Findings,
        cell_of: impl Fn(u32) -> Option<usize>,
    ) -> Fallible<()> {
        self.moves.sort_unstable();
        let onward = self.moves_onward(model)?;
        if request.best_cells {
            let cells = onward
                .keys()
                .filter_map(|&state| cell_of(state))
                .map(|cell| cell as u32);
            findings.best_cells = Some(Rc::new(Place::of_cells(
                model.world.board()?,
                cells.collect(),
            )));
        }
        if request.ways {
            let order = self.order(model, onward)?;
            self.count(model, order, findings)?;
        }
        Ok(())
    }

    fn sources(&self, state: u32) -> impl Iterator<Item = u32> {
        let first = self.moves.partition_point(|&(to, _)| to < state);
        self.moves[first..]
            .iter()
            .take_while(move |&&(to, _)| to == state)
            .map(|&(_, from)| from)
    }

    /// Each state on a best solution, and how many of its moves go on along one.
    fn moves_onward(&self, model: &Model) -> Fallible<HashMap<u32, u32>> {
        let mut onward: HashMap<u32, u32> = self.goals.iter().map(|&goal| (goal, 0)).collect();
        let mut pending = self.goals.clone();
        while let Some(state) = pending.pop() {
            model.world.budget.tick(16)?;
            for source in self.sources(state) {
                let count = onward.entry(source).or_insert(0);
                *count += 1;
                if *count == 1 {
                    pending.push(source);
                }
            }
        }
        Ok(onward)
    }

    /// The states on best solutions, each after all that it leads to. A state that is never ready
    /// lies on or before a free cycle.
    fn order(&self, model: &Model, mut onward: HashMap<u32, u32>) -> Fallible<Vec<u32>> {
        let (mut order, mut ready) = (Vec::new(), self.goals.clone());
        while let Some(state) = ready.pop() {
            model.world.budget.tick(16)?;
            order.push(state);
            for source in self.sources(state) {
                let waiting = onward.entry(source).or_insert(1);
                *waiting -= 1;
                if *waiting == 0 {
                    ready.push(source);
                }
            }
        }
        if order.len() < onward.len() {
            let endless = fault(
                model,
                "there are endlessly many best solutions",
                "this has no value",
            );
            return Err(endless.hint("moves that cost nothing form a cycle on a best solution; give one of them a cost").into());
        }
        Ok(order)
    }

    fn count(self, model: &Model, order: Vec<u32>, findings: &mut Findings) -> Fallible<()> {
        let ways = self.sum(&order, model.world.budget, u64::saturating_add)?;
        findings.ways = ways.try_into().ok();
        if findings.ways.is_some() {
            return Ok(());
        }
        if model.world.rules.answer.reads_whole_ways {
            let message = "the number of best solutions does not fit a 64-bit number";
            let hint = "a remainder is exact where it is written just so: `ways % M`";
            return Err(fault(model, message, "this overflows").hint(hint).into());
        }
        findings.ways_modulo = Some(Rc::new(move |divisor, budget| {
            self.sum(&order, budget, |a, b| (a + b) % divisor)
        }));
        Ok(())
    }

    /// Sums the ways to a goal backwards.
    fn sum(&self, order: &[u32], budget: &Budget, add: impl Fn(u64, u64) -> u64) -> Fallible<u64> {
        let mut ways: HashMap<u32, u64> = self.goals.iter().map(|&goal| (goal, 1)).collect();
        for &state in order {
            budget.tick(16)?;
            let count = ways[&state];
            for source in self.sources(state) {
                let sum = ways.entry(source).or_insert(0);
                *sum = add(*sum, count);
            }
        }
        let from_starts = self.starts.iter().filter_map(|start| ways.get(start));
        Ok(from_starts.copied().fold(0, add))
    }
}

fn fault(model: &Model, message: &str, label: &str) -> Diagnostic {
    let span = model.world.rules.answer.reads_ways.unwrap_or_default();
    Diagnostic::error(message).at(span, label)
}
