//! Writes out the graph of a game, best states first, as far as the request needs it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::graph::{Graph, ROOT, Turn};
use crate::diagnostic::Fallible;
use crate::model::{Model, Node, State, Totals, Value};
use crate::rules::Game;
use crate::search::Request;

/// How far to go on once a goal is met.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    FirstGoal,
    /// Through the states that are as good as that goal, in as few turns.
    FewestTurns,
    /// Through all the states that are as good as that goal.
    Ties,
    Everything,
}

/// The best way to a state that is known. Less is better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    /// The totals that order the search, with the bits of a maximized one inverted.
    key: Totals,
    turns: u32,
}

struct Explorer<'a> {
    model: &'a Model<'a>,
    /// The totals in a key. No turn makes them better, so each state is expanded once.
    ordering: std::ops::Range<usize>,
    graph: Graph,
    labels: Vec<Label>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    queue: BinaryHeap<Reverse<(Label, u32)>>,
}

/// The graph, and how many states were visited.
pub fn explore(model: &Model, request: &Request) -> Fallible<(Graph, u64)> {
    let mut explorer = Explorer::new(model);
    let starts = (request.from.clone()).map_or_else(|| model.starts(), |node| Ok(vec![node]))?;
    let before = model.game.first_totals();
    for start in starts {
        explorer.arrive(ROOT, &before, start)?;
    }
    let visited = match model.game.goal.is_some() || request.arrival || request.arrivals {
        true => explorer.run(explorer.extent(request))?,
        false => 0,
    };
    let mut graph = explorer.graph;
    graph.turns.sort_by_key(|turn| turn.from);
    Ok((graph, visited))
}

/// A greatest or a least value orders the search alone: the best pair of it and another total for
/// each state is not what a best solution has there. Else the leading minimized sums do, or the one
/// that a deadline reads, since a state is most use when it is reached soonest.
fn ordering(game: &Game) -> std::ops::Range<usize> {
    let first = game.deadline_total().unwrap_or(0);
    let sums = game.totals[first..]
        .iter()
        .take_while(|total| total.is_minimized_sum());
    match game.totals[0].is_extreme() {
        true => 0..1,
        false => first..first + sums.count(),
    }
}

impl<'a> Explorer<'a> {
    fn new(model: &'a Model<'a>) -> Self {
        Self {
            model,
            ordering: ordering(model.game),
            graph: Graph {
                states: vec![State::default()],
                turns: Vec::new(),
                ends: Vec::new(),
            },
            labels: vec![Label {
                key: Totals::new(),
                turns: 0,
            }],
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            queue: BinaryHeap::new(),
        }
    }

    fn extent(&self, request: &Request) -> Extent {
        let game = self.model.game;
        let orders_all = self.ordering.len() == game.totals.len();
        if request.arrival || request.arrivals || !self.ordering.contains(&0) {
            Extent::Everything
        } else if !orders_all || request.needs_every_best_solution() {
            Extent::Ties
        } else if !request.route {
            Extent::FirstGoal
        } else if game.totals[0].is_sum() {
            Extent::FewestTurns
        } else {
            Extent::Ties
        }
    }

    fn run(&mut self, extent: Extent) -> Fallible<u64> {
        let (model, mut visited) = (self.model, 0);
        let mut best: Option<Label> = None;
        while let Some(Reverse((label, state))) = self.queue.pop() {
            if label != self.labels[state as usize] {
                continue;
            }
            if best
                .as_ref()
                .is_some_and(|best| extent.ends_before(&label, best))
            {
                break;
            }
            visited += 1;
            let node = self.node(state);
            model.world.budget.report(visited, self.cost_reached(&node));
            let is_goal = model.is_goal(&node.state)?;
            if is_goal {
                self.graph.ends.push(state);
                best.get_or_insert(label);
            }
            let is_last_level = best.is_some() && extent == Extent::FewestTurns;
            if !is_last_level && (!is_goal || model.game.passes_goals()) {
                for next in model.next_nodes(&node)? {
                    self.arrive(state, &node.totals, next)?;
                }
            }
        }
        Ok(visited)
    }

    fn cost_reached(&self, node: &Node) -> i64 {
        match self.model.game.total_value(0, node.totals[0]) {
            Value::Number(total) => total,
            _ => 0,
        }
    }

    /// The totals outside the key are as before any move, so a turn leaves its own gains in them.
    fn node(&self, state: u32) -> Node {
        let mut totals = self.model.game.first_totals();
        totals[self.ordering.clone()]
            .copy_from_slice(&self.inverted(&self.labels[state as usize].key));
        let state = self.graph.states[state as usize].clone();
        Node { state, totals }
    }

    /// From totals to a key, and back.
    fn inverted(&self, totals: &[i64]) -> Totals {
        let ranks = self.model.game.totals[self.ordering.clone()]
            .iter()
            .zip(totals);
        ranks
            .map(|(rank, &total)| if rank.maximized { !total } else { total })
            .collect()
    }

    fn arrive(&mut self, from: u32, before: &Totals, node: Node) -> Fallible<()> {
        let (ranks, budget) = (&self.model.game.totals, self.model.world.budget);
        let label = Label {
            key: self.inverted(&node.totals[self.ordering.clone()]),
            turns: self.labels[from as usize].turns + 1,
        };
        let (to, is_new) = self.number(node.state, &label)?;
        let known = &mut self.labels[to as usize];
        // A turn that arrives with worse sums is on no best solution.
        if label.key > known.key && !ranks[0].is_extreme() {
            return Ok(());
        }
        if is_new || label < *known {
            *known = label.clone();
            self.queue.push(Reverse((label, to)));
        }
        let mut gains = node.totals;
        for index in (0..ranks.len()).filter(|&index| ranks[index].is_sum()) {
            gains[index] -= before[index];
        }
        budget.grow(&mut self.graph.turns, 1)?;
        self.graph.turns.push(Turn { from, to, gains });
        Ok(())
    }

    /// The state's number, and whether it is new. A new one is given `label`.
    fn number(&mut self, state: State, label: &Label) -> Fallible<(u32, bool)> {
        let (budget, states) = (self.model.world.budget, &mut self.graph.states);
        let hash = self.hasher.hash_one(&state);
        if let Some(&known) = self
            .numbers
            .find(hash, |&known| states[known as usize] == state)
        {
            return Ok((known, false));
        }
        if self.numbers.len() == self.numbers.capacity() {
            budget.reserve(2 * self.numbers.allocation_size())?;
        }
        let number = u32::try_from(states.len()).map_err(|_| budget.out_of_memory())?;
        budget.grow(states, 1)?;
        budget.grow(&mut self.labels, 1)?;
        states.push(state);
        self.labels.push(label.clone());
        let rehash = |&known: &u32| self.hasher.hash_one(&states[known as usize]);
        self.numbers.insert_unique(hash, number, rehash);
        Ok((number, true))
    }
}

impl Extent {
    /// Whether a state with this label is beyond the search, given that of the first goal.
    fn ends_before(self, label: &Label, goal: &Label) -> bool {
        match self {
            Self::FirstGoal => true,
            Self::FewestTurns => label > goal,
            Self::Ties => label.key > goal.key,
            Self::Everything => false,
        }
    }
}
