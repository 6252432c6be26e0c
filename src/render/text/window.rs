//! The part of a board that is drawn.

use std::ops::Range;

use crate::board::Shape;
use crate::position::Position;

/// No drawing is wider than this, or has more lines.
pub const WIDEST: usize = 160;
const TALLEST: usize = 200;

pub const TOO_LARGE: &str = "The board is too large to draw.\n";

/// Each mark stands for `scale` by `scale` cells.
#[derive(Clone, PartialEq, Eq)]
pub struct Window {
    pub floors: Range<i64>,
    pub rows: Range<i64>,
    pub cols: Range<i64>,
    pub scale: usize,
}

impl Window {
    pub fn whole(shape: Shape) -> Self {
        Self {
            floors: 0..shape.floors as i64,
            rows: 0..shape.height as i64,
            cols: 0..shape.width as i64,
            scale: 1,
        }
    }

    /// The whole board if it fits, or else the surroundings of `cells`.
    pub fn showing(shape: Shape, cells: impl Iterator<Item = Position> + Clone) -> Self {
        const MARGIN: i64 = 2;
        let whole = Self::whole(shape);
        if whole.fits() {
            return whole;
        }
        let cells = cells.filter(|&cell| shape.cell(cell).is_some());
        let around = |axis: fn(Position) -> i64, all: Range<i64>, margin: i64| {
            let low = cells.clone().map(axis).min().unwrap_or(0);
            let high = cells.clone().map(axis).max().unwrap_or(0);
            (low - margin).max(0)..(high + 1 + margin).min(all.end)
        };
        Self {
            floors: around(|cell| cell.floor, whole.floors, 0),
            rows: around(|cell| cell.row, whole.rows, MARGIN),
            cols: around(|cell| cell.col, whole.cols, MARGIN),
            scale: 1,
        }
    }

    fn marks_along(&self, axis: &Range<i64>) -> usize {
        ((axis.end - axis.start) as usize).div_ceil(self.scale)
    }

    pub fn width(&self) -> usize {
        self.marks_along(&self.cols)
    }

    /// Of all its floors together.
    pub fn height(&self) -> usize {
        self.marks_along(&self.rows) * (self.floors.end - self.floors.start) as usize
    }

    /// With one column for each mark.
    pub fn fits(&self) -> bool {
        self.width() <= WIDEST && self.height() <= TALLEST
    }

    /// The first of the cells that share a mark with `cell`.
    pub fn corner(&self, cell: Position) -> Position {
        let snap = |at: i64, axis: &Range<i64>| at - (at - axis.start) % self.scale as i64;
        Position::new(
            cell.floor,
            snap(cell.row, &self.rows),
            snap(cell.col, &self.cols),
        )
    }

    /// Says what is left out, if anything is.
    pub fn legend(&self, shape: Shape) -> String {
        let mut legend = String::new();
        if (Self {
            scale: 1,
            ..self.clone()
        }) != Self::whole(shape)
        {
            let Self { rows, cols, .. } = self;
            let (last_row, last_col) = (rows.end - 1, cols.end - 1);
            legend += &format!(
                "Rows {} to {last_row} and columns {} to {last_col} are shown.\n",
                rows.start, cols.start
            );
        }
        if self.scale > 1 {
            legend += &format!("Each mark stands for {0} by {0} cells.\n", self.scale);
        }
        legend
    }
}
