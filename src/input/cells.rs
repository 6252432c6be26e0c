//! The cells of a board as they are read: a byte each, for as long as the values allow.

use bytemuck::Pod;

use super::cursor::Cursor;
use super::digits::plain_numbers;
use super::scan;
use crate::board::{Board, Shape};
use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;
use crate::diagnostic::{Fallible, Span};
use crate::rules::CellFormat;

/// The most cells that one scan reads, so that a long line does not outrun the time limit.
const LONGEST_SCAN: usize = 1 << 20;

pub struct Cells<'b> {
    format: CellFormat,
    store: Store,
    len: usize,
    budget: &'b Budget,
}

enum Store {
    /// Each value less `Cells::base`.
    Narrow(Buffer<u8>),
    Wide(Buffer<i64>),
}

impl<'b> Cells<'b> {
    pub fn new(format: CellFormat, room: usize, budget: &'b Budget) -> Result<Self, Exhausted> {
        Ok(Self {
            format,
            store: Store::Narrow(Buffer::dense(room, budget)?),
            len: 0,
            budget,
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn base(&self) -> i64 {
        match self.format {
            CellFormat::Numbers => scan::LEAST_NUMBER,
            _ => 0,
        }
    }

    /// Reads up to the end of the line, or until there are `limit` cells in all.
    pub fn read_line(&mut self, cursor: &mut Cursor, limit: usize) -> Fallible<()> {
        // A scan knows nothing of ignored chars.
        let can_scan = cursor.spaces.ignored.is_empty()
            && (matches!(self.store, Store::Narrow(_)) || self.format == CellFormat::Numbers);
        let mut next_scan = if can_scan { cursor.at } else { usize::MAX };
        while self.len < limit && cursor.skip_spaces() {
            if cursor.at >= next_scan {
                let scanned = self.scan(cursor, limit);
                self.budget.tick(scan::BLOCK + scanned.bytes / 8)?;
                // What stopped the scan lies within the next block.
                next_scan = cursor.at + scan::BLOCK;
                continue;
            }
            let value = match self.format {
                CellFormat::Numbers => cursor.integer(),
                CellFormat::Digits => cursor.take(|c| c.to_digit(10).map(i64::from)),
                CellFormat::Chars | CellFormat::Lines => cursor.take(|c| Some(u32::from(c).into())),
            };
            self.push(value.ok_or_else(|| super::faults::bad_cell(cursor, self.format))?)?;
            self.budget.tick(1)?;
        }
        Ok(())
    }

    fn scan(&mut self, cursor: &mut Cursor, limit: usize) -> scan::Scanned {
        let end = limit.min(self.room()).min(self.len + LONGEST_SCAN);
        let bytes = match &mut self.store {
            Store::Narrow(bytes) => bytes,
            Store::Wide(values) if self.format == CellFormat::Numbers => {
                let (text, room) = (cursor.text.as_bytes(), &mut values[self.len..end]);
                let (cells, end) = plain_numbers(text, cursor.at, room, b" \t");
                let bytes = end - std::mem::replace(&mut cursor.at, end);
                self.len += cells;
                return scan::Scanned { bytes, cells };
            }
            Store::Wide(_) => return scan::Scanned::default(),
        };
        let (text, room) = (cursor.text.as_bytes(), &mut bytes[self.len..end]);
        let mut run = |low, high, offset| {
            let cells = scan::run(&text[cursor.at..], room, low, high, offset);
            scan::Scanned {
                bytes: cells,
                cells,
            }
        };
        let scanned = match self.format {
            CellFormat::Digits => run(b'0', b'9', b'0'),
            CellFormat::Chars => run(b'!', b'~', 0),
            CellFormat::Lines => run(b' ', b'~', 0),
            CellFormat::Numbers => scan::short_numbers(text, cursor.at, room),
        };
        cursor.at += scanned.bytes;
        self.len += scanned.cells;
        scanned
    }

    /// Adds a row of `board lines`, padded to `width`.
    pub fn push_row(&mut self, input: &Cursor, row: Span, width: usize) -> Result<(), Exhausted> {
        let (end, ignored) = (self.len + width, input.spaces.ignored);
        let mut cursor = Cursor::new(&input.text[..row.end], row.start);
        if ignored.is_empty() {
            self.scan(&mut cursor, end);
        }
        let chars = super::lines::row_chars(cursor.rest()).chain([' ']);
        let chars = chars.map(|c| if ignored.contains(c) { ' ' } else { c });
        for cell in chars.take(end - self.len) {
            self.push(u32::from(cell).into())?;
        }
        // Ragged rows can be mostly padding.
        if self.len < end {
            let space = self.len - 1;
            match &mut self.store {
                Store::Narrow(bytes) => repeat_first(&mut bytes[space..end]),
                Store::Wide(values) => repeat_first(&mut values[space..end]),
            }
            self.len = end;
        }
        self.budget.tick(width)
    }

    /// For a board whose size is known only at its end.
    #[inline]
    pub fn push_growing(&mut self, value: i64) -> Result<(), Exhausted> {
        if self.len == self.room() {
            self.resize(4 * self.len + 64)?;
        }
        self.push(value)
    }

    #[inline]
    fn room(&self) -> usize {
        match &self.store {
            Store::Narrow(bytes) => bytes.len(),
            Store::Wide(values) => values.len(),
        }
    }

    #[cold]
    fn resize(&mut self, room: usize) -> Result<(), Exhausted> {
        self.store = match &self.store {
            Store::Narrow(bytes) => Store::Narrow(copied(&bytes[..self.len], room, self.budget)?),
            Store::Wide(values) => Store::Wide(copied(&values[..self.len], room, self.budget)?),
        };
        Ok(())
    }

    #[inline]
    fn push(&mut self, value: i64) -> Result<(), Exhausted> {
        let byte = u8::try_from(value.saturating_sub(self.base()));
        match (&mut self.store, byte) {
            (Store::Narrow(bytes), Ok(byte)) => bytes[self.len] = byte,
            (Store::Wide(values), _) => values[self.len] = value,
            (Store::Narrow(_), Err(_)) => return self.widen(value),
        }
        self.len += 1;
        Ok(())
    }

    #[cold]
    fn widen(&mut self, next: i64) -> Result<(), Exhausted> {
        if let Store::Narrow(bytes) = &self.store {
            let mut values = Buffer::dense(bytes.len(), self.budget)?;
            for (value, &byte) in values.iter_mut().zip(&bytes[..self.len]) {
                *value = self.base() + i64::from(byte);
            }
            self.store = Store::Wide(values);
        }
        self.push(next)
    }

    pub fn into_board(mut self, shape: Shape) -> Result<Board, Exhausted> {
        if matches!(self.store, Store::Narrow(_)) && self.room() > self.len {
            self.resize(self.len)?;
        }
        let holds_chars = matches!(self.format, CellFormat::Chars | CellFormat::Lines);
        let base = self.base();
        match self.store {
            Store::Narrow(bytes) => Ok(Board::from_bytes(shape, holds_chars, bytes, base)),
            Store::Wide(values) => {
                self.budget.reserve(self.len * size_of::<u32>())?;
                Ok(Board::from_buffer(shape, holds_chars, values))
            }
        }
    }
}

fn copied<T: Pod>(cells: &[T], room: usize, budget: &Budget) -> Result<Buffer<T>, Exhausted> {
    let mut copy = Buffer::dense(room, budget)?;
    copy[..cells.len()].copy_from_slice(cells);
    Ok(copy)
}

fn repeat_first<T: Copy>(cells: &mut [T]) {
    cells.fill(cells[0]);
}
