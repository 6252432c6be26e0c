//! The directions and the cells that a move names.

use crate::model::{Action, Model, Value};
use crate::position::Position;

/// One step at most along each axis.
pub fn unit(way: Position) -> Position {
    Position::new(way.floor.signum(), way.row.signum(), way.col.signum())
}

/// The cells of the board among a move's named choices.
pub fn chosen_cells(model: &Model, action: &Action) -> impl Iterator<Item = Position> {
    let shape = model.world.board().map(|board| board.shape);
    let positions = chosen_positions(model, action, false);
    positions.filter(move |&at| shape.as_ref().is_ok_and(|shape| shape.cell(at).is_some()))
}

/// The directions among a move's named choices.
pub fn chosen_ways(model: &Model, action: &Action) -> impl Iterator<Item = Position> {
    chosen_positions(model, action, true)
}

fn chosen_positions(
    model: &Model,
    action: &Action,
    directions: bool,
) -> impl Iterator<Item = Position> {
    let kinds = model.world.rules.chosen_directions(model.rule(action));
    let choices = action.named.iter().zip(kinds);
    choices.filter_map(move |(chosen, is_direction)| match chosen.value {
        Value::Position(position) if is_direction == directions => Some(position),
        _ => None,
    })
}
