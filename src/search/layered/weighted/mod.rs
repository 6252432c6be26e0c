//! Dijkstra's search over the table, for any costs.

mod frontier;

use self::frontier::{Frontier, follow};
use super::bits::{BLOCK, retain};
use super::{Ending, Task};
use crate::buffer::Buffer;
use crate::compile::Motion;
use crate::compile::table::{BARRED, Chains, Edge, Site, Table, Visit};
use crate::search::queue::CostQueue;
use crate::search::{Halt, Run};

/// A cost for each class, at a fixed size so that a class needs no bounds check.
type Row = [u32; 256];

/// An edge, arranged for the loop.
struct Way<'r> {
    motion: Motion,
    offset: Site,
    target: u32,
    costs: &'r Row,
    tolls: &'r Row,
    /// For a short ray that may stop on any class at one cost: that cost.
    flat_cost: Option<u32>,
    /// The same for a long ray that may end at a site reached no dearer, whose own ray goes as far.
    cut_cost: Option<u32>,
}

/// How many states the search indexes, if they fit.
pub fn states(table: &Table) -> Option<usize> {
    table
        .classes
        .lattice
        .sites
        .checked_mul(table.layers.len().next_power_of_two())
        .filter(|&states| states <= 1 << 30)
}

pub fn search(task: &mut Task, table: &Table, chains: &Chains, may_cut_rays: bool) -> Run<Ending> {
    let (budget, sites, states) = (
        task.budget,
        table.classes.lattice.sites,
        states(table).ok_or(Halt::Declined)?,
    );
    let allocate =
        |len: usize, is_needed: bool| Buffer::<u32>::index(if is_needed { len } else { 0 }, budget);
    let (mut slack, mut parents) = (allocate(states, true)?, allocate(states, task.wants_route)?);
    let ranks: &mut [u32] = &mut allocate(chains.count * sites, chains.count < table.layers.len())?;
    let mut frontier = Frontier {
        shift: table.layers.len().next_power_of_two().trailing_zeros(),
        slack: &mut slack,
        parents: &mut parents,
        queue: CostQueue::new(),
        classes: &table.classes.sites,
        passable: &table.passable,
        offers: [0; BLOCK],
    };
    let rows: Vec<Row> = table
        .rows
        .iter()
        .map(|row| std::array::from_fn(|class| row.get(class).copied().unwrap_or(BARRED)))
        .collect();
    let (ways, origins, last_cost) = (
        ways(table, &rows, may_cut_rays),
        table.classes.origin_count(),
        last_safe_cost(table),
    );
    let work = ways
        .iter()
        .map(|ways| ways.iter().map(|way| way.motion.longest as usize).sum())
        .max()
        .unwrap_or(1);

    for start in &table.starts {
        let state = start.site << frontier.shift | start.layer;
        frontier.offer(state, 0, state);
    }
    let mut batch = Vec::new();
    while let Some(cost) = frontier.queue.next_batch(&mut batch, budget)? {
        if cost > last_cost {
            return Err(Halt::Declined);
        }
        // Some have been reached more cheaply since they were queued.
        retain(&mut batch, |state| {
            !frontier.slack[state as usize] == cost as u32
        });
        for &state in &batch {
            let Visit { site, layer } = frontier.visit(state);
            let link = chains.links[layer as usize];
            if let Some(best) = ranks.get_mut(link.chain * sites + site as usize) {
                if *best > link.rank as u32 {
                    continue;
                }
                *best = link.rank as u32 + 1;
            }
            budget.tick(work)?;
            if !task.settle(site, cost)? {
                continue;
            }
            let class = usize::from(frontier.classes[site as usize]);
            if rows[table.layers[layer as usize].goal as usize][class] != BARRED {
                return Ok(Ending::Goal {
                    cost,
                    route: frontier.route(state),
                });
            }
            let origin = if origins == 1 {
                0
            } else {
                table.classes.origins[class].into()
            };
            follow(
                &mut frontier,
                state,
                cost as u32,
                &ways[layer as usize * origins + origin],
            );
        }
    }
    Ok(Ending::Exhausted)
}

/// For each layer and origin.
fn ways<'r>(table: &Table, rows: &'r [Row], may_cut_rays: bool) -> Vec<Vec<Way<'r>>> {
    let origins = table.classes.origin_count();
    let repeats = |edge: &Edge| {
        let stops_anywhere = edge.motion.shortest == 1 && !edge.motion.until_blocked;
        may_cut_rays
            && origins == 1
            && stops_anywhere
            && edge.motion.is_ray()
            && table.layers[edge.target as usize]
                .edges
                .binary_search(edge)
                .is_ok()
    };
    let way = |edge: &Edge| Way {
        motion: edge.motion,
        offset: table.classes.lattice.offset(edge.motion.dir),
        target: edge.target,
        costs: &rows[edge.costs as usize],
        tolls: edge.tolls.map_or(&[0; 256], |row| &rows[row as usize]),
        flat_cost: table.flat_cost(edge).filter(|_| is_short_ray(edge)),
        cut_cost: table.flat_cost(edge).filter(|_| repeats(edge)),
    };
    let from = |edges: &[Edge], origin| {
        edges
            .iter()
            .filter(|edge| usize::from(edge.origin) == origin)
            .map(way)
            .collect()
    };
    table
        .layers
        .iter()
        .flat_map(|layer| (0..origins).map(|origin| from(&layer.edges, origin)))
        .collect()
}

fn is_short_ray(Edge { motion, tolls, .. }: &Edge) -> bool {
    tolls.is_some() && motion.is_ray() && !motion.until_blocked && motion.longest as usize <= BLOCK
}

/// Past this cost, a move could reach one that is taken for `BARRED`.
fn last_safe_cost(table: &Table) -> i64 {
    let dearest = |row: &Vec<u32>| {
        row.iter()
            .filter(|&&cost| cost != BARRED)
            .max()
            .map_or(0, |&cost| i64::from(cost))
    };
    let dearest: Vec<i64> = table.rows.iter().map(dearest).collect();
    let most = |edge: &Edge| {
        dearest[edge.costs as usize]
            + edge.tolls.map_or(0, |row| dearest[row as usize]) * i64::from(edge.motion.longest)
    };
    i64::from(BARRED) - 1 - table.edges().map(most).max().unwrap_or(0)
}
