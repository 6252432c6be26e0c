//! A checked puzzle: every name is resolved and every type is right. Knows nothing of any input.

mod answer;
mod directions;
mod expr;
mod game;
mod identity;
mod judge;
mod mentions;
mod moves;
mod show;
mod spelling;
mod types;

pub use answer::*;
pub use expr::*;
pub use game::*;
pub use identity::Identity;
pub use judge::*;
pub use moves::*;
pub use show::*;
pub use types::*;

use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub identity: Identity,
    pub title: Option<String>,
    /// With no `input` block, the checker fills in what that stands for.
    pub input: InputFormat,
    pub board: BoardSource,
    /// Positions have three coordinates.
    pub has_floors: bool,
    pub symbols: Vec<String>,
    /// `MOVE_RECORD`, then the kinds of record that the input reads.
    pub records: Vec<RecordType>,
    /// `let` values that read neither the state nor a result. Each is worked out when first needed.
    pub constants: Vec<Constant>,
    pub functions: Vec<Function>,
    pub tiles: Vec<Tile>,
    pub tables: Vec<Table>,
    pub fields: Vec<Field>,
    pub game: Game,
    /// In the order written. They change no answer.
    pub shows: Vec<Show>,
    pub answer: Answer,
    pub limits: Option<Limits>,
    pub levels: Vec<Level>,
}

impl Rules {
    /// The index in `records` of the type of `played` and of the items of `route`. See `Move::record`.
    pub const MOVE_RECORD: usize = 0;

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
    pub name: String,
    pub value: Expr,
    /// It reads a board that changes, so it is constant only at `Moment::Input`. At `Moment::Now`,
    /// `value` is worked out afresh, with no locals, as a function of no arguments would be.
    pub follows_board: bool,
}

/// A `let` function, checked for one list of argument types. A `let` value that reads the state,
/// a move or a result, or that a table reads itself through, is a function of no arguments.
#[derive(Clone, Debug)]
pub struct Function {
    /// As written, so several functions may share it.
    pub name: String,
    pub parameters: Vec<Binding>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub name: String,
    pub place: Expr,
    pub solid: bool,
    pub sink: bool,
    /// As for a `Constant`.
    pub follows_board: bool,
}

/// A value for each distinct item of `index`, worked out when first read. It reads no state.
#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    pub span: Span,
    /// It has no filter, and is `Local(0)` in `value`.
    pub index: Generator,
    pub value: Expr,
    /// `value` reads other entries of this table, perhaps through functions, in chains of any length.
    /// No other cycle of definitions exists: two tables never read each other.
    pub reads_itself: bool,
}

/// A field is the `arrival` of a little game: a start, one move, no goal, and `cost` minimized.
/// It depends on every solid tile and sink.
#[derive(Clone, Debug)]
pub struct Field {
    /// As written. A field with parameters is checked once for each list of argument types.
    pub name: String,
    /// They are `Local(0)` onwards everywhere in `game`.
    pub parameters: Vec<Binding>,
    pub kind: FieldKind,
    pub game: Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldKind {
    Distance,
    /// The game's start is the place. Two of its cells are joined if the move goes from either to the
    /// other, and the regions are numbered from 0 in reading order. The move has no cost.
    Regions,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub name: String,
    /// Empty if the level has no `input`.
    pub input: String,
    /// The printed answer less its last newline, and where it is written.
    pub expect: Option<(String, Span)>,
}
