//! Comparisons, membership, and conditions as jumps.

use super::item_type;
use crate::ir::{Exit, Int};
use crate::lower::data::{List, Value};
use crate::lower::{Lowering, Scope};
use crate::rules::{BinaryOp, Comparison, Expr, ExprKind, Type};

impl<'a> Lowering<'a> {
    /// Takes `exit` unless the condition holds.
    pub fn require(&self, condition: &'a Expr, scope: &Scope<'a>, exit: Exit<'a>) {
        self.jump(condition, scope, false, exit);
    }

    /// Takes `exit` if the condition has this truth.
    fn jump(&self, condition: &'a Expr, scope: &Scope<'a>, truth: bool, exit: Exit<'a>) {
        match &condition.kind {
            ExprKind::Not(operand) => self.jump(operand, scope, !truth, exit),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => {
                let decisive = *op == BinaryOp::Or;
                let (a, b) = if self.may_ask_first(b, a, scope) {
                    (b, a)
                } else {
                    (a, b)
                };
                self.b.block(|decided| {
                    let first = if truth == decisive { exit } else { decided };
                    self.jump(a, scope, decisive, first);
                    self.jump(b, scope, truth, exit);
                });
            }
            _ if truth => exit.when(self.scalar(condition, scope)),
            _ => exit.unless(self.scalar(condition, scope)),
        }
    }

    pub(super) fn test(
        &self,
        op: BinaryOp,
        a: &'a Expr,
        b: &'a Expr,
        scope: &Scope<'a>,
    ) -> Int<'a> {
        let left = self.value(a, scope);
        let right = || self.value(b, scope);
        let ty = || a.ty.unify(&b.ty).unwrap_or_else(|| a.ty.clone());
        match op {
            BinaryOp::Or => left.scalar().or(|| right().scalar()),
            BinaryOp::And => left.scalar().and(|| right().scalar()),
            BinaryOp::Compare(Comparison::Equal) => self.equal(&left, &right(), &ty()),
            BinaryOp::Compare(Comparison::NotEqual) => !self.equal(&left, &right(), &ty()),
            BinaryOp::Compare(Comparison::Less) => left.scalar().lt(right().scalar()),
            BinaryOp::Compare(Comparison::LessOrEqual) => left.scalar().le(right().scalar()),
            BinaryOp::Compare(Comparison::Greater) => left.scalar().gt(right().scalar()),
            BinaryOp::Compare(Comparison::GreaterOrEqual) => left.scalar().ge(right().scalar()),
            BinaryOp::In if a.ty == Type::Any => {
                right();
                self.int(0)
            }
            BinaryOp::In => match self.first_places(b, scope) {
                Some(places) => places.find(self, &left).ge(0),
                None => self.contains(&self.searched_list(b, scope), item_type(b), &left),
            },
            BinaryOp::On => !self.some_position(&left, b, scope, false),
            BinaryOp::Touches => self.some_position(&left, b, scope, true),
            BinaryOp::Arithmetic(_) => unreachable!("this is no test"),
        }
    }

    /// A list that is only searched may include `outside`.
    fn searched_list(&self, expr: &'a Expr, scope: &Scope<'a>) -> List<'a> {
        match expr.ty {
            Type::Mixed(_) => List::Place(self.place(expr, scope)),
            Type::List(_) => self.value(expr, scope).into_list(),
            _ => self.list(expr, scope),
        }
    }

    /// Whether some position of `subject` is in the place, or with `inside` false, is not.
    fn some_position(
        &self,
        subject: &Value<'a>,
        place: &'a Expr,
        scope: &Scope<'a>,
        inside: bool,
    ) -> Int<'a> {
        let (expr, place) = (place, self.place(place, scope));
        let test = |position| match inside {
            true => self.has_position(&place, position),
            false => !self.has_position(&place, position),
        };
        let by_loop = || {
            (self.b).exits(|found| {
                self.each_position(subject, scope, &|position| found.when(test(position)))
            })
        };
        let is_fixed = place.is_fixed() && self.is_closed(expr, scope);
        match subject {
            Value::Position(position) => test(*position),
            Value::Piece(piece) => self.piece_meets(
                scope.state(),
                *piece,
                (&place, is_fixed.then_some(expr)),
                inside,
            ),
            Value::List(list) if is_fixed && let Some(rectangle) = list.rectangle() => {
                self.area_sum(expr, rectangle, &test, &|count| count.is_not(0), &by_loop)
            }
            _ => by_loop(),
        }
    }
}
