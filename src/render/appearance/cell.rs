//! What one cell shows, apart from any piece on it.

use std::fmt;

use serde::Serialize;

use crate::board::Board;
use crate::model::Value;
use crate::render::hue::Hue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub ground: Ground,
    /// Its value, or the char of a `show` line, if that says more than the ground does.
    pub glyph: Option<Glyph>,
    /// Set where the glyph stands for a thing that comes and goes, such as a peg or a light.
    pub hue: Option<Hue>,
    /// Set where the goal wants something. Green, unless pieces of several hues have their own goals.
    pub goal: Option<Hue>,
}

impl Cell {
    pub const VOID: Self = Self {
        ground: Ground::Void,
        glyph: None,
        hue: None,
        goal: None,
    };

    pub const FLOOR: Self = Self {
        ground: Ground::Floor,
        ..Self::VOID
    };
}

/// The numbers are indices into `Rules::tiles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(tag = "kind", content = "tile", rename_all = "snake_case")]
pub enum Ground {
    /// A blank in a drawing that is no part of the floor.
    Void,
    Floor,
    Tile(usize),
    Sink(usize),
    Solid(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Glyph {
    Char(char),
    Number(i64),
}

impl Glyph {
    pub const SPACE: Self = Self::Char(' ');
    pub const DOT: Self = Self::Char('.');

    pub fn on(board: &Board, cell: usize) -> Self {
        Self::of(board, board.value(cell))
    }

    pub fn of(board: &Board, value: i64) -> Self {
        match Value::on_board(board, value) {
            Value::Char(letter) => Self::Char(letter),
            _ => Self::Number(value),
        }
    }

    /// The number, or the char's code point.
    pub fn value(self) -> i64 {
        match self {
            Self::Char(letter) => u32::from(letter).into(),
            Self::Number(number) => number,
        }
    }

    pub fn is_blank(self) -> bool {
        self == Self::SPACE || self == Self::DOT
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Char(letter) => letter.fmt(out),
            Self::Number(number) => number.fmt(out),
        }
    }
}
