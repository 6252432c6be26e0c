//! Sets of cells: a bit for each, in the numbering of compiled code, so that a step is a shift.

use crate::budget::{Budget, Exhausted};

/// As many words as one vector holds.
pub const LANES: usize = 4;
pub type Block = [u64; LANES];

#[derive(Clone, Default)]
pub struct Cells(Vec<Block>);

impl Cells {
    /// An empty set for so many cells.
    pub fn new(size: usize, budget: &Budget) -> Result<Self, Exhausted> {
        let blocks = std::iter::repeat_n([0; LANES], size.div_ceil(64 * LANES));
        budget.collect(blocks).map(Self)
    }

    pub fn words(&self) -> &[u64] {
        self.0.as_flattened()
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }

    pub fn has(&self, cell: usize) -> bool {
        (self.words().get(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    pub fn put(&mut self, cell: usize, is_in: bool) {
        let word = &mut self.words_mut()[cell / 64];
        *word = *word & !(1 << (cell % 64)) | u64::from(is_in) << (cell % 64);
    }

    #[inline(always)]
    pub fn len(&self) -> u64 {
        self.words()
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words().iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            (rests.take_while(|&rest| rest != 0))
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// Whether some cell is in both, and not in `besides`.
    #[inline(always)]
    pub fn meets(&self, other: &Self, besides: Option<&Self>) -> bool {
        let shared = self.words().iter().zip(other.words()).map(|(a, b)| a & b);
        0 != match besides {
            Some(besides) => (shared.zip(besides.words())).fold(0, |any, (a, b)| any | a & !b),
            None => shared.fold(0, |any, word| any | word),
        }
    }

    /// Gives each word the value that `combine` makes of it and those of `a` and `b`. Says whether
    /// any cell is left.
    #[inline(always)]
    pub fn update(&mut self, a: &Self, b: &Self, combine: impl Fn(u64, u64, u64) -> u64) -> bool {
        let mut any = [0; LANES];
        for ((own, a), b) in self.0.iter_mut().zip(&a.0).zip(&b.0) {
            *own = std::array::from_fn(|lane| combine(own[lane], a[lane], b[lane]));
            any = std::array::from_fn(|lane| any[lane] | own[lane]);
        }
        any != [0; LANES]
    }
}

/// A set with room on both sides, from which it can be read at any shift.
pub struct Shiftable {
    words: Vec<u64>,
    len: usize,
}

impl Shiftable {
    pub fn like(cells: &Cells, budget: &Budget) -> Result<Self, Exhausted> {
        let len = cells.words().len();
        let words = budget.collect(std::iter::repeat_n(0, 3 * len + 2 * LANES))?;
        Ok(Self { words, len })
    }

    #[inline(always)]
    pub fn own(&mut self) -> &mut [u64] {
        &mut self.words[self.len + LANES..][..self.len]
    }

    /// Writes to `out` the cells of `mask` that lie `offset` beyond its own, and with `keeps`, its
    /// own too. Says whether that is more than its own.
    #[inline(always)]
    pub fn shift(&self, offset: isize, mask: &Cells, keeps: bool, out: &mut [u64]) -> bool {
        let (first, kept) = (self.len + LANES, if keeps { u64::MAX } else { 0 });
        let start = first.wrapping_add_signed((-offset).div_euclid(64));
        let bits = (-offset).rem_euclid(64) as u32;
        let blocks = |start: usize| self.words[start..start + self.len].as_chunks::<LANES>().0;
        let sources = blocks(start)
            .iter()
            .zip(blocks(start + 1))
            .zip(blocks(first));
        let mut fresh = [0; LANES];
        for ((out, mask), ((low, high), own)) in
            out.as_chunks_mut().0.iter_mut().zip(&mask.0).zip(sources)
        {
            let moved: Block = std::array::from_fn(|at| {
                (low[at] >> bits | high[at] << 1 << (63 - bits)) & mask[at]
            });
            fresh = std::array::from_fn(|at| fresh[at] | moved[at] & !(own[at] & kept));
            *out = std::array::from_fn::<_, LANES, _>(|at| moved[at] | own[at] & kept);
        }
        fresh != [0; LANES]
    }
}
