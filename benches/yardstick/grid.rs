//! Square boards under construction.

use std::ops::Range;

use fastrand::Rng;

pub struct Grid {
    pub rows: Vec<Vec<&'static str>>,
}

impl Grid {
    pub fn from_fn(side: usize, mut cell: impl FnMut(usize, usize) -> &'static str) -> Self {
        let rows = (0..side).map(|row| (0..side).map(|col| cell(row, col)).collect());
        Self {
            rows: rows.collect(),
        }
    }

    /// Random walls, but none near the first and the last corner.
    pub fn scattered(rng: &mut Rng, side: usize, density: f64, [floor, wall]: Palette) -> Self {
        const CLEARING: usize = 6;
        let mut grid = Self::from_fn(side, |_, _| if rng.f64() < density { wall } else { floor });
        grid.paint(0..CLEARING, 0..CLEARING, floor);
        grid.paint(side - CLEARING..side, side - CLEARING..side, floor);
        grid
    }

    /// A maze dug depth first, so that its corridors are long. The side must be odd.
    pub fn maze(rng: &mut Rng, side: usize, [floor, wall]: Palette) -> Self {
        let mut grid = Self::from_fn(side, |_, _| wall);
        grid.rows[0][0] = floor;
        let mut stack = vec![(0_usize, 0_usize)];
        while let Some(&(row, col)) = stack.last() {
            let (above, before) = (row.wrapping_sub(2), col.wrapping_sub(2));
            let undug: Vec<_> = [(above, col), (row, before), (row, col + 2), (row + 2, col)]
                .into_iter()
                .filter(|&(row, col)| row < side && col < side && grid.rows[row][col] == wall)
                .collect();
            if let Some((next_row, next_col)) = rng.choice(undug) {
                grid.rows[row.midpoint(next_row)][col.midpoint(next_col)] = floor;
                grid.rows[next_row][next_col] = floor;
                stack.push((next_row, next_col));
            } else {
                stack.pop();
            }
        }
        grid
    }

    pub fn paint(&mut self, rows: Range<usize>, cols: Range<usize>, cell: &'static str) {
        for row in &mut self.rows[rows] {
            row[cols.clone()].fill(cell);
        }
    }

    pub fn text(&self, separator: &str) -> String {
        let lines = self.rows.iter().map(|row| row.join(separator) + "\n");
        lines.collect()
    }
}

/// How a floor and a wall are written.
pub type Palette = [&'static str; 2];
