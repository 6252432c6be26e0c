//! The loop of the search.

use super::{LANES, Lanes, WALL, Window};
use crate::buffer::Buffer;
use crate::compile::table::{Table, Visit};
use crate::position::Position;
use crate::search::layered::bits::{BLOCK, flags, ones, retain};
use crate::search::layered::{Ending, Task};
use crate::search::queue::CostQueue;
use crate::search::{Halt, Run};

/// Costs have 16 bits, so that the front stays in the cache. Past this one the search declines.
const LAST_COST: i64 = (i16::MAX - WALL) as i64;

/// Finds the least cost of a goal, and no route.
pub fn search(task: &mut Task, table: &Table, lanes: &Lanes) -> Run<Ending> {
    let (budget, lattice, layers) = (task.budget, task.lattice, table.layers.len());
    let sums: &mut [i16] = &mut Buffer::dense(lanes.toll_planes.len() * lanes.plane_len, budget)?;
    lanes.sum_tolls(table, sums);
    // What each state's least cost lacks of `i16::MAX`, so that fresh zeros mean "not reached".
    let slack: &mut [i16] = &mut Buffer::index(layers * lanes.plane_len, budget)?;
    let planes: Vec<_> = (0..layers).map(|layer| lanes.layer_plane(layer)).collect();
    let windows: Vec<_> = (0..layers as u32)
        .map(|layer| lanes.windows(table, layer))
        .collect();
    let goals = table.few_goals(1);
    let (mut queue, mut batch) = (CostQueue::new(), Vec::new());
    for start in &table.starts {
        let state = lanes.pack(start.layer, lattice.position(start.site));
        let [layer, row, col] = lanes.unpack(state);
        slack[planes[layer].index(row, col)] = i16::MAX;
        queue.push(0, state);
    }
    while let Some(cost) = queue.next_batch(&mut batch, budget)? {
        if cost > LAST_COST {
            return Err(Halt::Declined);
        }
        let level = i16::MAX - cost as i16;
        retain(&mut batch, |state| {
            let [layer, row, col] = lanes.unpack(state);
            slack[planes[layer].index(row, col)] == level
        });
        task.visited += batch.len() as u64;
        budget.report(task.visited, cost);
        budget.tick(LANES * batch.len())?;
        let is_goal = |&state: &u32| {
            let [layer, row, col] = lanes.unpack(state);
            let site = lattice.site(Position::flat(row as i64, col as i64));
            goals
                .as_ref()
                .is_none_or(|goals| goals.first() == Some(&site))
                && table.is_goal(Visit {
                    site,
                    layer: layer as u32,
                })
        };
        if batch.iter().any(is_goal) {
            return Ok(Ending::Goal {
                cost,
                route: Vec::new(),
            });
        }
        for block in batch.chunks(BLOCK) {
            // A first pass with no branch on what it loads, so that the cache misses overlap.
            let useful = flags(block, |state| {
                let [layer, row, col] = lanes.unpack(state);
                let better = |window: &Window| window.price(sums, slack, level, row, col).1;
                windows[layer]
                    .iter()
                    .fold(0, |any, window| any | better(window))
                    != 0
            });
            for state in ones(useful).map(|index| block[index]) {
                let [layer, row, col] = lanes.unpack(state);
                for window in &windows[layer] {
                    let (offers, better) = window.price(sums, slack, level, row, col);
                    let stops = &mut slack[window.first_stop(row, col)..][..LANES];
                    let first = state.wrapping_add(window.state_offset);
                    for lane in ones(better.into()) {
                        let offer = offers.to_array()[lane % LANES];
                        stops[lane % LANES] = offer;
                        let state = first.wrapping_add(lane as u32 * window.state_stride);
                        queue.push((i16::MAX - offer).into(), state);
                    }
                }
            }
        }
    }
    Ok(Ending::Exhausted)
}
