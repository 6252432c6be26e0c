//! Unary and binary operators.

use super::lists::{as_list, not_never_string};
use super::places::any;
use super::{Evaluator, fault};
use crate::diagnostic::{Diagnostic, Failure, Fallible, Span};
use crate::model::{List, Value};
use crate::position::Position;
use crate::rules::{Arithmetic, BinaryOp, Comparison, Expr};

impl Evaluator<'_> {
    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Fallible<Value> {
        let a = self.value(left)?;
        match (op, &a) {
            (BinaryOp::Or, Value::Truth(true)) | (BinaryOp::And, Value::Truth(false)) => {
                return Ok(a);
            }
            _ => {}
        }
        let b = self.value(right)?;
        if matches!(op, BinaryOp::On | BinaryOp::Touches) {
            not_never_string(&a, left)?;
            not_never_string(&b, right)?;
        }
        let truth = match op {
            BinaryOp::Or | BinaryOp::And => b.truth(),
            BinaryOp::Compare(Comparison::Equal) => self.equal(&a, &b)?,
            BinaryOp::Compare(Comparison::NotEqual) => !self.equal(&a, &b)?,
            BinaryOp::Compare(comparison) => comparison.holds(a.order(), b.order()),
            BinaryOp::In => self.has(&as_list(b, right)?, &a)?,
            BinaryOp::On => !self.some_position(&a, left.span, &b, false)?,
            BinaryOp::Touches => self.some_position(&a, left.span, &b, true)?,
            BinaryOp::Arithmetic(op) => return arithmetic(op, &a, &b, span),
        };
        Ok(Value::Truth(truth))
    }

    /// Lists that share their items may be vast, so comparing them heeds the budget.
    fn equal(&self, a: &Value, b: &Value) -> Fallible<bool> {
        let (Value::List(a @ List::Items(_)), Value::List(b)) = (a, b) else {
            return Ok(a == b);
        };
        self.world.budget.tick(a.len())?;
        let differ = |(a, b)| Ok(!self.equal(&a, &b)?);
        Ok(a.len() == b.len() && !any(a.iter().zip(b.iter()), differ)?)
    }

    fn has(&self, list: &List, item: &Value) -> Fallible<bool> {
        self.world.budget.tick(list.search_cost())?;
        match list {
            List::Items(items) => any(items.iter(), |other| self.equal(other, item)),
            _ => Ok(list.contains(item)),
        }
    }
}

pub fn finite(value: &Value, span: Span) -> Fallible<i64> {
    match value {
        Value::Number(number) => Ok(*number),
        _ => Err(Diagnostic::error("`never` cannot be used as a number")
            .at(span, "this meets `never`")
            .hint("`never` can only be compared; test for it first with `!= never`")
            .into()),
    }
}

pub(super) fn overflow(span: Span) -> Failure {
    fault(
        "the result does not fit a 64-bit number",
        span,
        "this overflows",
    )
}

pub(super) fn negate(value: Value, span: Span) -> Fallible<Value> {
    arithmetic(Arithmetic::Multiply, &value, &Value::Number(-1), span)
}

pub(super) fn arithmetic(op: Arithmetic, a: &Value, b: &Value, span: Span) -> Fallible<Value> {
    let apply = |a, b| op.apply(a, b);
    let result = match (a, b) {
        (Value::Char(_), Value::Char(_)) => Some(Value::Number((a.order() - b.order()) as i64)),
        (Value::Position(a), Value::Position(b)) => a.zip(*b, apply).map(Value::Position),
        (Value::Position(position), factor) | (factor, Value::Position(position)) => {
            let factor = finite(factor, span)?;
            position
                .zip(Position::new(factor, factor, factor), apply)
                .map(Value::Position)
        }
        _ => match (finite(a, span)?, finite(b, span)?) {
            (_, 0) if matches!(op, Arithmetic::Divide | Arithmetic::Remainder) => {
                return Err(fault("division by zero", span, "the divisor here is 0"));
            }
            (a, b) => apply(a, b).map(Value::Number),
        },
    };
    result.ok_or_else(|| overflow(span))
}
