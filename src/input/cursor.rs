//! A place in the input, and the plain reading of what follows it.

use crate::diagnostic::Span;

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn peek(&self) -> Option<char> {
        match self.text.as_bytes().get(self.at) {
            Some(byte) if byte.is_ascii() => Some(char::from(*byte)),
            _ => self.rest().chars().next(),
        }
    }

    /// Skips all whitespace, and says whether anything follows.
    #[inline]
    pub fn skip_whitespace(&mut self) -> bool {
        self.skip(char::is_whitespace).is_some()
    }

    /// Skips whitespace within the line, and says whether anything follows on it.
    #[inline]
    pub fn skip_spaces(&mut self) -> bool {
        let next = self.skip(|c| c != '\n' && c.is_whitespace());
        next.is_some_and(|c| c != '\n')
    }

    #[inline]
    fn skip(&mut self, skipped: impl Fn(char) -> bool) -> Option<char> {
        loop {
            match self.peek() {
                Some(c) if skipped(c) => self.at += c.len_utf8(),
                next => return next,
            }
        }
    }

    /// Reads the word here if it is an integer of 64 bits.
    #[inline]
    pub fn integer(&mut self) -> Option<i64> {
        let bytes = self.text.as_bytes();
        let sign = *bytes.get(self.at)?;
        let digits = self.at + usize::from(matches!(sign, b'-' | b'+'));
        let (mut end, mut size) = (digits, 0_u64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            size = size.checked_mul(10)?.checked_add((digit - b'0').into())?;
            end += 1;
        }
        let after = Self { at: end, ..*self };
        if end == digits || after.peek().is_some_and(|c| !c.is_whitespace()) {
            return None;
        }
        let number = match sign {
            b'-' => 0_i64.checked_sub_unsigned(size)?,
            _ => size.try_into().ok()?,
        };
        *self = after;
        Some(number)
    }

    /// Reads the rest of the line, and gives it less the whitespace that ends it.
    pub fn line(&mut self) -> Option<Span> {
        let (start, rest) = (self.at, self.rest());
        let length = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |end| end + 1);
        self.at += length;
        (length > 0).then(|| Span::new(start, start + rest[..length].trim_end().len()))
    }

    pub fn line_above(&self, line: Span) -> Option<Span> {
        let before = self.text[..line.start].strip_suffix('\n')?;
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        Self::new(self.text, start).line()
    }

    pub fn line_below(&self, line: Span) -> Option<Span> {
        let mut cursor = Self::new(self.text, line.end);
        cursor.line().and_then(|_| cursor.line())
    }

    /// From here to the next whitespace.
    pub fn word(&self) -> Span {
        let rest = self.rest();
        let length = rest.find(char::is_whitespace).unwrap_or(rest.len());
        Span::new(self.at, self.at + length)
    }

    /// From here to the last word of the line.
    pub fn rest_of_line(mut self) -> Span {
        self.line().unwrap_or(Span::new(self.at, self.at))
    }

    /// Just after the input's last word.
    pub fn end(&self) -> Span {
        let end = self.text.trim_end().len();
        Span::new(end, end)
    }

    pub fn slice(&self, span: Span) -> &'t str {
        &self.text[span.start..span.end]
    }

    pub fn starts_line(&self) -> bool {
        self.at == 0 || self.text.as_bytes()[self.at - 1] == b'\n'
    }

    /// Only whitespace comes before `span`.
    pub fn is_first(&self, span: Span) -> bool {
        self.text[..span.start].trim_start().is_empty()
    }
}
