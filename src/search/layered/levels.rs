//! The layered BFS, for moves that all cost 1.

use std::ops::Range;

use super::helper::Helper;
use super::plan::Plan;
use super::wave::{Level, Wave};
use super::{Ending, Task};
use crate::budget::Budget;
use crate::compile::table::{Site, Table, Visit};
use crate::search::{Halt, Run};

/// Sites spread from between two looks at the budget.
pub const STRETCH: usize = 1 << 12;

pub fn search<'p>(task: &mut Task, plan: &'p Plan<'p>, helper: &mut Helper<'_, 'p>) -> Run<Ending> {
    let budget = task.budget;
    let (mut wave, mut level, mut history) =
        (Wave::new(plan, budget)?, Level::new(), History::default());
    wave.start();
    for cost in 0.. {
        if let Some(ending) = helper.begin_level(task, &mut wave, &mut level, cost)? {
            return Ok(ending);
        }
        for (layer, sites) in &mut level {
            task.settle_all(sites, cost)?;
            if let Some(goal) = wave.find_goal(*layer, sites) {
                let route = if task.wants_route {
                    history.route(plan.table, goal, cost, budget)?
                } else {
                    Vec::new()
                };
                return Ok(Ending::Goal { cost, route });
            }
            if task.wants_route {
                history.add(cost, *layer, sites, budget)?;
            }
        }
        for (layer, sites) in level.drain(..) {
            for pass in &plan.layers[layer as usize].passes {
                for sources in sites.chunks(STRETCH) {
                    budget.tick(sources.len() * pass.work() + 8)?;
                    wave.spread(sources, pass);
                }
            }
            wave.recycle(sites);
        }
    }
    Ok(Ending::Exhausted)
}

/// Every site reached, level by level, for finding the route.
#[derive(Default)]
struct History {
    sites: Vec<Site>,
    /// The level, the layer, and a stretch of `sites`.
    lists: Vec<(i64, u32, Range<usize>)>,
}

impl History {
    fn add(&mut self, cost: i64, layer: u32, sites: &[Site], budget: &Budget) -> Run<()> {
        let first = self.sites.len();
        budget.grow(&mut self.sites, sites.len())?;
        self.sites.extend(sites);
        self.lists.push((cost, layer, first..self.sites.len()));
        Ok(())
    }

    /// Goes back a level at a time, to any state with a move to the last one found.
    fn route(&self, table: &Table, goal: Visit, cost: i64, budget: &Budget) -> Run<Vec<Visit>> {
        let mut route = vec![goal];
        for (level, layer, sites) in self.lists.iter().rev() {
            let last = route[route.len() - 1];
            if *level == cost - route.len() as i64
                && table.layers[*layer as usize]
                    .edges
                    .iter()
                    .any(|edge| edge.target == last.layer)
            {
                budget.tick(sites.len())?;
                let mut visits = self.sites[sites.clone()].iter().map(|&site| Visit {
                    site,
                    layer: *layer,
                });
                route.extend(visits.find(|&visit| table.leads(visit, last)));
            }
        }
        route.reverse();
        if route.len() as i64 == cost + 1 {
            Ok(route)
        } else {
            Err(Halt::Declined)
        }
    }
}
