//! A value of any type, in terms of plain integers.

use std::rc::Rc;

use super::{Lowering, Unlowered};
use crate::board::Shape;
use crate::compile::frame::{Locus, Register, Spot};
use crate::compile::term::{Kind, Loop, NEVER, Term};
use crate::model::{List, Value};
use crate::position::{Axis, Position};

#[derive(Clone)]
pub enum Symbolic {
    Known(Value),
    /// Of any type: evaluating it is an error.
    Fault,
    Scalar(Term),
    Point(Point),
    Record(Vec<Term>),
    Range(Term, Term),
    /// An index into `Game::variables`.
    Subset(usize),
    List(Vec<Segment>),
    /// Lists and pieces that depend on a condition. Operations are applied to each side.
    Either(Term, Rc<Symbolic>, Rc<Symbolic>),
}

/// A position.
#[derive(Clone)]
pub struct Point {
    pub coordinates: [Term; 3],
    pub cell: Term,
}

/// A stretch of a list: one item, or one for each pass of a loop, wherever the guard holds.
#[derive(Clone)]
pub struct Segment {
    pub over: Option<Loop>,
    pub guard: Term,
    pub item: Symbolic,
}

impl Segment {
    pub fn single(item: Symbolic) -> Self {
        Self {
            over: None,
            guard: true.into(),
            item,
        }
    }

    /// The same items if `condition` holds, and otherwise none.
    pub fn only_if(self, condition: &Term) -> Self {
        let over = self.over.map(|over| match over {
            Loop::Range {
                variable,
                low,
                high,
            } => Loop::Range {
                variable,
                low: condition.clone().choose(low, 1),
                high: condition.clone().choose(high, 0),
            },
            Loop::Path => Loop::Path,
        });
        Self {
            over,
            guard: condition.clone().and(self.guard),
            item: self.item,
        }
    }
}

impl Point {
    pub fn new(shape: Shape, coordinates: [Term; 3]) -> Self {
        let cell = match coordinates.each_ref().map(Term::constant) {
            [Some(floor), Some(row), Some(col)] => {
                Spot::at(shape, Position::new(floor, row, col)).cell.into()
            }
            _ => Term::new(Kind::CellAt(shape, coordinates.clone())),
        };
        Self { coordinates, cell }
    }

    pub fn known(shape: Shape, position: Position) -> Self {
        Self::new(shape, Axis::ALL.map(|axis| number(position.along(axis))))
    }

    pub fn at(locus: Locus, has_floors: bool) -> Self {
        let coordinates =
            Axis::ALL.map(|axis| flat_or(axis, has_floors, Register::Coordinate(locus, axis)));
        Self {
            coordinates,
            cell: Register::Cell(locus).into(),
        }
    }

    pub fn of_cell(shape: Shape, cell: Term) -> Self {
        let coordinates = Axis::ALL.map(|axis| {
            cell.clone()
                .map(crate::compile::term::Mapping::Coordinate(shape, axis))
        });
        Self { coordinates, cell }
    }
}

pub fn flat_or(axis: Axis, has_floors: bool, register: Register) -> Term {
    if axis.is_flat(has_floors) {
        0.into()
    } else {
        register.into()
    }
}

/// A number that must not be mistaken for `never`.
pub fn number(number: i64) -> Term {
    (number != NEVER).then_some(number).into()
}

/// The integer that stands for a value, if one can.
pub fn scalar_of(value: &Value) -> Option<i64> {
    match *value {
        Value::Number(number) => (number != NEVER).then_some(number),
        Value::Never => Some(NEVER),
        Value::Char(letter) => Some(u32::from(letter).into()),
        Value::Truth(truth) => Some(truth.into()),
        Value::Symbol(index) | Value::Piece(index) => Some(index as i64),
        Value::Position(_)
        | Value::Record(_)
        | Value::Lacking(_)
        | Value::Grid(_)
        | Value::List(_) => None,
    }
}

/// Where a piece stands is state, so a value with one in it is not yet a place.
pub fn has_piece(value: &Value) -> bool {
    match value {
        Value::Piece(_) => true,
        Value::List(List::Items(items)) => items.iter().any(has_piece),
        _ => false,
    }
}

