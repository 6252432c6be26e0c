//! A place in the input, and the plain reading of what follows it.

use super::digits::leading_number;
use super::spaces::Spaces;
use crate::diagnostic::Span;

#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    pub text: &'t str,
    pub at: usize,
    pub spaces: Spaces<'t>,
    /// A quoted text is read next, so a number needs no space after it.
    pub before_text: bool,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        Self {
            text,
            at,
            spaces: Spaces::WHITESPACE,
            before_text: false,
        }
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
        let spaces = self.spaces;
        self.skip(|c| spaces.contains(c)).is_some()
    }

    /// As `skip_whitespace`, but stops at an ignored char.
    pub fn skip_blanks(&mut self) -> bool {
        self.skip(char::is_whitespace).is_some()
    }

    /// Skips whitespace within the line, and says whether anything follows on it.
    #[inline]
    pub fn skip_spaces(&mut self) -> bool {
        let spaces = self.spaces;
        let next = self.skip(|c| c != '\n' && spaces.contains(c));
        next.is_some_and(|c| c != '\n')
    }

    #[inline]
    pub fn skip(&mut self, skipped: impl Fn(char) -> bool) -> Option<char> {
        loop {
            match self.peek() {
                Some(c) if skipped(c) => self.at += c.len_utf8(),
                next => return next,
            }
        }
    }

    /// Reads the word here if it is an integer of 64 bits.
    #[inline(always)]
    pub fn integer(&mut self) -> Option<i64> {
        let bytes = self.text.as_bytes();
        let sign = *bytes.get(self.at)?;
        let digits = self.at + usize::from(matches!(sign, b'-' | b'+'));
        let (size, length) = leading_number(&bytes[digits..])?;
        let after = Self {
            at: digits + length,
            ..*self
        };
        let runs_on = after.peek().is_some_and(|c| !self.spaces.contains(c));
        if length == 0 || (runs_on && !self.before_text) {
            return None;
        }
        let number = match sign {
            b'-' => 0_i64.checked_sub_unsigned(size)?,
            _ => size.try_into().ok()?,
        };
        self.at = after.at;
        Some(number)
    }

    /// Reads one char, if it has a value.
    #[inline]
    pub fn take<T>(&mut self, value: impl Fn(char) -> Option<T>) -> Option<T> {
        let next = self.peek()?;
        let value = value(next)?;
        self.at += next.len_utf8();
        Some(value)
    }

    /// Reads `wanted` if it comes next, after any spaces. A gap in it stands for any whitespace,
    /// since editors change that.
    #[inline]
    pub fn literal(&mut self, wanted: &str) -> bool {
        // The text may itself start with an ignored char.
        while !self.takes_exactly(wanted) {
            let spaces = self.spaces;
            if self.take(|c| spaces.contains(c).then_some(())).is_none() {
                return false;
            }
        }
        true
    }

    #[inline]
    fn takes_exactly(&mut self, wanted: &str) -> bool {
        let (mut ahead, mut is_in_gap) = (*self, false);
        for c in wanted.chars() {
            let is_there = match c.is_whitespace() {
                true if is_in_gap => true,
                true => ahead.peek().is_some_and(char::is_whitespace) && ahead.skip_blanks(),
                false => ahead.take(|next| (next == c).then_some(())).is_some(),
            };
            if !is_there {
                return false;
            }
            is_in_gap = c.is_whitespace();
        }
        self.at = ahead.at;
        true
    }

    /// Passes the ignored quotes and brackets that close the value just read, so that they do not
    /// count as something left of its line.
    pub fn close_value(&mut self) {
        let spaces = self.spaces;
        if self.text[..self.at].ends_with(|c| !spaces.contains(c)) {
            self.skip(|c| "\"')]}".contains(c) && spaces.contains(c));
        }
    }

    /// Reads the rest of the line, and gives it less the whitespace that ends it.
    pub fn line(&mut self) -> Option<Span> {
        let (start, rest) = (self.at, self.rest());
        let length = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest.len(), |end| end + 1);
        self.at += length;
        let kept = rest[..length].trim_end_matches(|c| self.spaces.contains(c));
        (length > 0).then(|| Span::new(start, start + kept.len()))
    }

    pub fn line_above(&self, line: Span) -> Option<Span> {
        let before = self.text[..line.start].strip_suffix('\n')?;
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        Self { at: start, ..*self }.line()
    }

    pub fn line_below(&self, line: Span) -> Option<Span> {
        let mut cursor = Self {
            at: line.end,
            ..*self
        };
        cursor.line().and_then(|_| cursor.line())
    }

    /// From here to the next whitespace.
    pub fn word(&self) -> Span {
        let rest = self.rest();
        let length = rest.find(|c| self.spaces.contains(c)).unwrap_or(rest.len());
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

    /// The words in a span.
    pub fn words(&self, span: Span) -> impl Iterator<Item = &'t str> + use<'t> {
        let spaces = self.spaces;
        let words = self.slice(span).split(move |c| spaces.contains(c));
        words.filter(|word| !word.is_empty())
    }

    pub fn starts_line(&self) -> bool {
        self.at == 0 || self.text.as_bytes()[self.at - 1] == b'\n'
    }

    /// Only whitespace comes before `span`.
    pub fn is_first(&self, span: Span) -> bool {
        self.text[..span.start].trim_start().is_empty()
    }
}
