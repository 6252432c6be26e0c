//! Large zeroed arrays.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::budget::{Budget, Exhausted};
use crate::host::Pages;

/// Smaller arrays come from the heap.
const LEAST_MAPPED_BYTES: usize = 1 << 20;

/// A fixed-length array that starts as zeros and costs nothing until it is written.
pub struct Buffer<T>(Storage<T>);

enum Storage<T> {
    Heap(Vec<T>),
    Mapped { pages: Pages, bytes: usize },
}

impl<T: Pod> Buffer<T> {
    /// For an array that will be used all over. Huge pages spare it most page faults and TLB misses.
    pub fn dense(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        let buffer = Self::sparse(len, budget)?;
        if let Storage::Mapped { pages, .. } = &buffer.0 {
            pages.expect_dense_use();
        }
        Ok(buffer)
    }

    /// For an array with an entry for each state. A very large one is probably reached only in part.
    pub fn index(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        const MAX_DENSE_BYTES: usize = 96 << 20;
        if len <= MAX_DENSE_BYTES / size_of::<T>() {
            Self::dense(len, budget)
        } else {
            Self::sparse(len, budget)
        }
    }

    /// For an array of which few parts may be used.
    pub fn sparse(len: usize, budget: &Budget) -> Result<Self, Exhausted> {
        let bytes = len.saturating_mul(size_of::<T>());
        budget.reserve(bytes)?;
        if bytes < LEAST_MAPPED_BYTES {
            return Ok(bytemuck::zeroed_vec(len).into());
        }
        let pages = Pages::new(bytes).ok_or(Exhausted::SystemMemory)?;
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
            Storage::Mapped { pages, bytes } => bytemuck::cast_slice(&pages.bytes()[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Storage::Heap(items) => items,
            Storage::Mapped { pages, bytes } => {
                bytemuck::cast_slice_mut(&mut pages.bytes_mut()[..*bytes])
            }
        }
    }
}
