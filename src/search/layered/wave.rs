//! The inner loops of the layered BFS: lists of sites spread over a mark for each site.
//!
//! Each chain of layers has one plane of marks, and a mark is the best rank seen there. The loops
//! take one direction at a time over many sites, and never branch on what they find.

use std::hint::select_unpredictable;

use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;
use crate::compile::Motion;
use crate::compile::table::{Chains, ClassSet, Site, Table, Visit};

/// Marks are twice the rank, less one while a site waits for the next level.
const RANKS_PER_PLANE: usize = 126;
/// The mark of a site that no edge lands on.
const WALL: u8 = 254;
/// Walls are marked beforehand only in this few planes; more may never be touched.
const MAX_WALLED_PLANES: usize = 4;
/// Sites taken at once, so that their neighbours stay in the first-level cache.
const BLOCK: usize = 128;
/// With this few goal cells, their marks are looked at in place of each site reached.
const FEW_GOALS: usize = 16;
/// Larger arrays are probably reached only in part.
pub const MAX_DENSE_BYTES: usize = 96 << 20;

/// The table, arranged for the loops.
pub struct Plan<'t> {
    pub table: &'t Table,
    pub layers: Vec<LayerPlan>,
    /// The classes that each row of the table allows.
    filters: Vec<ClassSet>,
    /// The classes that some edge lands on, if the others are marked as walls.
    live: Option<ClassSet>,
    goals: Option<Vec<Site>>,
    pub planes: usize,
    pub cuts_rays: bool,
}

pub struct LayerPlan {
    plane: usize,
    mark: u8,
    pub rank: usize,
    pub passes: Vec<Pass>,
}

/// The edges from one layer to another.
pub struct Pass {
    pub target: u32,
    ways: Vec<Way>,
    reach: usize,
}

impl Pass {
    /// A bound on the steps that following it from this many sites takes.
    pub fn work(&self, sources: usize) -> usize {
        sources * self.reach + 8
    }
}

struct Way {
    motion: Motion,
    offset: Site,
    row: usize,
    /// The marks alone say where it may land.
    is_unfiltered: bool,
    /// A ray can stop at a site reached no later, since that site's own ray goes as far.
    is_cut: bool,
}

impl<'t> Plan<'t> {
    pub fn new(table: &'t Table, chains: &Chains, may_cut_rays: bool) -> Self {
        let mut planes = hashbrown::HashMap::new();
        let mut layers: Vec<_> = chains
            .links
            .iter()
            .map(|link| {
                let next = planes.len();
                let plane = *planes
                    .entry((link.chain, link.rank / RANKS_PER_PLANE))
                    .or_insert(next);
                LayerPlan {
                    plane,
                    mark: 2 * (link.rank % RANKS_PER_PLANE + 1) as u8,
                    rank: link.rank,
                    passes: Vec::new(),
                }
            })
            .collect();
        let filters: Vec<_> = (0..table.rows.len() as u32)
            .map(|row| table.allowed(row))
            .collect();
        let live = table.allowed_in_any(table.edges().map(|edge| edge.costs));
        let lands_anywhere: Vec<bool> = filters
            .iter()
            .map(|filter| *filter == live && planes.len() <= MAX_WALLED_PLANES)
            .collect();
        for ((source, layer), plan) in (0..).zip(&table.layers).zip(&mut layers) {
            for edge in &layer.edges {
                let (motion, row) = (edge.motion, edge.costs as usize);
                let is_free_ray = motion.is_ray()
                    && motion.shortest == 1
                    && !motion.until_blocked
                    && filters[row] == table.passable;
                let is_cut = may_cut_rays && is_free_ray && edge.target == source;
                let way = Way {
                    motion,
                    offset: table.classes.lattice.offset(motion.dir),
                    row,
                    is_unfiltered: lands_anywhere[row],
                    is_cut,
                };
                let index = plan
                    .passes
                    .iter()
                    .position(|pass| pass.target == edge.target)
                    .unwrap_or_else(|| {
                        plan.passes.push(Pass {
                            target: edge.target,
                            ways: Vec::new(),
                            reach: 0,
                        });
                        plan.passes.len() - 1
                    });
                plan.passes[index].reach += if is_cut { 1 } else { motion.longest as usize };
                plan.passes[index].ways.push(way);
            }
        }
        let ways = || {
            layers
                .iter()
                .flat_map(|layer| &layer.passes)
                .flat_map(|pass| &pass.ways)
        };
        let (live, cuts_rays) = (
            ways().any(|way| way.is_unfiltered).then_some(live),
            ways().any(|way| way.is_cut),
        );
        Self {
            table,
            layers,
            filters,
            live,
            goals: table.few_goals(FEW_GOALS),
            planes: planes.len(),
            cuts_rays,
        }
    }

