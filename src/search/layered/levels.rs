//! The layered BFS, for moves that all cost 1.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::wave::{Plan, Sites, Wave};
use super::{Ending, Task};
use crate::compile::table::{Site, Table, Visit};
use crate::search::{Halt, Run};

/// Every site reached, level by level, for finding the route.
#[derive(Default)]
struct History {
    sites: Vec<Site>,
    /// The level, the layer, and a stretch of `sites`.
    lists: Vec<(i64, u32, Range<usize>)>,
}

/// `hopeless` may be set at any time by a proof that there is no solution.
pub fn search(task: &mut Task, plan: &Plan, hopeless: &AtomicBool) -> Run<Ending> {
    let (table, budget) = (plan.table, task.budget);
    let mut wave = Wave::new(plan, budget)?;
    let (mut level, mut passes, mut history): (Vec<(u32, Sites)>, Vec<_>, _) =
        (Vec::new(), Vec::new(), History::default());
    wave.start();
    for cost in 0.. {
        if wave.woken.is_empty() || hopeless.load(Ordering::Relaxed) {
            break;
        }
        while let Some(layer) = wave.woken.pop() {
            level.push((layer, wave.take(layer)));
        }
        for (layer, sites) in &mut level {
            task.settle_all(sites, cost)?;
            if let Some(goal) = wave.find_goal(*layer, sites.as_slice()) {
                let route = if task.wants_route {
                    history.route(table, goal, cost)?
                } else {
                    Vec::new()
                };
                return Ok(Ending::Goal { cost, route });
            }
            if task.wants_route {
                let first = history.sites.len();
                budget.grow(&mut history.sites, sites.as_slice().len())?;
                history.sites.extend(sites.as_slice());
                history
                    .lists
                    .push((cost, *layer, first..history.sites.len()));
            }
        }
        // Better layers are filled first, so that no site is added twice in one level.
        passes.extend(level.iter().enumerate().flat_map(|(index, (layer, _))| {
            plan.layers[*layer as usize]
                .passes
                .iter()
                .map(move |pass| (index, pass))
        }));
        passes.sort_by_key(|(_, pass)| Reverse(plan.layers[pass.target as usize].rank));
        for (index, pass) in passes.drain(..) {
            for sources in level[index].1.as_slice().chunks(1 << 12) {
                budget.tick(pass.work(sources.len()))?;
                wave.spread(sources, pass);
            }
        }
        level.drain(..).for_each(|(_, sites)| wave.recycle(sites));
    }
    Ok(Ending::Exhausted)
}

impl History {
    /// Goes back a level at a time, to any state with a move to the last one found.
    fn route(&self, table: &Table, goal: Visit, cost: i64) -> Run<Vec<Visit>> {
        let mut route = vec![goal];
        for (level, layer, sites) in self.lists.iter().rev() {
            let last = route[route.len() - 1];
            if *level == cost - route.len() as i64
                && table.layers[*layer as usize]
                    .edges
                    .iter()
                    .any(|edge| edge.target == last.layer)
            {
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
