//! Which of the legal moves an arrow key stands for.

use crate::model::{Action, Step, Value};
use crate::position::Position;

pub const ARROWS: [(Position, char); 6] = [
    (Position::NORTH, '↑'),
    (Position::EAST, '→'),
    (Position::SOUTH, '↓'),
    (Position::WEST, '←'),
    (Position::UP, '+'),
    (Position::DOWN, '-'),
];

/// The way that an action goes, or else the way that it turns a piece, at unit length.
pub fn heading(action: &Action) -> Position {
    let turn = action.choices.iter().find_map(|(_, value)| match value {
        Value::Position(facing) => Some(*facing),
        _ => None,
    });
    let moves = action.dir != Position::ZERO;
    let way = turn.filter(|_| !moves).unwrap_or(action.dir);
    Position::new(way.floor.signum(), way.row.signum(), way.col.signum())
}

/// The shortest move that way, or failing that a turn; among equals, the first declared.
pub fn pick<'s>(moves: impl Iterator<Item = &'s Step>, way: Position) -> Option<&'s Step> {
    let length = |Step { action, .. }: &&Step| {
        let Position { floor, row, col } = action.dir;
        let stride = floor.unsigned_abs() | row.unsigned_abs() | col.unsigned_abs();
        (stride == 0, stride.saturating_mul(action.steps as u64))
    };
    moves
        .filter(|step| heading(&step.action) == way)
        .min_by_key(length)
}

/// The one move that an arrow can mean whichever piece is in hand, as in a sliding-tile puzzle.
pub fn unambiguous(moves: &[Step], way: Position) -> Option<&Step> {
    let towards = |way| {
        moves
            .iter()
            .filter(move |step| heading(&step.action) == way)
    };
    let is_clear = ARROWS.iter().all(|&(way, _)| towards(way).count() <= 1);
    towards(way).next().filter(|_| is_clear)
}

/// `longer` is the slide `last`, carried one step further.
pub fn extends(longer: &Action, last: &Action) -> bool {
    (longer.rule, longer.mover, longer.dir) == (last.rule, last.mover, last.dir)
        && longer.steps == last.steps + 1
        && longer.choices == last.choices
}
