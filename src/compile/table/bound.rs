//! A lower bound on the cost to the goal, from how far each move can go.

use super::{Site, Table};
use crate::position::{Axis, Position};

/// With more goal cells than this, the box around them says little.
const MAX_GOALS: usize = 64;
const MAX_RATES: usize = 4;
/// Layers are numbered as they are reached, so going through them backwards settles in a few rounds.
const MAX_ROUNDS: usize = 8;

/// Never above the true cost, and never falls by more than a move costs.
pub struct LowerBound {
    /// Opposite corners of a box around the goal cells.
    corners: (Position, Position),
    rates: Vec<Rate>,
}

/// "Each `gain` of distance takes `cost`, but for what the layer's faster moves can save."
struct Rate {
    norm: Norm,
    cost: i64,
    gain: i64,
    /// For each layer, in units of 1 / `gain`.
    savings: Vec<i64>,
}

#[derive(Clone, Copy)]
enum Norm {
    Sum,
    Greatest,
}

impl Norm {
    fn of(self, gap: Position) -> i64 {
        let sizes = Axis::ALL.map(|axis| gap.along(axis).abs());
        match self {
            Self::Sum => sizes[0] + sizes[1] + sizes[2],
            Self::Greatest => sizes[0].max(sizes[1]).max(sizes[2]),
        }
    }
}

impl LowerBound {
    /// For a table of steps.
    pub fn prove(table: &Table) -> Option<Self> {
        if table
            .edges()
            .any(|edge| edge.motion.is_ray() || edge.tolls.is_some())
        {
            return None;
        }
        let goals = table.few_goals(MAX_GOALS)?;
        let corner = |pick: fn(i64, i64) -> i64| {
            let positions = goals
                .iter()
                .map(|&site: &Site| table.classes.lattice.position(site));
            positions.reduce(|a, b| {
                Position::new(
                    pick(a.floor, b.floor),
                    pick(a.row, b.row),
                    pick(a.col, b.col),
                )
            })
        };
        let cheapest: Vec<i64> = table
            .rows
            .iter()
            .map(|row| row.iter().min().map_or(0, |&cost| cost.into()))
            .collect();
        let mut rates = Vec::new();
        for norm in [Norm::Sum, Norm::Greatest] {
            let mut speeds: Vec<_> = table
                .edges()
                .map(|edge| (cheapest[edge.costs as usize], norm.of(edge.motion.dir)))
                .collect();
            speeds.retain(|&(cost, gain)| cost > 0 && gain > 0);
            speeds.sort_unstable();
            speeds.dedup();
            rates.extend(
                speeds
                    .into_iter()
                    .take(MAX_RATES)
                    .filter_map(|(cost, gain)| Rate::prove(table, &cheapest, norm, cost, gain)),
            );
        }
        (!rates.is_empty()).then_some(Self {
            corners: (corner(i64::min)?, corner(i64::max)?),
            rates,
        })
    }

    /// The way from a position to the nearest cell of the goal's box.
    pub fn gap(&self, position: Position) -> Position {
        let (low, high) = self.corners;
        let [floor, row, col] = Axis::ALL.map(|axis| {
            position
                .along(axis)
                .clamp(low.along(axis), high.along(axis))
        });
        Position::new(floor, row, col) - position
    }

    pub fn cost(&self, gap: Position, layer: u32) -> i64 {
        let bound = |rate: &Rate| {
            ((rate.norm.of(gap) * rate.cost - rate.savings[layer as usize]).max(0) as u64)
                .div_ceil(rate.gain as u64)
        };
        self.rates.iter().map(bound).max().unwrap_or(0) as i64
    }

    /// An unsound bound, to show that the tests would notice one.
    #[cfg(test)]
    pub fn without_savings(mut self) -> Self {
        self.rates.iter_mut().for_each(|rate| rate.savings.fill(0));
        self
    }
}

impl Rate {
    /// The savings are the longest walks through the layers. `None` if a cycle beats the rate.
    fn prove(table: &Table, cheapest: &[i64], norm: Norm, cost: i64, gain: i64) -> Option<Self> {
        let mut savings = vec![0_i64; table.layers.len()];
        for _ in 0..MAX_ROUNDS {
            let mut is_settled = true;
            for (index, layer) in table.layers.iter().enumerate().rev() {
                for edge in &layer.edges {
                    let here =
                        norm.of(edge.motion.dir) * cost - cheapest[edge.costs as usize] * gain;
                    let saving = here.checked_add(savings[edge.target as usize])?;
                    if saving > savings[index] {
                        if edge.target as usize == index {
                            return None;
                        }
                        (savings[index], is_settled) = (saving, false);
                    }
                }
            }
            if is_settled {
                return Some(Self {
                    norm,
                    cost,
                    gain,
                    savings,
                });
            }
        }
        None
    }
}
