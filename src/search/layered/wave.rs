//! The marks of a layered search, and the sites that wait to be spread from.

use super::bits::BLOCK;
use super::forks::TAGGED;
use super::front::Front;
use super::plan::{Pass, PassKind, Plan, WALL};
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
        for plane in self
            .marks
            .chunks_exact_mut(classes.lattice.sites)
            .filter(|_| plan.has_walls)
        {
            classes.paint(plane, &plan.live, WALL);
            if let Some(untagged) = &plan.untagged {
                classes.paint(plane, untagged, 1);
            }
        }
        for &Visit { site, layer } in &plan.table.starts {
            let (mark_of, mark) = (self.mark_of(layer), &mut self.plane(layer)[site as usize]);
            *mark = mark_of(*mark).max(*mark);
            let mut sites = self.open(layer);
            sites.push(site);
            self.close(layer, sites);
        }
    }

    /// Adds those of `sites` that are new to a layer, just before the level is taken.
    pub fn admit(&mut self, layer: u32, mut sites: Vec<Site>) {
        let (mark_of, marks) = (self.mark_of(layer), self.plane(layer));
        sites.retain(|&site| {
            let (old, new) = (marks[site as usize], mark_of(marks[site as usize]));
            marks[site as usize] = old.max(new);
            old < new - 1
        });
        let mut reached = self.open(layer);
        reached.append(&mut sites);
        self.close(layer, reached);
    }

    /// The mark that a layer leaves on a site, given the site's mark now.
    fn mark_of(&self, layer: u32) -> impl Fn(u8) -> u8 + use<> {
        let (mark, tag) = (
            self.plan.layers[layer as usize].mark,
            u8::from(self.plan.untagged.is_some()),
        );
        move |now| mark + TAGGED * (now & tag)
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
        let (mark_of, marks) = (self.mark_of(layer), self.plane(layer));
        sites.retain(|&site| {
            marks[site as usize] <= mark_of(marks[site as usize]) || marks[site as usize] == WALL
        });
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

    fn front<'a>(&'a mut self, layer: u32, reached: &'a mut Vec<Site>) -> Front<'a> {
        let plan = self.plan;
        let fresh = plan.layers[layer as usize].mark - u8::from(plan.cuts_rays);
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
        let below = if let PassKind::Forks(below) = pass.kind {
            below
        } else {
            None
        };
        let (mut reached, mut lower) = (
            self.open(target),
            below.map_or(Vec::new(), |below| self.open(below)),
        );
        follow(
            self.front(target, &mut reached),
            sources,
            pass,
            plan,
            &mut lower,
        );
        if let Some(below) = below {
            self.close(below, lower);
        }
        self.close(target, reached);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn follow(mut front: Front, sources: &[Site], pass: &Pass, plan: &Plan, below: &mut Vec<Site>) {
    let filter = pass.landing.filter.map(|row| &plan.filters[row]);
    for block in sources.chunks(BLOCK) {
        for &way in &pass.ways {
            match (pass.kind, filter) {
                (PassKind::Forks(_), _) => front.forks(block, way.0, below),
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
