//! A set of numbers, which may be far too large to write out.

use smallvec::{SmallVec, smallvec};

use super::random::Random;
use crate::model::{List, Value};

/// Ascending ranges that do not meet. A char counts as its code point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NumberSet(SmallVec<[(i64, i64); 2]>);

impl NumberSet {
    pub fn between(low: i64, high: i64) -> Self {
        Self(if low <= high {
            smallvec![(low, high)]
        } else {
            smallvec![]
        })
    }

    pub fn everything() -> Self {
        Self::between(i64::MIN, i64::MAX)
    }

    /// The numbers and chars in a value, however its lists are nested.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Number(_) | Value::Char(_) => {
                Self::between(value.order() as i64, value.order() as i64)
            }
            Value::List(List::Numbers(low, high)) => Self::between(*low, *high),
            Value::List(list) => Self::union(list.iter().map(|item| Self::of(&item))),
            _ => Self::default(),
        }
    }

    pub fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        let mut ranges: SmallVec<[_; 2]> = sets.into_iter().flat_map(|set| set.0).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let meets = next.0 <= kept.1.saturating_add(1);
            if meets {
                kept.1 = kept.1.max(next.1);
            }
            meets
        });
        Self(ranges)
    }

    pub fn and(&self, other: &Self) -> Self {
        let overlaps = self
            .0
            .iter()
            .flat_map(|a| other.0.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))));
        Self(overlaps.filter(|(low, high)| low <= high).collect())
    }

    pub fn within(&self, low: i64, high: i64) -> Self {
        self.and(&Self::between(low, high))
    }

    pub fn without(&self, other: &Self) -> Self {
        let (mut gaps, mut next) = (SmallVec::new(), Some(i64::MIN));
        for &(low, high) in &other.0 {
            gaps.extend(next.zip(low.checked_sub(1)));
            next = high.checked_add(1);
        }
        gaps.extend(next.map(|next| (next, i64::MAX)));
        self.and(&Self(gaps))
    }

    pub fn contains(&self, number: i64) -> bool {
        let index = self.0.partition_point(|&(_, high)| high < number);
        self.0.get(index).is_some_and(|&(low, _)| low <= number)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Saturates, for the set of all numbers.
    pub fn len(&self) -> u64 {
        self.0.iter().fold(0, |sum: u64, &(low, high)| {
            sum.saturating_add(high.abs_diff(low)).saturating_add(1)
        })
    }

    pub fn first(&self) -> Option<i64> {
        self.0.first().map(|&(low, _)| low)
    }

    pub fn last(&self) -> Option<i64> {
        self.0.last().map(|&(_, high)| high)
    }

    pub fn get(&self, mut index: u64) -> Option<i64> {
        for &(low, high) in &self.0 {
            if index <= high.abs_diff(low) {
                return low.checked_add_unsigned(index);
            }
            index -= high.abs_diff(low) + 1;
        }
        None
    }

    /// Each member is as likely as any other.
    pub fn any(&self, random: &mut Random) -> Option<i64> {
        self.get(random.up_to(self.len().checked_sub(1)?))
    }

    /// How many members are less than `number`.
    pub fn rank(&self, number: i64) -> u64 {
        number
            .checked_sub(1)
            .map_or(0, |high| self.within(i64::MIN, high).len())
    }

    pub fn nearest(&self, number: i64) -> Option<i64> {
        let nearest = self.0.iter().map(|&(low, high)| number.clamp(low, high));
        nearest.min_by_key(|member| member.abs_diff(number))
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn set() -> impl Strategy<Value = NumberSet> {
        proptest::collection::vec((-9i64..9, -9i64..9), 0..4).prop_map(|ranges| {
            NumberSet::union(ranges.into_iter().map(|(a, b)| NumberSet::between(a, b)))
        })
    }

    proptest! {
        #[test]
        fn agrees_with_its_members(a in set(), b in set()) {
            let members = |keep: &dyn Fn(i64) -> bool| (-9..9).filter(|&x| keep(x)).collect::<Vec<_>>();
            prop_assert!(a.and(&b).iter().eq(members(&|x| a.contains(x) && b.contains(x))));
            prop_assert!(a.without(&b).iter().eq(members(&|x| a.contains(x) && !b.contains(x))));
            prop_assert!(a.iter().all(|x| a.get(a.rank(x)) == Some(x)));
            prop_assert_eq!(a.len(), a.iter().count() as u64);
        }
    }

    #[test]
    fn holds_every_number() {
        let all = NumberSet::everything();
        assert_eq!(all.get(u64::MAX), Some(i64::MAX));
        assert!(all.without(&all).is_empty());
    }
}
