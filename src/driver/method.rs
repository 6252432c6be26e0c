//! Chooses how to search, from the ranking and from what is wanted.

use std::ops::Range;

use super::Wants;
use crate::ir::Width;
use crate::rules::{EffectKind, ExprKind, Game, Move, TotalKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    /// Breadth first: every turn adds 1 to the label, or there is no label.
    Levels,
    /// Least label first, with a bucket for each label that is near and a heap for the rest.
    Buckets,
    /// Least first by several labels.
    Heap,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub wants: Wants,
    /// The ranked names that each state is labelled with. No turn improves them, so a state is
    /// expanded once, at its best.
    pub labelled: Range<usize>,
    pub queue: Queue,
    /// The labels alone cannot give what is wanted, so the turns are kept as a graph.
    pub keeps_graph: bool,
    /// Nothing worse than the best goal state matters.
    pub ends_at_goal: bool,
    /// Each state notes the one that it was best reached from.
    pub keeps_parents: bool,
    /// There are no labels, and the states that have spent the least of their resources come first.
    pub is_richest_first: bool,
}

fn costs(rule: &Move, amount: i64) -> bool {
    match &rule.cost {
        Some(cost) => matches!(cost.kind, ExprKind::Number(stated) if stated == amount),
        None => amount == 1,
    }
}

/// Whether each turn adds exactly 1 to this total.
pub fn counts_turns(game: &Game, total: usize) -> bool {
    let of_moves = game.all_moves().flat_map(|rule| &rule.effects);
    let mut effects = of_moves.chain(game.triggers.iter().flat_map(|rule| &rule.effects));
    game.cost_total == Some(total)
        && game.totals[total].is_minimized_sum()
        && game.moves.iter().all(|rule| costs(rule, 1))
        && (game.then_rules.iter().chain(&game.settle_rules)).all(|rule| costs(rule, 0))
        && !effects.any(|effect| matches!(effect.kind, EffectKind::Increase(to, _) if to == total))
}

/// Minimized sums, and then perhaps one greatest or least value. What follows that cannot be a
/// label: a state's best pair is not always the pair that a best solution has there.
fn labels(game: &Game) -> Range<usize> {
    let totals = &game.totals;
    let is_last = |total: &&crate::rules::Total| matches!(total.kind, TotalKind::Last(_));
    let first = totals.iter().take_while(is_last).count();
    let sums = first
        + totals[first..]
            .iter()
            .take_while(|it| it.is_minimized_sum())
            .count();
    first..sums + usize::from(totals.get(sums).is_some_and(|it| it.is_extreme()))
}

impl Method {
    pub fn new(game: &Game, wants: Wants) -> Self {
        let (mut labelled, has_goal) = (labels(game), game.goal.is_some());
        if wants.is_unranked {
            labelled = 0..0;
        }
        let is_counted =
            !wants.from_state && !labelled.is_empty() && counts_turns(game, labelled.start);
        let has_arrivals = wants.arrival || wants.arrivals;
        let keeps_graph = match has_goal {
            _ if wants.is_unranked => false,
            // A breadth-first search meets states in written order, and so finds the route itself.
            true => {
                let finds_route = is_counted && labelled.len() == 1;
                labelled != (0..game.totals.len())
                    || wants.ways
                    || wants.best_cells
                    || wants.route && !finds_route
            }
            false => has_arrivals && game.totals[0].is_sum() && game.totals[0].maximized,
        };
        if keeps_graph || !has_goal {
            labelled.end = labelled.end.min(labelled.start + 1);
        }
        Self {
            wants,
            queue: match labelled.len() {
                0 => Queue::Levels,
                1 if is_counted => Queue::Levels,
                1 => Queue::Buckets,
                _ => Queue::Heap,
            },
            ends_at_goal: !has_arrivals
                && (labelled.contains(&0) || !has_goal || wants.is_unranked),
            is_richest_first: false,
            keeps_parents: has_goal && !keeps_graph && (wants.states || wants.route),
            keeps_graph,
            labelled,
        }
    }

    /// For a search with resources that asks only what can be reached.
    pub fn richest_first(&self) -> Self {
        Self {
            labelled: 0..0,
            queue: Queue::Buckets,
            is_richest_first: true,
            ..self.clone()
        }
    }

    /// No later offer of a state is better than the first.
    pub fn is_first_offer_best(&self) -> bool {
        self.queue == Queue::Levels || self.is_richest_first
    }

    /// A graph must keep every best solution, so a state is left out of it only for a greater sum.
    pub fn allows_dominance(&self, game: &Game) -> bool {
        let first = game.totals[self.labelled.clone()].first();
        !self.keeps_graph || first.is_some_and(|it| it.is_minimized_sum())
    }

    pub fn allows_bisection(&self, game: &Game) -> bool {
        matches!(&game.totals[..], [only] if only.is_extreme())
            && game.goal.is_some()
            && self.ends_at_goal
            && !self.keeps_graph
    }

    /// Whether each state's labels are stored. A breadth-first search may need only a bit.
    pub fn stores_labels(&self) -> bool {
        !self.labelled.is_empty() && (self.queue != Queue::Levels || self.keeps_graph)
    }

    /// What a dense index takes for each state, reached or not; or with amounts, for each place.
    pub fn dense_bits(&self, amounts: Option<Width>) -> i64 {
        if let Some(amounts) = amounts.filter(|_| !self.keeps_graph) {
            return 8 * amounts.bytes() as i64;
        }
        let words = match self.keeps_graph {
            true => 1,
            false => {
                self.labelled.len() * usize::from(self.stores_labels())
                    + usize::from(self.keeps_parents)
            }
        };
        (32 * words as i64).max(1)
    }

    /// The most states that are given a dense index by a program that cannot ask how much memory it has.
    pub fn most_dense(&self, amounts: Option<Width>) -> i64 {
        (1 << 29) / self.dense_bits(amounts)
    }
}
