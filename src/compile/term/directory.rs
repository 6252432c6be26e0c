//! Finds the number that goes with a key.

use hashbrown::HashMap;

use super::NOWHERE;

/// Keys up to this, or to four times their count, index an array.
const SMALL_KEY: usize = 1 << 10;

#[derive(PartialEq)]
pub enum Directory {
    Dense(Vec<i64>),
    Sparse(HashMap<i64, i64>),
}

impl Directory {
    /// Of several entries with one key, the last counts.
    pub fn new(entries: Vec<(i64, i64)>) -> Self {
        let index = |&(key, _): &(i64, i64)| usize::try_from(key).unwrap_or(usize::MAX);
        let last = entries.iter().map(index).max().unwrap_or(0);
        if last > SMALL_KEY.max(4 * entries.len()) {
            return Self::Sparse(entries.into_iter().collect());
        }
        let mut numbers = vec![NOWHERE; last + 1];
        entries
            .iter()
            .for_each(|entry| numbers[index(entry)] = entry.1);
        Self::Dense(numbers)
    }

    /// `NOWHERE` for a missing key.
    #[inline]
    pub fn get(&self, key: i64) -> i64 {
        let number = match self {
            Self::Dense(numbers) => numbers.get(key as usize),
            Self::Sparse(numbers) => numbers.get(&key),
        };
        number.copied().unwrap_or(NOWHERE)
    }
}
