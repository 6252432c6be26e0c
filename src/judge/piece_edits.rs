//! Puts shaped pieces on a board, moves them and takes them off.

use super::limits::pieces::{Outline, PieceSet};
use super::limits::stock::Stock;
use super::random::Random;
use crate::board::Shape;
use crate::position::Position;

/// How many places are tried for a piece.
const TRIES: usize = 60;
const STEPS: [Position; 4] = [
    Position::NORTH,
    Position::EAST,
    Position::SOUTH,
    Position::WEST,
];

/// An edit may leave too few or too many pieces, which `Stock::excess` then tells.
pub struct PieceEditor<'a> {
    pub stock: &'a Stock,
    pub shape: Shape,
    pub values: &'a mut [i64],
    pub random: &'a mut Random,
}

impl<'a> PieceEditor<'a> {
    /// Lays out as many pieces as each line asks for, or as fit.
    pub fn fill(&mut self) {
        for set in &self.stock.pieces {
            let room = (set.values.len().min(self.values.len() as u64)) as i64;
            let wanted = set.times.within(0, room).any(self.random).unwrap_or(0);
            for _ in self.labels(set).len() as i64..wanted {
                self.add(set, false);
            }
        }
    }

    /// One random change, to the piece on `cell` if one is given and there.
    pub fn alter(&mut self, cell: Option<usize>) {
        let stock = self.stock;
        let set = &stock.pieces[self.random.below(stock.pieces.len())];
        let cell = cell.unwrap_or_else(|| self.random.below(self.values.len()));
        let value = self.values[cell];
        if !stock.shaped.contains(value) {
            self.add(set, true);
            return;
        }
        match self.random.below(10) {
            0 => self.lift(value),
            1..6 => self.shift(value),
            kind => {
                let before = self.values.to_vec();
                self.lift(value);
                if !self.put(value, kind > 7) {
                    self.values.copy_from_slice(&before);
                }
            }
        }
    }

    /// The values of a set that are on the board.
    fn labels(&self, set: &PieceSet) -> Vec<i64> {
        let mut labels: Vec<_> = self
            .values
            .iter()
            .copied()
            .filter(|&it| set.values.contains(it))
            .collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    fn add(&mut self, set: &PieceSet, displaces: bool) {
        let used = self.labels(set);
        if let Some(value) = set
            .values
            .iter()
            .find(|value| used.binary_search(value).is_err())
        {
            let displaces = displaces && self.random.percent(50);
            self.put(value, displaces);
        }
    }

    fn lift(&mut self, value: i64) {
        let ground = self.stock.ground().unwrap_or(value);
        for cell in self.values.iter_mut().filter(|cell| **cell == value) {
            *cell = ground;
        }
    }

    /// With `displaces`, the pieces that are in the way are taken off.
    fn put(&mut self, value: i64, displaces: bool) -> bool {
        let mut sets = self
            .stock
            .pieces
            .iter()
            .filter(|set| set.values.contains(value));
        let mut shapes: Vec<&Outline> = sets.next().iter().flat_map(|set| &set.shapes).collect();
        sets.for_each(|set| shapes.retain(|shape| set.shapes.contains(shape)));
        let cells = (0..TRIES).find_map(|_| {
            let outline = self.random.choose(&shapes)?;
            let first = self.shape.position(self.random.below(self.values.len()));
            self.room(outline.iter().map(|&offset| first + offset), |held| {
                displaces && self.stock.shaped.contains(held)
            })
        });
        for &cell in cells.iter().flatten() {
            if self.stock.shaped.contains(self.values[cell]) {
                self.lift(self.values[cell]);
            }
            self.values[cell] = value;
        }
        cells.is_some()
    }

    /// Slides a piece some way in one direction, trying each until it moves.
    fn shift(&mut self, value: i64) {
        let cells = (0..self.values.len()).filter(|&cell| self.values[cell] == value);
        let body: Vec<_> = cells.map(|cell| self.shape.position(cell)).collect();
        let (mut steps, far) = (STEPS, self.random.among([1, 1, 1, 2, 3]));
        self.random.shuffle(&mut steps);
        let mut offsets = (1..=far)
            .rev()
            .flat_map(|far| steps.map(|step| Position::new(0, step.row * far, step.col * far)));
        let moved = offsets.find_map(|offset| {
            self.room(body.iter().map(|&cell| cell + offset), |held| held == value)
        });
        if let Some(cells) = moved {
            self.lift(value);
            cells.into_iter().for_each(|cell| self.values[cell] = value);
        }
    }

    /// The cells at these positions, if each holds a value with no quota, or one that `yields`.
    fn room(
        &self,
        positions: impl Iterator<Item = Position>,
        yields: impl Fn(i64) -> bool,
    ) -> Option<Vec<usize>> {
        let is_free = |&cell: &usize| {
            self.stock.free.contains(self.values[cell]) || yields(self.values[cell])
        };
        positions
            .map(|position| self.shape.cell(position).filter(is_free))
            .collect()
    }
}
