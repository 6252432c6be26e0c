//! Says how far a move goes in terms of its direction and its number of steps.
//!
//! `to.row - from.row` reads two cells, so a table would have to tell every row apart.

use super::frame::{Locus, Reads, Register};
use super::term::{Kind, Loop, Mapping, Operator, Reducer, Term};
use crate::position::Axis;

/// The same value, for a clause that a move evaluates once it has landed.
pub fn restate(term: &Term, slides: bool) -> Term {
    let steps = || {
        if slides {
            Register::Steps.into()
        } else {
            Term::from(1)
        }
    };
    let matters = |term: &Term| term.reads().any_of(Reads::TO | Reads::STEPS);
    term.rewritten(&matters, &|term| match term.kind() {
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
        } => ([guard, item, seed].map(Term::constant) == [Some(1), Some(1), Some(0)]).then(steps),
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
