//! The open and closed states of an A* search.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::budget::{Budget, Exhausted};
use crate::model::make_room;
use crate::search::pieces::Price;
use crate::search::pieces::bits::Bits;
use crate::search::pieces::queue::RankQueue;

const NO_PARENT: u32 = u32::MAX;

/// A state is useless if one that agrees with it on the bits of `mask` is cheaper by `margin`.
#[derive(Clone, Copy)]
pub struct Rivalry<const N: usize> {
    pub mask: Bits<N>,
    pub margin: Price,
}

pub struct Frontier<'a, const N: usize> {
    budget: &'a Budget,
    least: HashMap<Bits<N>, Price>,
    rivalry: Option<Rivalry<N>>,
    /// By the bits of a key that rivals share.
    least_of_rivals: HashMap<Bits<N>, Price>,
    /// If any route will do, how many times the estimate counts. A state is then queued only once.
    greed: Option<u64>,
    /// A key, its price and its parent.
    open: RankQueue<(Bits<N>, Price, u32)>,
    /// Each state taken so far and its parent, if a route is wanted.
    closed: Option<Vec<(Bits<N>, u32)>>,
}

impl<'a, const N: usize> Frontier<'a, N> {
    pub fn new(
        keeps_route: bool,
        rivalry: Option<Rivalry<N>>,
        greed: Option<u64>,
        budget: &'a Budget,
    ) -> Self {
        Self {
            budget,
            least: HashMap::new(),
            rivalry,
            least_of_rivals: HashMap::new(),
            greed,
            open: RankQueue::new(),
            closed: keeps_route.then(Vec::new),
        }
    }

    /// Queues a successor of the state last taken, unless it is known at no higher a price or has no
    /// estimate.
    #[inline]
    pub fn offer(
        &mut self,
        key: Bits<N>,
        price: Price,
        estimate: impl FnOnce() -> Option<u32>,
    ) -> Result<(), Exhausted> {
        if let Some(Rivalry { mask, margin }) = self.rivalry {
            make_room(&mut self.least_of_rivals, self.budget)?;
            match self.least_of_rivals.entry(key.common(mask)) {
                Entry::Occupied(least) if self.greed.is_some() || price >= least.get() + margin => {
                    return Ok(());
                }
                entry => {
                    _ = entry
                        .and_modify(|least| *least = price.min(*least))
                        .or_insert(price)
                }
            }
        }
        make_room(&mut self.least, self.budget)?;
        let entry = self.least.entry(key);
        if matches!(&entry, Entry::Occupied(known) if *known.get() <= price || self.greed.is_some())
        {
            return Ok(());
        }
        let Some(estimate) = estimate() else {
            return Ok(());
        };
        entry.insert(price);
        let taken = self.closed.as_ref().map_or(0, Vec::len);
        let parent = taken.checked_sub(1).map_or(NO_PARENT, |last| last as u32);
        let rank = price + ((Price::from(estimate) * self.greed.unwrap_or(1)) << 32);
        self.open
            .push(rank as i64, (key, price, parent), self.budget)
    }

    #[inline]
    pub fn take(&mut self) -> Result<Option<(Bits<N>, Price)>, Exhausted> {
        while let Some((key, price, parent)) = self.open.pop() {
            let is_outdone = |Rivalry { mask, margin }| {
                price - self.least_of_rivals[&key.common(mask)] >= margin
            };
            if self.rivalry.is_some_and(is_outdone) || self.least[&key] != price {
                continue;
            }
            if let Some(closed) = &mut self.closed {
                if closed.len() == NO_PARENT as usize {
                    return Err(self.budget.out_of_memory());
                }
                self.budget.grow(closed, 1)?;
                closed.push((key, parent));
            }
            return Ok(Some((key, price)));
        }
        Ok(None)
    }

    /// The keys from a start to the state last taken, if a route is wanted.
    pub fn lineage(&self) -> Vec<Bits<N>> {
        let closed = self.closed.as_deref().unwrap_or_default();
        let backwards =
            std::iter::successors(closed.last(), |(_, parent)| closed.get(*parent as usize));
        let mut keys: Vec<_> = backwards.map(|&(key, _)| key).collect();
        keys.reverse();
        keys
    }
}
