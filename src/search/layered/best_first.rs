//! A* on the table's lower bound, with ties to the newest. On open ground it walks straight to the
//! goal; in a maze it would lose to the BFS, so it gives up early.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::{Ending, Task};
use crate::compile::table::{BARRED, LowerBound, Table, Visit};
use crate::position::Position;
use crate::search::queue::CostQueue;
use crate::search::{Halt, Run};

/// States that it may visit for each cell between the start and the goal.
const PATIENCE: usize = 12;

/// The state before each state visited; a start is its own.
type Trail = HashMap<Visit, Visit>;

/// How many states are worth visiting before the BFS takes over.
pub fn allowance(table: &Table, bound: &LowerBound) -> usize {
    let lattice = table.classes.lattice;
    let gap = table.starts.first().map_or(Position::ZERO, |start| {
        bound.gap(lattice.position(start.site))
    });
    let distance = (gap.floor.abs() + gap.row.abs() + gap.col.abs()) as usize;
    (PATIENCE * (distance + 16)).min(lattice.sites * table.layers.len().min(8) / 64)
}

pub fn search(task: &mut Task, table: &Table, bound: &LowerBound, allowance: usize) -> Run<Ending> {
    let (lattice, budget) = (table.classes.lattice, task.budget);
    let (mut trail, mut queue) = (Trail::new(), CostQueue::new());
    for &start in &table.starts {
        queue.push(
            bound.cost(bound.gap(lattice.position(start.site)), start.layer),
            (start, 0, start),
        );
    }
    let (mut stack, mut onward, mut left) = (Vec::new(), Vec::new(), allowance);
    while let Some(estimate) = queue.next_batch(&mut stack, budget)? {
        while let Some((visit, cost, parent)) = stack.pop() {
            // The bound is consistent, so a state's first visit is its cheapest.
            let Entry::Vacant(entry) = trail.entry(visit) else {
                continue;
            };
            entry.insert(parent);
            left = left.checked_sub(1).ok_or(Halt::Declined)?;
            budget.tick(16)?;
            if !task.settle(visit.site, cost)? {
                continue;
            }
            if table.is_goal(visit) {
                return Ok(Ending::Goal {
                    cost,
                    route: if task.wants_route {
                        route(&trail, visit)
                    } else {
                        Vec::new()
                    },
                });
            }
            let (position, origin) = (
                lattice.position(visit.site),
                table.classes.origins[table.class(visit.site)],
            );
            for edge in table.layers[visit.layer as usize]
                .edges
                .iter()
                .filter(|edge| edge.origin == origin)
            {
                let next = Visit {
                    site: visit.site.wrapping_add(lattice.offset(edge.motion.dir)),
                    layer: edge.target,
                };
                let price = table.row(edge.costs)[table.class(next.site)];
                if price == BARRED {
                    continue;
                }
                let (gap, cost) = (
                    bound.gap(position + edge.motion.dir),
                    cost + i64::from(price),
                );
                match cost + bound.cost(gap, next.layer) {
                    later if later > estimate => queue.push(later, (next, cost, visit)),
                    _ => onward.push((
                        gap.floor.pow(2) + gap.row.pow(2) + gap.col.pow(2),
                        next,
                        cost,
                    )),
                }
            }
            // The nearest as the crow flies goes on top, which keeps the walk away from the borders.
            onward.sort_unstable();
            stack.extend(
                onward
                    .drain(..)
                    .rev()
                    .map(|(_, next, cost)| (next, cost, visit)),
            );
        }
    }
    Ok(Ending::Exhausted)
}

fn route(trail: &Trail, goal: Visit) -> Vec<Visit> {
    let mut route: Vec<_> = std::iter::successors(Some(goal), |visit| {
        Some(trail[visit]).filter(|parent| parent != visit)
    })
    .collect();
    route.reverse();
    route
}
