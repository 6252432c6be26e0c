//! The table, arranged for the loops of the layered BFS.
//!
//! Each chain of layers has one plane of marks, and a site's mark is the best rank seen there.

use hashbrown::HashMap;

use super::forks;
use crate::compile::Motion;
use crate::compile::table::{Chains, ClassSet, Edge, Site, Table};

/// A mark is twice the rank, less one while a ray may not yet stop at the site.
const RANKS_PER_PLANE: usize = 124;
/// The mark of a site that no edge lands on.
pub const WALL: u8 = 254;
/// Walls are marked beforehand only in this few planes; more may never be touched.
const MAX_WALLED_PLANES: usize = 4;
/// With this few goal cells, their marks are looked at in place of each site reached.
const FEW_GOALS: usize = 16;

pub struct Plan<'t> {
    pub table: &'t Table,
    pub layers: Vec<LayerPlan>,
    /// The classes that each row of the table allows.
    pub filters: Vec<ClassSet>,
    /// The classes that some edge lands on, and whether the others are marked as walls.
    pub live: ClassSet,
    pub has_walls: bool,
    /// The classes that are not tagged, if every pass is a fork.
    pub untagged: Option<ClassSet>,
    pub goals: Option<Vec<Site>>,
    pub planes: usize,
    pub cuts_rays: bool,
}

pub struct LayerPlan {
    pub plane: usize,
    pub mark: u8,
    pub rank: usize,
    /// The best target first, so that few sites are added twice in a level.
    pub passes: Vec<Pass>,
}

/// Edges from one layer that differ only in direction.
pub struct Pass {
    pub landing: Landing,
    pub kind: PassKind,
    pub ways: Vec<(Site, Motion)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Landing {
    pub target: u32,
    /// An index into `Plan::filters`; none if the marks alone say where it may land.
    pub filter: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PassKind {
    Steps,
    /// Steps that land on tagged sites in the layer below, if there is one.
    Forks(Option<u32>),
    Rays,
    /// Rays that stop at a site reached no later, since that site's own ray goes as far.
    CutRays,
}

impl Pass {
    pub fn targets(&self) -> impl Iterator<Item = u32> {
        let lower = if let PassKind::Forks(below) = self.kind {
            below
        } else {
            None
        };
        std::iter::once(self.landing.target).chain(lower)
    }

    /// About how many steps it takes from each site.
    pub fn work(&self) -> usize {
        let length = if self.kind == PassKind::Rays {
            self.ways[0].1.longest as usize
        } else {
            1
        };
        length * self.ways.len()
    }
}

impl<'t> Plan<'t> {
    pub fn new(table: &'t Table, chains: &Chains, may_cut_rays: bool) -> Self {
        let mut planes = HashMap::new();
        let layers = chains.links.iter().map(|link| {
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
        });
        let mut plan = Self {
            table,
            layers: layers.collect(),
            filters: (0..table.rows.len() as u32)
                .map(|row| table.allowed(row))
                .collect(),
            live: table.allowed_in_any(table.edges().map(|edge| edge.costs)),
            has_walls: false,
            untagged: None,
            goals: table.few_goals(FEW_GOALS),
            planes: planes.len(),
            cuts_rays: false,
        };
        let is_unfiltered: Vec<bool> = plan
            .filters
            .iter()
            .map(|filter| *filter == plan.live && plan.may_mark_walls())
            .collect();
        for source in 0..table.layers.len() {
            plan.layers[source].passes = plan.passes(source, &is_unfiltered, may_cut_rays);
        }
        let passes = || plan.layers.iter().flat_map(|layer| &layer.passes);
        plan.cuts_rays = passes().any(|pass| pass.kind == PassKind::CutRays);
        plan.has_walls = passes().any(|pass| pass.landing.filter.is_none());
        plan.untagged = forks::join(&mut plan);
        plan.has_walls |= plan.untagged.is_some();
        plan
    }

    pub fn may_mark_walls(&self) -> bool {
        self.planes <= MAX_WALLED_PLANES
    }

    fn passes(&self, source: usize, is_unfiltered: &[bool], may_cut_rays: bool) -> Vec<Pass> {
        let table = self.table;
        let mut passes: Vec<Pass> = Vec::new();
        for &Edge {
            motion,
            target,
            costs,
            ..
        } in &table.layers[source].edges
        {
            let stops_anywhere = motion.shortest == 1
                && !motion.until_blocked
                && self.filters[costs as usize] == table.passable;
            let kind = match motion.is_ray() {
                false => PassKind::Steps,
                true if may_cut_rays && stops_anywhere && target as usize == source => {
                    PassKind::CutRays
                }
                true => PassKind::Rays,
            };
            let landing = Landing {
                target,
                filter: Some(costs as usize).filter(|&row| !is_unfiltered[row]),
            };
            let way = (table.classes.lattice.offset(motion.dir), motion);
            match passes
                .iter_mut()
                .find(|pass| (pass.landing, pass.kind) == (landing, kind))
            {
                Some(pass) => pass.ways.push(way),
                None => passes.push(Pass {
                    landing,
                    kind,
                    ways: vec![way],
                }),
            }
        }
        passes
            .sort_by_key(|pass| std::cmp::Reverse(self.layers[pass.landing.target as usize].rank));
        passes
    }

    pub fn bytes(&self) -> usize {
        self.planes.saturating_mul(self.table.classes.lattice.sites)
    }
}
