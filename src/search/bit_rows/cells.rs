//! Sets of cells: a bit for each, in the numbering of compiled code, so that a step is a shift.

use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;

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

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        (self.words().get(cell / 64)).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn put(&mut self, cell: usize, is_in: bool) {
        let word = &mut self.words_mut()[cell / 64];
        *word = *word & !(1 << (cell % 64)) | u64::from(is_in) << (cell % 64);
    }

    #[inline(always)]
    pub fn len(&self) -> u64 {
        let mut len = 0;
        for word in self.words() {
            len += u64::from(word.count_ones());
        }
        len
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words().iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            (rests.take_while(|&rest| rest != 0))
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// Whether `combine` leaves any cell of its words and those of `a` and `b`.
    #[inline(always)]
    pub fn any(&self, a: &Self, b: &Self, combine: impl Fn(u64, u64, u64) -> u64) -> bool {
        let (len, mut any) = (self.0.len(), [0; LANES]);
        let (a, b) = (&a.0[..len], &b.0[..len]);
        for at in 0..len {
            each_lane(|lane| any[lane] |= combine(self.0[at][lane], a[at][lane], b[at][lane]));
        }
        any != [0; LANES]
    }

    /// Gives each word the value that `combine` makes of it and those of `a` and `b`.
    #[inline(always)]
    pub fn update(&mut self, a: &Self, b: &Self, combine: impl Fn(u64, u64, u64) -> u64) {
        let own = &mut self.0[..];
        let (a, b) = (&a.0[..own.len()], &b.0[..own.len()]);
        for at in 0..own.len() {
            let (mut block, a, b) = (own[at], a[at], b[at]);
            each_lane(|lane| block[lane] = combine(block[lane], a[lane], b[lane]));
            own[at] = block;
        }
    }
}

/// Written out, so that the lanes become one vector.
#[inline(always)]
fn each_lane(mut visit: impl FnMut(usize)) {
    visit(0);
    visit(1);
    visit(2);
    visit(3);
}

/// A set with room on both sides, from which it can be read at any shift.
pub struct Shiftable {
    words: Buffer<u64>,
    len: usize,
}

impl Shiftable {
    pub fn like(cells: &Cells, budget: &Budget) -> Result<Self, Exhausted> {
        let len = cells.words().len();
        let words = Buffer::index(3 * len + 2 * LANES, budget)?;
        Ok(Self { words, len })
    }

    #[inline(always)]
    pub fn own(&mut self) -> &mut [u64] {
        &mut self.words[self.len + LANES..][..self.len]
    }

    /// Finds the cells of `mask` that lie `offset` beyond its own. Each word of `out` is given what
    /// `combine` makes of it, of the set's own word, and of those cells. Says whether any is not its own.
    #[inline(always)]
    pub fn shift(
        &self,
        offset: isize,
        mask: &Cells,
        out: &mut [u64],
        combine: impl Fn(u64, u64, u64) -> u64,
    ) -> bool {
        let (words, first, mask) = (&self.words[..], self.len + LANES, &mask.0[..]);
        let (start, bits) = (first.wrapping_add_signed(-offset >> 6), -offset & 63);
        let blocks = |start: usize| &words[start..].as_chunks::<LANES>().0[..mask.len()];
        let (lows, highs, owns) = (blocks(start), blocks(start + 1), blocks(first));
        let (out, mut fresh) = (
            &mut out.as_chunks_mut::<LANES>().0[..mask.len()],
            [0; LANES],
        );
        for at in 0..mask.len() {
            let (low, high, own, mask, mut block) =
                (lows[at], highs[at], owns[at], mask[at], out[at]);
            each_lane(|lane| {
                let moved = (low[lane] >> bits | high[lane] << 1 << (63 - bits)) & mask[lane];
                fresh[lane] |= moved & !own[lane];
                block[lane] = combine(block[lane], own[lane], moved);
            });
            out[at] = block;
        }
        fresh != [0; LANES]
    }
}
