//! Values as the lowering holds them, and what can be done with each kind. Knows nothing of
//! expressions.

mod by_value;
mod cells;
mod compare;
mod dictionary;
mod flat;
mod geometry;
mod heap;
mod list;
mod members;
mod place;

pub use by_value::CellsByValue;
pub use cells::CellList;
pub use dictionary::{Dictionary, mix};
pub use flat::{Part, flat_width};
pub use geometry::{Geometry, MARGIN, Position};
pub use heap::Heap;
pub use list::{List, Sequence, Stored, Visit};
pub use members::{Members, distinct_constants};
pub use place::{Place, PlaceKind};

use std::rc::Rc;

use crate::ir::Int;

#[derive(Clone)]
pub enum Value<'a> {
    /// A number, a char, a truth or a symbol.
    Scalar(Int<'a>),
    Position(Position<'a>),
    Piece(Piece<'a>),
    /// A record's fields; or a grid's first place on the heap, floors, height and width.
    Fields(Rc<[Value<'a>]>),
    List(List<'a>),
    /// A place of mixed parts, on the heap.
    Mixed(Stored<'a>),
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub number: Int<'a>,
    /// An index into `Game::groups`, if that is known while lowering.
    pub group: Option<usize>,
}

impl<'a> Piece<'a> {
    pub fn unnamed(number: Int<'a>) -> Self {
        let group = None;
        Self { number, group }
    }
}

// What has `Type::Any` never comes about, and is lowered as the scalar 0. It may stand for any kind.
impl<'a> Value<'a> {
    pub fn items(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(List::Items(items.into_iter().collect()))
    }

    pub fn scalar(&self) -> Int<'a> {
        match self {
            Self::Scalar(scalar) => *scalar,
            _ => unreachable!("checked to be a scalar"),
        }
    }

    pub fn position(&self) -> Position<'a> {
        match self {
            Self::Position(position) => *position,
            other => Position::free([other.scalar(); 3]),
        }
    }

    pub fn piece(&self) -> Piece<'a> {
        match self {
            Self::Piece(piece) => *piece,
            other => Piece::unnamed(other.scalar()),
        }
    }

    pub fn field(&self, index: usize) -> Self {
        match self {
            Self::Fields(fields) => fields[index].clone(),
            other => other.clone(),
        }
    }

    /// A list as it is, and anything else as a list of one.
    pub fn into_list(self) -> List<'a> {
        match self {
            Self::List(list) => list,
            single => List::Items(Rc::new([single])),
        }
    }
}

impl<'a> From<Int<'a>> for Value<'a> {
    fn from(scalar: Int<'a>) -> Self {
        Self::Scalar(scalar)
    }
}

impl<'a> From<Position<'a>> for Value<'a> {
    fn from(position: Position<'a>) -> Self {
        Self::Position(position)
    }
}

impl<'a> From<List<'a>> for Value<'a> {
    fn from(list: List<'a>) -> Self {
        Self::List(list)
    }
}
