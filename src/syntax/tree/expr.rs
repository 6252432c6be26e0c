//! Expressions.

use super::{Fragment, Name};
use crate::diagnostic::Span;
use crate::rules::BinaryOp;

#[derive(Debug)]
pub struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind<'s> {
    /// Wider than a number, since its sign is applied later.
    Number(i128),
    Char(char),
    Truth(bool),
    Text(Vec<Fragment<'s>>),
    Name(&'s str),
    Position(Vec<Expr<'s>>),
    List(Vec<Expr<'s>>),
    Range(Box<Expr<'s>>, Box<Expr<'s>>),
    Comprehension(Box<Comprehension<'s>>),
    Negate(Box<Expr<'s>>),
    Not(Box<Expr<'s>>),
    At(Box<Expr<'s>>),
    Binary(BinaryOp, Box<Expr<'s>>, Box<Expr<'s>>),
    If(Box<Expr<'s>>, Box<Expr<'s>>, Box<Expr<'s>>),
    Index(Box<Expr<'s>>, Box<Expr<'s>>),
    Property(Box<Expr<'s>>, Name<'s>),
    Call(Box<Call<'s>>),
}

#[derive(Debug)]
pub struct Comprehension<'s> {
    pub item: Expr<'s>,
    pub generators: Vec<Generator<'s>>,
}

/// `for variable in source where filter`, or the index of an array or a table.
#[derive(Debug)]
pub struct Generator<'s> {
    pub variable: Name<'s>,
    pub source: Expr<'s>,
    pub filter: Option<Expr<'s>>,
}

#[derive(Debug)]
pub struct Call<'s> {
    pub name: Name<'s>,
    pub arguments: Vec<Expr<'s>>,
    pub otherwise: Option<Expr<'s>>,
}
