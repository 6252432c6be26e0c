//! Where a case's values stand in the input.

use std::rc::Rc;

use super::brackets;
use super::cursor::Cursor;
use super::spaces::Spaces;
use crate::diagnostic::Span;
use crate::rules::{BoardFormat, CellFormat};

#[derive(Clone, Default)]
pub struct Layout {
    /// One for each of `Case::inputs`.
    pub inputs: Vec<Span>,
    /// For each of those, where its items stand, if the reader was asked to note that.
    pub items: Option<Vec<Rc<[Span]>>>,
    pub board: Option<Rc<BoardLayout>>,
}

pub struct BoardLayout {
    pub span: Span,
    cells: CellLayout,
}

enum CellLayout {
    Spaced { format: CellFormat, ignored: String },
    Brackets(CellFormat),
    Lines { rows: Vec<Span>, width: usize },
}

impl BoardLayout {
    pub(super) fn grid(format: &BoardFormat, cursor: &Cursor, span: Span) -> Self {
        let cells = match format.brackets {
            true => CellLayout::Brackets(format.cells),
            false => CellLayout::Spaced {
                format: format.cells,
                ignored: cursor.spaces.ignored.into(),
            },
        };
        Self { span, cells }
    }

    pub(super) fn lines(rows: Vec<Span>, width: usize) -> Self {
        Self {
            span: rows[0].to(rows[rows.len() - 1]),
            cells: CellLayout::Lines { rows, width },
        }
    }

    /// Finds a cell by reading the board's text again. Padding is found at the end of its row.
    pub fn cell(&self, text: &str, cell: usize) -> Span {
        match &self.cells {
            CellLayout::Spaced { format, ignored } => {
                let mut cursor = Cursor::new(text, self.span.start);
                cursor.spaces = Spaces::ignoring(ignored);
                if *format != CellFormat::Numbers {
                    return nth_char(text, self.span, cell, |c| !cursor.spaces.contains(c));
                }
                for _ in 0..cell {
                    cursor.at = cursor.word().end;
                    cursor.skip_whitespace();
                }
                cursor.word()
            }
            CellLayout::Brackets(format) => {
                brackets::place_of(Cursor::new(text, self.span.start), *format, cell)
            }
            CellLayout::Lines { rows, width } => {
                nth_char(text, rows[cell / width], cell % width, |c| c != '\r')
            }
        }
    }
}

fn nth_char(text: &str, within: Span, n: usize, counts: impl Fn(char) -> bool) -> Span {
    let chars = text[within.start..within.end].char_indices();
    match chars.filter(|&(_, c)| counts(c)).nth(n) {
        Some((at, c)) => Span::new(within.start + at, within.start + at + c.len_utf8()),
        None => Span::new(within.end, within.end),
    }
}
