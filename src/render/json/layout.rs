//! Lays JSON out with each move and state on a line, so that it suits both people and `diff`.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

use crate::render::escape::is_control;

/// The items of anything nested more deeply share a line.
const DEEPEST_BROKEN: usize = 4;

#[derive(Default)]
pub struct Layout {
    depth: usize,
    has_items: bool,
}

impl Layout {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> Result<()> {
        (self.depth, self.has_items) = (self.depth + 1, false);
        out.write_all(bracket)
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized), first: bool) -> Result<()> {
        self.has_items = true;
        match (first, self.depth <= DEEPEST_BROKEN) {
            (true, false) => Ok(()),
            (false, false) => out.write_all(b", "),
            (true, true) => write!(out, "\n{:1$}", "", 2 * self.depth),
            (false, true) => write!(out, ",\n{:1$}", "", 2 * self.depth),
        }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> Result<()> {
        self.depth -= 1;
        if std::mem::replace(&mut self.has_items, true) && self.depth < DEEPEST_BROKEN {
            write!(out, "\n{:1$}", "", 2 * self.depth)?;
        }
        out.write_all(bracket)
    }
}

impl Formatter for Layout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.item(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.item(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, b"}")
    }

    /// JSON allows some controls that a terminal would act on.
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> Result<()> {
        text.chars().try_for_each(|c| {
            if is_control(c) {
                return write!(out, "\\u{:04x}", u32::from(c));
            }
            out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes())
        })
    }
}
