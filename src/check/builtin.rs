//! The built-in names.

use crate::position::Position;
use crate::rules::{Builtin, Context, Fold, Primitive};

#[derive(Clone, Copy)]
pub enum Predefined {
    Never,
    Direction(Position),
    Value(Builtin),
    Context(Context),
    Cost,
    Ways,
    BestCells,
    Arrival,
    Board,
    Primitive(Primitive),
    Fold(Fold),
}

pub const PREDEFINED: [(&str, Predefined); 51] = [
    ("never", Predefined::Never),
    ("north", Predefined::Direction(Position::NORTH)),
    ("east", Predefined::Direction(Position::EAST)),
    ("south", Predefined::Direction(Position::SOUTH)),
    ("west", Predefined::Direction(Position::WEST)),
    ("up", Predefined::Direction(Position::UP)),
    ("down", Predefined::Direction(Position::DOWN)),
    ("orthogonal", Predefined::Value(Builtin::Orthogonal)),
    ("diagonal", Predefined::Value(Builtin::Diagonal)),
    ("around", Predefined::Value(Builtin::Around)),
    ("cells", Predefined::Value(Builtin::Cells)),
    ("open", Predefined::Value(Builtin::Open)),
    ("outside", Predefined::Value(Builtin::Outside)),
    ("edge", Predefined::Value(Builtin::Edge)),
    ("top_edge", Predefined::Value(Builtin::TopEdge)),
    ("bottom_edge", Predefined::Value(Builtin::BottomEdge)),
    ("left_edge", Predefined::Value(Builtin::LeftEdge)),
    ("right_edge", Predefined::Value(Builtin::RightEdge)),
    ("top_left", Predefined::Value(Builtin::TopLeft)),
    ("top_right", Predefined::Value(Builtin::TopRight)),
    ("bottom_left", Predefined::Value(Builtin::BottomLeft)),
    ("bottom_right", Predefined::Value(Builtin::BottomRight)),
    ("case", Predefined::Value(Builtin::Case)),
    ("here", Predefined::Context(Context::Here)),
    ("from", Predefined::Context(Context::From)),
    ("to", Predefined::Context(Context::To)),
    ("dir", Predefined::Context(Context::Dir)),
    ("path", Predefined::Context(Context::Path)),
    ("mover", Predefined::Context(Context::Mover)),
    ("pushed", Predefined::Context(Context::Pushed)),
    ("cost", Predefined::Cost),
    ("ways", Predefined::Ways),
    ("best_cells", Predefined::BestCells),
    ("arrival", Predefined::Arrival),
    ("board", Predefined::Board),
    ("abs", Predefined::Primitive(Primitive::Abs)),
    ("gcd", Predefined::Primitive(Primitive::Gcd)),
    ("lcm", Predefined::Primitive(Primitive::Lcm)),
    ("popcount", Predefined::Primitive(Primitive::Popcount)),
    ("lower", Predefined::Primitive(Primitive::Lower)),
    ("upper", Predefined::Primitive(Primitive::Upper)),
    ("left", Predefined::Primitive(Primitive::Left)),
    ("right", Predefined::Primitive(Primitive::Right)),
    ("leaps", Predefined::Primitive(Primitive::Leaps)),
    ("sum", Predefined::Fold(Fold::Sum)),
    ("count", Predefined::Fold(Fold::Count)),
    ("all", Predefined::Fold(Fold::All)),
    ("some", Predefined::Fold(Fold::Some)),
    ("min", Predefined::Fold(Fold::Min)),
    ("max", Predefined::Fold(Fold::Max)),
    ("first", Predefined::Fold(Fold::First)),
];

pub fn predefined(name: &str) -> Option<Predefined> {
    let entry = PREDEFINED.iter().find(|&&(known, _)| known == name);
    entry.map(|&(_, meaning)| meaning)
}

/// Names that an author may well try, and what the language has in their place.
pub fn counterpart(name: &str) -> Option<&'static str> {
    Some(match name {
        "knight" => "`knight` is a clause of its own; its directions are `leaps(1, 2)`",
        "len" | "length" | "size" => "the length of a list is `count(LIST)`",
        "row" | "col" | "floor" => "a position has it, as in `here.row`",
        "height" | "width" => "write `board.height` or `board.width`",
        "inf" | "infinity" => "`never` is above every number",
        "start" => "to refer to the start, name its place with a `tile` or a `let`",
        "time" | "steps" | "moves" => "keep it in a counter, or read `cost` in the answer",
        "solvable" => "`solvable` is a whole line of `limits`, and cannot be part of an expression",
        _ => return None,
    })
}
