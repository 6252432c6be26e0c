//! Dijkstra's search over the table, for any costs.

use super::bits::{BLOCK, ones, retain};
use super::{Ending, Task, ray};
use crate::buffer::Buffer;
use crate::compile::Motion;
use crate::compile::table::{BARRED, Chains, ClassSet, Edge, Site, Table, Visit};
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
}

/// A state's index is its site, shifted, plus its layer.
struct Frontier<'a> {
    shift: u32,
    /// The complement of each state's least cost, so that fresh zeros mean "not reached".
    slack: &'a mut [u32],
    /// Empty unless a route is wanted.
    parents: &'a mut [u32],
    queue: CostQueue<u32>,
    classes: &'a [u8],
    passable: &'a ClassSet,
    offers: [u32; BLOCK],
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

pub fn search(task: &mut Task, table: &Table, chains: &Chains) -> Run<Ending> {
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
        ways(table, &rows),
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
fn ways<'r>(table: &Table, rows: &'r [Row]) -> Vec<Vec<Way<'r>>> {
    let way = |edge: &Edge| Way {
        motion: edge.motion,
        offset: table.classes.lattice.offset(edge.motion.dir),
        target: edge.target,
        costs: &rows[edge.costs as usize],
        tolls: edge.tolls.map_or(&[0; 256], |row| &rows[row as usize]),
        flat_cost: table.flat_cost(edge).filter(|_| is_short_ray(edge)),
    };
    let origins = table.classes.origin_count();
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

/// Not inlined, so that the loops have the registers to themselves.
#[inline(never)]
fn follow(frontier: &mut Frontier, state: u32, cost: u32, ways: &[Way]) {
    let site = state >> frontier.shift;
    for way in ways {
        if let Some(flat_cost) = way.flat_cost {
            frontier.short_ray(state, cost + flat_cost, way);
        } else if !way.motion.is_ray() {
            let next = site.wrapping_add(way.offset);
            let class = usize::from(frontier.classes[next as usize]);
            frontier.offer(
                next << frontier.shift | way.target,
                cost.saturating_add(way.tolls[class])
                    .saturating_add(way.costs[class]),
                state,
            );
        } else {
            let mut paid = cost;
            ray::stops(
                site,
                way.offset,
                way.motion,
                frontier.classes,
                frontier.passable,
                |next, class, may_stop| {
                    paid += way.tolls[class];
                    if may_stop {
                        frontier.offer(
                            next << frontier.shift | way.target,
                            paid.saturating_add(way.costs[class]),
                            state,
                        );
                    }
                },
            );
        }
    }
}

impl Frontier<'_> {
    #[inline(always)]
    fn offer(&mut self, state: u32, cost: u32, parent: u32) {
        if cost < !self.slack[state as usize] {
            self.improve(state, cost, parent);
        }
    }

    #[inline(always)]
    fn improve(&mut self, state: u32, cost: u32, parent: u32) {
        self.slack[state as usize] = !cost;
        self.queue.push(cost.into(), state);
        if let Some(entry) = self.parents.get_mut(state as usize) {
            *entry = parent;
        }
    }

    /// Tests every stop before it acts on any, so that no branch waits on memory.
    #[inline(always)]
    fn short_ray(&mut self, source: u32, mut paid: u32, way: &Way) {
        let (classes, slack, offers) = (self.classes, &*self.slack, &mut self.offers);
        let Way {
            motion,
            offset,
            tolls,
            ..
        } = *way;
        let (mut site, stride) = (source >> self.shift, offset << self.shift);
        let mut pass = || {
            site = site.wrapping_add(offset);
            let toll = tolls[usize::from(classes[site as usize])];
            paid = paid.wrapping_add(toll);
            (toll != BARRED).then_some(paid)
        };
        if !(1..motion.shortest).all(|_| pass().is_some()) {
            return;
        }
        let mut state = (source >> self.shift << self.shift | way.target)
            .wrapping_add(stride.wrapping_mul(motion.shortest - 1));
        let (mut stops, mut better) = (0, 0);
        for offer in &mut offers[..(motion.longest - motion.shortest) as usize + 1] {
            let Some(paid) = pass() else { break };
            (*offer, state, stops) = (paid, state.wrapping_add(stride), stops + 1);
            better = 2 * better + u64::from(slack[state as usize] < !paid);
        }
        for back in ones(better) {
            self.improve(
                state.wrapping_sub(stride.wrapping_mul(back as u32)),
                self.offers[(stops - 1 - back) % BLOCK],
                source,
            );
        }
    }

    fn visit(&self, state: u32) -> Visit {
        Visit {
            site: state >> self.shift,
            layer: state & ((1 << self.shift) - 1),
        }
    }

    fn route(&self, goal: u32) -> Vec<Visit> {
        let parent = |&state: &u32| {
            self.parents
                .get(state as usize)
                .copied()
                .filter(|&parent| parent != state)
        };
        let mut route: Vec<_> = std::iter::successors(Some(goal), parent)
            .map(|state| self.visit(state))
            .collect();
        route.reverse();
        route
    }
}