    pub fn bytes(&self) -> usize {
        self.planes.saturating_mul(self.table.classes.lattice.sites)
    }
}

/// Sites, with room kept after them so that one can be written before it is known to count.
#[derive(Default)]
pub struct Sites {
    room: Vec<Site>,
    len: usize,
}

impl Sites {
    pub fn as_slice(&self) -> &[Site] {
        &self.room[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Site) -> bool) {
        let (sites, mut kept) = (&mut self.room[..self.len], 0);
        for index in 0..sites.len() {
            sites[kept] = sites[index];
            kept += usize::from(keep(sites[index]));
        }
        self.len = kept;
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.room.len() < self.len + more {
            self.room.resize(self.len + more + self.len / 2, 0);
        }
    }

    #[inline]
    fn push(&mut self, site: Site) {
        self.make_room(1);
        self.room[self.len] = site;
        self.len += 1;
    }
}

pub struct Wave<'p> {
    plan: &'p Plan<'p>,
    marks: Buffer<u8>,
    /// For each layer, the sites that have been reached and not yet taken.
    waiting: Vec<Sites>,
    /// The layers that have any.
    pub woken: Vec<u32>,
    spare: Vec<Sites>,
}

impl<'p> Wave<'p> {
    /// The marks are not touched until [`Self::start`], which may be on another thread.
    pub fn new(plan: &'p Plan<'p>, budget: &Budget) -> Result<Self, Exhausted> {
        let allocate = if plan.bytes() <= MAX_DENSE_BYTES {
            Buffer::dense
        } else {
            Buffer::sparse
        };
        let waiting = plan.layers.iter().map(|_| Sites::default()).collect();
        Ok(Self {
            plan,
            marks: allocate(plan.bytes(), budget)?,
            waiting,
            woken: Vec::new(),
            spare: Vec::new(),
        })
    }

    pub fn start(&mut self) {
        let (plan, classes): (_, &[u8]) = (self.plan, &self.plan.table.classes.sites);
        if let Some(live) = &plan.live {
            let walls: Vec<u8> = (0..plan.table.classes.count())
                .filter(|&class| !live[class])
                .map(|class| class as u8)
                .collect();
            self.marks
                .chunks_exact_mut(classes.len())
                .for_each(|plane| mark_walls(plane, classes, &walls));
        }
        for &Visit { site, layer } in &plan.table.starts {
            let mark = &mut self.plane(layer)[site as usize];
            *mark = plan.layers[layer as usize].mark.max(*mark);
            self.fill(layer, |_, sites| sites.push(site));
        }
    }

    fn plane(&mut self, layer: u32) -> &mut [u8] {
        let sites = self.plan.table.classes.lattice.sites;
        &mut self.marks[self.plan.layers[layer as usize].plane * sites..][..sites]
    }

    /// A goal among the sites just taken from a layer.
    pub fn find_goal(&mut self, layer: u32, sites: &[Site]) -> Option<Visit> {
        let (plan, marks) = (self.plan, self.plane(layer));
        let is_goal = |&site: &Site| plan.table.is_goal(Visit { site, layer });
        let is_marked = |&site: &Site| marks[site as usize] >= plan.layers[layer as usize].mark - 1;
        if plan
            .goals
            .as_ref()
            .is_some_and(|goals| !goals.iter().any(|site| is_marked(site) && is_goal(site)))
        {
            return None;
        }
        sites
            .iter()
            .copied()
            .find(is_goal)
            .map(|site| Visit { site, layer })
    }

    /// Takes a layer's waiting sites; give the list back with [`Self::recycle`].
    pub fn take(&mut self, layer: u32) -> Sites {
        let sites = std::mem::take(&mut self.waiting[layer as usize]);
        if self.plan.cuts_rays {
            let (mark, marks) = (self.plan.layers[layer as usize].mark, self.plane(layer));
            sites
                .as_slice()
                .iter()
                .for_each(|&site| marks[site as usize] = marks[site as usize].max(mark));
        }
        sites
    }

    /// Drops the sites that a better layer has reached since.
    pub fn drop_outdone(&mut self, layer: u32, sites: &mut Sites) {
        let (mark, marks) = (self.plan.layers[layer as usize].mark, self.plane(layer));
        sites.retain(|site| marks[site as usize] <= mark || marks[site as usize] == WALL);
    }

