//! The states of both searches. They are hashed by their boxes alone, so those that differ only in
//! the pusher lie together.

use super::warehouse::Cell;
use crate::budget::{Budget, Exhausted};
use crate::search::pieces::Price;
use crate::search::pieces::bits::Bits;

const FIRST_ENTRIES: usize = 1 << 8;

#[derive(Clone, Copy)]
pub struct Entry<const N: usize> {
    /// Empty in an unused entry.
    pub boxes: Bits<N>,
    pub price: Price,
    /// Where the state before it stands among those expanded.
    pub parent: u32,
    pub pusher: Cell,
    pub side: u8,
    pub status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    Expanded,
    /// An expanded state can walk to it at no loss.
    Dominated,
}

pub struct Table<const N: usize> {
    pub entries: Vec<Entry<N>>,
    used: usize,
}

impl<const N: usize> Entry<N> {
    const UNUSED: Self = Self {
        boxes: Bits::EMPTY,
        price: 0,
        parent: 0,
        pusher: 0,
        side: 0,
        status: Status::Open,
    };
}

impl<const N: usize> Table<N> {
    pub fn new() -> Self {
        Self {
            entries: vec![Entry::UNUSED; FIRST_ENTRIES],
            used: 0,
        }
    }

    #[inline]
    fn home(&self, boxes: Bits<N>) -> usize {
        (boxes.mixed() >> (64 - self.entries.len().trailing_zeros())) as usize
    }

    /// Reads where these boxes would be, so that several cache misses can overlap.
    #[inline]
    pub fn touch(&self, boxes: Bits<N>) -> Cell {
        self.entries[self.home(boxes)].pusher
    }

    /// The indices that hold these boxes, and last the first unused one.
    #[inline]
    fn probe(&self, boxes: Bits<N>, mut stops: impl FnMut(usize) -> bool) -> usize {
        let mut at = self.home(boxes);
        while self.entries[at].boxes != Bits::EMPTY
            && !(self.entries[at].boxes == boxes && stops(at))
        {
            at = (at + 1) & (self.entries.len() - 1);
        }
        at
    }

    #[inline]
    pub fn find_all(&self, boxes: Bits<N>, found: &mut Vec<usize>) {
        found.clear();
        self.probe(boxes, |at| {
            found.push(at);
            false
        });
    }

    /// Keeps `new` if its state is unknown, or with `may_improve`, known only at a higher price.
    #[inline]
    pub fn offer(&mut self, new: Entry<N>, may_improve: bool) -> bool {
        let is_same =
            |at: usize| (self.entries[at].pusher, self.entries[at].side) == (new.pusher, new.side);
        let at = self.probe(new.boxes, is_same);
        let is_new = self.entries[at].boxes == Bits::EMPTY;
        let is_kept = is_new || may_improve && new.price < self.entries[at].price;
        if is_kept {
            self.entries[at] = new;
        }
        self.used += usize::from(is_new);
        is_kept
    }

    #[inline]
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Exhausted> {
        while (self.used + more) * 8 > self.entries.len() * 5 {
            let larger =
                budget.collect(std::iter::repeat_n(Entry::UNUSED, 2 * self.entries.len()))?;
            for entry in std::mem::replace(&mut self.entries, larger) {
                budget.tick(1)?;
                if entry.boxes != Bits::EMPTY {
                    let at = self.probe(entry.boxes, |_| false);
                    self.entries[at] = entry;
                }
            }
        }
        Ok(())
    }
}
