//! Tests a block of sites into the bits of a word, and then goes through those that passed.
//!
//! The test has no branch to mispredict, and no store that a later load would have to wait for.

use crate::compile::table::Site;

pub const BLOCK: usize = u64::BITS as usize;

#[inline(always)]
pub fn flags(block: &[Site], test: impl Fn(Site) -> bool) -> u64 {
    let append = |bits: u64, &site: &Site| 2 * bits + u64::from(test(site));
    // Bounds checks keep the compiler from unrolling the loop by itself.
    let (eights, rest) = block.as_chunks::<8>();
    eights
        .iter()
        .rfold(rest.iter().rfold(0, append), |bits, eight| {
            eight.iter().rfold(bits, append)
        })
}

/// The indices of the set bits. The length is known, so extending a list with them is a plain loop.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let index = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        index
    })
}

#[inline(always)]
pub fn retain(items: &mut Vec<Site>, test: impl Fn(Site) -> bool) {
    let mut kept = 0;
    for first in (0..items.len()).step_by(BLOCK) {
        for index in ones(flags(&items[first..items.len().min(first + BLOCK)], &test)) {
            items[kept] = items[first + index];
            kept += 1;
        }
    }
    items.truncate(kept);
}
