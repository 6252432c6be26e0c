//! Checked expressions.

use super::Type;
use crate::diagnostic::Span;
use crate::position::{Axis, Position};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// Where a place or a group of pieces is wanted, the checker leaves the expression as written (a
/// list may then mix types), and the evaluator converts its value.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(i64),
    /// Of the type number or string.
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
    /// A string: its fragments as an answer prints them, or `never` if a value is. `A + B` on two
    /// strings becomes this too.
    Text(Vec<Fragment>),

    /// An index into `InputFormat::names`.
    Input(usize),
    Constant(usize),
    Tile(usize),
    /// An index into `Game::groups`: one piece for `piece`, a list for `pieces`.
    Group(usize),
    /// An index into `Game::variables`. An array is the list of its values, in the order of its
    /// indices.
    Variable(usize),
    /// `array[index]`, by the array's place in `Game::variables`. An unknown index is an error.
    Slot(usize, Box<Expr>),
    /// An index into `Rules::tables`: the list of its values, in the order of its indices.
    Table(usize),
    /// `table[index]`. An unknown index is an error, and so is an entry that needs itself.
    Entry(usize, Box<Expr>),
    /// Counts from the start of the enclosing definition or statement. First come the names that it
    /// binds itself: a function's or a field's parameters, a table's or an array's index, a move's
    /// choices, or the fields read so far of the records that are open in the input. Then comes the
    /// variable of each `Generator` that is open at this point, outermost first.
    Local(usize),
    Builtin(Builtin),
    Context(Context),
    Result(ResultName),
    /// `ways % M`, which is exact however large `ways` is. M is any number, as on the right of `%`.
    WaysModulo(Box<Expr>),

    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Of a list or a string by a number, or of a `Type::Grid` by a position. Out of range is an error.
    Index(Box<Expr>, Box<Expr>),
    Lookup(Grid, Box<Expr>),
    /// `field(arguments)[position]`, by an index into `Rules::fields`. A field with no parameters is
    /// read by `Lookup`.
    FieldLookup(usize, Vec<Expr>, Box<Expr>),
    /// `field.parts` or `field(arguments).parts`: for each region by number, its cells in reading order.
    Regions(usize, Vec<Expr>),
    /// `field[key]`, by an index into `Answer::arrivals`.
    ArrivalOf(usize, Box<Expr>),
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

#[derive(Clone, Debug)]
pub enum Fragment {
    Text(String),
    /// A number, a char, a symbol or a string; or a list of those, with spaces between them; or a
    /// list of such lists, a line for each. Only `ty` tells a string from a list of chars.
    Value(Expr),
}

/// `item for ... for ...`, with at least one generator. The last one varies fastest.
#[derive(Clone, Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub generators: Vec<Generator>,
}

/// `for name in source where filter`. The name is the next `Local` in `filter`, in the generators
/// that follow, and in whatever they all govern.
#[derive(Clone, Debug)]
pub struct Generator {
    pub name: String,
    /// The type of the items.
    pub ty: Type,
    /// A list or a string.
    pub source: Expr,
    pub filter: Option<Expr>,
}

impl Generator {
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        std::iter::once(&self.source).chain(&self.filter)
    }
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
    /// In a `then` rule, the player's move: a record of the type `Rules::MOVE_RECORD`.
    Played,
}

/// What a search found, for `answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResultName {
    /// An index into `Game::totals`.
    Total(usize),
    Ways,
    BestCells,
    /// A list of records of the type `Rules::MOVE_RECORD`, one for each turn.
    Route,
    /// Where the piece stands at the start and after each turn of the route, repeats included.
    RouteCells,
    /// In a limit: no solution does without the move of this index.
    Needs(usize),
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
    /// The position of a piece's top left corner.
    At,
    Label,
    /// Of a piece or a grid.
    Height,
    Width,
    /// Of a grid.
    Floors,
    /// An index into the `fields` of the owner's `RecordType`.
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
    Sign,
    /// A negative exponent is an error, and so is overflow. `pow(0, 0)` is 1.
    Pow,
    /// `bit(n, k)`, a truth, in two's complement. A negative k is an error.
    Bit,
    Xor,
    Manhattan,
    /// `A + B` on two lists, of which one may be a string. The items may mix as those of a place do.
    Concat,
    /// `join(list, separator)`: a string of the items, each printed as a `Fragment::Value`. The
    /// checker supplies an empty separator. `never` among the items is an error.
    Join,
    /// Its argument has an item for each cell, in reading order. Gives a string of them, printed with
    /// no spaces: a line for each row, a blank line between floors, and no newline at the end.
    /// `never` among the items is an error.
    Drawing,
    /// Of numbers or of chars, ascending. These three give a list, also for a string.
    Sorted,
    Reversed,
    Distinct,
    /// `index(list, item)`: where it first stands, or `never`.
    IndexOf,
    /// The integer that a string or a char spells: digits, perhaps after a sign. Else an error.
    Number,
    /// `connected(position, place)`: a list of cells in reading order.
    Connected,
    /// The cells of a place, in reading order. Put in by the checker where a subset takes a place.
    CellsOf,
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
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        Self { kind, ty, span }
    }

    pub fn number(number: i64, span: Span) -> Self {
        Self::new(ExprKind::Number(number), Type::Number, span)
    }

    /// The expressions directly within this one.
    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind as Kind;
        match &self.kind {
            Kind::Position(parts)
            | Kind::List(parts)
            | Kind::Apply(_, parts)
            | Kind::Regions(_, parts)
            | Kind::Call(_, parts) => parts.iter().collect(),
            Kind::Negate(only)
            | Kind::Not(only)
            | Kind::Slot(_, only)
            | Kind::Entry(_, only)
            | Kind::WaysModulo(only)
            | Kind::ArrivalOf(_, only)
            | Kind::Lookup(_, only)
            | Kind::Property(only, _) => vec![only],
            Kind::Range(a, b) | Kind::Binary(_, a, b) | Kind::Index(a, b) => vec![a, b],
            Kind::If(condition, then, otherwise) => vec![condition, then, otherwise],
            Kind::FieldLookup(_, arguments, position) => {
                arguments.iter().chain([&**position]).collect()
            }
            Kind::Text(fragments) => fragments.iter().filter_map(Fragment::value).collect(),
            Kind::Comprehension(parts) => (parts.generators.iter().flat_map(Generator::parts))
                .chain([&parts.item])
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

impl Fragment {
    pub fn value(&self) -> Option<&Expr> {
        match self {
            Self::Text(_) => None,
            Self::Value(value) => Some(value),
        }
    }
}
