//! The inner loops of the layered BFS. They take one direction at a time over a block of sites.

use std::hint::select_unpredictable;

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

/// For each class, the mark that a fork leaves on it; 0 where it does not land.
pub type ForkMarks = [u8; 256];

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

    /// Looks at a site's class only if it would be new to the upper layer.
    #[inline(always)]
    pub fn forks(
        &mut self,
        sources: &[Site],
        offset: Site,
        leaves: &ForkMarks,
        lower: &mut Vec<Site>,
    ) {
        let (marks, beaten, fresh) = (&mut *self.marks, self.beaten, self.fresh);
        let classes = &self.classes[..marks.len()];
        let mut sites = [0; BLOCK];
        let (mut upper_bits, mut lower_bits) = (0_u64, 0_u64);
        for index in ones(flags(sources, |source| {
            marks[source.wrapping_add(offset) as usize] < beaten
        })) {
            let site = sources[index].wrapping_add(offset);
            let (old, new) = (
                marks[site as usize],
                leaves[usize::from(classes[site as usize])],
            );
            marks[site as usize] = old.max(new);
            sites[index % BLOCK] = site;
            upper_bits |= u64::from(new == fresh) << index;
            lower_bits |= select_unpredictable(new > old, 1 << index, 0);
        }
        self.reached
            .extend(ones(upper_bits).map(|index| sites[index % BLOCK]));
        lower.extend(ones(lower_bits & !upper_bits).map(|index| sites[index % BLOCK]));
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
