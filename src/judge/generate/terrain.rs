//! Layouts of walls. Noise alone seldom forces a long way round.

use crate::board::Shape;
use crate::judge::random::Random;

/// Whether each cell is a wall.
pub fn walls(random: &mut Random, shape: Shape) -> Vec<bool> {
    let mut walls = Vec::with_capacity(shape.cells());
    for _ in 0..shape.floors {
        let (height, width) = (shape.height, shape.width);
        let mut floor = Floor {
            height,
            width,
            walls: vec![false; height * width],
            random,
        };
        floor.lay_out();
        walls.append(&mut floor.walls);
    }
    walls
}

struct Floor<'r> {
    height: usize,
    width: usize,
    walls: Vec<bool>,
    random: &'r mut Random,
}

impl Floor<'_> {
    fn lay_out(&mut self) {
        match self.random.below(100) {
            0..4 => return,
            4..6 => return self.walls.fill(true),
            6..44 => {
                let density = self.random.among([10, 20, 30, 30, 40, 40, 50, 50, 60, 75]);
                return self.flip(density);
            }
            44..58 => self.maze(),
            58..74 => self.bars(),
            74..90 => self.trail(),
            _ => self.blocks(),
        }
        let roughness = self.random.among([0, 0, 3, 8, 15]);
        self.flip(roughness);
    }

    fn flip(&mut self, chance: usize) {
        for wall in &mut self.walls {
            *wall ^= self.random.percent(chance);
        }
    }

    /// The cell `steps` away in one of four directions.
    fn beside(&self, cell: usize, direction: usize, steps: usize) -> Option<usize> {
        let (row, col) = (cell / self.width, cell % self.width);
        match direction {
            0 => (row >= steps).then(|| cell - steps * self.width),
            1 => (col >= steps).then(|| cell - steps),
            2 => (row + steps < self.height).then(|| cell + steps * self.width),
            _ => (col + steps < self.width).then(|| cell + steps),
        }
    }

    /// Corridors one cell wide, dug depth first.
    fn maze(&mut self) {
        self.walls.fill(true);
        let has_rim = self.height > 2 && self.width > 2 && self.random.percent(35);
        let mut path = vec![if has_rim { self.width + 1 } else { 0 }];
        while let Some(&cell) = path.last() {
            self.walls[cell] = false;
            let mut directions = [0, 1, 2, 3];
            self.random.shuffle(&mut directions);
            let mut rooms = directions
                .into_iter()
                .filter_map(|direction| self.beside(cell, direction, 2));
            match rooms.find(|&room| self.walls[room]) {
                Some(room) => {
                    self.walls[cell.midpoint(room)] = false;
                    path.push(room);
                }
                None => drop(path.pop()),
            }
        }
    }

    /// Walls right across, most with a gap, and the gaps often at alternate ends.
    fn bars(&mut self) {
        let (lines, length, between, along) = if self.random.percent(50) {
            (self.height, self.width, self.width, 1)
        } else {
            (self.width, self.height, 1, self.width)
        };
        let (winds, spacing) = (
            self.random.percent(60),
            self.random.any_magnitude(lines as u64 / 4),
        );
        let (mut line, mut end) = (1, length - 1);
        while line < lines {
            let gap = if winds {
                end
            } else {
                self.random.below(length)
            };
            let gap = self.random.percent(70).then_some(gap);
            for _ in 0..self.random.among([1, 1, 1, 2]).min(lines - line) {
                (0..length)
                    .for_each(|at| self.walls[line * between + at * along] = Some(at) != gap);
                line += 1;
            }
            line += 1 + self.random.up_to(spacing) as usize;
            end = length - 1 - end;
        }
    }

    /// A path that wanders through rock, with the odd cave.
    fn trail(&mut self) {
        self.walls.fill(true);
        let mut cell = if self.random.percent(70) {
            0
        } else {
            self.random.below(self.walls.len())
        };
        self.walls[cell] = false;
        for _ in 0..2 * (self.height + self.width) {
            let direction = self.random.among([0, 1, 2, 2, 3, 3]);
            for _ in 0..self.random.among([1, 2, 2, 3, 4]) {
                cell = self.beside(cell, direction, 1).unwrap_or(cell);
                self.walls[cell] = false;
            }
            if cell == self.walls.len() - 1 {
                break;
            }
        }
    }

    fn blocks(&mut self) {
        for _ in 0..=self.random.below(self.height + self.width).min(40) {
            let (top, left) = (
                self.random.below(self.height),
                self.random.below(self.width),
            );
            let bottom = top + self.random.any_magnitude((self.height - top - 1) as u64) as usize;
            let right = left + self.random.any_magnitude((self.width - left - 1) as u64) as usize;
            for row in top..=bottom {
                self.walls[row * self.width + left..=row * self.width + right].fill(true);
            }
        }
    }
}
