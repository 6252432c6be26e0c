//! The part of a puzzle that a search reads: its state, moves and goal.

use super::Expr;
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct Game {
    /// `start at PLACE`, which makes the only piece. Never together with `groups`.
    pub start: Option<Expr>,
    pub groups: Vec<Group>,
    pub variables: Vec<Variable>,
    pub moves: Vec<Move>,
    /// The `on` rules, as written.
    pub triggers: Vec<Trigger>,
    pub always: Vec<Always>,
    pub goal: Option<Expr>,
    /// The minimized totals, most important first. Never empty.
    pub totals: Vec<String>,
    /// Where `cost` stands among `totals`, if it is minimized.
    pub cost_total: Option<usize>,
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
    pub place: Expr,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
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
    Mode {
        first: Choice,
        values: Expr,
    },
    Subset {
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
pub struct Move {
    pub name: String,
    /// The move's name where it is declared.
    pub span: Span,
    pub movers: Movers,
    pub geometry: Geometry,
    /// The clause that states the geometry, or else the name.
    pub geometry_span: Span,
    pub onto: Option<Expr>,
    pub guards: Vec<Expr>,
    pub cost: Option<Expr>,
    pub effects: Vec<Effect>,
}

impl Move {
    pub fn slides(&self) -> bool {
        matches!(self.geometry, Geometry::Slider(_))
    }
}

#[derive(Clone, Debug)]
pub enum Movers {
    /// No `by`: the only piece if there is one, and otherwise nothing moves.
    Unnamed,
    /// A piece, or lists of them nested to any depth.
    Each(Expr),
    /// Only with `step`, `slider` or `stay`.
    Together(Expr),
}

#[derive(Clone, Debug)]
pub enum Geometry {
    Stay,
    /// `directions` is a position or a list of them. `knight` is `step leaps(1, 2)`.
    Step {
        directions: Expr,
        pushing: Option<Expr>,
    },
    Slider(Slider),
    Goto(Expr),
}

#[derive(Clone, Debug)]
pub struct Slider {
    pub directions: Expr,
    /// A number or a list of numbers.
    pub length: Option<Expr>,
    pub until_blocked: bool,
    /// The `while` clause.
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    /// The whole `set` or `spend` clause.
    pub span: Span,
    pub kind: EffectKind,
}

/// The first number is an index into `Game::variables`, or for `Increase` into `Game::totals`.
#[derive(Clone, Debug)]
pub enum EffectKind {
    /// On a counter or a mode, `+=`, `-=` and `spend` become this, with the arithmetic spelled out.
    Assign(usize, Choice),
    Insert(usize, Expr),
    Remove(usize, Expr),
    Increase(usize, Expr),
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
#[derive(Clone, Debug)]
pub enum Always {
    Holds(Expr),
    /// The first total is below `bound`, or with `inclusive` at most `bound`.
    Deadline {
        bound: Expr,
        inclusive: bool,
        span: Span,
    },
}