impl Symbolic {
    pub fn scalar(&self) -> Lowering<Term> {
        self.on_each_side(&mut |side| match side {
            Self::Known(value) => scalar_of(value)
                .map(Term::from)
                .ok_or(Unlowered::Unsupported),
            Self::Scalar(term) => Ok(term.clone()),
            _ => Err(Unlowered::Unsupported),
        })
    }

    /// Applies `part` to whichever value this turns out to be.
    pub fn on_each_side(&self, part: &mut dyn FnMut(&Self) -> Lowering<Term>) -> Lowering<Term> {
        match self {
            Self::Fault => Ok(Term::fault()),
            Self::Either(condition, then, otherwise) => Ok(condition
                .clone()
                .choose(then.on_each_side(part)?, otherwise.on_each_side(part)?)),
            plain => part(plain),
        }
    }

    pub fn point(&self, shape: Shape) -> Lowering<Point> {
        match self {
            Self::Known(Value::Position(position)) => Ok(Point::known(shape, *position)),
            Self::Point(point) => Ok(point.clone()),
            Self::Fault | Self::Either(..) => {
                let [floor, row, col] = [0, 1, 2].map(|axis| {
                    self.on_each_side(&mut |side| Ok(side.point(shape)?.coordinates[axis].clone()))
                });
                let cell = self.on_each_side(&mut |side| Ok(side.point(shape)?.cell))?;
                Ok(Point {
                    coordinates: [floor?, row?, col?],
                    cell,
                })
            }
            _ => Err(Unlowered::Unsupported),
        }
    }

    pub fn either(condition: Term, then: Self, otherwise: Self) -> Self {
        match condition.constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None => Self::Either(condition, then.into(), otherwise.into()),
        }
    }

    /// A value that shows the type of this one.
    pub fn sample(&self) -> &Self {
        match self {
            Self::Either(_, then, otherwise) if matches!(then.sample(), Self::Fault) => {
                otherwise.sample()
            }
            Self::Either(_, then, _) => then.sample(),
            plain => plain,
        }
    }

    pub fn is_point(&self) -> bool {
        matches!(
            self.sample(),
            Self::Point(_) | Self::Known(Value::Position(_))
        )
    }

    pub fn is_list(&self) -> bool {
        matches!(
            self.sample(),
            Self::Known(Value::List(_)) | Self::Range(..) | Self::Subset(_) | Self::List(_)
        )
    }

    /// How many fields it has, if it is a record.
    pub fn fields(&self) -> Option<usize> {
        match self.sample() {
            Self::Record(fields) => Some(fields.len()),
            Self::Known(Value::Record(fields)) => Some(fields.len()),
            _ => None,
        }
    }

    pub fn field(&self, index: usize) -> Lowering<Term> {
        self.on_each_side(&mut |side| match side {
            Self::Record(fields) => Ok(fields[index].clone()),
            Self::Known(Value::Record(fields)) => match fields[index] {
                Value::Number(field) => Ok(number(field)),
                _ => Err(Unlowered::Unsupported),
            },
            _ => Err(Unlowered::Unsupported),
        })
    }

    /// The terms of a value that is not a list.
    pub fn parts(&self, shape: Shape) -> Lowering<Vec<Term>> {
        match self.fields() {
            Some(count) => (0..count).map(|index| self.field(index)).collect(),
            None if self.is_point() => Ok(self.point(shape)?.coordinates.into()),
            None => Ok(vec![self.scalar()?]),
        }
    }

    /// A value of this one's type, made of `parts`.
    pub fn with_parts(&self, shape: Shape, parts: Vec<Term>) -> Lowering<Self> {
        match parts.as_slice() {
            _ if self.fields().is_some() => Ok(Self::Record(parts)),
            [floor, row, col] => Ok(Self::Point(Point::new(
                shape,
                [floor, row, col].map(Term::clone),
            ))),
            [term] if !matches!(self.sample(), Self::Known(Value::Piece(_))) => {
                Ok(Self::Scalar(term.clone()))
            }
            _ => Err(Unlowered::Unsupported),
        }
    }
}
