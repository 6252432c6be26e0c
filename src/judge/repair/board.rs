//! The changes that may bring a board nearer to its conditions.

use super::Draft;
use crate::diagnostic::Fallible;
use crate::judge::limits::distance::Shortfall;
use crate::judge::limits::stock::Stock;
use crate::judge::numbers::NumberSet;
use crate::judge::piece_edits::PieceEditor;
use crate::judge::random::Random;
use crate::judge::sample::Cells;
use crate::model::{Case, Value, World};
use crate::position::Position;

#[derive(Clone)]
pub struct BoardRepair<'s> {
    pub cells: Cells,
    pub stock: &'s Stock,
}

impl Draft for BoardRepair<'_> {
    fn size(&self) -> usize {
        self.cells.values.len()
    }

    fn store(&self, case: &mut Case) -> bool {
        self.stock
            .excess(case.board.insert(self.cells.board()))
            .is_none()
    }

    fn alter(
        &mut self,
        shortfall: &Shortfall,
        world: &World,
        failures: usize,
        random: &mut Random,
    ) -> Fallible<()> {
        let mut suspects: Vec<_> = shortfall
            .cells
            .iter()
            .filter_map(|&cell| self.cells.shape.cell(cell))
            .collect();
        suspects.sort_unstable();
        suspects.dedup();
        let is_piece = |&cell: &usize| self.stock.shaped.contains(self.cells.values[cell]);
        let piece = suspects.iter().copied().find(is_piece);
        if piece.is_some() || (!self.stock.pieces.is_empty() && failures >= 2 && random.percent(50))
        {
            let (stock, shape, values) = (self.stock, self.cells.shape, &mut self.cells.values[..]);
            PieceEditor {
                stock,
                shape,
                values,
                random,
            }
            .alter(piece);
            return Ok(());
        }
        let kind = if failures < 2 {
            failures
        } else {
            random.below(6)
        };
        if failures >= 4 && random.percent(50) {
            suspects = Vec::from_iter(random.choose(&suspects));
        }
        match (kind, &shortfall.wanted) {
            (0 | 2, wanted) if !suspects.is_empty() => {
                self.paint(&suspects, wanted.as_ref(), failures == 0, random)
            }
            (1, Some(wanted)) => {
                let place = world.evaluator().as_place(wanted)?;
                for cell in suspects {
                    self.cells.values.swap(
                        cell,
                        random
                            .choose(place.cells())
                            .map_or(cell, |other| other as usize),
                    );
                }
            }
            (1 | 3, _) => self.relocate(random.choose(&suspects), random),
            _ => self.recolour(shortfall.distance.gap, random),
        }
        Ok(())
    }
}

impl BoardRepair<'_> {
    fn any_cell(&self, random: &mut Random) -> usize {
        random.below(self.size())
    }

    /// Gives the cells one value. A value with a quota is moved out of the way, and not lost.
    fn paint(
        &mut self,
        cells: &[usize],
        wanted: Option<&Value>,
        plainly: bool,
        random: &mut Random,
    ) {
        let free = &self.stock.free;
        let named = wanted
            .map(|wanted| NumberSet::of(wanted).and(free))
            .filter(|named| !named.is_empty());
        let choices = named.as_ref().unwrap_or(free);
        let ground = self
            .stock
            .ground()
            .filter(|&ground| plainly && choices.contains(ground));
        let Some(value) = ground.or_else(|| choices.any(random)) else {
            return;
        };
        for &cell in cells {
            if self.stock.counted.contains(self.cells.values[cell]) {
                let is_spare = |other: &usize| {
                    free.contains(self.cells.values[*other]) && cells.binary_search(other).is_err()
                };
                match (0..32).map(|_| self.any_cell(random)).find(is_spare) {
                    Some(spare) => self.cells.values.swap(cell, spare),
                    None => continue,
                }
            }
            self.cells.values[cell] = value;
        }
    }

    /// Swaps a cell with any other, or with one near it or near another of its value.
    fn relocate(&mut self, cell: Option<usize>, random: &mut Random) {
        let Cells { shape, values, .. } = &self.cells;
        let holding = |test: &dyn Fn(i64) -> bool| {
            (0..values.len())
                .filter(|&cell| test(values[cell]))
                .collect::<Vec<_>>()
        };
        let cell =
            cell.or_else(|| random.choose(&holding(&|value| self.stock.counted.contains(value))));
        let cell = cell.unwrap_or_else(|| self.any_cell(random));
        let twin = random
            .choose(&holding(&|value| value == values[cell]))
            .unwrap_or(cell);
        let step = random.among([
            Position::NORTH,
            Position::EAST,
            Position::SOUTH,
            Position::WEST,
        ]);
        let near = shape
            .cell(shape.position(twin) + step)
            .filter(|_| random.percent(60));
        let other = near.unwrap_or_else(|| self.any_cell(random));
        self.cells.values.swap(cell, other);
    }

    /// Turns some cells of one value into another: often as many as a count is off by.
    fn recolour(&mut self, gap: u64, random: &mut Random) {
        let stock = self.stock;
        let allowed = NumberSet::union([stock.free.clone(), stock.counted.clone()]);
        let Some(some_value) = allowed.any(random) else {
            return;
        };
        let values = &mut self.cells.values;
        let old = if random.percent(50) && values.contains(&some_value) {
            some_value
        } else {
            values[random.below(values.len())]
        };
        let ground = stock
            .ground()
            .filter(|&ground| ground != old && random.percent(50));
        let new = ground.or_else(|| allowed.without(&NumberSet::between(old, old)).any(random));
        let mut cells: Vec<_> = (0..values.len())
            .filter(|&cell| values[cell] == old)
            .collect();
        random.shuffle(&mut cells);
        let most = cells.len() as u64;
        let count = if gap > 0 && random.percent(60) {
            gap
        } else {
            random.any_magnitude(most).max(1)
        };
        for &cell in &cells[..count.min(most) as usize] {
            values[cell] = new.unwrap_or(old);
        }
    }
}
