//! A ring of buckets, one for each label that is near. A bucket is a chain of chunks, so its states
//! lie side by side.

use crate::ir::{Array, Builder, Int, Interval, Unary, Width};

/// A label this far ahead, or farther, has no bucket.
pub const BUCKETS: i64 = 1024;
const CHUNK_BITS: i64 = 5;
const CHUNK: i64 = 1 << CHUNK_BITS;

pub struct Buckets<'a> {
    /// For each bucket, where its next state goes. It is 0 for an empty one, and chunk 0 is unused.
    tops: Array<'a>,
    /// A bit for each bucket that is not empty.
    filled: Array<'a>,
    states: Array<'a>,
    /// For a chunk in use, the top of the one before it. For a free one, the next that is free.
    links: Array<'a>,
    free: Int<'a>,
    pub chunks_in_use: Int<'a>,
}

impl<'a> Buckets<'a> {
    /// `width` holds the number of a state.
    pub fn new(b: &'a Builder, width: Width) -> Self {
        let places = |name| b.array(name, Width::I64).holding(Interval::SIZE);
        Self {
            tops: places("bucket_tops"),
            filled: b.array("filled_buckets", Width::I64),
            states: b.array("bucket_states", width),
            links: places("chunk_links"),
            free: b.variable_in("free_chunk", Interval::SIZE, 0),
            chunks_in_use: b.variable_in("chunks_in_use", Interval::SIZE, 0),
        }
    }

    pub fn clear(&self) {
        self.tops.reset(BUCKETS);
        self.filled.reset(BUCKETS / 64);
        self.states.reset(CHUNK);
        self.links.reset(1);
    }

    pub fn add(&self, state: Int<'a>, label: Int<'a>) {
        let (b, bucket) = (state.builder(), label & (BUCKETS - 1));
        let top = b.variable_in("top", Interval::SIZE, self.tops.get(bucket));
        b.unless(top & (CHUNK - 1), || {
            b.unless(self.free, || {
                self.free.set(self.links.len());
                self.links.push(0);
                self.states.resize(self.states.len() + CHUNK);
            });
            let chunk = self.free.now();
            self.free.set(self.links.get(chunk));
            self.links.set(chunk, top);
            top.set(chunk << CHUNK_BITS);
            let filled = self.filled.get(bucket >> 6) | (b.int(1) << bucket);
            self.filled.set(bucket >> 6, filled);
            self.chunks_in_use.increase(1);
        });
        self.states.set(top, state);
        self.tops.set(bucket, top + 1);
    }

    /// Some bucket is filled.
    pub fn least_after(&self, now: Int<'a>) -> Int<'a> {
        let b = now.builder();
        let label = b.variable("least", now + 1);
        b.repeat(|found| {
            let bits = self.filled.get((label & (BUCKETS - 1)) >> 6) >> label;
            label.set(bits.select(label + bits.unary(Unary::TrailingZeros), (label | 63) + 1));
            found.when(bits);
        });
        label
    }

    pub fn empty_into(&self, states: Array<'a>, label: Int<'a>) {
        let (b, bucket) = (label.builder(), label & (BUCKETS - 1));
        let top = b.variable_in("top", Interval::SIZE, self.tops.get(bucket));
        self.tops.set(bucket, 0);
        let filled = self.filled.get(bucket >> 6) & ((b.int(1) << bucket) ^ -1);
        self.filled.set(bucket >> 6, filled);
        b.repeat(|done| {
            done.unless(top);
            let chunk = (top - 1) >> CHUNK_BITS;
            b.count(chunk << CHUNK_BITS, top, |at| {
                states.push(self.states.get(at))
            });
            top.set(self.links.get(chunk));
            self.links.set(chunk, self.free);
            self.free.set(chunk);
            self.chunks_in_use.increase(-1);
        });
    }
}
