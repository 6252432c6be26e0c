//! Dijkstra's search over the table, for any costs.

use super::wave::MAX_DENSE_BYTES;
use super::{Ending, Task, ray};
use crate::buffer::Buffer;
use crate::compile::Motion;
use crate::compile::table::{BARRED, Chains, Site, Table, Visit};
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
}

/// A state's index is its site, shifted, plus its layer.
struct Frontier<'a> {
    shift: u32,
    /// The complement of each state's least cost, so that fresh zeros mean "not reached".
    slack: &'a mut [u32],
    /// Empty unless a route is wanted.
    parents: &'a mut [u32],
    queue: CostQueue<u32>,
}

impl Frontier<'_> {
    #[inline(always)]
    fn reach(&mut self, site: Site, layer: u32, cost: u64, parent: Option<u32>) {
        let state = site << self.shift | layer;
        if cost < u64::from(!self.slack[state as usize]) {
            self.slack[state as usize] = !(cost as u32);
            self.queue.push(cost as i64, state);
            if let Some(entry) = self.parents.get_mut(state as usize) {
                *entry = parent.unwrap_or(state);
            }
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
    let (budget, lattice, classes): (_, _, &[u8]) =
        (task.budget, table.classes.lattice, &table.classes.sites);
    let states = states(table).ok_or(Halt::Declined)?;
    let allocate = |len: usize| {
        if 4 * len <= MAX_DENSE_BYTES {
            Buffer::<u32>::dense(len, budget)
        } else {
            Buffer::sparse(len, budget)
        }
    };
    let (mut slack, mut parents) = (
        allocate(states)?,
        allocate(if task.wants_route { states } else { 0 })?,
    );
    let mut ranks = allocate(if chains.fact.is_some() {
        chains.count * lattice.sites
    } else {
        0
    })?;
    let shift = table.layers.len().next_power_of_two().trailing_zeros();
    let mut frontier = Frontier {
        shift,
        slack: &mut slack,
        parents: &mut parents,
        queue: CostQueue::new(),
    };

    let rows: Vec<Row> = table
        .rows
        .iter()
        .map(|row| std::array::from_fn(|class| row.get(class).copied().unwrap_or(BARRED)))
        .collect();
    let origins = table.classes.origin_count();
    let mut ways: Vec<Vec<Way>> = (0..table.layers.len() * origins)
        .map(|_| Vec::new())
        .collect();
    for (layer, edge) in table
        .layers
        .iter()
        .enumerate()
        .flat_map(|(index, layer)| layer.edges.iter().map(move |edge| (index, edge)))
    {
        let (costs, tolls) = (
            &rows[edge.costs as usize],
            edge.tolls.map_or(&[0; 256], |row| &rows[row as usize]),
        );
        let way = Way {
            motion: edge.motion,
            offset: lattice.offset(edge.motion.dir),
            target: edge.target,
            costs,
            tolls,
        };
        ways[layer * origins + usize::from(edge.origin)].push(way);
    }
    // A cost that no longer fits would be taken for `BARRED`.
    let dearest = |row: &Row| {
        row.iter()
            .filter(|&&cost| cost != BARRED)
            .max()
            .map_or(0, |&cost| i64::from(cost))
    };
    let dearest: Vec<i64> = rows.iter().map(dearest).collect();
    let headroom = table.edges().map(|edge| {
        dearest[edge.costs as usize]
            + edge.tolls.map_or(0, |row| dearest[row as usize]) * i64::from(edge.motion.longest)
    });
    let (last_cost, work) = (
        i64::from(BARRED) - 1 - headroom.max().unwrap_or(0),
        ways.iter()
            .map(|ways| ways.iter().map(|way| way.motion.longest as usize).sum())
            .max(),
    );

    table
        .starts
        .iter()
        .for_each(|start| frontier.reach(start.site, start.layer, 0, None));
    let mut batch = Vec::new();
    while let Some(cost) = frontier.queue.next_batch(&mut batch, budget)? {
        if cost > last_cost {
            return Err(Halt::Declined);
        }
        batch.retain(|&state| i64::from(!frontier.slack[state as usize]) == cost);
        for &state in &batch {
            let Visit { site, layer } = frontier.visit(state);
            let link = chains.links[layer as usize];
            if let Some(best) = ranks.get_mut(link.chain * lattice.sites + site as usize) {
                if *best > link.rank as u32 {
                    continue;
                }
                *best = link.rank as u32 + 1;
            }
            budget.tick(work.unwrap_or(1))?;
            if !task.settle(site, cost)? {
                continue;
            }
            let class = usize::from(classes[site as usize]);
            if rows[table.layers[layer as usize].goal as usize][class] != BARRED {
                return Ok(Ending::Goal {
                    cost,
                    route: frontier.route(state),
                });
            }
            for way in &ways[layer as usize * origins + usize::from(table.classes.origins[class])] {
                let mut paid = cost as u64;
                let mut land = |site, class: usize, may_stop| {
                    paid += u64::from(way.tolls[class]);
                    if may_stop {
                        frontier.reach(
                            site,
                            way.target,
                            paid + u64::from(way.costs[class]),
                            Some(state),
                        );
                    }
                };
                if way.motion.is_ray() {
                    ray::stops(site, way.offset, way.motion, classes, &table.passable, land);
                } else {
                    let next = site.wrapping_add(way.offset);
                    land(next, classes[next as usize].into(), true);
                }
            }
        }
    }
    Ok(Ending::Exhausted)
}
