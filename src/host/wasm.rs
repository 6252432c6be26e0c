//! A WebAssembly instance in a browser.

pub use web_time::Instant;

const PAGE: usize = 1 << 16;

/// The most that the instance has ever held: its memory never shrinks.
pub fn memory_in_use() -> usize {
    core::arch::wasm32::memory_size::<0>().saturating_mul(PAGE)
}

/// What every browser lets an instance address.
pub fn system_memory() -> usize {
    2 << 30
}

/// Zeroed memory, aligned for any number.
pub struct Pages(Vec<u128>);

impl Pages {
    /// At least `bytes`, unless the browser refuses.
    pub fn new(bytes: usize) -> Option<Self> {
        let words = bytes.div_ceil(size_of::<u128>());
        bytemuck::try_zeroed_vec(words).ok().map(Self)
    }

    pub fn expect_dense_use(&self) {}

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
