//! Values, directions and the reasons against a move, in a player's words.

use crate::model::{Model, Reason, State, Value};
use crate::position::Position;
use crate::rules::VariableKind;

pub fn direction(direction: Position, has_floors: bool) -> String {
    match direction {
        Position::NORTH => "north".into(),
        Position::EAST => "east".into(),
        Position::SOUTH => "south".into(),
        Position::WEST => "west".into(),
        Position::UP => "up".into(),
        Position::DOWN => "down".into(),
        other => other.show(has_floors),
    }
}

/// What a variable holds. A mode that can point off the board holds directions, not cells.
pub fn variable(model: &Model, variable: usize, state: &State) -> String {
    let (rules, domain) = (model.world.rules, &model.domains[variable]);
    let is_mode = matches!(
        model.game.variables[variable].kind,
        VariableKind::Mode { .. }
    );
    let points_back = |value: Value| matches!(value, Value::Position(at) if at < Position::ZERO);
    match domain.read(&state.slots) {
        Value::Position(way) if is_mode && domain.values().iter().take(32).any(points_back) => {
            direction(way, rules.has_floors)
        }
        value => value.show(rules),
    }
}

/// With its label, where that tells it from the rest of its group.
pub fn piece_name(model: &Model, index: usize) -> String {
    let piece = &model.pieces[index];
    let group = model
        .pieces
        .iter()
        .filter(|other| other.group == piece.group);
    let is_several = piece
        .group
        .is_some_and(|group| !model.game.groups[group].single);
    let label = piece.label.show(model.world.rules);
    let is_name = label.contains(char::is_alphanumeric);
    if is_several && is_name && group.filter(|other| other.label == piece.label).count() == 1 {
        return format!("{} ({label})", model.piece_name(index));
    }
    model.piece_name(index)
}

pub fn reason(model: &Model, reason: Reason) -> String {
    match reason {
        Reason::OffBoard => "it would leave the board".into(),
        Reason::Solid => "a solid tile is in the way".into(),
        Reason::Piece(piece) => format!("{} is in the way", piece_name(model, piece)),
        Reason::Sunk => "the piece rests on a sink".into(),
        Reason::AllBlocked => "no piece can advance".into(),
        Reason::While => "its `while` fails".into(),
        Reason::Length => "its `length` is not met".into(),
        Reason::NotBlocked => "it must go on until blocked".into(),
        Reason::Onto => "it would not end where its `onto` says".into(),
        Reason::Guard => "its `if` fails".into(),
        Reason::Range(variable) => {
            format!(
                "`{}` would leave its range",
                model.game.variables[variable].name
            )
        }
        Reason::Unchanged => "it would change nothing".into(),
        Reason::Always => "it would break an `always`".into(),
        Reason::Deadline => "it would miss a deadline".into(),
    }
}
