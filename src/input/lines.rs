//! `board lines`, in which a space is a cell.

use unicode_width::UnicodeWidthChar;

use super::alphabet::Alphabet;
use super::board::{BoardReader, ReadBoard};
use super::cells::Cells;
use super::cursor::Cursor;
use super::faults;
use super::layout::BoardLayout;
use super::skipped_lines;
use crate::board::Shape;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::rules::CellFormat;

/// The cells that a row's text stands for.
pub(super) fn row_chars(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&c| c != '\r').map(|c| match c {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ' ',
        _ => c,
    })
}

pub(super) fn row_width(row: &str) -> usize {
    if row.is_ascii() && !row.contains('\r') {
        return row.len();
    }
    row_chars(row).count()
}

impl BoardReader<'_, '_> {
    pub(super) fn unsized_lines(&mut self, alphabet: &Alphabet) -> Fallible<ReadBoard> {
        self.finish_line()?;
        let start = self.cursor.at;
        if !alphabet.skip_to_row(self.cursor) {
            self.cursor.at = start;
            self.cursor.skip_whitespace();
            return Err(faults::no_board(self.cursor, self.format).into());
        }
        let (mut rows, mut width, mut ahead) = (Vec::new(), 0, *self.cursor);
        while let Some(row) = ahead.line().filter(|&row| alphabet.is_row(&ahead, row)) {
            self.add_row(&mut rows, row)?;
            width = width.max(row_width(ahead.slice(row)));
            *self.cursor = ahead;
        }
        let shape = Shape::new(&[rows.len() as i64, width as i64])
            .map_err(|fault| faults::too_large(fault, rows[0]))?;
        if let Some(fault) = skipped_lines::broken_row(&ahead, &rows, alphabet, self.format) {
            return Err(fault.into());
        }
        let warning = misleading_char(ahead, start, alphabet)
            .or_else(|| skipped_lines::lost_board(&ahead, start..rows[0].start, alphabet))
            .or_else(|| title(&ahead, &rows));
        self.board_of_rows(shape, rows, warning)
    }

    /// Here a blank line is a row of spaces, except between floors.
    pub(super) fn sized_lines(&mut self, shape: Shape) -> Fallible<ReadBoard> {
        self.finish_line()?;
        let alphabet = &Alphabet::default();
        let (start, mut rows) = (self.cursor.at, Vec::new());
        for index in 0..shape.floors * shape.height {
            if index > 0 && index % shape.height == 0 {
                alphabet.skip_to_row(self.cursor);
            }
            let cursor = &mut *self.cursor;
            let Some(row) = cursor.line() else {
                return Err(
                    faults::ends_early(cursor, self.format, shape, index * shape.width).into(),
                );
            };
            let width = row_width(cursor.slice(row));
            if width > shape.width {
                return Err(faults::too_wide(row, width, self.format, shape).into());
            }
            self.add_row(&mut rows, row)?;
        }
        let warning = misleading_char(*self.cursor, start, alphabet);
        self.board_of_rows(shape, rows, warning)
    }

    fn add_row(&self, rows: &mut Vec<Span>, row: Span) -> Fallible<()> {
        self.budget.tick(8 + row.end - row.start)?;
        self.budget.grow(rows, 1)?;
        rows.push(row);
        Ok(())
    }

    fn board_of_rows(
        &self,
        shape: Shape,
        rows: Vec<Span>,
        warning: Option<Diagnostic>,
    ) -> Fallible<ReadBoard> {
        let mut cells = Cells::new(CellFormat::Lines, shape.cells(), self.budget)?;
        for &row in &rows {
            cells.push_row(self.cursor, row, shape.width)?;
        }
        Ok(ReadBoard {
            board: cells.into_board(shape)?,
            layout: BoardLayout::lines(rows, shape.width),
            warning,
        })
    }
}

/// Finds a char that is not read as it is shown, in the lines from `start` to `end`.
fn misleading_char(end: Cursor, start: usize, alphabet: &Alphabet) -> Option<Diagnostic> {
    let first = |fault: fn(&str, Span, &Alphabet) -> Option<Diagnostic>| {
        let mut cursor = Cursor::new(&end.text[..end.at], start);
        std::iter::from_fn(|| cursor.line()).find_map(|line| fault(end.slice(line), line, alphabet))
    };
    first(stray_whitespace).or_else(|| first(invisible))
}

/// A tab or a lone CR in what looks like a row.
fn stray_whitespace(row: &str, line: Span, alphabet: &Alphabet) -> Option<Diagnostic> {
    let at = memchr::memchr2(b'\t', b'\r', row.as_bytes())?;
    let span = Span::new(line.start + at, line.start + at + 1);
    let is_tab = row[at..].starts_with('\t');
    let is_meant = is_tab && alphabet.is_given() && alphabet.allows('\t');
    let is_row = row_chars(row).all(|c| c == '\t' || alphabet.allows(c));
    (is_row && !is_meant).then(|| faults::stray_whitespace(span, is_tab, alphabet.is_given()))
}

/// A char that takes no room on a screen, and yet is a cell or makes its row count as blank.
fn invisible(row: &str, line: Span, alphabet: &Alphabet) -> Option<Diagnostic> {
    let is_invisible = |c: char| !c.is_ascii_whitespace() && c.width().unwrap_or(0) == 0;
    let (at, culprit) = row
        .char_indices()
        .find(|&(_, c)| !matches!(c, ' '..='~') && is_invisible(c))?;
    let span = Span::new(line.start + at, line.start + at + culprit.len_utf8());
    let is_meant = alphabet.is_given() && alphabet.allows(culprit);
    let is_row = row_chars(row).all(|c| is_invisible(c) || alphabet.allows(c));
    (is_row && !is_meant).then(|| faults::invisible(span, culprit))
}

/// Finds a first row that reads as words, and is not as wide as the next, above rows that are even
/// or have no letters.
fn title(cursor: &Cursor, rows: &[Span]) -> Option<Diagnostic> {
    let (&first, others @ [second, ..]) = rows.split_first()? else {
        return None;
    };
    if !cursor.is_first(first) || !has_words(cursor.slice(first)) {
        return None;
    }
    let width = |&row: &Span| row_width(cursor.slice(row));
    let are_even = others.len() > 1 && others.iter().all(|row| width(row) == width(second));
    let has_letters = |&row: &Span| cursor.slice(row).contains(char::is_alphabetic);
    let stands_out = are_even || !others.iter().any(has_letters);
    (stands_out && width(&first) != width(second)).then(|| faults::title_row(first))
}

/// Three letters together, not all capitals, are more likely prose than cells.
pub(super) fn has_words(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.len() >= 3 && !word.chars().all(char::is_uppercase))
}
