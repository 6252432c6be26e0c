//! The judge's side of a puzzle: the format of its input, and the limits on it.

use super::{Expr, Type};
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default)]
pub struct InputFormat {
    /// Every name that the input gives outside a record's braces, in the order of reading.
    pub names: Vec<InputName>,
    /// What is read once.
    pub header: Vec<InputItem>,
    pub cases: Option<Cases>,
}

#[derive(Clone, Debug)]
pub struct InputName {
    pub name: String,
    pub span: Span,
    pub ty: Type,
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

/// One item of the `input` block. Its expressions read only what comes before it.
///
/// A name is an index into `InputFormat::names`, or inside a record's braces into that record's
/// fields, which are read in order. There, the fields read so far are `Local`s: those of the
/// outermost open record first.
#[derive(Clone, Debug)]
pub enum InputItem {
    /// The names that stand side by side on one line.
    Numbers(Vec<usize>),
    /// `NAME = word`, `line` or `char`.
    Single {
        name: usize,
        unit: Unit,
    },
    /// `NAME = numbers 8`, `digits`, `chars` or `words`. `chars` gives a list, and not a string.
    List {
        name: usize,
        unit: Unit,
        count: Count,
    },
    /// `NAME = digits H by W`, in any form that a board has.
    Grid {
        name: usize,
        format: BoardFormat,
    },
    Records {
        name: usize,
        count: Count,
        /// An index into `Rules::records`.
        record: usize,
        /// What each record reads: anything but a `Board`.
        items: Vec<InputItem>,
    },
    Board(BoardFormat),
    /// Exactly this text, after any whitespace. It is never empty, and neither starts nor ends with
    /// whitespace.
    Literal(String, Span),
    /// From here on these chars count as spaces, in place of those named before.
    Ignoring(String),
    /// The block's line ends between two items. Only `generate` heeds this.
    LineEnd,
}

impl InputItem {
    /// The count of a list, or the sizes of a board or a grid, as far as they are stated.
    pub fn sizes(&self) -> &[Expr] {
        match self {
            Self::Board(format) | Self::Grid { format, .. } => &format.sizes,
            Self::List {
                count: Count::Exactly(count),
                ..
            }
            | Self::Records {
                count: Count::Exactly(count),
                ..
            } => std::slice::from_ref(count),
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Number,
    Digit,
    Char,
    Word,
    Line,
}

/// How many items a list of the input has.
#[derive(Clone, Debug)]
pub enum Count {
    Exactly(Expr),
    UntilLineEnd,
    UntilEnd,
}

#[derive(Clone, Debug)]
pub struct BoardFormat {
    pub cells: CellFormat,
    /// Written as JSON. It then holds `Numbers` or `Chars`, is flat, and has no sizes.
    pub brackets: bool,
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
    /// bounds how many cells hold each value; `once` is 1. With `shapes`, each value is a piece of
    /// one of those shapes, and `times` bounds how many pieces there are.
    Holds {
        values: Expr,
        /// A position or a string, or a list of them.
        shapes: Option<Expr>,
        times: Option<Expr>,
    },
    /// It may read the solution.
    Condition(Expr),
    /// `solvable`: the input has a solution.
    Solvable,
    Graph(GraphLimit),
}

/// `is_tree(EDGES, NODES)` or `is_connected(EDGES, NODES)`. The edges have no direction.
#[derive(Clone, Debug)]
pub struct GraphLimit {
    /// A list of records: an index into `InputFormat::names`.
    pub edges: usize,
    /// The two fields that hold an edge's ends.
    pub ends: [usize; 2],
    /// A list of numbers. It binds no `Local`.
    pub nodes: Expr,
    pub is_tree: bool,
}
