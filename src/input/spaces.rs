//! The chars that separate an input's values.

/// Whitespace, and the chars that `ignoring` adds to it.
#[derive(Clone, Copy)]
pub struct Spaces<'t> {
    /// A bit for each ASCII char.
    ascii: [u64; 2],
    pub ignored: &'t str,
}

impl<'t> Spaces<'t> {
    pub const WHITESPACE: Self = Self {
        ascii: [1 << b' ' | 0b11111 << b'\t', 0],
        ignored: "",
    };

    pub fn ignoring(ignored: &'t str) -> Self {
        let mut ascii = Self::WHITESPACE.ascii;
        for byte in ignored.bytes().filter(u8::is_ascii) {
            ascii[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
        Self { ascii, ignored }
    }

    #[inline]
    pub fn contains(&self, c: char) -> bool {
        match self.ascii.get(c as usize / 64) {
            Some(bits) => bits >> (c as u32 % 64) & 1 == 1,
            None => c.is_whitespace() || self.ignored.contains(c),
        }
    }
}
