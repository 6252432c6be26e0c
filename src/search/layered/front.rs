//! The inner loops of the layered BFS. They take one direction at a time over a block of sites.

use super::bits::{BLOCK, flags, ones};
use super::ray;
use crate::compile::Motion;
use crate::compile::table::{ClassSet, Site};

/// One plane of marks, and a layer in it to which sites are added.
pub struct Front<'a> {
    pub marks: &'a mut [u8],
    pub classes: &'a [u8],
    pub reached: &'a mut Vec<Site>,
    /// A site with a lower mark is new to the layer.
    pub beaten: u8,
    pub fresh: u8,
}

impl Front<'_> {
    #[inline(always)]
    pub fn steps(&mut self, sources: &[Site], offset: Site, allows: impl Fn(u8) -> bool) {
        let (marks, beaten, fresh) = (&mut *self.marks, self.beaten, self.fresh);
        let classes = &self.classes[..marks.len()];
        let target = |source: Site| source.wrapping_add(offset) as usize;
        let new = flags(sources, |source| {
            (marks[target(source)] < beaten) & allows(classes[target(source)])
        });
        self.reached.extend(ones(new).map(|index| {
            let site = target(sources[index]);
            marks[site] = fresh;
            site as Site
        }));
    }

    /// Steps that land in the layer, or on a tagged site in the one below: see [`super::forks`].
    #[inline(always)]
    pub fn forks(&mut self, sources: &[Site], offset: Site, below: &mut Vec<Site>) {
        let (marks, fresh) = (&mut *self.marks, self.fresh);
        let (mut plain, mut tagged) = ([0; BLOCK], [0; BLOCK]);
        let (mut plain_count, mut tagged_count) = (0, 0);
        for index in ones(flags(sources, |source| {
            marks[source.wrapping_add(offset) as usize] < fresh
        })) {
            let site = sources[index].wrapping_add(offset);
            let tag = marks[site as usize] & 1;
            marks[site as usize] = fresh | tag;
            (plain[plain_count % BLOCK], tagged[tagged_count % BLOCK]) = (site, site);
            plain_count += usize::from(tag ^ 1);
            tagged_count += usize::from(tag);
        }
        self.reached.extend_from_slice(&plain[..plain_count]);
        below.extend_from_slice(&tagged[..tagged_count]);
    }

    #[inline(always)]
    fn reach(&mut self, site: Site) {
        if self.marks[site as usize] < self.beaten {
            self.marks[site as usize] = self.fresh;
            self.reached.push(site);
        }
    }

    #[inline(always)]
    pub fn cut_rays(
        &mut self,
        sources: &[Site],
        (offset, motion): (Site, Motion),
        allows: impl Fn(u8) -> bool,
    ) {
        let beaten = self.beaten;
        let is_settled = |mark: u8| (mark > beaten) & (mark & 1 == 0);
        for index in ones(flags(sources, |source| {
            !is_settled(self.marks[source.wrapping_add(offset) as usize])
        })) {
            let mut site = sources[index];
            for _ in 0..motion.longest {
                site = site.wrapping_add(offset);
                if is_settled(self.marks[site as usize]) || !allows(self.classes[site as usize]) {
                    break;
                }
                self.reach(site);
            }
        }
    }

    pub fn rays(
        &mut self,
        sources: &[Site],
        (offset, motion): (Site, Motion),
        filter: Option<&ClassSet>,
        passable: &ClassSet,
    ) {
        let classes = self.classes;
        for &source in sources {
            ray::stops(
                source,
                offset,
                motion,
                classes,
                passable,
                |site, class, may_stop| {
                    if may_stop && filter.is_none_or(|filter| filter[class]) {
                        self.reach(site);
                    }
                },
            );
        }
    }
}
