//! A queue by cost, for a search whose costs never fall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Budget, Exhausted};

/// Costs this near the current one go in buckets, and farther ones in a heap. So costs of 0 and 1
/// make it a deque, and small ones Dial's queue.
const BUCKETS: usize = 128;

pub struct CostQueue<T> {
    cost: i64,
    buckets: [Vec<T>; BUCKETS],
    far: BinaryHeap<Reverse<(i64, T)>>,
    /// Emptied buckets. The last one is used first, while it is still in the cache.
    spare: Vec<Vec<T>>,
}

impl<T: Ord> CostQueue<T> {
    pub fn new() -> Self {
        Self {
            cost: 0,
            buckets: std::array::from_fn(|_| Vec::new()),
            far: BinaryHeap::new(),
            spare: Vec::new(),
        }
    }

    /// `cost` is at least that of the last batch.
    #[inline]
    pub fn push(&mut self, cost: i64, item: T) {
        if cost - self.cost < BUCKETS as i64 {
            let bucket = &mut self.buckets[cost as usize % BUCKETS];
            if bucket.capacity() == 0 {
                *bucket = self.spare.pop().unwrap_or_default();
            }
            bucket.push(item);
        } else {
            self.far.push(Reverse((cost, item)));
        }
    }

    /// Replaces `batch` with the cheapest items, and gives their cost.
    pub fn next_batch(
        &mut self,
        batch: &mut Vec<T>,
        budget: &Budget,
    ) -> Result<Option<i64>, Exhausted> {
        batch.clear();
        let far = self.far.peek().map(|Reverse((cost, _))| *cost);
        let reach = far.map_or(BUCKETS, |far| BUCKETS.min((far - self.cost) as usize));
        let near = (0..reach)
            .find(|ahead| !self.buckets[(self.cost as usize + ahead) % BUCKETS].is_empty());
        let Some(cost) = near.map(|ahead| self.cost + ahead as i64).or(far) else {
            return Ok(None);
        };
        if cost - self.cost < BUCKETS as i64 {
            let bucket = std::mem::take(&mut self.buckets[cost as usize % BUCKETS]);
            let emptied = std::mem::replace(batch, bucket);
            self.spare
                .extend((emptied.capacity() > 0).then_some(emptied));
        }
        while self
            .far
            .peek()
            .is_some_and(|Reverse((far, _))| *far == cost)
        {
            batch.extend(self.far.pop().map(|Reverse((_, item))| item));
        }
        self.cost = cost;
        budget.tick(batch.len() + 16)?;
        Ok(Some(cost))
    }
}
