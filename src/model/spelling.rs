//! Values as a puzzle would spell them, with directions and pieces by name.

use super::{List, Model, State, Value};
use crate::position::Position;

const SHOWN_ITEMS: usize = 32;

pub const DIRECTIONS: [(&str, Position); 6] = [
    ("north", Position::NORTH),
    ("east", Position::EAST),
    ("south", Position::SOUTH),
    ("west", Position::WEST),
    ("up", Position::UP),
    ("down", Position::DOWN),
];

pub fn direction_name(direction: Position) -> Option<&'static str> {
    let named = DIRECTIONS.iter().find(|named| named.1 == direction);
    named.map(|named| named.0)
}

/// By its name, if it has one.
pub fn direction(direction: Position, has_floors: bool) -> String {
    direction_name(direction).map_or_else(|| direction.show(has_floors), str::to_owned)
}

/// As a puzzle would spell it. `is_direction` is said of the positions in it.
pub fn value(model: &Model, value: &Value, is_direction: bool) -> String {
    let rules = model.world.rules;
    match value {
        Value::Position(way) if is_direction => direction(*way, rules.has_floors),
        Value::Piece(piece) => model.piece_name(*piece),
        Value::List(List::Text(_)) => value.show(rules),
        Value::List(list) => {
            let items = list.iter().take(SHOWN_ITEMS);
            let items = items.map(|item| self::value(model, &item, is_direction));
            let more = (list.len() > SHOWN_ITEMS).then(|| "...".to_owned());
            format!("[{}]", items.chain(more).collect::<Vec<_>>().join(", "))
        }
        other => other.show(rules),
    }
}

/// What a variable holds.
pub fn variable(model: &Model, variable: usize, state: &State) -> String {
    let is_direction = model.world.rules.holds_directions(variable);
    value(
        model,
        &model.domains[variable].read(&state.slots),
        is_direction,
    )
}
