//! A board in JSON: a list of lists of numbers, a list of strings, or lists of one-char strings.

use super::board::{BoardReader, ReadBoard};
use super::cells::Cells;
use super::cursor::Cursor;
use super::layout::BoardLayout;
use super::spaces::Spaces;
use super::{expected, faults};
use crate::board::Shape;
use crate::diagnostic::{Diagnostic, Failure, Fallible, Origin::Input, Span};
use crate::plural::counted;
use crate::rules::CellFormat;

impl BoardReader<'_, '_> {
    pub(super) fn brackets(&mut self) -> Fallible<ReadBoard> {
        let (cursor, format, budget) = (&mut *self.cursor, self.format, self.budget);
        let spaces = cursor.spaces;
        cursor.skip(|c| c != '[' && spaces.contains(c));
        let mut cells = Cells::new(format.cells, 0, budget)?;
        let mut parser = Parser::new(*cursor, format.cells, |value, _| {
            budget.tick(1)?;
            Ok(cells.push_growing(value)?)
        });
        let sizes = parser.board()?;
        let span = Span::new(cursor.at, parser.cursor.at);
        cursor.at = span.end;
        let shape = Shape::new(&sizes.map(|size| size as i64))
            .map_err(|fault| faults::too_large(fault, span))?;
        Ok(ReadBoard {
            board: cells.into_board(shape)?,
            layout: BoardLayout::grid(format, cursor, span),
            warning: None,
        })
    }
}

/// Where a cell stands in a board that has been read from here.
pub fn place_of(cursor: Cursor, format: CellFormat, cell: usize) -> Span {
    let (mut place, mut seen) = (Span::new(cursor.at, cursor.at), 0);
    let read = Parser::new(cursor, format, |_, span| {
        if seen == cell {
            place = span;
        }
        seen += 1;
        Ok(())
    })
    .board();
    debug_assert!(read.is_ok());
    place
}

/// It reads only this one shape of JSON, straight into cells, and stops where the board does.
struct Parser<'t, F> {
    cursor: Cursor<'t>,
    format: CellFormat,
    take_cell: F,
    cells: usize,
}

impl<'t, F: FnMut(i64, Span) -> Fallible<()>> Parser<'t, F> {
    fn new(mut cursor: Cursor<'t>, format: CellFormat, take_cell: F) -> Self {
        (cursor.spaces, cursor.before_text) = (Spaces::WHITESPACE, true);
        Self {
            cursor,
            format,
            take_cell,
            cells: 0,
        }
    }

    /// The height and the width.
    fn board(&mut self) -> Fallible<[usize; 2]> {
        let (mut height, mut first) = (0, None);
        self.list("the `[` that opens the board", |this| {
            let (start, before) = (this.cursor.at, this.cells);
            this.row()?;
            let row = (Span::new(start, this.cursor.at), this.cells - before);
            height += 1;
            match *first.get_or_insert(row) {
                first if first.1 == row.1 => Ok(()),
                first => Err(uneven(first, row, height).into()),
            }
        })?;
        Ok([height, first.map_or(0, |(_, width)| width)])
    }

    fn row(&mut self) -> Fallible<()> {
        match (self.format, self.cursor.peek()) {
            (CellFormat::Numbers, _) => self.list("the `[` that opens a row", Self::number),
            (_, Some('[')) => self.list("a row", Self::one_char),
            _ => self.string(),
        }
    }

    #[inline(always)]
    fn list(
        &mut self,
        opening: &str,
        mut item: impl FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        if !self.takes(b'[') {
            return Err(self.unexpected(opening));
        }
        if self.takes(b']') {
            return Ok(());
        }
        loop {
            self.cursor.skip_whitespace();
            item(self)?;
            if self.takes(b',') {
                continue;
            }
            return match self.takes(b']') {
                true => Ok(()),
                false => Err(self.unexpected("`,` or `]`")),
            };
        }
    }

    #[inline(always)]
    fn takes(&mut self, mark: u8) -> bool {
        let is_next = |cursor: &Cursor| cursor.text.as_bytes().get(cursor.at) == Some(&mark);
        let is_there =
            is_next(&self.cursor) || (self.cursor.skip_whitespace() && is_next(&self.cursor));
        self.cursor.at += usize::from(is_there);
        is_there
    }

    #[inline(always)]
    fn cell(&mut self, value: i64, start: usize) -> Fallible<()> {
        self.cells += 1;
        (self.take_cell)(value, Span::new(start, self.cursor.at))
    }

    #[inline(always)]
    fn number(&mut self) -> Fallible<()> {
        let start = self.cursor.at;
        match self.cursor.integer() {
            Some(number) => self.cell(number, start),
            None => Err(self.unexpected("an integer of 64 bits")),
        }
    }

    fn one_char(&mut self) -> Fallible<()> {
        let (start, before) = (self.cursor.at, self.cells);
        self.string()?;
        if self.cells == before + 1 {
            return Ok(());
        }
        let label = format!("this has {}", self.cells - before);
        let fault = Diagnostic::error("a cell of the board must be one char");
        Err(fault
            .label(Input, Span::new(start, self.cursor.at), label)
            .into())
    }

    #[inline(always)]
    fn string(&mut self) -> Fallible<()> {
        if !self.takes(b'"') {
            return Err(self.unexpected("a string in double quotes"));
        }
        loop {
            let start = self.cursor.at;
            let cell = match self.cursor.take(|c| (c != '\n').then_some(c)) {
                Some('"') => return Ok(()),
                Some('\\') => self.escape(start)?,
                Some('\u{a0}') => ' ',
                Some(cell) => cell,
                None => return Err(self.unexpected("the `\"` that closes a string")),
            };
            self.cell(u32::from(cell).into(), start)?;
        }
    }

    /// A char beyond 16 bits takes two `\u` escapes.
    #[cold]
    fn escape(&mut self, start: usize) -> Fallible<char> {
        let text = self.cursor.text;
        let decoded = [2, 6, 12].into_iter().find_map(|length| {
            let quoted = format!("\"{}\"", text.get(start..start + length)?);
            Some((serde_json::from_str(&quoted).ok()?, length))
        });
        let (cell, length) = decoded.ok_or_else(|| {
            let span = Span::new(start, start + 1);
            Diagnostic::error("JSON has no such escape").label(
                Input,
                span,
                "a backslash is written `\\\\`",
            )
        })?;
        self.cursor.at = start + length;
        Ok(cell)
    }

    #[cold]
    fn unexpected(&self, wanted: &str) -> Failure {
        let fault = expected::no_value(&self.cursor, wanted);
        match (self.format, self.cursor.peek()) {
            (CellFormat::Numbers, Some('"')) => fault.hint("`board brackets chars` reads strings"),
            (CellFormat::Chars, Some('0'..='9' | '-')) if wanted.starts_with("a string") => {
                fault.hint("`board brackets numbers` reads numbers")
            }
            (_, Some(c)) if c.is_alphabetic() && self.cells == 0 => fault
                .hint("a quoted text in the `input` block, such as `\"grid =\"`, reads a label"),
            _ => fault,
        }
        .into()
    }
}

/// Each row comes with its width.
fn uneven(first: (Span, usize), row: (Span, usize), number: usize) -> Diagnostic {
    Diagnostic::error("the rows of the board are uneven")
        .label(
            Input,
            row.0,
            format!("row {number} has {}", counted(row.1, "cell")),
        )
        .label(Input, first.0, format!("row 1 has {}", first.1))
}