    pub fn recycle(&mut self, mut sites: Sites) {
        sites.clear();
        self.spare.push(sites);
    }

    #[inline]
    fn fill(&mut self, layer: u32, add: impl FnOnce(&mut [u8], &mut Sites)) {
        let mut sites = std::mem::take(&mut self.waiting[layer as usize]);
        let was_empty = sites.len == 0;
        if was_empty {
            sites = self.spare.pop().unwrap_or_default();
        }
        add(self.plane(layer), &mut sites);
        if sites.len == 0 {
            return self.spare.push(sites);
        } else if was_empty {
            self.woken.push(layer);
        }
        self.waiting[layer as usize] = sites;
    }

    /// Follows a pass from each of `sources`.
    pub fn spread(&mut self, sources: &[Site], pass: &Pass) {
        let (plan, mark) = (self.plan, self.plan.layers[pass.target as usize].mark);
        self.fill(pass.target, |marks, reached| {
            let classes = &plan.table.classes.sites[..marks.len()];
            let mut front = Front {
                marks,
                classes,
                reached,
                beaten: mark - 1,
                fresh: mark - u8::from(plan.cuts_rays),
            };
            for block in sources.chunks(BLOCK) {
                for way in &pass.ways {
                    let filter = &plan.filters[way.row];
                    match way {
                        Way {
                            is_cut: true,
                            is_unfiltered: true,
                            ..
                        } => front.cut_rays(block, way, |_| true),
                        Way { is_cut: true, .. } => {
                            front.cut_rays(block, way, |class| filter[usize::from(class)])
                        }
                        _ if way.motion.is_ray() => {
                            front.rays(block, way, filter, &plan.table.passable)
                        }
                        Way {
                            is_unfiltered: true,
                            ..
                        } => front.steps(block, way.offset, |_| true),
                        _ => front.steps(block, way.offset, |class| filter[usize::from(class)]),
                    }
                }
            }
        });
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn mark_walls(marks: &mut [u8], classes: &[u8], walls: &[u8]) {
    const CACHED: usize = 4096;
    for (marks, classes) in marks.chunks_mut(CACHED).zip(classes.chunks(CACHED)) {
        for &wall in walls {
            marks
                .iter_mut()
                .zip(classes)
                .for_each(|(mark, &class)| *mark |= if class == wall { WALL } else { 0 });
        }
    }
}

/// One layer while sites are added to it.
struct Front<'a> {
    marks: &'a mut [u8],
    classes: &'a [u8],
    reached: &'a mut Sites,
    /// A site with a lower mark is new to this layer.
    beaten: u8,
    fresh: u8,
}

impl Front<'_> {
    #[inline(always)]
    fn steps(&mut self, sources: &[Site], offset: Site, allows: impl Fn(u8) -> bool) {
        self.reached.make_room(BLOCK);
        let (marks, beaten, fresh) = (&mut *self.marks, self.beaten, self.fresh);
        let (classes, room) = (
            &self.classes[..marks.len()],
            &mut self.reached.room[self.reached.len..][..BLOCK],
        );
        let mut count = 0;
        for &source in sources {
            let site = source.wrapping_add(offset);
            let mark = marks[site as usize];
            let is_new = (mark < beaten) & allows(classes[site as usize]);
            marks[site as usize] = select_unpredictable(is_new, fresh, mark);
            room[count % BLOCK] = site;
            count += usize::from(is_new);
        }
        self.reached.len += count;
    }

    #[inline(always)]
    fn reach(&mut self, site: Site) {
        if self.marks[site as usize] < self.beaten {
            self.marks[site as usize] = self.fresh;
            self.reached.push(site);
        }
    }

    #[inline(always)]
    fn cut_rays(&mut self, sources: &[Site], way: &Way, allows: impl Fn(u8) -> bool) {
        for &source in sources {
            let mut site = source;
            for _ in 0..way.motion.longest {
                site = site.wrapping_add(way.offset);
                let mark = self.marks[site as usize];
                let is_settled = mark > self.beaten && mark % 2 == 0;
                if is_settled || !allows(self.classes[site as usize]) {
                    break;
                }
                self.reach(site);
            }
        }
    }

    fn rays(&mut self, sources: &[Site], way: &Way, filter: &ClassSet, passable: &ClassSet) {
        let classes = self.classes;
        for &source in sources {
            super::ray::stops(
                source,
                way.offset,
                way.motion,
                classes,
                passable,
                |site, class, may_stop| {
                    if may_stop && filter[class] {
                        self.reach(site);
                    }
                },
            );
        }
    }
}
