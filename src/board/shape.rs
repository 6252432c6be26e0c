//! A board's size, and the numbering of its cells in reading order.

use crate::position::{Axis, Position};

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 250_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub floors: usize,
    pub height: usize,
    pub width: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeFault {
    #[error("a board's size must be at least 1, not {0}")]
    Empty(i64),
    #[error("a board may have at most {MAX_CELLS} cells")]
    TooLarge,
}

impl Shape {
    /// From two or three sizes, in the order of `by`.
    pub fn new(sizes: &[i64]) -> Result<Self, ShapeFault> {
        if let Some(&size) = sizes.iter().find(|&&size| size < 1) {
            return Err(ShapeFault::Empty(size));
        }
        let cells = sizes
            .iter()
            .fold(1, |cells: i64, &size| cells.saturating_mul(size));
        if cells > MAX_CELLS as i64 {
            return Err(ShapeFault::TooLarge);
        }
        let from_last = |back| {
            sizes
                .iter()
                .rev()
                .nth(back)
                .map_or(1, |&size| size as usize)
        };
        Ok(Self {
            floors: from_last(2),
            height: from_last(1),
            width: from_last(0),
        })
    }

    pub fn cells(self) -> usize {
        self.floors * self.height * self.width
    }

    pub fn extent(self, axis: Axis) -> usize {
        match axis {
            Axis::Floor => self.floors,
            Axis::Row => self.height,
            Axis::Col => self.width,
        }
    }

    /// The number of the cell at `position`, if that is on the board.
    #[inline]
    pub fn cell(self, position: Position) -> Option<usize> {
        let (floor, row, col) = (
            position.floor as u64,
            position.row as u64,
            position.col as u64,
        );
        let inside =
            floor < self.floors as u64 && row < self.height as u64 && col < self.width as u64;
        inside.then(|| (floor as usize * self.height + row as usize) * self.width + col as usize)
    }

    #[inline]
    pub fn position(self, cell: usize) -> Position {
        // Cells fit 32 bits, where division is quicker.
        let (cell, height, width) = (cell as u32, self.height as u32, self.width as u32);
        let (line, col) = (cell / width, cell % width);
        let (floor, row) = if self.floors == 1 {
            (0, line)
        } else {
            (line / height, line % height)
        };
        Position::new(floor.into(), row.into(), col.into())
    }
}
