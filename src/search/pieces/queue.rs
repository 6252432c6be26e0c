//! A queue by rank, for searches in which many states share each rank.

use std::collections::BTreeMap;

use crate::budget::{Budget, Exhausted};

/// Ties go to the newest.
pub struct RankQueue<T> {
    /// None is empty.
    ranks: BTreeMap<i64, Vec<T>>,
    len: usize,
}

impl<T> RankQueue<T> {
    pub fn new() -> Self {
        Self {
            ranks: BTreeMap::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn least(&self) -> Option<i64> {
        self.ranks.keys().next().copied()
    }

    #[inline]
    pub fn push(&mut self, rank: i64, item: T, budget: &Budget) -> Result<(), Exhausted> {
        let tied = self.ranks.entry(rank).or_default();
        budget.grow(tied, 1)?;
        tied.push(item);
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let mut tied = self.ranks.first_entry()?;
        let item = tied.get_mut().pop();
        if tied.get().is_empty() {
            tied.remove();
        }
        self.len -= 1;
        item
    }
}
