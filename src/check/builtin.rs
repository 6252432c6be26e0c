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
    Route,
    RouteCells,
    Board,
    Primitive(Primitive),
    Fold(Fold),
}

pub const PREDEFINED: &[(&str, Predefined)] = &[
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
    ("played", Predefined::Context(Context::Played)),
    ("cost", Predefined::Cost),
    ("ways", Predefined::Ways),
    ("best_cells", Predefined::BestCells),
    ("arrival", Predefined::Arrival),
    ("route", Predefined::Route),
    ("route_cells", Predefined::RouteCells),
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
    ("sign", Predefined::Primitive(Primitive::Sign)),
    ("pow", Predefined::Primitive(Primitive::Pow)),
    ("bit", Predefined::Primitive(Primitive::Bit)),
    ("xor", Predefined::Primitive(Primitive::Xor)),
    ("manhattan", Predefined::Primitive(Primitive::Manhattan)),
    ("join", Predefined::Primitive(Primitive::Join)),
    ("drawing", Predefined::Primitive(Primitive::Drawing)),
    ("sorted", Predefined::Primitive(Primitive::Sorted)),
    ("reversed", Predefined::Primitive(Primitive::Reversed)),
    ("distinct", Predefined::Primitive(Primitive::Distinct)),
    ("index", Predefined::Primitive(Primitive::IndexOf)),
    ("number", Predefined::Primitive(Primitive::Number)),
    ("connected", Predefined::Primitive(Primitive::Connected)),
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
        "sort" => "write `sorted(LIST)`",
        "reverse" => "write `reversed(LIST)`",
        "unique" | "set" => "`distinct(LIST)` has each value once",
        "int" | "parse" => "`number(s)` is the integer that a string or a digit spells",
        "str" | "string" => "a value in braces becomes text: `\"{x}\"`",
        "ord" | "chr" => "`c - 'a'` is a char's number, and `('a'..'z')[n]` a number's char",
        "last" => "the last item is `LIST[count(LIST) - 1]`",
        "range" => "a range is `A..B`, with both its ends",
        "mod" => "write `a % b`",
        "sqrt" => "there are no roots; compare squares, as in `x * x <= n`",
        "neighbours" | "neighbors" | "adjacent" => {
            "write `[p + d for d in orthogonal]`, or `around` for all eight"
        }
        "solution" | "trace" | "history" => {
            "the answer may read `route`, the moves of a best solution, and `route_cells`"
        }
        "visited" => {
            "keep the cells in a subset: `subset seen of cells` and `on enter: set seen += here`"
        }
        "random" | "rand" => "nothing is left to chance; `any` gives the player a choice",
        "is_tree" | "is_connected" => {
            "`is_tree(edges, 1..N)` and `is_connected(edges, 1..N)` are whole lines of `limits`"
        }
        "solvable" => "`solvable` is a whole line of `limits`, and cannot be part of an expression",
        _ => return None,
    })
}
