//! Packs a state into one integer: its layer, and a few bits for each piece.

use crate::compile::pieces::{Site, Tracks};

pub struct Keys {
    /// The sites that pieces can reach. A key holds indices into them.
    used: Vec<Site>,
    ranks: Vec<u32>,
    piece_bits: u32,
    pub bits: usize,
}

impl Keys {
    pub fn new(tracks: &Tracks, pieces: usize, layers: u64) -> Self {
        let bits_for = |count: u64| u64::BITS - count.saturating_sub(1).leading_zeros();
        let used = tracks.used_sites();
        let mut ranks = vec![0; used.last().map_or(0, |&last| last as usize + 1)];
        (0..)
            .zip(&used)
            .for_each(|(rank, &site)| ranks[site as usize] = rank);
        let piece_bits = bits_for(used.len() as u64);
        Self {
            used,
            ranks,
            piece_bits,
            bits: pieces * piece_bits as usize + bits_for(layers) as usize,
        }
    }

    #[inline]
    pub fn pack(&self, sites: &[Site], layer: u64) -> u128 {
        // Multiplying a wide integer is quicker than shifting it by a variable.
        let radix = u128::from(1_u32 << self.piece_bits);
        let append = |key: u128, &site: &Site| key * radix + u128::from(self.ranks[site as usize]);
        sites.iter().fold(layer.into(), append)
    }

    /// Fills in `sites`, and gives the layer.
    #[inline]
    pub fn unpack(&self, mut key: u128, sites: &mut [Site]) -> u64 {
        for site in sites.iter_mut().rev() {
            *site = self.used[key as usize & ((1 << self.piece_bits) - 1)];
            key >>= self.piece_bits % u32::BITS;
        }
        key as u64
    }
}
