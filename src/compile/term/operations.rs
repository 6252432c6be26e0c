//! What a term can do to one integer or two.

use std::rc::Rc;

use super::{Directory, NEVER};
use crate::board::{Board, Distances, Place, Shape};
use crate::model::{SUBSET_BITS, arithmetic};
use crate::rules::{Arithmetic, Comparison};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Min,
    Max,
    Gcd,
    Lcm,
    BitOr,
    BitAnd,
    BitClear,
}

#[derive(Clone)]
pub enum Mapping {
    /// Faults on `never`.
    Finite,
    Abs,
    Popcount,
    Lower,
    Upper,
    /// An index to its bit, if that is in this slot of a subset.
    Bit(usize),
    Item(Rc<[i64]>),
    Find(Rc<Directory>),
    // The rest take a cell.
    Board(Rc<Board>),
    Member(Rc<Place>),
    Distance(Rc<Distances>),
    Coordinate(Shape, crate::position::Axis),
}

impl Operator {
    pub const ADD: Self = Self::Arithmetic(Arithmetic::Add);
    pub const SUBTRACT: Self = Self::Arithmetic(Arithmetic::Subtract);
    pub const MULTIPLY: Self = Self::Arithmetic(Arithmetic::Multiply);
    pub const EQUAL: Self = Self::Compare(Comparison::Equal);
    pub const AT_MOST: Self = Self::Compare(Comparison::LessOrEqual);

    /// `None` is a fault.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let number = match self {
            Self::Arithmetic(op) => op.apply(a, b),
            Self::Gcd => arithmetic::gcd(a, b),
            Self::Lcm => arithmetic::lcm(a, b),
            Self::Compare(comparison) => return Some(comparison.holds(a, b).into()),
            Self::Min => return Some(a.min(b)),
            Self::Max => return Some(a.max(b)),
            Self::BitOr => return Some(a | b),
            Self::BitAnd => return Some(a & b),
            Self::BitClear => return Some(a & !b),
        };
        number.filter(|&number| number != NEVER)
    }

    pub(super) fn needs_numbers(self) -> bool {
        matches!(self, Self::Arithmetic(_) | Self::Gcd | Self::Lcm)
    }
}

impl Mapping {
    /// `None` is a fault.
    #[inline(always)]
    pub fn apply(&self, argument: i64) -> Option<i64> {
        let index = usize::try_from(argument).ok();
        let letter = u8::try_from(argument).ok();
        match self {
            Self::Finite => (argument != NEVER).then_some(argument),
            Self::Abs => argument.checked_abs().filter(|&size| size != NEVER),
            Self::Popcount => (argument >= 0).then(|| argument.count_ones().into()),
            Self::Lower => {
                Some(letter.map_or(argument, |letter| letter.to_ascii_lowercase().into()))
            }
            Self::Upper => {
                Some(letter.map_or(argument, |letter| letter.to_ascii_uppercase().into()))
            }
            Self::Bit(slot) => Some(
                index
                    .filter(|index| index / SUBSET_BITS == *slot)
                    .map_or(0, |index| 1 << (index % SUBSET_BITS)),
            ),
            Self::Item(items) => items.get(index?).copied(),
            Self::Find(indices) => Some(indices.get(argument)),
            Self::Board(board) => Some(board.value(index?)).filter(|&value| value != NEVER),
            Self::Member(place) => Some(
                index
                    .map_or(place.has_outside(), |cell| place.has_cell(cell))
                    .into(),
            ),
            Self::Distance(distances) => index
                .and_then(|cell| distances.get(cell))
                .map_or(Some(NEVER), |cost| (cost != NEVER).then_some(cost)),
            Self::Coordinate(shape, axis) => Some(shape.position(index?).along(*axis)),
        }
    }
}
