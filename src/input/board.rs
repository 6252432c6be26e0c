//! What the readers of every kind of board share.

use super::alphabet::Alphabet;
use super::cursor::Cursor;
use super::faults;
use super::layout::BoardLayout;
use crate::board::{Board, Shape};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Fallible, Origin};
use crate::rules::{BoardFormat, CellFormat, InputName};

pub struct BoardReader<'a, 't> {
    pub cursor: &'a mut Cursor<'t>,
    pub format: &'a BoardFormat,
    pub names: &'a [InputName],
    pub budget: &'a Budget,
}

pub struct ReadBoard {
    pub board: Board,
    pub layout: BoardLayout,
    pub warning: Option<Diagnostic>,
}

impl BoardReader<'_, '_> {
    pub fn read(mut self, shape: Option<Shape>, alphabet: &Alphabet) -> Fallible<ReadBoard> {
        if self.format.brackets {
            return self.brackets();
        }
        let needs_lines = shape.is_none() || self.format.cells == CellFormat::Lines;
        if needs_lines && let Some(fault) = faults::lone_returns(self.cursor.text, Origin::Input) {
            return Err(fault.into());
        }
        match (self.format.cells, shape) {
            (CellFormat::Lines, Some(shape)) => self.sized_lines(shape),
            (CellFormat::Lines, None) => self.unsized_lines(alphabet),
            (_, Some(shape)) => self.sized_grid(shape),
            (_, None) => self.unsized_grid(),
        }
    }

    /// Leaves the line that the numbers before the board stand on.
    pub(super) fn finish_line(&mut self) -> Fallible<()> {
        if self.cursor.starts_line() {
            return Ok(());
        }
        if self.cursor.skip_spaces() {
            return Err(faults::board_mid_line(self.cursor).into());
        }
        self.cursor.line();
        Ok(())
    }
}
