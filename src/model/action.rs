//! A move with its choices made, and what comes of it.

use super::{Node, Value};
use crate::diagnostic::Span;
use crate::position::Position;

/// Which list of the game a move's rule is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Player,
    Then,
    Settle,
}

/// A move with all its choices made.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Action {
    pub phase: Phase,
    /// An index into `Game::moves`, or into the forced moves of its phase.
    pub rule: usize,
    /// The piece that moves; none if there is no piece, or several move `together`.
    pub mover: Option<usize>,
    /// One for each of `Move::choices`.
    pub named: Vec<Chosen>,
    pub from: Position,
    pub to: Position,
    pub dir: Position,
    /// How many steps of `dir` are taken; 0 if the piece stays.
    pub steps: i64,
    pub pushed: Vec<usize>,
    /// The variable and the value of each `any`.
    pub choices: Vec<(usize, Value)>,
}

/// What was taken for a named choice.
#[derive(Clone, PartialEq, Eq)]
pub struct Chosen {
    pub value: Value,
    /// Where it first stands in its list, which is how a record is shown.
    pub index: usize,
}

/// A legal turn, and where it leads.
#[derive(Clone)]
pub struct Step {
    /// The player's move.
    pub action: Action,
    /// The forced moves that follow it.
    pub stages: Vec<Stage>,
    /// Of the whole turn.
    pub cost: i64,
    pub node: Node,
}

/// A forced move. It leads to the `before` of the next, or to the end of the turn.
#[derive(Clone)]
pub struct Stage {
    pub before: Node,
    pub action: Action,
}

/// The clause that makes a move illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub reason: Reason,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    OffBoard,
    Solid,
    /// This piece is in the way, or cannot be pushed on.
    Piece(usize),
    /// The mover rests on a sink.
    Sunk,
    /// No piece of a `together` move can advance.
    AllBlocked,
    While,
    Length,
    /// With `until blocked`, the slider goes farther.
    NotBlocked,
    Onto,
    Guard,
    /// This variable would leave its range.
    Range(usize),
    Unchanged,
    Always,
    Deadline,
}

/// A rejected action has only the choices made before it failed. For a slider that is stopped,
/// it is the first step that could not be taken.
pub enum Attempt {
    Legal(Step),
    Rejected(Action, Rejection),
}

pub(super) type Verdict<T> = Result<T, Rejection>;

impl Reason {
    pub(super) fn at(self, span: Span) -> Rejection {
        Rejection { reason: self, span }
    }
}
