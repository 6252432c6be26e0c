//! Positions, and the numbering of cells.
//!
//! Cells are numbered in reading order on a board with a margin all round, so that a short step is
//! one addition and never wraps into another row.

use std::ops::Range;

use crate::ir::{Builder, Int, Interval};
use crate::lower::Lowering;
use crate::rules::Rules;

pub const MARGIN: i64 = 2;
const CELLS: Interval = Interval::new(0, i32::MAX as i64);

#[derive(Clone, Copy)]
pub struct Position<'a> {
    /// Floor, row and column. Those that nothing reads cost nothing.
    pub coordinates: [Int<'a>; 3],
    /// Its number, if it is known to lie on the board or the margin.
    pub cell: Option<Int<'a>>,
    /// With `cell`, how far from the board it may be.
    pub slack: i64,
}

impl<'a> Position<'a> {
    /// One that may lie anywhere.
    pub fn free(coordinates: [Int<'a>; 3]) -> Self {
        Self {
            coordinates,
            cell: None,
            slack: 0,
        }
    }

    pub fn is_known_inside(self) -> bool {
        self.cell.is_some() && self.slack == 0
    }

    /// The longest that it can be along any axis.
    pub fn reach(self) -> u64 {
        let magnitudes = self.coordinates.map(|it| it.range().magnitude());
        magnitudes.into_iter().max().unwrap_or(0)
    }

    pub fn is_zero(self) -> Int<'a> {
        let [floor, row, col] = self.coordinates.map(|it| it.is(0));
        floor & row & col
    }
}

