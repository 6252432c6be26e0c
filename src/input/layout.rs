//! Where a case's values stand in the input.

use std::rc::Rc;

use super::cursor::Cursor;
use crate::diagnostic::Span;
use crate::rules::CellFormat;

#[derive(Clone, Default)]
pub struct Layout {
    /// One for each of `Case::inputs`.
    pub inputs: Vec<Span>,
    pub board: Option<Rc<BoardLayout>>,
}

pub struct BoardLayout {
    pub span: Span,
    cells: CellLayout,
}

enum CellLayout {
    Words,
    Chars,
    Lines { rows: Vec<Span>, width: usize },
}

impl BoardLayout {
    pub(super) fn grid(format: CellFormat, span: Span) -> Self {
        let cells = match format {
            CellFormat::Numbers => CellLayout::Words,
            _ => CellLayout::Chars,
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
            CellLayout::Words => {
                let at = self.span.start;
                let mut cursor = Cursor { text, at };
                for _ in 0..cell {
                    cursor.at = cursor.word().end;
                    cursor.skip_whitespace();
                }
                cursor.word()
            }
            CellLayout::Chars => nth_char(text, self.span, cell, |c| !c.is_whitespace()),
            CellLayout::Lines { rows, width } => {
                nth_char(text, rows[cell / width], cell % width, |c| c != '\r')
            }
        }
    }
}

fn nth_char(text: &str, within: Span, n: usize, counts: fn(char) -> bool) -> Span {
    let chars = text[within.start..within.end].char_indices();
    match chars.filter(|&(_, c)| counts(c)).nth(n) {
        Some((at, c)) => Span::new(within.start + at, within.start + at + c.len_utf8()),
        None => Span::new(within.end, within.end),
    }
}
