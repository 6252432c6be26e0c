//! Notices when the lines of a sized board are not its rows.

use super::cursor::Cursor;
use super::faults::{self, cell_noun};
use super::grid::count_cells;
use crate::board::Shape;
use crate::diagnostic::{Diagnostic, Origin::Input, Span};
use crate::plural::counted;
use crate::rules::{BoardFormat, CellFormat, Expr, ExprKind, InputName};

pub struct LineShapes {
    shape: Shape,
    lines: usize,
    /// The first line that is not one row, and its cells.
    odd: Option<(Span, usize)>,
    /// The lines as long as that one.
    alike: usize,
}

impl LineShapes {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            lines: 0,
            odd: None,
            alike: 0,
        }
    }

    pub fn add(&mut self, line: Span, cells: usize) {
        self.lines += 1;
        if cells != self.shape.width {
            let (_, odd_cells) = *self.odd.get_or_insert((line, cells));
            self.alike += usize::from(cells == odd_cells);
        }
    }

    pub fn warning(
        &self,
        cursor: &Cursor,
        format: &BoardFormat,
        names: &[InputName],
    ) -> Option<Diagnostic> {
        let (line, cells) = self.odd?;
        let Shape {
            floors,
            height,
            width,
        } = self.shape;
        let ends_mid_line = { *cursor }.skip_spaces();
        if self.alike < self.lines || ends_mid_line {
            let row = counted(width, cell_noun(format.cells));
            let warning =
                Diagnostic::warning(format!("the board's lines are not its rows of {row}"));
            return Some(self.pointing(warning, cursor, format));
        }
        // Collections keep a board, or a floor, on one line. Only a column may be a row mistaken.
        if width > 1 && [height * width, self.shape.cells()].contains(&cells) {
            return None;
        }
        let found = format!("the board has {} of {cells}", counted(self.lines, "line"));
        let message = match format.sizes.as_slice() {
            [.., rows, cols] if cells == height => match (name(rows, names), name(cols, names)) {
                (Some(rows), Some(cols)) => format!("{found}; are {rows} and {cols} swapped?"),
                _ => format!("{found}; are its sizes swapped?"),
            },
            _ => found,
        };
        let declared = format!(
            "it is read as {} of {width}",
            counted(floors * height, "row")
        );
        Some(
            Diagnostic::warning(message)
                .label(Input, line, "its first line")
                .at(format.span, declared),
        )
    }

    pub fn ends_early(&self, cursor: &Cursor, format: &BoardFormat, read: usize) -> Diagnostic {
        let fault = faults::ends_early(cursor, format, self.shape, read);
        match self.odd {
            Some((line, _)) if line.end < cursor.end().end => self.pointing(fault, cursor, format),
            _ => fault,
        }
    }

    /// Adds the odd line, and its likely cause.
    fn pointing(
        &self,
        diagnostic: Diagnostic,
        cursor: &Cursor,
        format: &BoardFormat,
    ) -> Diagnostic {
        let Some((line, _)) = self.odd else {
            return diagnostic;
        };
        let line = Cursor {
            at: line.start,
            ..*cursor
        }
        .rest_of_line();
        let text = cursor.slice(line);
        let cells = counted(
            count_cells(cursor, line, format.cells),
            cell_noun(format.cells),
        );
        let diagnostic = diagnostic.label(Input, line, format!("this line has {cells}"));
        match format.cells {
            CellFormat::Numbers if text.len() == self.shape.width && !text.contains(' ') => {
                diagnostic.hint("`board digits` reads cells with no spaces between them")
            }
            CellFormat::Chars if cursor.is_first(line) => diagnostic.hint(faults::TITLE_HINT),
            CellFormat::Chars if text.contains(' ') => {
                diagnostic.hint("`board chars` skips spaces, and `board lines` keeps them")
            }
            _ => diagnostic,
        }
    }
}

fn name<'r>(size: &Expr, names: &'r [InputName]) -> Option<&'r str> {
    match size.kind {
        ExprKind::Input(index) => Some(&names[index].name),
        _ => None,
    }
}
