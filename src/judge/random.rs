//! Random choices that are the same for a seed on every platform and in every release.

/// SplitMix64. No crate promises that its ranges and shuffles never change, and a seed must last.
pub struct Random(u64);

/// A seed, and then others that follow from it.
pub fn seeds(first: u64) -> impl Iterator<Item = u64> {
    let mut random = Random::new(!first);
    std::iter::successors(Some(first), move |_| Some(random.bits()))
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Uniform in `0..=most`.
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((u128::from(self.bits()) * (u128::from(most) + 1)) >> 64) as u64
    }

    /// In `0..=most`, with each number of binary digits as likely as any other.
    pub fn any_magnitude(&mut self, most: u64) -> u64 {
        let digits = self.up_to((u64::BITS - most.leading_zeros()).into());
        let top = ((1u128 << digits) - 1) as u64;
        let least = top.div_ceil(2);
        least + self.up_to(top.min(most) - least)
    }

    /// Uniform in `0..count`; 0 if that is empty.
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// From 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn among<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_splitmix64() {
        assert_eq!(Random::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn magnitudes_stay_in_range_and_reach_both_ends() {
        let mut random = Random::new(1);
        for most in [0, 1, 2, 5, 8] {
            let drawn: Vec<_> = (0..200).map(|_| random.any_magnitude(most)).collect();
            assert_eq!(drawn.iter().min(), Some(&0));
            assert_eq!(drawn.iter().max(), Some(&most));
        }
        assert!((0..200).any(|_| random.any_magnitude(u64::MAX) > 1 << 60));
    }
}
