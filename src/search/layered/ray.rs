//! Walks a ray over the lattice.

use crate::compile::Motion;
use crate::compile::table::{ClassSet, Site};

/// Visits each site of the ray from `source`, with its class and whether the motion may stop there.
#[inline(always)]
pub fn stops(
    source: Site,
    offset: Site,
    motion: Motion,
    classes: &[u8],
    passable: &ClassSet,
    mut visit: impl FnMut(Site, usize, bool),
) {
    let class_at = |site: Site| usize::from(classes[site as usize]);
    let mut site = source;
    for steps in 1..motion.longest + 1 {
        site = site.wrapping_add(offset);
        let class = class_at(site);
        if !passable[class] {
            return;
        }
        let must_go_on = motion.until_blocked
            && steps < motion.longest
            && passable[class_at(site.wrapping_add(offset))];
        visit(site, class, steps >= motion.shortest && !must_go_on);
    }
}
