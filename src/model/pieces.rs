//! Finds the pieces on the board.

use hashbrown::HashMap;

use super::{Value, World};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::position::Position;

/// The most pieces that one `pieces` statement may make.
const MAX_PIECES: usize = 10_000;

/// A rigid piece. Its position is the corner of its bounding box.
#[derive(Clone)]
pub struct Piece {
    /// An index into `Game::groups`; none for the piece of `start at`.
    pub group: Option<usize>,
    /// The value that it began on.
    pub label: Value,
    pub start: Position,
    /// Its cells relative to its position, in reading order.
    pub offsets: Vec<Position>,
    pub height: i64,
    pub width: i64,
    /// It blocks no piece, and no piece blocks it.
    pub overlaps: bool,
}

impl Piece {
    pub(super) fn unnamed() -> Self {
        Self::covering(None, Value::Number(0), &[Position::ZERO])
    }

    fn covering(group: Option<usize>, label: Value, cells: &[Position]) -> Self {
        let corner = |pick: fn(i64, i64) -> i64| {
            cells.iter().fold(cells[0], |a, b| {
                Position::new(
                    pick(a.floor, b.floor),
                    pick(a.row, b.row),
                    pick(a.col, b.col),
                )
            })
        };
        let (start, end) = (corner(i64::min), corner(i64::max));
        let offsets = cells.iter().map(|&cell| cell - start).collect();
        Self {
            group,
            label,
            start,
            offsets,
            height: end.row - start.row + 1,
            width: end.col - start.col + 1,
            overlaps: false,
        }
    }

    pub fn cells(&self, position: Position) -> impl Iterator<Item = Position> {
        self.offsets.iter().map(move |&offset| position + offset)
    }
}

pub(super) fn find(world: &World, index: usize) -> Fallible<Vec<Piece>> {
    let group = &world.rules.game.groups[index];
    let board = world.board()?;
    let mut bodies: Vec<(i64, Vec<Position>)> = Vec::new();
    let mut body_of_label = HashMap::new();
    for &cell in world.evaluator().place(&group.place)?.cells() {
        let label = board.value(cell as usize);
        let body = if group.shaped {
            *body_of_label.entry(label).or_insert(bodies.len())
        } else {
            bodies.len()
        };
        if body == MAX_PIECES {
            let message = format!(
                "`{}` matches more than {MAX_PIECES} pieces, which is the limit",
                group.name
            );
            return Err(Diagnostic::error(message)
                .at(group.place.span, "on this board")
                .into());
        }
        if body == bodies.len() {
            bodies.push((label, Vec::new()));
        }
        bodies[body].1.push(board.shape.position(cell as usize));
    }
    if group.single && bodies.len() != 1 {
        let message = format!(
            "`{}` must be exactly one piece, and the board has {}",
            group.name,
            bodies.len()
        );
        let hint =
            "`pieces` takes any number, and `shaped` joins the cells of one value into one piece";
        return Err(Diagnostic::error(message)
            .at(group.place.span, "looked for here")
            .hint(hint)
            .into());
    }
    let piece = |(label, cells): &(i64, Vec<Position>)| Piece {
        overlaps: group.overlapping,
        ..Piece::covering(Some(index), Value::on_board(board, *label), cells)
    };
    Ok(bodies.iter().map(piece).collect())
}

/// Every named piece, by its number.
pub(super) fn all(world: &World) -> Fallible<Vec<Piece>> {
    let groups = &world.rules.game.groups;
    let mut owners = HashMap::new();
    let mut pieces = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        for piece in world.group(index)? {
            for cell in piece.cells(piece.start).filter(|_| !piece.overlaps) {
                if let Some(other) = owners.insert(cell, group) {
                    let message = format!(
                        "two pieces start on the cell {}",
                        cell.show(world.rules.has_floors)
                    );
                    let clash = Diagnostic::error(message).at(group.span, "one of these");
                    return Err(clash.at(other.span, "and one of these").into());
                }
            }
            pieces.push(piece.clone());
        }
    }
    Ok(pieces)
}
