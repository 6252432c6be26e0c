//! The part of a puzzle that a search reads: its state, moves and goal.

use super::{Expr, Generator, Move, Type};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Game {
    /// `start at PLACE`, which makes the only piece. Never together with `groups`.
    pub start: Option<Expr>,
    pub groups: Vec<Group>,
    pub variables: Vec<Variable>,
    pub moves: Vec<Move>,
    /// The `then` rules, as written.
    pub then_rules: Vec<Move>,
    /// The `settle` rules, as written.
    pub settle_rules: Vec<Move>,
    /// Some effect writes a cell, so the board is part of the state. See `Moment`.
    pub board_changes: bool,
    /// The `on` rules, as written.
    pub triggers: Vec<Trigger>,
    pub always: Vec<Always>,
    pub goal: Option<Expr>,
    /// The ranked names, most important first. Never empty.
    pub totals: Vec<Total>,
    /// Where `cost` stands among `totals`, if it is ranked.
    pub cost_total: Option<usize>,
}

impl Game {
    /// The player's moves, then the forced ones.
    pub fn all_moves(&self) -> impl Iterator<Item = &Move> + Clone {
        self.moves
            .iter()
            .chain(&self.then_rules)
            .chain(&self.settle_rules)
    }
}

/// Which board an expression sees, if `Game::board_changes`.
///
/// The board is read by `Grid::Board`, by `open`, by a number or a char that stands as a place, by
/// a constant or a tile that `follows_board`, and by a move's geometry, through solid and sink tiles.
/// No node says which board: the statement where the evaluation began decides, and that holds on
/// through functions, and through constants and tiles that `follows_board`. Entering a table, a
/// field or any other constant or tile switches to `Input`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// The board as it was input: in starts, groups, variables' declarations, tables, distance and
    /// region fields, limits and the answer.
    Input,
    /// The board of the state at hand: in moves, forced moves, `on` rules, `always`, the goal,
    /// `Rules::shows`, `TotalKind::Last` and `ArrivalField`.
    Now,
}

/// A name after `minimize` or `maximize`.
#[derive(Clone, Debug)]
pub struct Total {
    pub name: String,
    pub span: Span,
    pub kind: TotalKind,
    pub maximized: bool,
    /// False for a `cost` that is ranked, last, only because a deadline reads it. It is not printed.
    pub listed: bool,
}

impl Total {
    /// `minimize cost`.
    pub fn least_cost(span: Span) -> Self {
        Self {
            name: "cost".into(),
            span,
            kind: TotalKind::Sum,
            maximized: false,
            listed: true,
        }
    }
}

#[derive(Clone, Debug)]
pub enum TotalKind {
    /// `cost`, or what `Increase` adds up. It may be given less than 0 only if it is maximized.
    Sum,
    /// The greatest value that `Extreme` gave it. Always minimized. Before the first, it ranks
    /// better than any number and reads as 0.
    Greatest,
    /// The least such value, where `never` changes nothing. Always maximized; otherwise as `Greatest`.
    Least,
    /// This number in the last state. A solution may then go on through a goal state.
    Last(Expr),
}

/// A `piece` or `pieces` statement.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub span: Span,
    /// `piece`, which must match exactly one.
    pub single: bool,
    /// One rigid piece for each value in `place`, not one piece for each cell.
    pub shaped: bool,
    /// They block no piece, and no piece blocks them.
    pub overlapping: bool,
    pub place: Expr,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub span: Span,
    /// The type of `ExprKind::Variable`: for a subset or an array, a list.
    pub ty: Type,
    pub kind: VariableKind,
}

#[derive(Clone, Debug)]
pub enum VariableKind {
    /// `counter c = K` has `low` 0 and `high` K.
    Counter {
        first: Choice,
        low: Expr,
        high: Expr,
        overflow: Overflow,
    },
    /// `mode m = any of LIST` has `first: Choice::Any`.
    Mode { first: Choice, values: Expr },
    /// Both are lists. With no `first`, it starts empty.
    Subset { first: Option<Expr>, values: Expr },
    /// A mode for each distinct item of `index`, which has no filter and is `Local(0)` in the others.
    Array {
        index: Box<Generator>,
        first: Expr,
        values: Expr,
    },
}

