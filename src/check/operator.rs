//! The types of operators.

use super::checker::Checker;
use super::types::{Inferred, Type, Typed};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Arithmetic, BinaryOp, Comparison, Context, ExprKind};
use crate::syntax::tree::Expr;

impl<'t> Checker<'t> {
    pub fn negate(&mut self, operand: &'t Expr<'t>) -> Inferred {
        let mut operand = self.infer(operand);
        if !matches!(operand.ty, Type::Any | Type::Number | Type::Position) {
            self.mismatch("a number or a position", &operand, None);
            operand.ty = Type::Any;
        }
        (ExprKind::Negate(operand.expr.into()), operand.ty)
    }

    pub fn not(&mut self, operand: &'t Expr<'t>) -> Inferred {
        (ExprKind::Not(self.truth(operand).into()), Type::Truth)
    }

    pub fn at(&mut self, place: &'t Expr<'t>, span: Span) -> Inferred {
        let (place, _) = self.place(place);
        let here = Typed::new(self.context(Context::Here, span), span).expr;
        (
            ExprKind::Binary(BinaryOp::On, here.into(), place.into()),
            Type::Truth,
        )
    }

    pub fn range(&mut self, low: &'t Expr<'t>, high: &'t Expr<'t>) -> Inferred {
        let (low, high) = (self.infer(low), self.infer(high));
        let ty = match low.ty.unify(&high.ty).filter(Type::is_ordered) {
            Some(item) => Type::list(item),
            None => {
                let message = format!("a range cannot run from {} to {}", low.ty, high.ty);
                self.clash(
                    message,
                    &low,
                    &high,
                    "its ends are two numbers or two chars",
                )
            }
        };
        (ExprKind::Range(low.expr.into(), high.expr.into()), ty)
    }

    pub fn binary(&mut self, op: BinaryOp, left: &'t Expr<'t>, right: &'t Expr<'t>) -> Inferred {
        let (left, right) = (self.infer(left), self.infer(right));
        self.operate(op, left, right)
    }

    pub fn operate(&mut self, op: BinaryOp, left: Typed, right: Typed) -> Inferred {
        let mut ty = Type::Truth;
        match op {
            BinaryOp::And | BinaryOp::Or => ty = self.logic(&left, &right),
            BinaryOp::On | BinaryOp::Touches => {
                self.as_cells(&left);
                self.as_place(&right);
            }
            BinaryOp::In => self.membership(&left, &right),
            BinaryOp::Compare(comparison) => self.comparison(comparison, &left, &right),
            BinaryOp::Arithmetic(op) => ty = self.arithmetic(op, &left, &right),
        }
        (
            ExprKind::Binary(op, left.expr.into(), right.expr.into()),
            ty,
        )
    }

    fn logic(&mut self, left: &Typed, right: &Typed) -> Type {
        if left.ty == right.ty && !left.ty.fits(&Type::Truth) {
            let hint = "several values are a list, `[a, b]`, and `x in [a, b]` tests for them";
            return self.clash("`and` and `or` join conditions".into(), left, right, hint);
        }
        self.demand(left, &Type::Truth);
        self.demand(right, &Type::Truth);
        Type::Truth
    }

    fn membership(&mut self, item: &Typed, list: &Typed) {
        if list.ty.item().is_some_and(|held| held.fits(&item.ty)) {
            return;
        }
        let hint = match (item.ty.core().0, list.ty.core().0) {
            (Type::Piece, Type::Mixed(_)) => "ask of each in turn: `x == red or x in cars`".into(),
            (Type::Position | Type::Piece, _) if list.ty.parts().is_some() => {
                "to ask about a place, write `on`".into()
            }
            (Type::Number | Type::Char, Type::Position) => {
                "a tile is a list of cells, not of values: ask `p on TILE`".into()
            }
            (_, held) => self
                .conversion_hint(item, held)
                .unwrap_or_else(|| "`in` takes a value and a list of such values".into()),
        };
        let message = format!("cannot look for {} in {}", item.ty, list.ty);
        self.clash(message, item, list, hint);
    }

    fn comparison(&mut self, comparison: Comparison, left: &Typed, right: &Typed) {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let hint = match left.ty.unify(&right.ty) {
            Some(ty) if is_equality || ty.is_ordered() => return,
            Some(_) => "only numbers and chars are ordered".into(),
            None if matches!(left.ty, Type::Position | Type::Piece)
                && right.ty.parts().is_some() =>
            {
                "to ask about a place, write `on`".into()
            }
            None => (self.conversion_hint(right, &left.ty))
                .or_else(|| self.conversion_hint(left, &right.ty))
                .unwrap_or_else(|| "both sides must have one type".into()),
        };
        let message = format!("cannot compare {} with {}", left.ty, right.ty);
        self.clash(message, left, right, hint);
    }

    fn arithmetic(&mut self, op: Arithmetic, left: &Typed, right: &Typed) -> Type {
        use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
        use Type::{Any, Char, Number, Piece, Position};
        let hint = match (op, &left.ty, &right.ty) {
            (_, Any, _) | (_, _, Any) => return Any,
            (_, Number, Number) | (Subtract, Char, Char) => return Number,
            (Add | Subtract, Position, Position) => return Position,
            (Multiply, Position, Number) | (Multiply, Number, Position) => return Position,
            (_, Piece, _) | (_, _, Piece) => "a piece stands at `(piece.row, piece.col)`",
            (_, Char, _) | (_, _, Char) => {
                "char - char is a number, as in `c - '0'`; chars allow no more"
            }
            (Add, Type::List(_), Type::List(_)) => {
                "lists do not join; `around` is all eight directions, and two moves can share out any others"
            }
            (_, Type::List(_), _) | (_, _, Type::List(_)) => {
                "work on each item: `[x + 1 for x in LIST]`"
            }
            (_, Position, _) | (_, _, Position) => {
                "positions add, subtract and multiply by a number; their `.row` and `.col` are numbers"
            }
            (_, Type::Truth, _) | (_, _, Type::Truth) => {
                "to count a truth, write `if ... then 1 else 0`"
            }
            _ => "arithmetic takes numbers",
        };
        let (one, other) = (&left.ty, &right.ty);
        let message = match op {
            Add => format!("cannot add {one} and {other}"),
            Subtract => format!("cannot subtract {other} from {one}"),
            Multiply => format!("cannot multiply {one} by {other}"),
            Divide | Remainder => format!("cannot divide {one} by {other}"),
        };
        self.clash(message, left, right, hint)
    }

    fn clash(
        &mut self,
        message: String,
        left: &Typed,
        right: &Typed,
        hint: impl Into<String>,
    ) -> Type {
        let error = Diagnostic::error(message)
            .at(left.expr.span, left.ty.to_string())
            .at(right.expr.span, right.ty.to_string());
        self.type_error(error.hint(hint));
        Type::Any
    }
}
