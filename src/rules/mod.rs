//! A checked puzzle: every name is resolved and every type is right. Knows nothing of any input.

mod expr;
mod game;
mod judge;
mod mentions;

pub use expr::*;
pub use game::*;
pub use judge::*;

use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub title: Option<String>,
    /// With no `input` block, the checker fills in what that stands for.
    pub input: InputFormat,
    pub board: BoardSource,
    /// Positions have three coordinates.
    pub has_floors: bool,
    pub symbols: Vec<String>,
    /// `let` values that read neither the state nor a result. Each is worked out when first needed.
    pub constants: Vec<Constant>,
    pub functions: Vec<Function>,
    pub tiles: Vec<Tile>,
    pub fields: Vec<Field>,
    pub game: Game,
    pub answer: Answer,
    pub limits: Option<Limits>,
    pub levels: Vec<Level>,
}

impl Rules {
    /// The title, for a picture or a screen that must show one.
    pub fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or("Puzzle")
    }
}

#[derive(Clone, Debug, Default)]
pub enum BoardSource {
    #[default]
    None,
    Input,
    /// A `board H by W` statement, with two or three sizes.
    Zeros(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub value: Expr,
}

/// A `let` function, checked for one list of argument types. A `let` value that reads the state,
/// a move or a result is a function of no arguments.
#[derive(Clone, Debug)]
pub struct Function {
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub name: String,
    pub place: Expr,
    pub solid: bool,
    pub sink: bool,
}

/// A field is the `arrival` of a little game: a start, one move, no goal, and `cost` minimized.
/// It depends on every solid tile and sink.
#[derive(Clone, Debug)]
pub struct Field {
    pub game: Game,
}

/// The checker fills in the defaults: the minimized totals, and -1.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub solved: Vec<Fragment>,
    pub otherwise: Vec<Fragment>,
    /// Where `ways` is first read, if it is.
    pub reads_ways: Option<Span>,
    pub reads_best_cells: bool,
    pub reads_arrival: bool,
}

#[derive(Clone, Debug)]
pub enum Fragment {
    Text(String),
    Value(Expr),
}

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    /// Empty if the level has no `input`.
    pub input: String,
    /// The printed answer less its last newline, and where it is written.
    pub expect: Option<(String, Span)>,
}