/// The board's size. Whoever runs the program sets `extents`, unless the board is a statement.
pub struct Geometry<'a> {
    /// Floors, height and width.
    pub extents: [Int<'a>; 3],
    strides: [Int<'a>; 3],
    /// How many numbers the cells have, the margin's included.
    pub size: Int<'a>,
    pub has_floors: bool,
}

impl<'a> Geometry<'a> {
    pub fn new(b: &'a Builder, rules: &Rules) -> Self {
        let global = |name| b.fixed_global(name, Interval::new(1, CELLS.high));
        let if_floors = |name, flat| match rules.has_floors {
            true => global(name),
            false => b.int(flat),
        };
        Self {
            extents: [if_floors("floors", 1), global("height"), global("width")],
            strides: [if_floors("floor_stride", 0), global("row_stride"), b.int(1)],
            size: global("cell_count"),
            has_floors: rules.has_floors,
        }
    }

    /// The axes that a position has.
    pub fn axes(&self) -> Range<usize> {
        usize::from(!self.has_floors)..3
    }

    /// Works out the numbering from the extents.
    pub fn measure(&self) {
        let b = self.size.builder();
        let mut stride = b.int(1);
        for axis in self.axes().rev() {
            if axis < 2 {
                self.strides[axis].set(stride);
            }
            stride = stride * (self.extents[axis] + 2 * MARGIN);
            let span = crate::diagnostic::Span::default();
            b.fault_if(stride.gt(CELLS.high), crate::lower::TOO_LARGE, span);
        }
        self.size.set(stride);
    }

    /// What a step adds to a cell's number.
    pub fn offset(&self, step: Position<'a>) -> Int<'a> {
        let along = |axis: usize| step.coordinates[axis] * self.strides[axis];
        along(0) + along(1) + along(2)
    }

    fn number(&self, position: Position<'a>) -> Int<'a> {
        let corner = (self.strides[0] + self.strides[1] + 1) * MARGIN;
        (self.offset(position) + corner).within(CELLS)
    }

    /// The position of a cell that lies at most `slack` from the board.
    pub fn at(&self, cell: Int<'a>, slack: i64) -> Position<'a> {
        let cell = cell.now().within(CELLS);
        let (mut coordinates, mut rest) = ([cell.builder().int(0); 3], cell);
        for axis in self.axes() {
            let along = rest / self.strides[axis];
            rest = (rest - along * self.strides[axis]).within(CELLS);
            coordinates[axis] = (along - MARGIN).within(Interval::new(-slack, CELLS.high));
        }
        Position {
            coordinates,
            cell: Some(cell),
            slack,
        }
    }

    /// Promises that the position lies on the board.
    pub fn inside(&self, position: Position<'a>) -> Position<'a> {
        let mut inside = Position::free(position.coordinates.map(|it| it.within(CELLS)));
        inside.cell = Some(position.cell.unwrap_or_else(|| self.number(inside)));
        inside
    }

    /// The number of a position that lies on the board.
    pub fn cell(&self, position: Position<'a>) -> Int<'a> {
        position.cell.unwrap_or_else(|| self.number(position))
    }

    fn is_within(&self, position: Position<'a>, margin: i64) -> Int<'a> {
        let along = |axis: usize| {
            (position.coordinates[axis] + margin).below(self.extents[axis] + 2 * margin)
        };
        let flat = along(1) & along(2);
        if self.has_floors {
            flat & along(0)
        } else {
            flat
        }
    }

    /// Gives a sum its cell, where that is sure to be right.
    pub fn located(&self, sum: [Int<'a>; 3], a: Position<'a>, b: Position<'a>) -> Position<'a> {
        let from = |origin: Position<'a>, step: Position<'a>| {
            let slack = origin.slack.saturating_add_unsigned(step.reach());
            let cell = origin.cell.filter(|_| slack <= MARGIN)?;
            Some(Position {
                coordinates: sum,
                cell: Some((cell + self.offset(step)).within(CELLS)),
                slack,
            })
        };
        (from(a, b).or_else(|| from(b, a))).unwrap_or(Position::free(sum))
    }

    /// Wraps: a step that long leaves every board either way.
    pub fn moved(&self, origin: Position<'a>, step: Position<'a>) -> Position<'a> {
        let sum = [0, 1, 2].map(|axis| origin.coordinates[axis] + step.coordinates[axis]);
        self.located(sum, origin, step)
    }

    pub fn difference(&self, a: Position<'a>, b: Position<'a>) -> Position<'a> {
        Position::free([0, 1, 2].map(|axis| a.coordinates[axis] - b.coordinates[axis]))
    }

    pub fn same(&self, a: Position<'a>, b: Position<'a>) -> Int<'a> {
        match (a.cell, b.cell, a, b) {
            (Some(a), Some(b), ..) => a.is(b),
            (Some(cell), None, _, other) | (None, Some(cell), other, _) => {
                let number = self.offset(other) + (self.strides[0] + self.strides[1] + 1) * MARGIN;
                cell.is(self.is_within(other, MARGIN).select(number, -1))
            }
            (None, None, ..) => {
                let along = |axis: usize| a.coordinates[axis].is(b.coordinates[axis]);
                along(0) & along(1) & along(2)
            }
        }
    }

    /// Goes through the board in reading order.
    pub fn each_cell(&self, visit: impl FnOnce(Position<'a>)) {
        let b = self.size.builder();
        let floor_of = |floor: Int<'a>| {
            b.count(0, self.extents[1], |row| {
                let first = self.number(Position::free([floor, row.named("row"), b.int(0)]));
                b.count(first, first + self.extents[2], |cell| {
                    visit(Position {
                        coordinates: [floor, row, (cell - first).within(CELLS)],
                        cell: Some(cell.named("cell").within(CELLS)),
                        slack: 0,
                    });
                });
            });
        };
        match self.has_floors {
            true => b.count(0, self.extents[0], floor_of),
            false => floor_of(b.int(0)),
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn is_inside(&self, position: Position<'a>) -> Int<'a> {
        let board = self.inputs.board;
        match position.cell {
            Some(_) if position.slack == 0 => self.int(1),
            Some(cell) => board.cells.get(cell).is_not(board.margin),
            None => self.geometry.is_within(position, 0),
        }
    }

    /// `inside` is given the position if it lies on the board.
    pub fn if_inside(
        &self,
        position: Position<'a>,
        inside: impl FnOnce(Position<'a>) -> Int<'a>,
        outside: impl FnOnce() -> Int<'a>,
    ) -> Int<'a> {
        let inside = || inside(self.geometry.inside(position));
        self.b.choose(self.is_inside(position), inside, outside)
    }

    pub fn constant_position(&self, position: crate::position::Position) -> Position<'a> {
        Position::free([position.floor, position.row, position.col].map(|it| self.int(it)))
    }
}
