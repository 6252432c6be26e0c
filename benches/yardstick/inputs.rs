//! Seeded inputs in the judges' formats. Each takes the side of its square board.

use fastrand::Rng;

use crate::grid::{Grid, Palette};

const DIGITS: Palette = ["0", "1"];
const DRAWING: Palette = [".", "#"];
const JUMPS: usize = 30;

fn monkey(grid: &Grid) -> String {
    let side = grid.rows.len();
    format!("{JUMPS}\n{side} {side}\n{}", grid.text(" "))
}

pub fn monkey_open(rng: &mut Rng, side: usize) -> String {
    monkey(&Grid::scattered(rng, side, 0.2, DIGITS))
}

pub fn monkey_maze(rng: &mut Rng, side: usize) -> String {
    monkey(&Grid::maze(rng, side | 1, DIGITS))
}

/// One more fence across the board than there are jumps.
pub fn monkey_no_way(rng: &mut Rng, side: usize) -> String {
    let mut grid = Grid::scattered(rng, side, 0.1, DIGITS);
    for row in rng.choose_multiple((9..side - 9).step_by(3), JUMPS + 1) {
        grid.rows[row].fill("1");
    }
    monkey(&grid)
}

pub fn tour(rng: &mut Rng, side: usize) -> String {
    let mut numbers: Vec<_> = (1..=side * side).map(|n| n.to_string()).collect();
    rng.shuffle(&mut numbers);
    let rows: String = numbers
        .chunks(side)
        .map(|row| row.join(" ") + "\n")
        .collect();
    format!("{side}\n{rows}")
}

pub fn break_walls(rng: &mut Rng, side: usize) -> String {
    let grid = Grid::scattered(rng, side, 0.4, DIGITS);
    format!("{side} {side} 10\n{}", grid.text(""))
}

/// Six keys, each in a clearing, and an exit at the end of a passage with all six doors.
pub fn keys(rng: &mut Rng, side: usize) -> String {
    let mut grid = Grid::scattered(rng, side, 0.2, DRAWING);
    let mut coordinate = || rng.usize(8..side - 8);
    let keys = ["a", "b", "c", "d", "e", "f"].map(|key| (key, coordinate(), coordinate()));
    for (_, row, col) in keys {
        grid.paint(row - 2..row + 3, col - 2..col + 3, ".");
    }
    for (key, row, col) in keys {
        grid.rows[row][col] = key;
    }
    let passage = ["A", "B", "C", "D", "E", "F", "1"];
    let mouth = side - passage.len();
    grid.rows[side - 2][mouth..].fill("#");
    grid.rows[side - 1][side - 30..].fill(".");
    grid.rows[side - 1][mouth..].copy_from_slice(&passage);
    grid.rows[0][0] = "0";
    format!("{side} {side}\n{}", grid.text(""))
}

/// Eight ripe tomatoes, among gaps that never touch, so that every tomato ripens.
pub fn flood(rng: &mut Rng, side: usize) -> String {
    let mut grid = Grid::from_fn(side, |row, col| {
        let is_gap = row % 2 == 1 && col % 2 == 1 && rng.bool();
        if is_gap { "-1" } else { "0" }
    });
    for _ in 0..8 {
        grid.rows[rng.usize(..side)][rng.usize(..side)] = "1";
    }
    format!("{side} {side}\n{}", grid.text(" "))
}

pub fn crucible(rng: &mut Rng, side: usize) -> String {
    const LOSSES: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
    Grid::from_fn(side, |_, _| LOSSES[rng.usize(..LOSSES.len())]).text("")
}

/// A nearly empty green, with the hole behind three hairpins so that it is found last.
pub fn minigolf(rng: &mut Rng, side: usize) -> String {
    let mut grid = Grid::scattered(rng, side, 0.002, DRAWING);
    let last = side - 1;
    grid.paint(last - 6..side, 0..side, ".");
    for (row, gate) in [(last - 5, last), (last - 3, 0), (last - 1, last)] {
        grid.rows[row].fill("#");
        grid.rows[row][gate] = ".";
    }
    grid.rows[0][0] = "S";
    grid.rows[last][0] = "G";
    format!("{side} {side} 1000000\n{}", grid.text(""))
}
