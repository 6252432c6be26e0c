//! From a file's bytes to its text.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;
use crate::diagnostic::{Diagnostic, Origin, Span};

/// The room that a stream of unknown length starts with.
const FIRST_ROOM: usize = 1 << 16;
/// The most that is read between two looks at the budget.
const LONGEST_READ: usize = 4 << 20;

#[derive(Debug)]
pub enum ReadFault {
    TooLarge,
    Exhausted(Exhausted),
    Io(io::Error),
}

impl From<Exhausted> for ReadFault {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

struct Bytes {
    buffer: Buffer<u8>,
    len: usize,
}

struct Decoded<'a> {
    text: Cow<'a, str>,
    malformed: bool,
}

self_cell::self_cell!(
    /// Decoded text. UTF-8 stays in the buffer that it was read into.
    pub struct Text {
        owner: Bytes,
        #[covariant]
        dependent: Decoded,
    }
);

impl Text {
    /// Reads a stream of at most `most` bytes to its end. `expected` is its length, or else 0.
    pub fn read(
        stream: impl Read,
        expected: usize,
        most: usize,
        budget: &Budget,
    ) -> Result<Self, ReadFault> {
        let bytes = Bytes::read(stream, expected, most, budget)?;
        // The decoder's copy takes up to three bytes for each one that is not UTF-8.
        let copies = |bytes: &[u8]| encoding_rs::Encoding::utf8_valid_up_to(bytes) < bytes.len();
        if let Err(exhausted) = budget.reserve(bytes.len.saturating_mul(3))
            && copies(&bytes.buffer[..bytes.len])
        {
            return Err(exhausted.into());
        }
        Ok(Self::decode(bytes))
    }

    fn decode(bytes: Bytes) -> Self {
        Self::new(bytes, |bytes| {
            let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes.buffer[..bytes.len]);
            Decoded { text, malformed }
        })
    }

    pub fn as_str(&self) -> &str {
        &self.borrow_dependent().text
    }

    /// Why the bytes are not text, if they are not.
    pub fn fault(&self, origin: Origin) -> Option<Diagnostic> {
        let text = self.as_str();
        let (culprit, label) = if self.borrow_dependent().malformed {
            (char::REPLACEMENT_CHARACTER, "these bytes are not UTF-8")
        } else {
            ('\0', "a zero byte")
        };
        // A binary file, or UTF-16 without its mark, has a zero near its start.
        let searched = match culprit {
            '\0' => &text[..text.floor_char_boundary(FIRST_ROOM)],
            _ => text,
        };
        let at = searched.find(culprit)?;
        Some(
            Diagnostic::error("this file is not UTF-8 text")
                .label(origin, Span::new(at, at + culprit.len_utf8()), label)
                .hint("save it as UTF-8, or as UTF-16 with a byte-order mark"),
        )
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        let len = text.len();
        let buffer = text.into_bytes().into();
        Self::decode(Bytes { buffer, len })
    }
}

impl Bytes {
    fn read(
        mut stream: impl Read,
        expected: usize,
        most: usize,
        budget: &Budget,
    ) -> Result<Self, ReadFault> {
        if expected > most {
            return Err(ReadFault::TooLarge);
        }
        // A spare byte lets the last read find the end without growing the buffer.
        let room = if expected == 0 {
            FIRST_ROOM
        } else {
            expected + 1
        };
        let (mut buffer, mut len) = (Buffer::dense(room, budget)?, 0);
        while len <= most {
            if len == buffer.len() {
                buffer = enlarged(&buffer, most + 1, budget)?;
            }
            let end = buffer.len().min(len + LONGEST_READ);
            match stream.read(&mut buffer[len..end]) {
                Ok(0) => return Ok(Self { buffer, len }),
                Ok(count) => len += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadFault::Io(error)),
            }
            budget.tick(LONGEST_READ)?;
        }
        Err(ReadFault::TooLarge)
    }
}

/// Room costs nothing until it is written, so it grows in long strides while memory allows.
fn enlarged(full: &[u8], most: usize, budget: &Budget) -> Result<Buffer<u8>, Exhausted> {
    let times = |factor: usize| full.len().saturating_mul(factor).min(most);
    let mut buffer =
        Buffer::dense(times(8), budget).or_else(|_| Buffer::dense(times(2), budget))?;
    buffer[..full.len()].copy_from_slice(full);
    Ok(buffer)
}
