//! Prices the stops of a ray, a vector at a time.

use wide::i16x8;

use super::{LANES, WALL};

/// Where the cells lie in one plane of a buffer.
#[derive(Clone, Copy)]
pub struct Plane {
    pub first: usize,
    pub row_stride: usize,
    pub col_stride: usize,
}

/// Up to `LANES` neighbouring stops of a ray.
pub struct Window {
    /// From the source to the first lane.
    pub offset: isize,
    pub lanes: u32,
    /// 1 for a ray that goes the way that the sums do, and otherwise -1.
    pub sign: i16,
    pub flat_cost: i16,
    pub sums: Plane,
    pub target: Plane,
    /// From the source's queued form to the first lane's, and from one lane's to the next.
    pub state_offset: u32,
    pub state_stride: u32,
}

impl Plane {
    #[inline(always)]
    pub fn index(self, row: usize, col: usize) -> usize {
        self.first + row * self.row_stride + col * self.col_stride
    }
}

impl Window {
    #[inline(always)]
    pub fn first_stop(&self, row: usize, col: usize) -> usize {
        self.target.index(row, col).wrapping_add_signed(self.offset)
    }

    /// The slack that each lane is offered from a cell, and the lanes for which that is better.
    #[inline(always)]
    pub fn price(
        &self,
        sums: &[i16],
        slack: &[i16],
        level: i16,
        row: usize,
        col: usize,
    ) -> (i16x8, u32) {
        let source = self.sums.index(row, col) + usize::from(self.sign > 0);
        let there = vector(&sums[source.wrapping_add_signed(self.offset)..]);
        let paid = (there - i16x8::splat(sums[source])) * i16x8::splat(self.sign);
        let offers = i16x8::splat(level - self.flat_cost) - paid;
        let known = vector(&slack[self.first_stop(row, col)..]);
        let better = offers.simd_gt(known) & i16x8::splat(WALL).simd_gt(paid);
        (offers, better.to_bitmask() & self.lanes)
    }
}

#[inline(always)]
fn vector(entries: &[i16]) -> i16x8 {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&entries[..LANES]))
}
