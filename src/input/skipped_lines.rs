//! Tells the titles and comments that `board lines of` skips from rows that hold a wrong char.

use std::ops::Range;

use super::alphabet::{Alphabet, only_char};
use super::cursor::Cursor;
use super::lines::{has_words, row_chars, row_width};
use crate::diagnostic::{Diagnostic, Origin::Input, Span};
use crate::rules::BoardFormat;

const COMMENT_MARKS: [char; 6] = [';', '/', '%', ':', '\'', '"'];
/// A line that touches no board needs this many cells to look like a row.
const SHORTEST_LONE_ROW: usize = 5;

/// A skipped line that touches the board and looks like one of its rows. Without it the board
/// would be another level.
pub fn broken_row(
    cursor: &Cursor,
    rows: &[Span],
    alphabet: &Alphabet,
    format: &BoardFormat,
) -> Option<Diagnostic> {
    let chars = format.alphabet.as_ref()?;
    let (&first, &last) = rows.first().zip(rows.last())?;
    let touching = [
        (cursor.line_above(first), first),
        (cursor.line_below(last), last),
    ];
    touching.into_iter().find_map(|(line, row)| {
        let line = Skipped::new(cursor, line?, alphabet)?;
        line.resembles(cursor.slice(row)).then(|| {
            let fault = Diagnostic::error("this row holds a char that the board cannot");
            line.pointing(fault)
                .at(chars.span, "a row holds only these")
        })
    })
}

/// A line within `range` that is mostly cells, as if a whole level were in another notation.
pub fn lost_board(cursor: &Cursor, range: Range<usize>, alphabet: &Alphabet) -> Option<Diagnostic> {
    let mut lines = Cursor::new(&cursor.text[..range.end], range.start);
    let line = std::iter::from_fn(|| lines.line())
        .filter_map(|line| Skipped::new(cursor, line, alphabet))
        .find(|line| {
            let cells = line.cells();
            line.is_mostly_cells()
                && cells.len() >= SHORTEST_LONE_ROW
                && only_char(&cells).is_none()
        })?;
    Some(line.pointing(Diagnostic::warning(
        "this line looks like a row, and is skipped",
    )))
}

/// A line that is no comment, and that holds a char outside the alphabet.
struct Skipped<'a> {
    text: &'a str,
    start: usize,
    alphabet: &'a Alphabet,
    /// The first such char, and where it is in the line.
    foreign: (usize, char),
}

impl<'a> Skipped<'a> {
    fn new(cursor: &Cursor<'a>, line: Span, alphabet: &'a Alphabet) -> Option<Self> {
        let text = cursor.slice(line);
        let is_foreign = |&(at, c): &(usize, char)| {
            row_chars(&text[at..at + c.len_utf8()]).any(|c| !alphabet.allows(c))
        };
        let foreign = text.char_indices().find(is_foreign)?;
        let is_comment =
            text[..foreign.0].trim().is_empty() && text.trim_start().starts_with(COMMENT_MARKS);
        (!is_comment).then_some(Self {
            text,
            start: line.start,
            alphabet,
            foreign,
        })
    }

    fn cells(&self) -> String {
        let is_cell = |&c: &char| c != ' ' && self.alphabet.allows(c);
        row_chars(self.text).filter(is_cell).collect()
    }

    fn is_mostly_cells(&self) -> bool {
        let marks = self.text.chars().filter(|c| !c.is_whitespace()).count();
        2 * self.cells().chars().count() > marks && !has_words(self.text)
    }

    /// `Level #1`, `#1` and `-- 2 --` are titles; `#@ B#`, `7#` and `#@ .# ; top` are rows.
    fn resembles(&self, row: &str) -> bool {
        let is_as_wide = row_width(self.text) == row_width(row);
        let first_mark = |line: &str| {
            line.chars()
                .find(|c| !c.is_whitespace() && (self.alphabet.allows(*c) || !c.is_ascii_digit()))
        };
        let starts_alike = first_mark(self.text) == first_mark(row);
        let ends_alike = self.text.chars().next_back() == row.chars().next_back();
        let lead = self.text[..self.foreign.0].trim_end();
        let leads_with_row = row_width(lead) >= row_width(row).max(2)
            || (lead.trim_start().len() >= 3 && only_char(lead).is_none());
        let is_framed = ends_alike && (is_as_wide || !has_words(self.text));
        (starts_alike && (is_framed || leads_with_row))
            || (self.is_mostly_cells() && (is_as_wide || only_char(&self.cells()).is_none()))
    }

    fn pointing(&self, diagnostic: Diagnostic) -> Diagnostic {
        let (at, culprit) = self.foreign;
        let span = Span::new(self.start + at, self.start + at + culprit.len_utf8());
        let label = match culprit {
            '\t' => "a tab is not a cell".into(),
            _ if culprit.is_ascii_graphic() => format!("{culprit:?} is not a cell"),
            _ => format!("U+{:04X} is not a cell", u32::from(culprit)),
        };
        diagnostic.label(Input, span, label).hint(match culprit {
            '\t' => "write spaces instead",
            '0'..='9' => "run lengths are not read, so write each cell; start a title with `;`",
            _ => "correct the row, or start the line with `;` if it is a title",
        })
    }
}
