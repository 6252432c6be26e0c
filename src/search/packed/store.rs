//! Numbers the states, and keeps the least totals known for each.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use crate::budget::{Budget, Exhausted};
use crate::compile::Packing;

/// The most states that are indexed directly.
const MAX_DENSE: u64 = 1 << 27;
/// In `Store::totals`: the total is in `Store::large`.
const LARGE: u32 = u32::MAX;
pub const NO_PARENT: u32 = u32::MAX;

pub struct Store {
    /// `None` when a key is its own number.
    table: Option<KeyTable>,
    width: usize,
    /// `width` for each state, each plus one, so that fresh zeros mean "not reached".
    totals: Vec<u32>,
    large: HashMap<usize, i64>,
    parents: Option<Vec<u32>>,
}

struct KeyTable {
    words: usize,
    keys: Vec<u64>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Store {
    pub fn new(
        packing: &Packing,
        width: usize,
        keeps_parents: bool,
        may_be_dense: bool,
        budget: &Budget,
    ) -> Self {
        let fits = |keys: &u64| {
            may_be_dense
                && *keys <= MAX_DENSE
                && budget.reserve(*keys as usize * 4 * (width + 2)).is_ok()
        };
        let dense = packing.keys().filter(fits).map(|keys| keys as usize);
        let table = KeyTable {
            words: packing.words(),
            keys: Vec::new(),
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        };
        let states = dense.unwrap_or(0);
        Self {
            table: dense.is_none().then_some(table),
            width,
            totals: vec![0; states * width],
            large: HashMap::new(),
            parents: keeps_parents.then(|| vec![0; states]),
        }
    }

    pub fn is_dense(&self) -> bool {
        self.table.is_none()
    }

    #[inline]
    pub fn number(&mut self, key: &[u64], budget: &Budget) -> Result<u32, Exhausted> {
        let Some(KeyTable {
            words,
            keys,
            numbers,
            hasher,
        }) = &mut self.table
        else {
            return Ok(key[0] as u32);
        };
        let (hash, words) = (hasher.hash_one(key), *words);
        let key_of = |number: &u32| &keys[*number as usize * words..][..words];
        if let Some(&number) = numbers.find(hash, |number| key_of(number).iter().eq(key)) {
            return Ok(number);
        }
        if numbers.len() == numbers.capacity() {
            budget.reserve(2 * numbers.allocation_size())?;
        }
        let number = u32::try_from(numbers.len())
            .ok()
            .filter(|&number| number != NO_PARENT)
            .ok_or_else(|| budget.out_of_memory())?;
        numbers.insert_unique(hash, number, |number| hasher.hash_one(key_of(number)));
        budget.grow(keys, words)?;
        keys.extend_from_slice(key);
        budget.grow(&mut self.totals, self.width)?;
        self.totals.resize(self.totals.len() + self.width, 0);
        if let Some(parents) = &mut self.parents {
            budget.grow(parents, 1)?;
            parents.push(NO_PARENT);
        }
        Ok(number)
    }

    #[inline]
    pub fn key(&self, number: u32, key: &mut [u64]) {
        match &self.table {
            Some(table) => {
                key.copy_from_slice(&table.keys[number as usize * table.words..][..table.words])
            }
            None => key[0] = number.into(),
        }
    }

    /// The state's totals; `i64::MAX` if it has not been reached.
    #[inline]
    pub fn totals(&self, number: u32) -> impl Iterator<Item = i64> {
        let first = number as usize * self.width;
        (first..first + self.width).map(|index| match self.totals[index] {
            0 => i64::MAX,
            LARGE => self.large[&index],
            small => i64::from(small) - 1,
        })
    }

    /// Records the totals and the parent if the totals are the least so far.
    #[inline]
    pub fn improve(&mut self, number: u32, totals: &[i64], parent: u32) -> bool {
        if self.totals(number).le(totals.iter().copied()) {
            return false;
        }
        for (index, &total) in (number as usize * self.width..).zip(totals) {
            self.totals[index] = u32::try_from(total + 1).unwrap_or(LARGE);
            if self.totals[index] == LARGE {
                self.large.insert(index, total);
            }
        }
        if let Some(parents) = &mut self.parents {
            parents[number as usize] = parent;
        }
        true
    }

    /// The states from a start to `last`, if parents are kept.
    pub fn lineage(&self, last: u32) -> Vec<u32> {
        let Some(parents) = &self.parents else {
            return Vec::new();
        };
        let parent =
            |&number: &u32| Some(parents[number as usize]).filter(|&parent| parent != NO_PARENT);
        let mut numbers: Vec<_> = std::iter::successors(Some(last), parent).collect();
        numbers.reverse();
        numbers
    }
}
