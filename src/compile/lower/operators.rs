//! Operators and built-in functions.

use super::{Lowerer, Lowering, Point, Quantifier, Symbolic};
use crate::compile::term::{Mapping, Operator};
use crate::rules::{BinaryOp, Comparison, Expr, Primitive};

impl Lowerer<'_> {
    pub(super) fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Lowering<Symbolic> {
        let (a, b) = (self.lower(left)?, self.lower(right)?);
        Ok(Symbolic::Scalar(match op {
            BinaryOp::Or => a.scalar()?.or(b.scalar()?),
            BinaryOp::And => a.scalar()?.and(b.scalar()?),
            BinaryOp::Compare(Comparison::Equal) => self.equal(&a, &b)?,
            BinaryOp::Compare(Comparison::NotEqual) => self.equal(&a, &b)?.negation(),
            BinaryOp::Compare(comparison) => a
                .scalar()?
                .binary(Operator::Compare(comparison), b.scalar()?),
            BinaryOp::In => self.contains(&b, &a)?,
            BinaryOp::On => self.positions_in(&a, &b, Quantifier::All)?,
            BinaryOp::Touches => self.positions_in(&a, &b, Quantifier::Some)?,
            BinaryOp::Arithmetic(op) => return self.arithmetic(Operator::Arithmetic(op), &a, &b),
        }))
    }

    pub(super) fn arithmetic(
        &self,
        op: Operator,
        a: &Symbolic,
        b: &Symbolic,
    ) -> Lowering<Symbolic> {
        if matches!(a.sample(), Symbolic::Fault) || matches!(b.sample(), Symbolic::Fault) {
            return Ok(Symbolic::Fault);
        }
        if !a.is_point() && !b.is_point() {
            return Ok(Symbolic::Scalar(a.scalar()?.binary(op, b.scalar()?)));
        }
        let (a, b) = (a.parts(self.shape)?, b.parts(self.shape)?);
        let along = |axis: usize| {
            a[axis % a.len()]
                .clone()
                .binary(op, b[axis % b.len()].clone())
        };
        Ok(Symbolic::Point(Point::new(
            self.shape,
            [0, 1, 2].map(along),
        )))
    }

    pub(super) fn apply(&self, primitive: Primitive, arguments: &[Symbolic]) -> Lowering<Symbolic> {
        let mapped = |mapping| {
            Ok(Symbolic::Scalar(
                arguments[0].scalar()?.finite().map(mapping),
            ))
        };
        let turned = |sign: i64| {
            let [floor, row, col] = arguments[0].point(self.shape)?.coordinates;
            Ok(Symbolic::Point(Point::new(
                self.shape,
                [
                    floor,
                    col.binary(Operator::MULTIPLY, sign),
                    row.binary(Operator::MULTIPLY, -sign),
                ],
            )))
        };
        match primitive {
            Primitive::Abs => mapped(Mapping::Abs),
            Primitive::Popcount => mapped(Mapping::Popcount),
            Primitive::Lower => mapped(Mapping::Lower),
            Primitive::Upper => mapped(Mapping::Upper),
            Primitive::Gcd => self.arithmetic(Operator::Gcd, &arguments[0], &arguments[1]),
            Primitive::Lcm => self.arithmetic(Operator::Lcm, &arguments[0], &arguments[1]),
            Primitive::Left => turned(-1),
            Primitive::Right => turned(1),
            Primitive::Leaps => Ok(self.leaps(arguments[0].scalar()?, arguments[1].scalar()?)),
            _ => Err(super::Unlowered::Unsupported),
        }
    }
}
