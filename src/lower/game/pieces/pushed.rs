//! The pieces that a step pushes, while they are found.

use super::NUMBERS;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::Lowering;
use crate::lower::data::{List, Piece, Sequence, Stored, Value, Visit};
use crate::rules::Type;

#[derive(Clone, Copy)]
pub enum Pushed<'a> {
    AtMostOne(Optional<'a>),
    Several(Array<'a>),
}

/// A piece's number, or -1; and its group, if only one can be pushed.
#[derive(Clone, Copy)]
pub struct Optional<'a>(Int<'a>, Option<usize>);

impl<'a> Pushed<'a> {
    /// None so far. `group` is that of all the pushable pieces, if they have one.
    pub fn new(l: &Lowering<'a>, is_at_most_one: bool, group: Option<usize>) -> Self {
        if is_at_most_one {
            let number =
                l.b.variable_in("pushed", Interval::new(-1, NUMBERS.high), -1);
            return Self::AtMostOne(Optional(number, group));
        }
        let numbers = l.b.array("pushed", Width::I64);
        numbers.clear();
        Self::Several(numbers)
    }

    pub fn add(self, piece: Piece<'a>) {
        match self {
            Self::AtMostOne(Optional(number, _)) => number.set(piece.number),
            Self::Several(numbers) => numbers.push(piece.number),
        }
    }

    /// Those that have been added by now.
    pub fn list(self) -> List<'a> {
        match self {
            Self::AtMostOne(Optional(number, group)) => {
                List::computed(Optional(number.now(), group))
            }
            Self::Several(array) => List::Stored(Stored {
                array,
                start: array.builder().int(0),
                len: array.len(),
                item: Type::Piece,
            }),
        }
    }
}

impl<'a> Sequence<'a> for Optional<'a> {
    fn item(&self) -> Type {
        Type::Piece
    }

    fn each(&self, l: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let &Self(number, group) = self;
        l.b.when(number.ge(0), || {
            visit(Value::Piece(Piece {
                number: number.within(NUMBERS),
                group,
            }))
        });
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        Some(self.0.ge(0))
    }

    fn contains(&self, _: &Lowering<'a>, item: &Value<'a>) -> Option<Int<'a>> {
        Some(self.0.is(item.piece().number))
    }
}
