//! Says how far a move goes in terms of its direction and its number of steps.
//!
//! `to.row - from.row` reads two cells, so a table would have to tell every row apart.

use super::frame::{Locus, Reads, Register};
use super::lower::{Point, Segment, Symbolic};
use super::term::{Kind, Loop, Mapping, Operator, Reducer, Term};
use crate::board::Shape;
use crate::position::Axis;

/// How a move has taken the piece from `from` to `to`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Travel {
    /// By `dir` once, which may be zero.
    Step,
    Ray,
}

impl Travel {
    /// The same value, for a clause that is evaluated once the move has landed.
    pub fn restate(self, term: &Term, has_floors: bool) -> Term {
        let steps = || match self {
            Self::Step => Term::from(1),
            Self::Ray => Register::Steps.into(),
        };
        let matters = |term: &Term| term.reads().any_of(Reads::TO | Reads::DIR | Reads::STEPS);
        term.rewritten(&matters, &|term| match term.kind() {
            Kind::Binary(Operator::ADD, a, b) if self == Self::Step => {
                let axis = ahead(Locus::From, a, b)?;
                Some(Register::Coordinate(Locus::To, axis).into())
            }
            Kind::CellAt(_, coordinates) => (coordinates.iter().zip(Axis::ALL))
                .all(|(coordinate, axis)| {
                    axis.is_flat(has_floors)
                        || coordinate.coordinate_of() == Some((Locus::To, axis))
                })
                .then(|| Register::Cell(Locus::To).into()),
            Kind::Binary(op, a, b) => {
                let (axis, sign) = gap(a, b)?;
                let step = Term::from(Register::Dir(axis)).binary(Operator::MULTIPLY, sign);
                match op {
                    &Operator::SUBTRACT => Some(step.binary(Operator::MULTIPLY, steps())),
                    Operator::Compare(_) => Some(step.binary(*op, 0)),
                    _ => None,
                }
            }
            Kind::Map(Mapping::Abs, product) => match product.kind() {
                Kind::Binary(Operator::MULTIPLY, step, count)
                    if matches!(count.kind(), Kind::Register(Register::Steps)) =>
                {
                    let size = step.clone().map(Mapping::Abs);
                    Some(size.binary(Operator::MULTIPLY, count.clone()))
                }
                _ => None,
            },
            Kind::Reduce {
                reducer: Reducer::With(Operator::ADD),
                over: Loop::Path,
                guard,
                item,
                seed,
            } => {
                ([guard, item, seed].map(Term::constant) == [Some(1), Some(1), Some(0)]).then(steps)
            }
            _ => None,
        })
    }
}

/// The directions of the `step` that means the same as a `goto`, if each target is `here` plus something.
pub fn steps_to(place: &Symbolic, shape: Shape, has_floors: bool) -> Option<Vec<Segment>> {
    let step_to = |target: &Segment| {
        let Symbolic::Point(point) = &target.item else {
            return None;
        };
        if point.coordinates.iter().any(Term::is_too_large) {
            return None;
        }
        let [floor, row, col] = Axis::ALL.map(|axis| {
            if axis.is_flat(has_floors) {
                Some(0.into())
            } else {
                offset(&point.coordinates[axis as usize], axis)
            }
        });
        Some(Segment {
            item: Symbolic::Point(Point::new(shape, [floor?, row?, col?])),
            ..target.clone()
        })
    };
    match place {
        Symbolic::List(targets) => targets.iter().map(step_to).collect(),
        target => Some(vec![step_to(&Segment::single(target.clone()))?]),
    }
}

/// What a coordinate adds to that of `from`.
fn offset(coordinate: &Term, axis: Axis) -> Option<Term> {
    match coordinate.kind() {
        Kind::Binary(Operator::ADD, a, b) => [(a, b), (b, a)]
            .into_iter()
            .find_map(|(base, rest)| Some(offset(base, axis)?.binary(Operator::ADD, rest.clone()))),
        Kind::Binary(Operator::SUBTRACT, base, rest) => {
            Some(offset(base, axis)?.binary(Operator::SUBTRACT, rest.clone()))
        }
        _ => (coordinate.coordinate_of() == Some((Locus::From, axis))).then(|| 0.into()),
    }
}

/// The axis along which `a + b` is one step of `dir` ahead of `locus`.
pub fn ahead(locus: Locus, a: &Term, b: &Term) -> Option<Axis> {
    [(a, b), (b, a)]
        .into_iter()
        .find_map(|(base, step)| match step.kind() {
            &Kind::Register(Register::Dir(axis)) => {
                (base.coordinate_of() == Some((locus, axis))).then_some(axis)
            }
            _ => None,
        })
}

/// The axis along which `a - b` is the move's displacement, or with a sign of -1 its opposite.
fn gap(a: &Term, b: &Term) -> Option<(Axis, i64)> {
    match (a.coordinate_of()?, b.coordinate_of()?) {
        ((Locus::To, axis), (Locus::From, other)) if axis == other => Some((axis, 1)),
        ((Locus::From, axis), (Locus::To, other)) if axis == other => Some((axis, -1)),
        _ => None,
    }
}
