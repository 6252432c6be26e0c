//! Tries every move in every reachable state, as far as the allowance goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};

use super::{Allowance, Explanation, Reached, Unfired};
use crate::diagnostic::Fallible;
use crate::model::{Attempt, Model, Node, Reason, Rejection, Stages, State};

/// Bounds the memory of an exploration, and the time that it takes to free it.
const MAX_STATES: usize = 200_000;
/// The same for large states, such as those that hold a board.
const MAX_SLOTS: usize = 8_000_000;

/// Once every move has fired, it ends after this many states that show no new cell.
const PATIENCE: usize = 20_000;

#[derive(Clone, Copy)]
enum Record {
    Untried,
    Stopped(Rejection),
    Fired,
}

struct Exploration {
    records: Vec<Record>,
    /// For each group; empty if the cells are known already.
    cells: Vec<HashSet<u32>>,
    /// How many nodes there were when a cell was last added.
    last_news: usize,
    best: HashMap<State, i64>,
    nodes: Vec<Node>,
    /// Cheapest first, since a deadline may let only the cheapest arrival go on.
    queue: BinaryHeap<Reverse<(i64, usize)>>,
}

/// `known` is what the only piece reaches, if an engine has found that out.
pub(super) fn explore(model: &Model, allowance: &Allowance, known: Option<Reached>) -> Explanation {
    let game = model.game;
    let groups = game.groups.len() + usize::from(game.start.is_some() && known.is_none());
    let mut exploration = Exploration {
        records: vec![Record::Untried; game.moves.len()],
        cells: vec![HashSet::new(); groups],
        last_news: 0,
        best: HashMap::new(),
        nodes: Vec::new(),
        queue: BinaryHeap::new(),
    };
    let complete = allowance.with_model(model.world.rules, |model| exploration.run(model));
    let complete = complete.unwrap_or(false);
    if complete && exploration.nodes.is_empty() {
        return Explanation {
            no_start: true,
            ..Explanation::default()
        };
    }
    let explored = exploration.cells.iter().enumerate().map(|(group, cells)| {
        let mut cells = Vec::from_iter(cells.iter().copied());
        cells.sort_unstable();
        Reached {
            group: game.start.is_none().then_some(group),
            cells,
            complete,
        }
    });
    let explored = explored.filter(|reached| !reached.cells.is_empty());
    let mut unfired: Vec<_> = exploration.unfired().collect();
    let cut_short = !complete && !unfired.is_empty();
    unfired.retain(|_| complete);
    Explanation {
        reached: known.into_iter().chain(explored).collect(),
        unfired,
        cut_short,
        ..Explanation::default()
    }
}

impl Exploration {
    /// Whether nothing is left to learn.
    fn run(&mut self, model: &Model) -> Fallible<bool> {
        for start in model.starts()? {
            self.arrive(model, start)?;
        }
        while let Some(Reverse((spent, number))) = self.queue.pop() {
            let all_fired = self.unfired().next().is_none();
            if all_fired && self.cells.is_empty() {
                break;
            }
            let is_stale = all_fired && self.nodes.len() > self.last_news + PATIENCE;
            if is_stale || self.nodes.len() > MAX_STATES.min(MAX_SLOTS / model.slot_count().max(1))
            {
                return Ok(false);
            }
            if self.best[&self.nodes[number].state] == spent {
                self.expand(model, number)?;
            }
        }
        Ok(true)
    }

    fn expand(&mut self, model: &Model, number: usize) -> Fallible<()> {
        let mut reached = Vec::new();
        model.attempts_with(&self.nodes[number], Stages::Dropped, &mut |attempt| {
            match attempt {
                Attempt::Legal(step) => {
                    self.records[step.action.rule] = Record::Fired;
                    model.world.budget.grow(&mut reached, 1)?;
                    reached.push(step.node);
                }
                Attempt::Rejected(action, rejection) => self.records[action.rule].stop(rejection),
            }
            Ok(())
        })?;
        reached
            .into_iter()
            .try_for_each(|node| self.arrive(model, node))
    }

    fn arrive(&mut self, model: &Model, node: Node) -> Fallible<()> {
        model.world.budget.tick(16)?;
        let game = model.game;
        let first = game.totals[0].is_minimized_sum().then_some(0);
        let spent = (game.deadline_total().or(first)).map_or(0, |total| node.totals[total]);
        if self
            .best
            .get(&node.state)
            .is_some_and(|&best| best <= spent)
        {
            return Ok(());
        }
        for (piece, &position) in model.pieces.iter().zip(&node.state.pieces) {
            let shape = model.world.board()?.shape;
            if let Some(cells) = self.cells.get_mut(piece.group.unwrap_or(0)) {
                let covered = piece.cells(position).filter_map(|cell| shape.cell(cell));
                for cell in covered {
                    if cells.insert(cell as u32) {
                        self.last_news = self.nodes.len();
                    }
                }
            }
        }
        self.best.insert(node.state.clone(), spent);
        self.queue.push(Reverse((spent, self.nodes.len())));
        self.nodes.push(node);
        Ok(())
    }

    fn unfired(&self) -> impl Iterator<Item = Unfired> {
        let records = self.records.iter().enumerate();
        records.filter_map(|(rule, record)| {
            let obstacle = match *record {
                Record::Fired => return None,
                Record::Untried => None,
                Record::Stopped(rejection) => Some(rejection),
            };
            Some(Unfired { rule, obstacle })
        })
    }
}

impl Record {
    fn stop(&mut self, rejection: Rejection) {
        match self {
            Self::Fired => {}
            Self::Stopped(other) if stage(other.reason) >= stage(rejection.reason) => {}
            _ => *self = Self::Stopped(rejection),
        }
    }
}

/// How far a move has come when it is rejected for this reason.
fn stage(reason: Reason) -> u8 {
    match reason {
        Reason::Sunk | Reason::OffBoard | Reason::NotBlocked => 0,
        Reason::Solid | Reason::Piece(_) | Reason::AllBlocked | Reason::While => 1,
        Reason::Length => 2,
        Reason::Onto => 3,
        Reason::Guard => 4,
        Reason::Range(_) => 5,
        Reason::Unchanged => 6,
        Reason::Always | Reason::Deadline => 7,
    }
}
