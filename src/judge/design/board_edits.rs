//! Small random changes to a board, which keep its `holds` lines as a rule.

use crate::judge::generate::member;
use crate::judge::limits::stock::Stock;
use crate::judge::piece_edits::PieceEditor;
use crate::judge::random::Random;
use crate::judge::sample::Cells;
use crate::position::Position;

/// On a larger board, one cell seldom matters, so runs of them are changed too.
const SMALL_BOARD: usize = 400;

pub struct BoardEditor<'a> {
    pub cells: &'a mut Cells,
    pub stock: &'a Stock,
    pub random: &'a mut Random,
    /// Some edit may have changed how many cells hold a value with a quota.
    pub needs_recount: bool,
}

impl BoardEditor<'_> {
    pub fn edit(&mut self) {
        let (stock, size) = (self.stock, self.cells.values.len());
        let cell = self.random.below(size);
        if !stock.pieces.is_empty()
            && (stock.shaped.contains(self.cells.values[cell]) || self.random.percent(60))
        {
            let (shape, values, random) = (
                self.cells.shape,
                &mut self.cells.values[..],
                &mut *self.random,
            );
            PieceEditor {
                stock,
                shape,
                values,
                random,
            }
            .alter(Some(cell));
            self.needs_recount = true;
            return;
        }
        match self.random.below(100) {
            0..5 if stock.has_loose_quota() => self.recount(cell),
            5..25 if size > SMALL_BOARD => self.stroke(cell),
            0..55 if stock.free.len() > 1 && stock.free.contains(self.cells.values[cell]) => {
                self.repaint(cell)
            }
            0..70 => {
                let cell = self.counted_cell().unwrap_or(cell);
                let is_near = self.random.percent(50);
                self.swap(cell, is_near);
            }
            kind => self.swap(cell, kind < 85),
        }
    }

    fn neighbour(&mut self, cell: usize) -> Option<usize> {
        let shape = self.cells.shape;
        let [row, col] = self.random.among([
            [0, 1],
            [1, 0],
            [0, -1],
            [-1, 0],
            [1, 1],
            [1, -1],
            [-1, 1],
            [-1, -1],
        ]);
        shape.cell(shape.position(cell) + Position::new(0, row, col))
    }

    fn swap(&mut self, cell: usize, is_near: bool) {
        let other = is_near.then(|| self.neighbour(cell)).flatten();
        let other = other.unwrap_or_else(|| self.random.below(self.cells.values.len()));
        if !self.stock.shaped.contains(self.cells.values[other]) {
            self.cells.values.swap(cell, other);
        }
    }

    /// A cell whose value has a quota, such as the start.
    fn counted_cell(&mut self) -> Option<usize> {
        let (values, counted) = (&self.cells.values, &self.stock.counted);
        let cells = || (0..values.len()).filter(|&cell| counted.contains(values[cell]));
        cells().nth(self.random.below(cells().count()))
    }

    fn other_value(&mut self, old: i64) -> Option<i64> {
        let free = &self.stock.free;
        let (rank, last) = (free.rank(old), free.len().checked_sub(1)?);
        match self.random.below(4) {
            0 if last > 16 => member(self.random, free, u64::MAX),
            1 if last > 16 => free.get(
                self.random
                    .among([rank.saturating_sub(1), rank.saturating_add(1)]),
            ),
            _ => {
                let other = self.random.up_to(last.saturating_sub(1));
                free.get(other + u64::from(other >= rank))
            }
        }
    }

    fn repaint(&mut self, cell: usize) {
        if let Some(value) = self.other_value(self.cells.values[cell]) {
            self.cells.values[cell] = value;
        }
    }

    /// Gives a run of cells in a row or a column one value.
    fn stroke(&mut self, first: usize) {
        let (shape, step) = (
            self.cells.shape,
            self.random.among([Position::EAST, Position::SOUTH]),
        );
        let length = 2 + self
            .random
            .any_magnitude(shape.height.max(shape.width) as u64);
        let Some(value) = self.other_value(self.cells.values[first]) else {
            return;
        };
        let run =
            std::iter::successors(Some(first), |&cell| shape.cell(shape.position(cell) + step));
        for cell in run.take(length as usize) {
            if self.stock.free.contains(self.cells.values[cell]) {
                self.cells.values[cell] = value;
            }
        }
    }

    /// Adds a value that has a quota, or takes one away.
    fn recount(&mut self, cell: usize) {
        let (cell, value) = match self.random.percent(50) {
            true => (Some(cell), self.stock.counted.any(self.random)),
            false => (self.counted_cell(), self.stock.ground()),
        };
        if let Some((cell, value)) = cell.zip(value) {
            self.cells.values[cell] = value;
            self.needs_recount = true;
        }
    }
}
