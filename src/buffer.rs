//! Large zeroed arrays.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::Pod;

use crate::budget::{Budget, Exhausted};
use crate::host::Pages;

/// Smaller arrays come from the heap.
const LEAST_MAPPED_BYTES: usize = 1 << 20;
/// The same, for an array that machine code indexes.
const LEAST_BYTES_WITH_SLACK: usize = 1 << 18;
const SLACK: usize = 1 << 16;
const MAX_DENSE_BYTES: usize = 96 << 20;

/// A fixed-length array that starts as zeros and costs nothing until it is written.
pub struct Buffer<T>(Storage<T>);

enum Storage<T> {
    Heap(Vec<T>),
    Mapped { pages: Pages, bytes: Range<usize> },
}

impl<T: Pod> Buffer<T> {
    /// For an array that will be used all over. Huge pages spare it most page faults and TLB misses.
    pub fn dense(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        Ok(Self::sparse(len, budget)?.used_all_over())
    }

    /// For an array with an entry for each state. A very large one is probably reached only in part.
    pub fn index(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        if len <= MAX_DENSE_BYTES / size_of::<T>() {
            Self::dense(len, budget)
        } else {
            Self::sparse(len, budget)
        }
    }

    /// As `index`, with the length rounded up to a power of two. The rest is expected to stay unused.
    pub fn rounded_up(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        budget.reserve(len.saturating_mul(size_of::<T>()))?;
        let rounded = len
            .checked_next_power_of_two()
            .ok_or(Exhausted::SystemMemory)?;
        let buffer = Self::zeroed(rounded, LEAST_BYTES_WITH_SLACK, SLACK)?;
        Ok(if len <= MAX_DENSE_BYTES / size_of::<T>() {
            buffer.used_all_over()
        } else {
            buffer
        })
    }

    fn used_all_over(self) -> Self {
        if let Storage::Mapped { pages, bytes } = &self.0
            && bytes.len() >= LEAST_MAPPED_BYTES
        {
            pages.expect_dense_use();
        }
        self
    }

    /// For an array of which few parts may be used.
    pub fn sparse(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        budget.reserve(len.saturating_mul(size_of::<T>()))?;
        Self::zeroed(len, LEAST_MAPPED_BYTES, 0)
    }

    /// How many bytes before the first item are its own too, and hold nothing.
    pub fn slack(&self) -> usize {
        match &self.0 {
            Storage::Heap(_) => 0,
            Storage::Mapped { bytes, .. } => bytes.start,
        }
    }

    fn zeroed(len: usize, least_mapped: usize, slack: usize) -> Result<Self, Exhausted> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < least_mapped {
            return Ok(bytemuck::zeroed_vec(len).into());
        }
        let bytes = slack..bytes.saturating_add(slack);
        let pages = Pages::new(bytes.end).ok_or(Exhausted::SystemMemory)?;
        Ok(Self(Storage::Mapped { pages, bytes }))
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(items: Vec<T>) -> Self {
        Self(Storage::Heap(items))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Storage::Heap(items) => items,
            Storage::Mapped { pages, bytes } => bytemuck::cast_slice(&pages.bytes()[bytes.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Storage::Heap(items) => items,
            Storage::Mapped { pages, bytes } => {
                bytemuck::cast_slice_mut(&mut pages.bytes_mut()[bytes.clone()])
            }
        }
    }
}
