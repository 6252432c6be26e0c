//! The open and closed states of an A* search.

use std::collections::BTreeMap;
use std::hash::Hash;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::budget::{Budget, Exhausted};
use crate::compile::pieces::Price;

const NO_PARENT: u32 = u32::MAX;

/// How a key is stored.
pub trait Key: Copy + Eq + Hash + Into<u128> {
    fn narrow(key: u128) -> Self;
}

impl Key for u64 {
    #[inline]
    fn narrow(key: u128) -> Self {
        key as u64
    }
}

impl Key for u128 {
    #[inline]
    fn narrow(key: u128) -> Self {
        key
    }
}

/// A state that is taken from the queue.
pub struct Arrival {
    pub key: u128,
    pub price: Price,
    /// The lower bound on what is still to come.
    pub estimate: u32,
}

/// A state is useless if one that agrees with it on the bits of `mask` is cheaper by `margin`.
#[derive(Clone, Copy)]
pub struct Rivalry {
    pub mask: u128,
    pub margin: Price,
}

pub struct Frontier<'a, K> {
    budget: &'a Budget,
    least: HashMap<K, Price>,
    rivalry: Option<Rivalry>,
    /// By the bits of a key that rivals share.
    least_of_rivals: HashMap<K, Price>,
    /// By price and estimate together: a key, its estimate and its parent. Ties go to the newest.
    open: BTreeMap<Price, Vec<(K, u32, u32)>>,
    /// Each state taken so far and its parent, if a route is wanted.
    closed: Option<Vec<(K, u32)>>,
}

impl<'a, K: Key> Frontier<'a, K> {
    pub fn new(keeps_route: bool, rivalry: Option<Rivalry>, budget: &'a Budget) -> Self {
        Self {
            budget,
            least: HashMap::new(),
            rivalry,
            least_of_rivals: HashMap::new(),
            open: BTreeMap::new(),
            closed: keeps_route.then(Vec::new),
        }
    }

    /// Queues a successor of the state last taken, unless it is known at no higher a price or has no
    /// estimate.
    #[inline]
    pub fn offer(
        &mut self,
        key: u128,
        price: Price,
        estimate: impl FnOnce() -> Option<u32>,
    ) -> Result<(), Exhausted> {
        if let Some(Rivalry { mask, margin }) = self.rivalry {
            make_room(&mut self.least_of_rivals, self.budget)?;
            let least = self
                .least_of_rivals
                .entry(K::narrow(key & mask))
                .or_insert(price);
            *least = price.min(*least);
            if price - *least >= margin {
                return Ok(());
            }
        }
        let key = K::narrow(key);
        make_room(&mut self.least, self.budget)?;
        let entry = self.least.entry(key);
        if matches!(&entry, Entry::Occupied(known) if *known.get() <= price) {
            return Ok(());
        }
        let Some(estimate) = estimate() else {
            return Ok(());
        };
        entry.insert(price);
        let taken = self.closed.as_ref().map_or(0, Vec::len);
        let parent = taken.checked_sub(1).map_or(NO_PARENT, |last| last as u32);
        let tied = self
            .open
            .entry(price + (Price::from(estimate) << 32))
            .or_default();
        self.budget.grow(tied, 1)?;
        tied.push((key, estimate, parent));
        Ok(())
    }

    #[inline]
    pub fn take(&mut self) -> Result<Option<Arrival>, Exhausted> {
        while let Some(mut tied) = self.open.first_entry() {
            let Some((key, estimate, parent)) = tied.get_mut().pop() else {
                tied.remove();
                continue;
            };
            let price = tied.key() - (Price::from(estimate) << 32);
            let is_outdone = |Rivalry { mask, margin }| {
                price - self.least_of_rivals[&K::narrow(key.into() & mask)] >= margin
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
            return Ok(Some(Arrival {
                key: key.into(),
                price,
                estimate,
            }));
        }
        Ok(None)
    }

    /// The keys from a start to the state last taken, if a route is wanted.
    pub fn lineage(&self) -> Vec<u128> {
        let closed = self.closed.as_deref().unwrap_or_default();
        let backwards =
            std::iter::successors(closed.last(), |(_, parent)| closed.get(*parent as usize));
        let mut keys: Vec<_> = backwards.map(|&(key, _)| key.into()).collect();
        keys.reverse();
        keys
    }
}

#[inline]
fn make_room<K: Key>(prices: &mut HashMap<K, Price>, budget: &Budget) -> Result<(), Exhausted> {
    if prices.len() == prices.capacity() {
        budget.reserve(2 * prices.allocation_size())?;
        prices.try_reserve(1).map_err(|_| budget.out_of_memory())?;
    }
    Ok(())
}