/// What happens to a counter that leaves its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overflow {
    Illegal,
    Wraps,
    Capped,
}

/// The right side of a plain `=`.
#[derive(Clone, Debug)]
pub enum Choice {
    One(Expr),
    AnyOf(Expr),
    /// The whole range of a counter or a mode.
    Any,
}

#[derive(Clone, Debug)]
pub struct Effect {
    /// The whole `set` or `spend` clause.
    pub span: Span,
    pub kind: EffectKind,
}

/// The first number is an index into `Game::variables`, or for `Increase` and `Extreme` into `Game::totals`.
#[derive(Clone, Debug)]
pub enum EffectKind {
    /// On a counter or a mode, `+=`, `-=` and `spend` become this, with the arithmetic spelled out.
    Assign(usize, Choice),
    /// One value. Of a move's two changes to one subset, the checker puts the removal first, so
    /// they take effect in the order of `effects`. Both right sides read the old state.
    Insert(usize, Expr),
    Remove(usize, Expr),
    /// Each value of a list.
    InsertAll(usize, Expr),
    RemoveAll(usize, Expr),
    Increase(usize, Expr),
    /// `max=` on a `TotalKind::Greatest`, or `min=` on a `TotalKind::Least`.
    Extreme(usize, Expr),
    /// An unknown index is an error. A value outside the slot's list makes the move illegal.
    WriteSlot(usize, Write),
    /// The key is a position, which is an error off the board.
    WriteCell(Write),
}

/// `set NAME[key] = value for ...`: a write for each combination of the generators, or one if there
/// are none. `+=` and `-=` are spelled out in `value`. All the writes of a move or an `on` rule read
/// the old state and land at once; two different values for one key are an error, which comes
/// before any value is found illegal.
#[derive(Clone, Debug)]
pub struct Write {
    pub generators: Vec<Generator>,
    pub key: Expr,
    pub value: Expr,
}

/// An `on` rule. Its effects make no choices.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub event: Event,
    pub guards: Vec<Expr>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub enum Event {
    Enter(Option<Expr>),
    Move,
}

/// The checker splits `always A and B` in two where a side is a deadline.
///
/// A `message` is the string after `else`. It reads the state that is forbidden.
#[derive(Clone, Debug)]
pub enum Always {
    Holds {
        condition: Expr,
        message: Option<Expr>,
    },
    /// A total is below `bound`, or with `inclusive` at most `bound`.
    Deadline {
        /// An index into `Game::totals`: a minimized sum, with only `TotalKind::Last` before it.
        total: usize,
        bound: Expr,
        inclusive: bool,
        message: Option<Expr>,
        span: Span,
    },
}

impl Effect {
    pub fn expressions(&self) -> Vec<&Expr> {
        use EffectKind::*;
        match &self.kind {
            Assign(_, Choice::Any) => Vec::new(),
            Assign(_, Choice::One(expr) | Choice::AnyOf(expr))
            | Insert(_, expr)
            | Remove(_, expr)
            | InsertAll(_, expr)
            | RemoveAll(_, expr)
            | Increase(_, expr)
            | Extreme(_, expr) => vec![expr],
            WriteSlot(_, write) | WriteCell(write) => {
                let generators = write.generators.iter().flat_map(Generator::parts);
                generators.chain([&write.key, &write.value]).collect()
            }
        }
    }
}

impl Trigger {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let place = match &self.event {
            Event::Enter(place) => place.as_ref(),
            Event::Move => None,
        };
        let effects = self.effects.iter().flat_map(Effect::expressions);
        place.into_iter().chain(&self.guards).chain(effects)
    }
}
