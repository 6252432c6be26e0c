//! A search over only the cells that matter.
//!
//! If every layer walks alike over plain cells, and nothing happens on them, then the walks between
//! the few other cells are measured once, and serve all layers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::bits::{BLOCK, flags, ones};
use super::{Ending, Task};
use crate::buffer::Buffer;
use crate::compile::table::{BARRED, ClassSet, Site, Table, Visit};
use crate::search::Run;

const MAX_WAYPOINTS: usize = 256;
/// Marks of a site that is not plain, and of one that is and has not been reached. A site that has
/// been reached is marked with the direction that reached it, counting from 1.
const CLOSED: u8 = 255;
const OPEN: u8 = 0;

pub struct Waypoints {
    /// The starts, and every site where something can happen. Ascending.
    pub sites: Vec<Site>,
    plain: ClassSet,
    offsets: Vec<Site>,
    /// For each layer, where any step leads: a layer, and the row of what landing costs.
    landings: Vec<Vec<(u32, u32)>>,
}

impl Waypoints {
    pub fn prove(table: &Table) -> Option<Self> {
        let mut motions: Vec<_> = table.edges().map(|edge| edge.motion).collect();
        motions.sort_unstable();
        motions.dedup();
        let only_steps = motions
            .iter()
            .all(|motion| !motion.is_ray() && !motion.stays())
            && table.edges().all(|edge| edge.tolls.is_none());
        if !only_steps
            || motions.len() >= usize::from(CLOSED - 1)
            || table.classes.origin_count() > 1
            || table.starts.len() > MAX_WAYPOINTS
        {
            return None;
        }
        let mut landings = Vec::new();
        for layer in &table.layers {
            let mut by_motion = layer
                .edges
                .chunk_by(|a, b| a.motion == b.motion)
                .map(|edges| edges.iter().map(|edge| (edge.target, edge.costs)));
            let first: Vec<_> = by_motion.next()?.collect();
            if layer.edges.len() != first.len() * motions.len()
                || !by_motion.all(|other| other.eq(first.iter().copied()))
            {
                return None;
            }
            landings.push(first);
        }
        let plain = table.classes.set(|class| {
            (0..)
                .zip(&table.layers)
                .zip(&landings)
                .all(|((index, layer), landings)| {
                    let landings = landings
                        .iter()
                        .map(|&(target, row)| (target, table.row(row)[class]));
                    table.row(layer.goal)[class] == BARRED
                        && landings
                            .filter(|&(_, cost)| cost != BARRED)
                            .eq([(index, 1)])
                })
        });
        let live = table.allowed_in_any(table.edges().map(|edge| edge.costs));
        let mut sites = table.classes.few_sites(
            &table.classes.set(|class| live[class] && !plain[class]),
            MAX_WAYPOINTS,
        )?;
        sites.extend(table.starts.iter().map(|start| start.site));
        sites.sort_unstable();
        sites.dedup();
        let offsets = motions
            .iter()
            .map(|motion| table.classes.lattice.offset(motion.dir))
            .collect();
        Some(Self {
            sites,
            plain,
            offsets,
            landings,
        })
    }
}

/// Walks over plain sites from one waypoint.
struct Surveyor<'a> {
    waypoints: &'a Waypoints,
    blank: Buffer<u8>,
    marks: Buffer<u8>,
    /// The sites reached, in order.
    queue: Buffer<Site>,
}

/// The walk from a waypoint to a neighbour of another: the other's index, the length, the neighbour.
type Leg = (usize, i64, Site);

