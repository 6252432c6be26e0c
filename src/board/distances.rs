//! A least cost for each cell: a field, or `arrival`.

use crate::buffer::Buffer;

/// An unsigned entry is the cost plus one, so that fresh zeros mean `never`.
pub enum Distances {
    Short(Buffer<u16>),
    Long(Buffer<u64>),
    /// For totals that may be negative.
    Signed(Vec<Option<i64>>),
}

impl Distances {
    #[inline]
    pub fn get(&self, cell: usize) -> Option<i64> {
        let entry = match self {
            Self::Short(entries) => entries[cell].into(),
            Self::Long(entries) => entries[cell],
            Self::Signed(entries) => return entries[cell],
        };
        entry.checked_sub(1).map(|cost| cost as i64)
    }

    /// Keeps the first cost recorded for each cell. Searches arrive in order of cost. Only
    /// `Signed` takes a negative one.
    #[inline]
    pub fn record(&mut self, cell: usize, cost: i64) {
        let entry = (cost as u64).wrapping_add(1);
        match self {
            Self::Signed(entries) => entries[cell] = entries[cell].or(Some(cost)),
            Self::Short(entries) if entries[cell] != 0 => {}
            Self::Short(entries) => match u16::try_from(entry) {
                Ok(entry) => entries[cell] = entry,
                Err(_) => {
                    let mut long: Vec<u64> = entries.iter().map(|&entry| entry.into()).collect();
                    long[cell] = entry;
                    *self = Self::Long(long.into());
                }
            },
            Self::Long(entries) if entries[cell] != 0 => {}
            Self::Long(entries) => entries[cell] = entry,
        }
    }
}
