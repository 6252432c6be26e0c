//! The reference engine: Dijkstra's search over the rules as written. It is the judge of the others.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::rc::Rc;

use hashbrown::HashMap;

use super::tally::BestMoves;
use super::{Report, Request, Stats};
use crate::budget::Budget;
use crate::diagnostic::Fallible;
use crate::model::{Findings, Model, Node, State, Totals};

struct Entry {
    node: Node,
    /// The state before, for each move that arrives at these totals; `None` for a start.
    sources: Vec<Option<u32>>,
}

#[derive(Default)]
struct Graph {
    entries: Vec<Entry>,
    numbers: HashMap<State, u32>,
    queue: BinaryHeap<Reverse<(Totals, u32)>>,
}

impl Graph {
    fn arrive(&mut self, node: Node, source: Option<u32>, budget: &Budget) -> Fallible<()> {
        budget.grow(&mut self.entries, 1)?;
        if self.numbers.len() == self.numbers.capacity() {
            budget.reserve(2 * self.numbers.allocation_size())?;
        }
        let number = *self
            .numbers
            .entry(node.state.clone())
            .or_insert(self.entries.len() as u32);
        let order = self
            .entries
            .get(number as usize)
            .map(|known| node.totals.cmp(&known.node.totals));
        if order.is_none_or(Ordering::is_lt) {
            self.queue.push(Reverse((node.totals.clone(), number)));
        }
        match order {
            None => self.entries.push(Entry {
                node,
                sources: vec![source],
            }),
            Some(Ordering::Less) => {
                self.entries[number as usize] = Entry {
                    node,
                    sources: vec![source],
                }
            }
            Some(Ordering::Equal) => self.entries[number as usize].sources.push(source),
            Some(Ordering::Greater) => {}
        }
        Ok(())
    }

    fn states_to(&self, goal: u32) -> Vec<State> {
        let backwards = std::iter::successors(Some(goal), |&number| {
            self.entries[number as usize].sources[0]
        });
        let mut states: Vec<_> = backwards
            .map(|number| self.entries[number as usize].node.state.clone())
            .collect();
        states.reverse();
        states
    }

    fn best_moves(&self, goals: Vec<u32>) -> BestMoves {
        let mut best = BestMoves {
            goals,
            ..BestMoves::default()
        };
        for (entry, to) in self.entries.iter().zip(0..) {
            for source in &entry.sources {
                match *source {
                    Some(from) => best.moves.push((to, from)),
                    None => best.starts.push(to),
                }
            }
        }
        best
    }
}

pub(super) fn search(model: &Model, request: &Request) -> Fallible<Report> {
    let (world, budget) = (model.world, model.world.budget);
    let mut graph = Graph::default();
    for start in request
        .from
        .clone()
        .map_or_else(|| model.starts(), |node| Ok(vec![node]))?
    {
        graph.arrive(start, None, budget)?;
    }
    let has_goal = model.game.goal.is_some();
    let cell_of = |state: &State| world.board().ok()?.shape.cell(*state.pieces.first()?);
    let mut arrival = request
        .arrival
        .then(|| super::unreached(world))
        .transpose()?;
    let (mut best, mut goals, mut visited) = (None, Vec::new(), 0);
    while let Some(Reverse((totals, number))) = graph.queue.pop() {
        let node = graph.entries[number as usize].node.clone();
        if node.totals != totals {
            continue;
        }
        if has_goal && best.as_ref().is_some_and(|best| totals > *best) {
            break;
        }
        visited += 1;
        budget.report(visited, totals[0]);
        if let Some((arrival, cell)) = arrival.as_mut().zip(cell_of(&node.state)) {
            arrival.record(cell, totals[0]);
        }
        if !has_goal {
            best.get_or_insert(totals);
        } else if model.is_goal(&node.state)? {
            best = Some(totals);
            goals.push(number);
        }
        if best.is_some() && !request.needs_every_best_solution() && !request.arrival {
            break;
        }
        if goals.last() != Some(&number) {
            for step in model.successors(&node)? {
                graph.arrive(step.node, Some(number), budget)?;
            }
        }
    }
    let states = goals
        .first()
        .filter(|_| request.route)
        .map_or(Vec::new(), |&goal| graph.states_to(goal));
    let mut findings = best.map(|totals| Findings {
        totals,
        arrival: arrival.map(Rc::new),
        ..Findings::default()
    });
    if let Some(findings) = findings
        .as_mut()
        .filter(|_| request.needs_every_best_solution())
    {
        let cell_of = |number: u32| cell_of(&graph.entries[number as usize].node.state);
        graph
            .best_moves(goals)
            .tally(model, request, findings, cell_of)?;
    }
    Ok(Report {
        findings,
        states,
        stats: stats(visited),
    })
}

pub(super) fn stats(visited: u64) -> Stats {
    Stats {
        engine: "reference".into(),
        facts: Vec::new(),
        visited,
    }
}
