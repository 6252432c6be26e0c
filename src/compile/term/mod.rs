//! Expressions over plain integers: what is left of a rule once the input is known.
//!
//! Chars, truths and symbols are numbers, a position is three terms, and a list is a loop.

mod directory;
mod operations;
mod rewrite;

use std::rc::Rc;

pub use directory::Directory;
pub use operations::{Mapping, Operator};

use super::frame::{Locus, Reads, Register};
use crate::board::Shape;
use crate::position::Axis;

/// How `never` is held. A true number this large is a fault, and left to the reference engine.
pub const NEVER: i64 = i64::MAX;
/// The cell number of a position off the board, and the index of a foreign value.
pub const NOWHERE: i64 = -1;

#[derive(Clone)]
pub struct Term(Rc<Node>);

struct Node {
    kind: Kind,
    reads: Reads,
    /// Nodes in the tree, counting shared ones each time.
    size: usize,
    may_be_never: bool,
}

pub enum Kind {
    Constant(i64),
    /// An error, if it is ever evaluated.
    Fault,
    Register(Register),
    Map(Mapping, Term),
    Binary(Operator, Term, Term),
    If(Term, Term, Term),
    /// The cell at (floor, row, col), or `NOWHERE`.
    CellAt(Shape, [Term; 3]),
    /// Combines `item` into `seed` for each pass of the loop in which `guard` holds.
    Reduce {
        reducer: Reducer,
        over: Loop,
        guard: Term,
        item: Term,
        seed: Term,
    },
}

#[derive(Clone)]
pub enum Loop {
    /// `Register::Loop(variable)` goes from `low` to `high`.
    Range {
        variable: usize,
        low: Term,
        high: Term,
    },
    /// `Locus::Path` goes along the move's path.
    Path,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reducer {
    With(Operator),
    /// The item of the first pass. The seed is evaluated only if there is none.
    First,
    /// The item of the pass whose index is the seed.
    Nth,
}

impl Kind {
    pub fn children(&self) -> Vec<&Term> {
        match self {
            Self::Constant(_) | Self::Fault | Self::Register(_) => Vec::new(),
            Self::Map(_, argument) => vec![argument],
            Self::Binary(_, a, b) => vec![a, b],
            Self::If(condition, then, otherwise) => vec![condition, then, otherwise],
            Self::CellAt(_, coordinates) => coordinates.iter().collect(),
            Self::Reduce {
                over: Loop::Path,
                guard,
                item,
                seed,
                ..
            } => vec![guard, item, seed],
            Self::Reduce {
                over: Loop::Range { low, high, .. },
                guard,
                item,
                seed,
                ..
            } => vec![low, high, guard, item, seed],
        }
    }
}

impl Loop {
    /// What the loop sets.
    pub fn binds(&self) -> Reads {
        match self {
            Self::Range { variable, .. } => Register::Loop(*variable).reads(),
            Self::Path => Reads::PATH,
        }
    }
}

impl From<i64> for Term {
    fn from(number: i64) -> Self {
        Self::new(Kind::Constant(number))
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl From<Register> for Term {
    fn from(register: Register) -> Self {
        Self::new(Kind::Register(register))
    }
}

impl From<Option<i64>> for Term {
    fn from(result: Option<i64>) -> Self {
        result.map_or_else(Self::fault, Self::from)
    }
}

/// The constructors fold constants.
impl Term {
    pub fn new(kind: Kind) -> Self {
        let children = kind.children();
        let inner = children
            .iter()
            .fold(Reads::NOTHING, |reads, child| reads | child.reads());
        let size = children
            .iter()
            .fold(1, |size: usize, child| size.saturating_add(child.size()));
        let reads = match &kind {
            Kind::Register(register) => register.reads(),
            Kind::Reduce {
                over: Loop::Path,
                seed,
                ..
            } => inner.without(Reads::PATH) | seed.reads() | Reads::TO | Reads::DIR | Reads::STEPS,
            Kind::Reduce {
                over: over @ Loop::Range { low, high, .. },
                seed,
                ..
            } => inner.without(over.binds()) | seed.reads() | low.reads() | high.reads(),
            _ => inner,
        };
        let may_be_never = match &kind {
            Kind::Constant(number) => *number == NEVER,
            Kind::Map(Mapping::Item(items), _) => items.contains(&NEVER),
            Kind::Map(mapping, _) => matches!(mapping, Mapping::Distance(_)),
            Kind::Binary(Operator::Compare(_), ..) => false,
            _ => children.iter().any(|child| child.0.may_be_never),
        };
        Self(Rc::new(Node {
            kind,
            reads,
            size,
            may_be_never,
        }))
    }

    pub fn fault() -> Self {
        Self::new(Kind::Fault)
    }

    pub fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub fn reads(&self) -> Reads {
        self.0.reads
    }

    pub fn size(&self) -> usize {
        self.0.size
    }

    /// Shared parts are compiled once for each use, so inlining can make a term too large to compile.
    pub fn is_too_large(&self) -> bool {
        self.size() > 200_000
    }

    pub fn constant(&self) -> Option<i64> {
        match self.kind() {
            Kind::Constant(number) => Some(*number),
            _ => None,
        }
    }

    /// The locus whose cell this term is.
    pub fn cell_of(&self) -> Option<Locus> {
        match self.kind() {
            Kind::Register(Register::Cell(locus)) => Some(*locus),
            _ => None,
        }
    }

    pub fn coordinate_of(&self) -> Option<(Locus, Axis)> {
        match self.kind() {
            Kind::Register(Register::Coordinate(locus, axis)) => Some((*locus, *axis)),
            _ => None,
        }
    }

    pub fn map(self, mapping: Mapping) -> Self {
        match self.constant() {
            Some(argument) => mapping.apply(argument).into(),
            None => Self::new(Kind::Map(mapping, self)),
        }
    }

    pub fn finite(self) -> Self {
        if self.0.may_be_never {
            self.map(Mapping::Finite)
        } else {
            self
        }
    }

    pub fn binary(self, op: Operator, other: impl Into<Term>) -> Self {
        let (a, b) = if op.needs_numbers() {
            (self.finite(), other.into().finite())
        } else {
            (self, other.into())
        };
        match (op, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) => op.apply(a, b).into(),
            (Operator::ADD | Operator::SUBTRACT | Operator::BitOr, _, Some(0))
            | (Operator::MULTIPLY, _, Some(1)) => a,
            (Operator::ADD | Operator::BitOr, Some(0), _) | (Operator::MULTIPLY, Some(1), _) => b,
            (Operator::MULTIPLY, _, Some(0))
                if a.size() == 1 && !matches!(a.kind(), Kind::Fault) =>
            {
                b
            }
            _ => Self::new(Kind::Binary(op, a, b)),
        }
    }

    pub fn choose(self, then: impl Into<Term>, otherwise: impl Into<Term>) -> Self {
        let (then, otherwise) = (then.into(), otherwise.into());
        match (self.constant(), then.constant(), otherwise.constant()) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            (_, Some(1), Some(0)) => self,
            _ => Self::new(Kind::If(self, then, otherwise)),
        }
    }

    pub fn and(self, other: Term) -> Self {
        self.choose(other, false)
    }

    pub fn or(self, other: Term) -> Self {
        if other.constant() == Some(0) {
            self
        } else {
            self.choose(true, other)
        }
    }

    pub fn negation(self) -> Self {
        self.binary(Operator::EQUAL, false)
    }

    pub fn between(self, low: Term, high: Term) -> Self {
        low.binary(Operator::AT_MOST, self.clone())
            .and(self.binary(Operator::AT_MOST, high))
    }
}
