//! The judge's side of a puzzle: the format of its input, and the limits on it.

use super::Expr;
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct InputFormat {
    /// Every number and list of records that the input gives, in the order of reading.
    pub names: Vec<InputName>,
    /// What is read once.
    pub header: Vec<InputItem>,
    pub cases: Option<Cases>,
}

#[derive(Clone, Debug)]
pub struct InputName {
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Cases {
    pub end: CasesEnd,
    pub items: Vec<InputItem>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum CasesEnd {
    Count(Expr),
    /// A list of numbers.
    Sentinel(Expr),
    EndOfInput,
}

/// One line of the `input` block. Its expressions read only what comes before it.
#[derive(Clone, Debug)]
pub enum InputItem {
    /// Indices into `InputFormat::names`.
    Numbers(Vec<usize>),
    Records {
        name: usize,
        count: Expr,
        fields: Vec<String>,
    },
    Board(BoardFormat),
}

#[derive(Clone, Debug)]
pub struct BoardFormat {
    pub cells: CellFormat,
    /// Two or three sizes, in the order of `by`; none for an unsized board.
    pub sizes: Vec<Expr>,
    /// The list of chars in `board lines of LIST`.
    pub alphabet: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    Numbers,
    Digits,
    Chars,
    Lines,
}

#[derive(Clone, Debug)]
pub struct Limits {
    pub span: Span,
    pub lines: Vec<Limit>,
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub span: Span,
    pub kind: LimitKind,
}

#[derive(Clone, Debug)]
pub enum LimitKind {
    /// `NAME in LIST`, for an input number.
    Range {
        name: usize,
        values: Expr,
    },
    /// `board holds VALUES`: one value or a list. `times` is a number or a list of numbers, and
    /// bounds how many cells hold each value; `once` is 1.
    Holds {
        values: Expr,
        times: Option<Expr>,
    },
    Condition(Expr),
    /// `solvable`: the input has a solution.
    Solvable,
}
