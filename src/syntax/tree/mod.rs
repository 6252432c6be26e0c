//! A puzzle as it is written. Names are not yet resolved.

mod expr;
mod input;

pub use expr::*;
pub use input::*;

use crate::diagnostic::Span;
use crate::rules::{Arithmetic, Overflow};

#[derive(Clone, Copy, Debug)]
pub struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement<'s> {
    pub keyword: Name<'s>,
    pub span: Span,
    pub kind: StatementKind<'s>,
}

#[derive(Debug)]
pub enum StatementKind<'s> {
    Title(String),
    Input(Vec<InputItem<'s>>),
    Zeros(Vec<Expr<'s>>),
    Let(Let<'s>),
    Tile(Tile<'s>),
    Table(Table<'s>),
    Field(Field<'s>),
    Variable(Variable<'s>),
    Group(Group<'s>),
    Start(Expr<'s>),
    Move(Move<'s>),
    OnEnter(Option<Expr<'s>>, Vec<Clause<'s>>),
    OnMove(Vec<Clause<'s>>),
    /// With what stands after `else`.
    Always(Expr<'s>, Option<Expr<'s>>),
    Goal(Expr<'s>),
    Ranking(Vec<Ranked<'s>>),
    Show(Show<'s>),
    Answer(Answer<'s>),
    Limits(Vec<Limit<'s>>),
    Level(Level<'s>),
    /// It has a fault of syntax. These are its words after the first.
    Broken(Vec<Name<'s>>),
}

impl<'s> StatementKind<'s> {
    /// The clauses of a move, a forced move or an `on` rule.
    pub fn clauses(&self) -> &[Clause<'s>] {
        match self {
            Self::Move(Move { clauses, .. })
            | Self::OnEnter(_, clauses)
            | Self::OnMove(clauses) => clauses,
            _ => &[],
        }
    }
}

#[derive(Debug)]
pub struct Let<'s> {
    pub name: Name<'s>,
    /// `None` for a value.
    pub parameters: Option<Vec<Name<'s>>>,
    pub body: Expr<'s>,
}

#[derive(Debug)]
pub struct Tile<'s> {
    pub name: Name<'s>,
    pub place: Expr<'s>,
    pub solid: bool,
    pub sink: bool,
}

#[derive(Debug)]
pub struct Table<'s> {
    pub name: Name<'s>,
    pub index: Generator<'s>,
    pub value: Expr<'s>,
}

#[derive(Debug)]
pub struct Field<'s> {
    pub name: Name<'s>,
    pub parameters: Vec<Name<'s>>,
    pub kind: FieldKind<'s>,
}

#[derive(Debug)]
pub enum FieldKind<'s> {
    Distance(Expr<'s>, Vec<Clause<'s>>),
    Regions(Expr<'s>, Vec<Clause<'s>>),
    Arrival {
        key: Expr<'s>,
        condition: Option<Expr<'s>>,
    },
}

#[derive(Debug)]
pub struct Variable<'s> {
    pub name: Name<'s>,
    pub kind: VariableKind<'s>,
}

#[derive(Debug)]
pub enum VariableKind<'s> {
    Counter {
        first: Choice<'s>,
        range: Option<Expr<'s>>,
        overflow: Overflow,
    },
    Mode {
        first: Choice<'s>,
        values: Option<Expr<'s>>,
    },
    Subset {
        first: Option<Expr<'s>>,
        values: Expr<'s>,
    },
    Array {
        index: Generator<'s>,
        first: Expr<'s>,
        values: Expr<'s>,
    },
}

#[derive(Debug)]
pub enum Choice<'s> {
    One(Expr<'s>),
    AnyOf(Expr<'s>),
    Any,
}

impl<'s> Choice<'s> {
    pub fn value(&self) -> Option<&Expr<'s>> {
        match self {
            Self::One(value) | Self::AnyOf(value) => Some(value),
            Self::Any => None,
        }
    }
}

#[derive(Debug)]
pub struct Group<'s> {
    pub name: Name<'s>,
    pub single: bool,
    pub shaped: bool,
    pub overlapping: bool,
    pub place: Expr<'s>,
}

#[derive(Debug)]
pub struct Move<'s> {
    pub kind: MoveKind,
    pub name: Name<'s>,
    pub by: Option<Expr<'s>>,
    pub together: bool,
    pub choices: Vec<Generator<'s>>,
    pub clauses: Vec<Clause<'s>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Player,
    Then,
    Settle,
}

#[derive(Debug)]
pub struct Clause<'s> {
    pub keyword: &'s str,
    pub span: Span,
    pub kind: ClauseKind<'s>,
}

#[derive(Debug)]
pub enum ClauseKind<'s> {
    Stay,
    Knight,
    Step(Expr<'s>),
    Slider(Expr<'s>),
    Goto(Expr<'s>),
    Onto(Expr<'s>),
    Length(Expr<'s>),
    UntilBlocked,
    While(Expr<'s>),
    Pushing(Expr<'s>),
    If(Expr<'s>),
    Cost(Expr<'s>),
    /// `set` or `spend`.
    Effect(Effect<'s>),
}

impl<'s> ClauseKind<'s> {
    /// The expression that follows the keyword.
    pub fn operand(&self) -> Option<&Expr<'s>> {
        use ClauseKind::*;
        match self {
            Step(it) | Slider(it) | Goto(it) | Onto(it) | Length(it) | While(it) | Pushing(it)
            | If(it) | Cost(it) => Some(it),
            Stay | Knight | UntilBlocked | Effect(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct Effect<'s> {
    pub target: Name<'s>,
    /// What stands in square brackets after the target.
    pub key: Option<Expr<'s>>,
    pub change: Change<'s>,
    pub generators: Vec<Generator<'s>>,
}

#[derive(Debug)]
pub enum Change<'s> {
    Assign(Choice<'s>),
    /// `+=` or `-=`.
    By(Arithmetic, Expr<'s>),
    /// `max=`.
    Greatest(Expr<'s>),
    /// `min=`.
    Least(Expr<'s>),
    Spend,
}

impl<'s> Change<'s> {
    pub fn value(&self) -> Option<&Expr<'s>> {
        match self {
            Self::Assign(choice) => choice.value(),
            Self::By(_, value) | Self::Greatest(value) | Self::Least(value) => Some(value),
            Self::Spend => None,
        }
    }
}

#[derive(Debug)]
pub struct Ranked<'s> {
    pub name: Name<'s>,
    pub maximized: bool,
}

#[derive(Debug)]
pub struct Show<'s> {
    /// A place, or with no `glyph` a caption.
    pub subject: Expr<'s>,
    pub glyph: Option<Expr<'s>>,
    pub generators: Vec<Generator<'s>>,
    pub colour: Option<Name<'s>>,
}

#[derive(Debug)]
pub struct Answer<'s> {
    pub solved: Option<Expr<'s>>,
    pub otherwise: Option<Expr<'s>>,
}

#[derive(Debug)]
pub enum Fragment<'s> {
    Text(String),
    Value(Expr<'s>),
}

#[derive(Debug)]
pub enum Limit<'s> {
    Holds {
        span: Span,
        values: Expr<'s>,
        shapes: Option<Box<Expr<'s>>>,
        times: Option<Expr<'s>>,
    },
    Condition(Expr<'s>),
}

#[derive(Debug)]
pub struct Level<'s> {
    pub name: String,
    pub name_span: Span,
    /// A level may have one of each, which is for the checker to say.
    pub lines: Vec<LevelLine<'s>>,
}

/// An `input` or an `expect`.
#[derive(Debug)]
pub struct LevelLine<'s> {
    pub keyword: Name<'s>,
    pub text: String,
    pub span: Span,
}
