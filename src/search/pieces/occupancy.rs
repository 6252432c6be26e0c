//! The cells that pieces block, a bit each.

pub struct Occupancy(Vec<u64>);

impl Occupancy {
    pub fn new(cells: usize) -> Self {
        Self(vec![0; cells.div_ceil(64)])
    }

    #[inline]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// Puts a piece down on `cells`, or lifts it from them.
    #[inline]
    pub fn toggle(&mut self, cells: impl Iterator<Item = usize>) {
        cells.for_each(|cell| self.0[cell / 64] ^= 1 << (cell % 64));
    }
}
