//! Checked expressions.

use crate::diagnostic::Span;
use crate::position::{Axis, Position};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Where a place or a group of pieces is wanted, the checker leaves the expression as written (a
/// list may then mix types), and the evaluator converts its value.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(i64),
    Never,
    Char(char),
    Truth(bool),
    /// An index into `Rules::symbols`.
    Symbol(usize),
    Direction(Position),
    /// Two or three coordinates.
    Position(Vec<Expr>),
    List(Vec<Expr>),
    /// Of numbers or of chars.
    Range(Box<Expr>, Box<Expr>),

    /// An index into `InputFormat::names`.
    Input(usize),
    Constant(usize),
    Tile(usize),
    /// An index into `Game::groups`: one piece for `piece`, a list for `pieces`.
    Group(usize),
    /// An index into `Game::variables`.
    Variable(usize),
    /// Counts from the start of the enclosing function: its parameters, then the variable of each
    /// comprehension that is open at this point, outermost first.
    Local(usize),
    Builtin(Builtin),
    Context(Context),
    Result(ResultName),

    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Lookup(Grid, Box<Expr>),
    Property(Box<Expr>, Property),
    Apply(Primitive, Vec<Expr>),
    /// An index into `Rules::functions`.
    Call(usize, Vec<Expr>),
    Comprehension(Box<Comprehension>),
    /// `items` is any list; a `Comprehension` there is read lazily. `min(a, b)` is `min([a, b])`.
    Fold {
        fold: Fold,
        items: Box<Expr>,
        otherwise: Option<Box<Expr>>,
    },
}

/// `item for x in source where filter`; `x` is the next `Local` in `filter` and `item`.
#[derive(Clone, Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub source: Expr,
    pub filter: Option<Expr>,
}

/// `a not in b` and `a not on b` are wrapped in `Not`, and `at P` is `here on P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Or,
    And,
    Compare(Comparison),
    In,
    On,
    Touches,
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// On numbers; also char - char, position ± position, and position * number either way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Built-in values that do not depend on the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Orthogonal,
    Diagonal,
    Around,
    Cells,
    Open,
    Outside,
    Edge,
    TopEdge,
    BottomEdge,
    LeftEdge,
    RightEdge,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    /// `board.floors`, `board.height` or `board.width`.
    Extent(Axis),
    Case,
}

/// Names whose value comes from the move or the rule at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Context {
    Here,
    From,
    To,
    Dir,
    Path,
    Mover,
    Pushed,
}

/// What a search found, for `answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResultName {
    /// An index into `Game::totals`.
    Total(usize),
    Ways,
    BestCells,
}

/// What can be indexed by a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grid {
    Board,
    Field(usize),
    Arrival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    /// Of a position or a piece.
    Coordinate(Axis),
    Label,
    Height,
    Width,
    /// A record's field, by its place in the declaration.
    Field(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Abs,
    Gcd,
    Lcm,
    Popcount,
    Lower,
    Upper,
    Left,
    Right,
    Leaps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    Count,
    All,
    Some,
    Min,
    Max,
    First,
}

impl Expr {
    /// The expressions directly within this one.
    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind as Kind;
        match &self.kind {
            Kind::Position(parts)
            | Kind::List(parts)
            | Kind::Apply(_, parts)
            | Kind::Call(_, parts) => parts.iter().collect(),
            Kind::Negate(only)
            | Kind::Not(only)
            | Kind::Lookup(_, only)
            | Kind::Property(only, _) => vec![only],
            Kind::Range(a, b) | Kind::Binary(_, a, b) | Kind::Index(a, b) => vec![a, b],
            Kind::If(condition, then, otherwise) => vec![condition, then, otherwise],
            Kind::Comprehension(parts) => [&parts.source, &parts.item]
                .into_iter()
                .chain(&parts.filter)
                .collect(),
            Kind::Fold {
                items, otherwise, ..
            } => std::iter::once(&**items)
                .chain(otherwise.as_deref())
                .collect(),
            _ => Vec::new(),
        }
    }
}
