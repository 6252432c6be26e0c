//! Boards of `numbers`, `digits` or `chars`, in which whitespace is never a cell.

use super::board::{BoardReader, ReadBoard};
use super::cells::Cells;
use super::cursor::Cursor;
use super::faults;
use super::layout::BoardLayout;
use super::line_shapes::LineShapes;
use crate::board::Shape;
use crate::diagnostic::{Fallible, Span};
use crate::rules::CellFormat;

impl BoardReader<'_, '_> {
    pub(super) fn sized_grid(&mut self, shape: Shape) -> Fallible<ReadBoard> {
        let (cursor, format) = (&mut *self.cursor, self.format);
        cursor.skip_whitespace();
        let start = cursor.at;
        // No header can claim more memory than the text could fill.
        let room = shape.cells().min(cursor.rest().len());
        let mut cells = Cells::new(format.cells, room, self.budget)?;
        let mut lines = LineShapes::new(shape);
        while cells.len() < shape.cells() {
            if !cursor.skip_whitespace() {
                return Err(lines.ends_early(cursor, format, cells.len()).into());
            }
            let (line_start, before) = (cursor.at, cells.len());
            cells.read_line(cursor, shape.cells())?;
            lines.add(Span::new(line_start, cursor.at), cells.len() - before);
        }
        Ok(ReadBoard {
            board: cells.into_board(shape)?,
            layout: BoardLayout::grid(format, cursor, Span::new(start, cursor.at)),
            warning: lines.warning(cursor, format, self.names),
        })
    }

    pub(super) fn unsized_grid(&mut self) -> Fallible<ReadBoard> {
        self.finish_line()?;
        let (cursor, format) = (&mut *self.cursor, self.format);
        if !cursor.skip_whitespace() {
            return Err(faults::no_board(cursor, format).into());
        }
        let (first, height, bytes) = (cursor.rest_of_line(), rows(*cursor), cursor.rest().len());
        let width = count_cells(cursor, first, format.cells);
        let room = width.saturating_mul(height).min(bytes);
        let mut cells = Cells::new(format.cells, room, self.budget)?;
        for row in 0..height {
            cursor.skip_whitespace();
            let (line, end) = (*cursor, cells.len() + width);
            cells.read_line(cursor, end)?;
            if cells.len() < end || cursor.skip_spaces() {
                return Err(faults::uneven(line, format, first, row).into());
            }
        }
        let span = Span::new(first.start, cursor.at);
        // The blank line that ends the board is then the line at hand.
        cursor.line();
        let shape = Shape::new(&[height as i64, width as i64])
            .map_err(|fault| faults::too_large(fault, span))?;
        Ok(ReadBoard {
            board: cells.into_board(shape)?,
            layout: BoardLayout::grid(format, cursor, span),
            warning: None,
        })
    }
}

/// The lines up to a blank one.
fn rows(mut cursor: Cursor) -> usize {
    std::iter::from_fn(|| cursor.line())
        .take_while(|line| line.start < line.end)
        .count()
}

pub(super) fn count_cells(cursor: &Cursor, line: Span, format: CellFormat) -> usize {
    let words = cursor.words(line);
    match format {
        CellFormat::Numbers => words.count(),
        _ => words.flat_map(str::chars).count(),
    }
}
