//! The blank margin around the walls of a ragged board.

use hashbrown::HashSet;

use super::tiles::Tiles;
use super::{Glyph, Ground};
use crate::board::Board;
use crate::position::Position;

/// Larger boards are not searched.
const MAX_CELLS: usize = 10_000;
const SIDES: [Position; 4] = [
    Position::NORTH,
    Position::EAST,
    Position::SOUTH,
    Position::WEST,
];

/// The spaces that join the border, unless they lead on to something else than a wall.
pub fn blank_margin(board: &Board, tiles: &Tiles, vacated: &HashSet<usize>) -> HashSet<usize> {
    let shape = board.shape;
    let mut margin = HashSet::new();
    if shape.cells() > MAX_CELLS || shape.floors > 1 {
        return margin;
    }
    let beside = |cell| SIDES.map(|step| shape.cell(shape.position(cell) + step));
    let is_space = |cell| Glyph::on(board, cell) == Glyph::SPACE;
    let mut pending: Vec<_> = (0..shape.cells())
        .filter(|&cell| is_space(cell) && beside(cell).contains(&None))
        .collect();
    while let Some(cell) = pending.pop() {
        match tiles.ground(cell) {
            Ground::Solid(_) => {}
            Ground::Floor if is_space(cell) && !vacated.contains(&cell) => {
                if margin.insert(cell) {
                    pending.extend(beside(cell).into_iter().flatten());
                }
            }
            _ => return HashSet::new(),
        }
    }
    margin
}
