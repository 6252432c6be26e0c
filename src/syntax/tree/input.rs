//! The items of an `input` block.

use super::{Expr, Name};
use crate::diagnostic::Span;
use crate::rules::{CellFormat, Unit};

#[derive(Debug)]
pub enum InputItem<'s> {
    Numbers(Vec<Name<'s>>),
    Named(Name<'s>, Reading<'s>),
    Board(Grid<'s>),
    Literal(String, Span),
    Ignoring(String),
    /// Between two items that stand on different lines.
    LineEnd,
    Cases(Cases<'s>),
}

/// What stands after `NAME =` in the input.
#[derive(Debug)]
pub enum Reading<'s> {
    Single(Unit),
    List(Unit, Count<'s>),
    Grid(Grid<'s>),
    Records(Count<'s>, Vec<InputItem<'s>>),
}

#[derive(Debug)]
pub enum Count<'s> {
    Exactly(Expr<'s>),
    UntilLineEnd,
    UntilEnd,
}

#[derive(Debug)]
pub struct Grid<'s> {
    pub span: Span,
    pub cells: CellFormat,
    pub brackets: bool,
    pub sizes: Vec<Expr<'s>>,
    pub alphabet: Option<Expr<'s>>,
}

#[derive(Debug)]
pub struct Cases<'s> {
    /// Up to the block.
    pub span: Span,
    pub end: CasesEnd<'s>,
    pub items: Vec<InputItem<'s>>,
}

#[derive(Debug)]
pub enum CasesEnd<'s> {
    Count(Expr<'s>),
    Sentinel(Expr<'s>),
    EndOfInput,
}
