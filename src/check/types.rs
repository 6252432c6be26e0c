//! The types of values.

use crate::diagnostic::Span;
use crate::rules::{Expr, ExprKind};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of what yields no value, and so fits anywhere: an item of `[]`, or a reported error.
    Any,
    Number,
    Char,
    Truth,
    Symbol,
    Position,
    Piece,
    /// By its index among the input's names.
    Record(usize),
    List(Box<Type>),
    /// Of no fixed shape, and good only as a place or as a group of pieces.
    Mixed(Parts),
}

/// The kinds of value that a place is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parts(u8);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const NUMBER: Self = Self(1);
    pub const CHAR: Self = Self(2);
    pub const POSITION: Self = Self(4);
    pub const PIECE: Self = Self(8);
    pub const OUTSIDE: Self = Self(16);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Type {
    pub fn list(item: Type) -> Self {
        Self::List(Box::new(item))
    }

    pub fn cells() -> Self {
        Self::list(Self::Position)
    }

    /// The type of a list's items.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Self::List(item) => Some(item),
            Self::Any => Some(self),
            _ => None,
        }
    }

    /// What is left when every list is opened, and how many there are around it.
    pub fn core(&self) -> (&Type, usize) {
        match self {
            Self::List(item) => {
                let (core, lists) = item.core();
                (core, lists + 1)
            }
            _ => (self, 0),
        }
    }

    pub fn is_mixed(&self) -> bool {
        matches!(self.core(), (Self::Mixed(_), _))
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self, Self::Any | Self::Number | Self::Char)
    }

    /// `None` for what cannot be a place.
    pub fn parts(&self) -> Option<Parts> {
        match self {
            Self::Any => Some(Parts::NONE),
            Self::Number => Some(Parts::NUMBER),
            Self::Char => Some(Parts::CHAR),
            Self::Position => Some(Parts::POSITION),
            Self::Piece => Some(Parts::PIECE),
            Self::Mixed(parts) => Some(*parts),
            Self::List(item) => item.parts(),
            Self::Truth | Self::Symbol | Self::Record(_) => None,
        }
    }

    /// The one type that values of both have, so that they can be compared.
    pub fn unify(&self, other: &Type) -> Option<Type> {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => Some(known.clone()),
            (Self::List(one), Self::List(other)) => one.unify(other).map(Self::list),
            (Self::Mixed(_), _) => None,
            _ => (self == other).then(|| self.clone()),
        }
    }

    pub fn fits(&self, wanted: &Type) -> bool {
        self.unify(wanted).is_some()
    }

    /// The type of a value that is one or the other: as `unify`, but places may mix.
    pub fn join(&self, other: &Type) -> Option<Type> {
        match (self, other) {
            (Self::List(one), Self::List(other)) => one.join(other).map(Self::list),
            _ => self
                .unify(other)
                .or_else(|| Some(Self::Mixed(self.parts()?.with(other.parts()?)))),
        }
    }

    fn noun(&self) -> &'static str {
        match self {
            Self::Any => "value",
            Self::Number => "number",
            Self::Char => "char",
            Self::Truth => "truth value",
            Self::Symbol => "symbol",
            Self::Position => "position",
            Self::Piece => "piece",
            Self::Record(_) => "record",
            Self::List(_) => "list",
            Self::Mixed(_) => "place",
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.core() {
            (Self::Mixed(parts), 0) if parts.has(Parts::OUTSIDE) => {
                write!(f, "a place that includes `outside`")
            }
            (Self::Mixed(_), 0) => write!(f, "a value of mixed type"),
            (Self::Mixed(_), _) => write!(f, "a list of mixed types"),
            (Self::Any, 1) => write!(f, "a list"),
            (core, 0) => write!(f, "a {}", core.noun()),
            (core, lists) => {
                let inner = "lists of ".repeat(lists - 1);
                write!(f, "a list of {inner}{}s", core.noun())
            }
        }
    }
}

pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
}

/// An expression that has yet to be given its span.
pub type Inferred = (ExprKind, Type);

/// Stands in for an expression whose error has been reported.
pub const FAULTY: Inferred = (ExprKind::Never, Type::Any);

impl Typed {
    pub fn new((kind, ty): Inferred, span: Span) -> Self {
        let expr = Expr { kind, span };
        Self { expr, ty }
    }
}
