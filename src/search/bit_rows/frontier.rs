//! The cells that a search has reached, as a word for each row of each layer.

use super::spread::Row;
use crate::budget::{Budget, Exhausted};
use crate::position::Position;

/// Sets of cells, one for each of some layers.
#[derive(Clone, Default)]
pub struct Level {
    pub layers: Vec<u32>,
    pub rows: Vec<Row>,
}

/// The cells reached so far, and those of them that are in the next level.
pub struct Frontier {
    height: usize,
    seen: Vec<Row>,
    pub next: Level,
    /// Where each layer stands in `next`, if it is there; stale otherwise.
    places: Vec<u32>,
    pub count: u64,
}

pub fn has(rows: &[Row], position: Position) -> bool {
    rows[position.row as usize] >> position.col & 1 == 1
}

pub fn positions(rows: &[Row]) -> impl Iterator<Item = Position> {
    (0..).zip(rows).flat_map(|(row, &bits)| {
        (0..Row::BITS)
            .filter(move |col| bits >> col & 1 == 1)
            .map(move |col| Position::flat(row, col.into()))
    })
}

impl Frontier {
    pub fn new(height: usize) -> Self {
        Self {
            height,
            seen: Vec::new(),
            next: Level::default(),
            places: Vec::new(),
            count: 0,
        }
    }

    pub fn make_room(&mut self, layers: usize, budget: &Budget) -> Result<(), Exhausted> {
        budget.grow(&mut self.seen, (layers - self.places.len()) * self.height)?;
        self.seen.resize(layers * self.height, 0);
        self.places.resize(layers, 0);
        Ok(())
    }

    #[inline(always)]
    fn next_rows(
        next: &mut Level,
        place: &mut u32,
        layer: u32,
        height: usize,
    ) -> std::ops::Range<usize> {
        if next.layers.get(*place as usize) != Some(&layer) {
            *place = next.layers.len() as u32;
            next.layers.push(layer);
            next.rows.resize(next.rows.len() + height, 0);
        }
        *place as usize * height..(*place as usize + 1) * height
    }

    #[inline(always)]
    pub fn add(&mut self, layer: u32, cells: &[Row]) {
        let seen = &mut self.seen[layer as usize * self.height..][..self.height];
        if cells
            .iter()
            .zip(&*seen)
            .fold(0, |new, (cells, seen)| new | cells & !seen)
            == 0
        {
            return;
        }
        let rows = Self::next_rows(
            &mut self.next,
            &mut self.places[layer as usize],
            layer,
            self.height,
        );
        for ((next, seen), cells) in self.next.rows[rows].iter_mut().zip(seen).zip(cells) {
            *next |= cells & !*seen;
            *seen |= cells;
        }
    }

    pub fn add_cell(&mut self, layer: u32, position: Position) {
        let (row, bit) = (position.row as usize, 1 << position.col);
        let seen = &mut self.seen[layer as usize * self.height + row];
        if *seen & bit == 0 {
            *seen |= bit;
            let rows = Self::next_rows(
                &mut self.next,
                &mut self.places[layer as usize],
                layer,
                self.height,
            );
            self.next.rows[rows.start + row] |= bit;
        }
    }
}
