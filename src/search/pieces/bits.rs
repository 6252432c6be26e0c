//! A few words, as a set of small numbers or as packed fields.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> std::hash::Hash for Bits<N> {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn of(members: impl IntoIterator<Item = u16>) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::toggled)
    }

    #[inline]
    pub fn toggled(mut self, member: u16) -> Self {
        self.0[usize::from(member / 64) % N] ^= 1 << (member % 64);
        self
    }

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        (0..N).fold(0, |lacking, at| lacking | other.0[at] & !self.0[at]) == 0
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    #[inline]
    pub fn common(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn count_below(self, member: u16) -> usize {
        let at = usize::from(member / 64) % N;
        let own = self.0[at] & !(u64::MAX << (member % 64));
        self.0[..at]
            .iter()
            .fold(own.count_ones(), |sum, word| sum + word.count_ones()) as usize
    }

    /// The number in `width` bits from `offset`, which lie in one word.
    #[inline]
    pub fn field(self, offset: usize, width: usize) -> u32 {
        (self.0[offset / 64 % N] >> (offset % 64) & !(u64::MAX << width)) as u32
    }

    /// With the bits of `change` flipped in the field at `offset`.
    #[inline]
    pub fn flipped(mut self, offset: usize, change: u32) -> Self {
        self.0[offset / 64 % N] ^= u64::from(change) << (offset % 64);
        self
    }

    /// In ascending order.
    #[inline]
    pub fn members(mut self) -> impl Iterator<Item = u16> {
        std::iter::from_fn(move || {
            let at = self.0.iter().position(|&word| word != 0)?;
            let bit = self.0[at].trailing_zeros();
            self.0[at] &= self.0[at] - 1;
            Some(at as u16 * 64 + bit as u16)
        })
    }

    /// The upper bits are the best mixed.
    #[inline]
    pub fn mixed(self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0.iter().fold(0, |hash, &word| {
            let product = (hash ^ word).wrapping_mul(ODD);
            (product ^ product >> 32).wrapping_mul(ODD)
        })
    }
}
