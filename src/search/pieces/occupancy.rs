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

/// The cells of one piece at one site: words of an [`Occupancy`], and their bits.
#[derive(Clone, Default)]
pub struct Footprint {
    first: (usize, u64),
    rest: Box<[(usize, u64)]>,
}

impl Footprint {
    /// From cells in order.
    pub fn new(cells: impl Iterator<Item = usize>) -> Self {
        let mut words = Vec::new();
        for cell in cells {
            match words.last_mut() {
                Some((word, bits)) if *word == cell / 64 => *bits |= 1 << (cell % 64),
                _ => words.push((cell / 64, 1 << (cell % 64))),
            }
        }
        Self {
            first: words.pop().unwrap_or_default(),
            rest: words.into(),
        }
    }

    #[inline]
    pub fn toggle(&self, occupancy: &mut Occupancy) {
        let mut toggle = |&(word, bits): &(usize, u64)| occupancy.0[word] ^= bits;
        toggle(&self.first);
        self.rest.iter().for_each(toggle);
    }

    #[inline]
    pub fn fits(&self, occupancy: &Occupancy) -> bool {
        let is_free = |&(word, bits): &(usize, u64)| occupancy.0[word] & bits == 0;
        is_free(&self.first) && self.rest.iter().all(is_free)
    }
}
