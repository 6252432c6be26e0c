//! The marks of a layered search, and the sites that wait to be spread from.

use super::bits::BLOCK;
use super::front::{ForkMarks, Front};
use super::plan::{Landing, Pass, PassKind, Plan, WALL};
use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;
use crate::compile::table::{Site, Visit};

/// The sites of some layers, the best layer first.
pub type Level = Vec<(u32, Vec<Site>)>;

pub struct Wave<'p> {
    pub plan: &'p Plan<'p>,
    marks: Buffer<u8>,
    /// For each layer, the sites that have been reached and not yet taken.
    waiting: Vec<Vec<Site>>,
    /// The layers that have any.
    pub woken: Vec<u32>,
    spare: Vec<Vec<Site>>,
}

impl<'p> Wave<'p> {
    /// The marks are not touched until [`Self::start`], which may be on another thread.
    pub fn new(plan: &'p Plan<'p>, budget: &Budget) -> Result<Self, Exhausted> {
        let marks = Buffer::index(plan.bytes(), budget)?;
        Ok(Self {
            plan,
            marks,
            waiting: vec![Vec::new(); plan.layers.len()],
            woken: Vec::new(),
            spare: Vec::new(),
        })
    }

    /// The same marks, with no site waiting.
    pub fn twin(&self, budget: &Budget) -> Result<Self, Exhausted> {
        let mut twin = Self::new(self.plan, budget)?;
        twin.marks.copy_from_slice(&self.marks);
        Ok(twin)
    }

    pub fn start(&mut self) {
        let (plan, classes) = (self.plan, &self.plan.table.classes);
        if plan.has_walls {
            self.marks
                .chunks_exact_mut(classes.lattice.sites)
                .for_each(|plane| classes.paint(plane, &plan.live, WALL));
        }
        for &Visit { site, layer } in &plan.table.starts {
            let mark = &mut self.plane(layer)[site as usize];
            *mark = plan.layers[layer as usize].mark.max(*mark);
            let mut sites = self.open(layer);
            sites.push(site);
            self.close(layer, sites);
        }
    }

    /// Adds those of `sites` that are new to a layer.
    pub fn admit(&mut self, layer: u32, sites: &[Site]) {
        let mut reached = self.open(layer);
        let mut front = self.front(layer, &mut reached);
        sites
            .chunks(BLOCK)
            .for_each(|block| front.steps(block, 0, |_| true));
        self.close(layer, reached);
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
    pub fn take(&mut self, layer: u32) -> Vec<Site> {
        let sites = std::mem::take(&mut self.waiting[layer as usize]);
        if self.plan.cuts_rays {
            let (mark, marks) = (self.plan.layers[layer as usize].mark, self.plane(layer));
            sites
                .iter()
                .for_each(|&site| marks[site as usize] = marks[site as usize].max(mark));
        }
        sites
    }

    /// Adds every waiting site to `level`.
    pub fn take_level(&mut self, level: &mut Level) {
        while let Some(layer) = self.woken.pop() {
            level.push((layer, self.take(layer)));
        }
        level.sort_unstable_by_key(|&(layer, _)| {
            (
                std::cmp::Reverse(self.plan.layers[layer as usize].rank),
                layer,
            )
        });
    }

    /// Drops the sites that a better layer has reached since.
    pub fn drop_outdone(&mut self, layer: u32, sites: &mut Vec<Site>) {
        let (mark, marks) = (self.plan.layers[layer as usize].mark, self.plane(layer));
        sites.retain(|&site| marks[site as usize] <= mark || marks[site as usize] == WALL);
    }

    pub fn recycle(&mut self, mut sites: Vec<Site>) {
        sites.clear();
        self.spare.push(sites);
    }

    /// Lends out a layer's waiting sites, to be added to and then closed.
    fn open(&mut self, layer: u32) -> Vec<Site> {
        let sites = std::mem::take(&mut self.waiting[layer as usize]);
        if !sites.is_empty() {
            return sites;
        }
        self.woken.push(layer);
        self.spare.pop().unwrap_or_default()
    }

    fn close(&mut self, layer: u32, sites: Vec<Site>) {
        if !sites.is_empty() {
            self.waiting[layer as usize] = sites;
        } else if let Some(index) = self.woken.iter().rposition(|&woken| woken == layer) {
            self.woken.remove(index);
            self.spare.push(sites);
        }
    }

    fn fresh_mark(&self, layer: u32) -> u8 {
        self.plan.layers[layer as usize].mark - u8::from(self.plan.cuts_rays)
    }

    fn front<'a>(&'a mut self, layer: u32, reached: &'a mut Vec<Site>) -> Front<'a> {
        let (plan, fresh) = (self.plan, self.fresh_mark(layer));
        Front {
            marks: self.plane(layer),
            classes: &plan.table.classes.sites,
            reached,
            beaten: plan.layers[layer as usize].mark - 1,
            fresh,
        }
    }

    /// Follows a pass from each of `sources`.
    pub fn spread(&mut self, sources: &[Site], pass: &Pass) {
        let (plan, target) = (self.plan, pass.landing.target);
        let mut reached = self.open(target);
        if let PassKind::Forks(lower) = pass.kind {
            let (mut leaves, mut below) = ([0; 256], self.open(lower.target));
            [lower, pass.landing]
                .into_iter()
                .for_each(|landing| self.note_fork(landing, &mut leaves));
            follow_forks(
                self.front(target, &mut reached),
                sources,
                pass,
                &leaves,
                &mut below,
            );
            self.close(lower.target, below);
        } else {
            follow(self.front(target, &mut reached), sources, pass, plan);
        }
        self.close(target, reached);
    }

    fn note_fork(&self, landing: Landing, leaves: &mut ForkMarks) {
        let filter = landing
            .filter
            .map_or(&self.plan.live, |row| &self.plan.filters[row]);
        let allowed = (1..self.plan.table.classes.count()).filter(|&class| filter[class]);
        allowed.for_each(|class| leaves[class] = self.fresh_mark(landing.target));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn follow(mut front: Front, sources: &[Site], pass: &Pass, plan: &Plan) {
    let filter = pass.landing.filter.map(|row| &plan.filters[row]);
    for block in sources.chunks(BLOCK) {
        for &way in &pass.ways {
            match (pass.kind, filter) {
                (PassKind::Rays, _) => front.rays(block, way, filter, &plan.table.passable),
                (PassKind::CutRays, None) => front.cut_rays(block, way, |_| true),
                (PassKind::CutRays, Some(filter)) => {
                    front.cut_rays(block, way, |class| filter[usize::from(class)])
                }
                (_, None) => front.steps(block, way.0, |_| true),
                (_, Some(filter)) => front.steps(block, way.0, |class| filter[usize::from(class)]),
            }
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn follow_forks(
    mut front: Front,
    sources: &[Site],
    pass: &Pass,
    leaves: &ForkMarks,
    lower: &mut Vec<Site>,
) {
    for block in sources.chunks(BLOCK) {
        for &(offset, _) in &pass.ways {
            front.forks(block, offset, leaves, lower);
        }
    }
}
