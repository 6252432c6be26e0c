//! Finds the type of an expression.

use super::checker::Checker;
use super::types::{FAULTY, Inferred, settle, settle_pair, typed};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{self, ExprKind, Type};
use crate::syntax::tree::{self, Expr, Name};
use crate::syntax::wording::too_large;

/// Lists inside one another. Functions could otherwise double the depth at each call.
const MOST_LISTS: usize = 16;

impl<'t> Checker<'t> {
    pub fn infer(&mut self, expr: &'t Expr<'t>) -> rules::Expr {
        let mut inferred = FAULTY;
        if self.reach(1, expr.span) {
            self.depth += 1;
            inferred = self.infer_kind(expr);
            self.depth -= 1;
        }
        self.note_type(expr.span, &inferred.1);
        typed(inferred, expr.span)
    }

    fn infer_kind(&mut self, expr: &'t Expr<'t>) -> Inferred {
        let span = expr.span;
        match &expr.kind {
            &tree::ExprKind::Number(number) => self.number(number, span),
            &tree::ExprKind::Char(c) => (ExprKind::Char(c), Type::Char),
            &tree::ExprKind::Truth(truth) => (ExprKind::Truth(truth), Type::Truth),
            tree::ExprKind::Text(fragments) => self.string(fragments),
            &tree::ExprKind::Name(text) => self.name(Name { text, span }),
            tree::ExprKind::Position(coordinates) => self.position(coordinates, span),
            tree::ExprKind::List(items) => self.list_literal(items, span),
            tree::ExprKind::Range(low, high) => self.range(low, high),
            tree::ExprKind::Comprehension(parts) => self.comprehension(parts, span),
            tree::ExprKind::Negate(operand) => self.negate(operand),
            tree::ExprKind::Not(operand) => self.not(operand),
            tree::ExprKind::At(place) => self.at(place, span),
            tree::ExprKind::Binary(op, left, right) => self.binary(*op, left, right),
            tree::ExprKind::If(condition, one, other) => self.conditional(condition, one, other),
            tree::ExprKind::Index(list, index) => self.index(list, index),
            tree::ExprKind::Property(owner, name) => self.property(owner, *name, span),
            tree::ExprKind::Call(call) => self.call(call, span),
        }
    }

    fn number(&mut self, number: i128, span: Span) -> Inferred {
        match number.try_into() {
            Ok(number) => (ExprKind::Number(number), Type::Number),
            Err(_) => self.faulty(too_large(span)),
        }
    }

    fn position(&mut self, coordinates: &'t [Expr<'t>], span: Span) -> Inferred {
        let (wanted, hint) = if self.outline.has_floors() {
            (3, "this board has floors: write `(floor, row, col)`")
        } else {
            (2, "write `(row, col)`; a list takes square brackets")
        };
        if coordinates.len() != wanted {
            let message = format!("a position has {wanted} coordinates here");
            let found = format!("this has {}", coordinates.len());
            return self.faulty(Diagnostic::error(message).at(span, found).hint(hint));
        }
        let numbers = coordinates.iter().map(|it| self.expect(it, &Type::Number));
        (ExprKind::Position(numbers.collect()), Type::Position)
    }

    fn list_literal(&mut self, items: &'t [Expr<'t>], span: Span) -> Inferred {
        let mut ty = Some(Type::Any);
        let mut checked = Vec::with_capacity(items.len());
        for item in items {
            let item = self.infer(item);
            ty = ty.and_then(|so_far| self.join("a list's items", &so_far, &item));
            checked.push(item);
        }
        if let Some(ty) = &ty {
            checked.iter_mut().for_each(|item| settle(item, ty));
        }
        let ty = ty.map_or(Type::Any, |item| self.list_of(item, span));
        (ExprKind::List(checked), ty)
    }

    pub fn list_of(&mut self, item: Type, span: Span) -> Type {
        if item.core().1 < MOST_LISTS {
            return Type::list(item);
        }
        let message = format!("lists lie more than {MOST_LISTS} deep in one another");
        self.faulty(Diagnostic::error(message).at(span, "")).1
    }

    fn conditional(
        &mut self,
        condition: &'t Expr<'t>,
        one: &'t Expr<'t>,
        other: &'t Expr<'t>,
    ) -> Inferred {
        let condition = self.truth(condition);
        let (mut one, mut other) = (self.infer(one), self.infer(other));
        settle_pair(&mut one, &mut other);
        let ty = self.join("`then` and `else`", &one.ty, &other);
        let kind = ExprKind::If(condition.into(), one.into(), other.into());
        (kind, ty.unwrap_or(Type::Any))
    }
}
