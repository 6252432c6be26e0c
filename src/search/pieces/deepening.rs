//! IDA* for sliding tiles, on pattern tables that grow as the search proves hard.
//!
//! It keeps no states, so it could not tell that there is no solution. It runs only once there is
//! known to be one.

use super::Plan;
use super::descent::{Descent, End};
use crate::budget::Exhausted;
use crate::compile::pieces::{Partition, Sliding, Solvability};
use crate::model::{Findings, State};
use crate::search::{Report, Run, Stats, Technique};

/// Larger tables are made once the search has visited this many states for each placing of one group,
/// by when it has taken a good part of the time that they will.
const VISITS_PER_PLACING: u64 = 12;
/// With odd cycles there are so many ways to each state that A* is better, if the states fit in memory.
const FEW_CELLS: usize = 10;

pub struct Deepening<'a> {
    plan: &'a Plan<'a>,
    game: Sliding,
    solvability: Solvability,
    visited: u64,
}

impl<'a> Deepening<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let ([start], techniques) = (plan.starts, plan.request.techniques) else {
            return None;
        };
        if !plan.wants_one_solution() || plan.analysis.fixed_deadline().is_none() {
            return None;
        }
        let game = Sliding::new(plan.analysis, &start.state.pieces)?;
        let solvability = game.solvability();
        let applies = match solvability {
            Solvability::WrongParity => techniques.has(Technique::Parity),
            Solvability::Solvable => {
                techniques.has(Technique::Patterns)
                    && (techniques.eager || game.is_bipartite() || game.sites.len() > FEW_CELLS)
            }
            Solvability::Unknown => false,
        };
        applies.then_some(Self {
            plan,
            game,
            solvability,
            visited: 0,
        })
    }

    pub fn stats(&self) -> Stats {
        let (engine, verdict) = match self.solvability {
            Solvability::WrongParity => (
                "parity",
                "the start and the goal differ in parity, which no move changes",
            ),
            _ => (
                "pattern tables, IDA*",
                "the goal's arrangement can be reached",
            ),
        };
        let setting = "the pieces fill every cell but one, and the goal has a cell for each";
        Stats {
            backend: None,
            techniques: Vec::new(),
            declined: Vec::new(),
            engine: engine.into(),
            facts: vec![setting.into(), verdict.into()],
            visited: self.visited,
        }
    }

    pub fn search(mut self) -> Run<Report> {
        let mut report = Report {
            answer: None,
            findings: None,
            states: Vec::new(),
            stats: Stats::default(),
        };
        if self.solvability == Solvability::Solvable
            && let Some(gaps) = self.deepen()?
        {
            let mut totals = self.plan.starts[0].totals.clone();
            let amounts = [self.game.price >> 32, self.game.price & u64::from(u32::MAX)];
            for (total, amount) in totals.iter_mut().zip(amounts) {
                *total = total.saturating_add(amount as i64 * gaps.len() as i64);
            }
            report.findings = Some(Findings {
                totals,
                ..Findings::default()
            });
            if self.plan.request.route {
                report.states = self.states(&gaps);
            }
        }
        report.stats = self.stats();
        Ok(report)
    }

    /// The cell of the gap after each move of a best solution; `None` if that misses the deadline.
    fn deepen(&mut self) -> Result<Option<Vec<usize>>, Exhausted> {
        let (game, budget) = (&self.game, self.plan.analysis.model.world.budget);
        let total = |moves: u32| {
            self.plan.starts[0].totals[0]
                .saturating_add((game.price >> 32) as i64 * i64::from(moves))
        };
        let visits_per_placing = if self.plan.request.techniques.eager {
            0
        } else {
            VISITS_PER_PLACING
        };
        let (mut limit, mut size) = (0, 1);
        loop {
            let partition = |mirrored| Partition::new(game, size, mirrored, budget);
            let partitions = [partition(false)?, partition(true)?];
            size += 1;
            // Building a table takes some five bytes for each index, and two levels of its search.
            let fits = |placings: &u64| budget.reserve(*placings as usize * 32).is_ok();
            let patience = Partition::placings(game, size).filter(fits);
            let mut descent = Descent::new(game, &partitions, budget);
            descent.patience = patience.map_or(u64::MAX, |placings| placings * visits_per_placing);
            let end = loop {
                limit = limit
                    .max(descent.estimates()[0])
                    .max(descent.estimates()[1]);
                if total(limit) > self.plan.latest {
                    break Some(None);
                }
                budget.report(self.visited + descent.visited, total(limit));
                descent.overshoot = u32::MAX;
                match descent.explore(game.start[game.tiles()], 0, limit, descent.estimates()) {
                    Ok(()) => limit += descent.overshoot,
                    Err(End::Solved) => break Some(Some(std::mem::take(&mut descent.gaps))),
                    Err(End::Impatient) => break None,
                    Err(End::Exhausted(exhausted)) => return Err(exhausted),
                }
            };
            self.visited += descent.visited;
            if let Some(backwards) = end {
                return Ok(backwards.map(|gaps| gaps.into_iter().rev().collect()));
            }
        }
    }

    fn states(&self, gaps: &[usize]) -> Vec<State> {
        let position = |cell: usize| {
            self.plan
                .analysis
                .sites
                .spot(self.game.sites[cell])
                .position
        };
        let (mut state, mut gap) = (
            self.plan.starts[0].state.clone(),
            self.game.start[self.game.tiles()],
        );
        let mut states = vec![state.clone()];
        for &from in gaps {
            if let Some(tile) = state
                .pieces
                .iter_mut()
                .find(|tile| **tile == position(from))
            {
                *tile = position(gap);
            }
            gap = from;
            states.push(state.clone());
        }
        states
    }
}