impl Surveyor<'_> {
    fn legs(&mut self, task: &mut Task, from: Site) -> Run<Vec<Leg>> {
        let Waypoints { sites, offsets, .. } = self.waypoints;
        let (marks, queue): (&mut [u8], &mut [Site]) = (&mut self.marks, &mut self.queue);
        marks.copy_from_slice(&self.blank);
        (marks[from as usize], queue[0]) = (CLOSED, from);
        let (mut legs, mut unseen) = (Vec::new(), (0..sites.len()).collect::<Vec<_>>());
        let (mut level, mut length) = (0..1, 0);
        while !level.is_empty() && !unseen.is_empty() {
            unseen.retain(|&index| {
                let mut neighbours = offsets
                    .iter()
                    .map(|&offset| sites[index].wrapping_sub(offset));
                let reached = neighbours
                    .find(|&site| site == from || !matches!(marks[site as usize], OPEN | CLOSED));
                legs.extend(reached.map(|site| (index, length, site)));
                reached.is_none()
            });
            task.budget
                .tick(level.len() * offsets.len() + unseen.len())?;
            let (sources, room) = queue.split_at_mut(level.end);
            let mut count = 0;
            for block in sources[level.start..].chunks(BLOCK) {
                for (direction, &offset) in (1..).zip(offsets) {
                    for index in ones(flags(block, |source| {
                        marks[source.wrapping_add(offset) as usize] == OPEN
                    })) {
                        let site = block[index].wrapping_add(offset);
                        (marks[site as usize], room[count]) = (direction, site);
                        count += 1;
                    }
                }
            }
            (level, length) = (level.end..level.end + count, length + 1);
        }
        task.visited += level.end as u64;
        Ok(legs)
    }

    /// The plain sites between two waypoints, last first.
    fn walk_back(&mut self, task: &mut Task, from: Site, to: usize) -> Run<Vec<Site>> {
        let last = self
            .legs(task, from)?
            .into_iter()
            .find(|leg| leg.0 == to)
            .map(|(.., site)| site);
        let before = |&site: &Site| {
            self.waypoints
                .offsets
                .get(usize::from(self.marks[site as usize]) - 1)
                .map(|&offset| site.wrapping_sub(offset))
        };
        Ok(std::iter::successors(last, before)
            .take_while(|&site| site != from)
            .collect())
    }
}

pub fn search(task: &mut Task, table: &Table, waypoints: &Waypoints) -> Run<Ending> {
    let (budget, sites) = (task.budget, table.classes.lattice.sites);
    let mut surveyor = Surveyor {
        waypoints,
        blank: Buffer::dense(sites, budget)?,
        marks: Buffer::dense(sites, budget)?,
        queue: Buffer::dense(sites, budget)?,
    };
    table
        .classes
        .paint(&mut surveyor.blank, &waypoints.plain, CLOSED);

    let mut legs: HashMap<Site, Vec<Leg>> = HashMap::new();
    let mut parents: HashMap<Visit, Visit> = HashMap::new();
    let mut queue: BinaryHeap<_> = table
        .starts
        .iter()
        .map(|&start| Reverse((0, start, start)))
        .collect();
    while let Some(Reverse((cost, visit, parent))) = queue.pop() {
        if parents.try_insert(visit, parent).is_err() {
            continue;
        }
        task.visited += 1;
        if table.is_goal(visit) {
            let route = if task.wants_route {
                route(task, &mut surveyor, &parents, visit)?
            } else {
                Vec::new()
            };
            return Ok(Ending::Goal { cost, route });
        }
        if !legs.contains_key(&visit.site) {
            legs.insert(visit.site, surveyor.legs(task, visit.site)?);
        }
        for &(index, length, _) in &legs[&visit.site] {
            let site = waypoints.sites[index];
            for &(layer, row) in &waypoints.landings[visit.layer as usize] {
                budget.tick(4)?;
                let (next, price) = (Visit { site, layer }, table.row(row)[table.class(site)]);
                if price != BARRED && !parents.contains_key(&next) {
                    queue.push(Reverse((cost + length + i64::from(price), next, visit)));
                }
            }
        }
    }
    Ok(Ending::Exhausted)
}

fn route(
    task: &mut Task,
    surveyor: &mut Surveyor,
    parents: &HashMap<Visit, Visit>,
    goal: Visit,
) -> Run<Vec<Visit>> {
    let (mut route, mut last) = (vec![goal], goal);
    while parents[&last] != last {
        let (parent, index) = (
            parents[&last],
            surveyor
                .waypoints
                .sites
                .partition_point(|&site| site < last.site),
        );
        route.extend(
            surveyor
                .walk_back(task, parent.site, index)?
                .into_iter()
                .map(|site| Visit {
                    site,
                    layer: parent.layer,
                }),
        );
        route.push(parent);
        last = parent;
    }
    route.reverse();
    Ok(route)
}
