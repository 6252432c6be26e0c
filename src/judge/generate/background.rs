//! A board's background: ground, walls, and a scattering of whatever else it may hold.

use super::board::Painter;
use super::number::member;
use super::terrain;
use crate::board::Shape;
use crate::judge::numbers::NumberSet;

/// No more values than this are each given a density of their own.
const FEW_VALUES: u64 = 16;

impl Painter<'_> {
    /// A board of the values that have no quota. If there is a `chain`, only its cells are ground.
    pub(super) fn background(&mut self, chain: Option<&[usize]>) -> Option<Vec<i64>> {
        let (free, cells) = (&self.stock.free, self.shape.cells());
        let walls = free.and(&self.stock.solid);
        if chain.is_none()
            && self.random.percent(if walls.is_empty() && free.len() > 2 {
                45
            } else {
                8
            })
        {
            return if self.random.percent(25) {
                self.hillside()
            } else {
                self.noise()
            };
        }
        let ground = if self.random.percent(90) {
            self.stock.ground()?
        } else {
            self.any(free)?
        };
        let others = free.without(&NumberSet::between(ground, ground));
        let wall = self
            .any(if walls.is_empty() { &others } else { &walls })
            .unwrap_or(ground);
        let layout = match chain {
            Some(chain) => (0..cells).map(|cell| !chain.contains(&cell)).collect(),
            None => terrain::walls(self.random, self.shape),
        };
        let mut values: Vec<_> = layout
            .into_iter()
            .map(|is_wall| if is_wall { wall } else { ground })
            .collect();
        let features = others.without(&NumberSet::between(wall, wall));
        for feature in self.few_of(&features) {
            let most = cells as u64 / (features.len().min(FEW_VALUES) + 1);
            let count = match self.random.below(10) {
                0..2 => 0,
                2..5 => 1,
                _ => 1 + self.random.any_magnitude(most),
            };
            (0..count).for_each(|_| values[self.random.below(cells)] = feature);
        }
        Some(values)
    }

    /// Every cell on its own, or close to its neighbours so that there are slopes.
    fn noise(&mut self) -> Option<Vec<i64>> {
        let (free, width) = (&self.stock.free, self.shape.width);
        let last = free.len().checked_sub(1)?;
        let style = self.random.below(4);
        let mut ranks: Vec<u64> = Vec::with_capacity(self.shape.cells());
        for cell in 0..self.shape.cells() {
            let neighbour = if cell % width > 0 && self.random.percent(50) {
                cell - 1
            } else {
                cell.saturating_sub(width)
            };
            ranks.push(match (style, ranks.get(neighbour)) {
                (0, _) => free.rank(member(self.random, free, self.scale)?),
                (1, Some(rank)) => rank
                    .saturating_add(self.random.among([0, 1, 2, 2]))
                    .saturating_sub(1)
                    .min(last),
                (1, None) => 0,
                _ => self.random.up_to(last),
            });
        }
        ranks.into_iter().map(|rank| free.get(rank)).collect()
    }

    /// A plain of the least value, a steady climb through the others, and a plateau of the greatest.
    fn hillside(&mut self) -> Option<Vec<i64>> {
        let (free, Shape { height, width, .. }) = (&self.stock.free, self.shape);
        let last = free.len().checked_sub(1)?;
        let (per_row, per_col) = self.random.among([(1, 1), (1, 1), (0, 1), (1, 0)]);
        let span = ((height - 1) * per_row + (width - 1) * per_col) as u64;
        let (foot, roughness) = (
            self.random.up_to(span.saturating_sub(last)),
            self.random.among([0, 5, 15, 30]),
        );
        let mut values = Vec::with_capacity(self.shape.cells());
        for cell in 0..self.shape.cells() {
            let along = (cell / width % height * per_row + cell % width * per_col) as u64;
            let rank = if self.random.percent(roughness) {
                self.random.up_to(last)
            } else {
                along.saturating_sub(foot).min(last)
            };
            values.push(free.get(rank)?);
        }
        if self.random.percent(30) {
            values.reverse();
        }
        Some(values)
    }

    fn any(&mut self, values: &NumberSet) -> Option<i64> {
        let last = values.len().checked_sub(1)?;
        values.get(if last > 2 && self.random.percent(30) {
            last
        } else {
            self.random.up_to(last)
        })
    }

    fn few_of(&mut self, values: &NumberSet) -> Vec<i64> {
        if values.len() > FEW_VALUES {
            return (0..FEW_VALUES).filter_map(|_| self.any(values)).collect();
        }
        let mut few: Vec<_> = values.iter().collect();
        self.random.shuffle(&mut few);
        few
    }
}
