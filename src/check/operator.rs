//! The types of operators.

use super::builtin::Predefined;
use super::checker::Checker;
use super::name::Binding;
use super::scope::Need;
use super::types::{Inferred, settle, settle_pair, typed};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Arithmetic, BinaryOp, Comparison, Context, Expr, ExprKind, Type};
use crate::syntax::tree;

impl<'t> Checker<'t> {
    pub fn negate(&mut self, operand: &'t tree::Expr<'t>) -> Inferred {
        let mut operand = self.infer(operand);
        if !matches!(operand.ty, Type::Any | Type::Number | Type::Position) {
            self.mismatch("a number or a position", &operand, None);
            operand.ty = Type::Any;
        }
        let ty = operand.ty.clone();
        (ExprKind::Negate(operand.into()), ty)
    }

    pub fn not(&mut self, operand: &'t tree::Expr<'t>) -> Inferred {
        (ExprKind::Not(self.truth(operand).into()), Type::Truth)
    }

    pub fn at(&mut self, place: &'t tree::Expr<'t>, span: Span) -> Inferred {
        let (place, _) = self.place(place);
        let here = typed(self.context(Context::Here, span), span);
        (
            ExprKind::Binary(BinaryOp::On, here.into(), place.into()),
            Type::Truth,
        )
    }

    pub fn range(&mut self, low: &'t tree::Expr<'t>, high: &'t tree::Expr<'t>) -> Inferred {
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
        (ExprKind::Range(low.into(), high.into()), ty)
    }

    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: &'t tree::Expr<'t>,
        right: &'t tree::Expr<'t>,
    ) -> Inferred {
        if let (BinaryOp::Arithmetic(Arithmetic::Remainder), &tree::ExprKind::Name(text)) =
            (op, &left.kind)
            && let Some(Binding::Predefined(Predefined::Ways)) = self.binding(text)
        {
            self.read(Need::Ways, left.span);
            return (
                ExprKind::WaysModulo(self.expect(right, &Type::Number).into()),
                Type::Number,
            );
        }
        let (left, right) = (self.infer(left), self.infer(right));
        self.operate(op, left, right)
    }

    pub fn operate(&mut self, op: BinaryOp, mut left: Expr, mut right: Expr) -> Inferred {
        let mut ty = Type::Truth;
        match op {
            BinaryOp::And | BinaryOp::Or => ty = self.logic(&left, &right),
            BinaryOp::On | BinaryOp::Touches => {
                self.as_cells(&left);
                self.as_place(&right);
            }
            BinaryOp::In => {
                settle(&mut left, right.ty.item().unwrap_or(&Type::Any));
                settle(&mut right, &Type::list(left.ty.clone()));
                self.membership(&left, &right);
            }
            BinaryOp::Compare(comparison) => {
                settle_pair(&mut left, &mut right);
                self.comparison(comparison, &left, &right);
            }
            BinaryOp::Arithmetic(Arithmetic::Add) if is_list(&left) && is_list(&right) => {
                return self.concatenate(left, right);
            }
            BinaryOp::Arithmetic(op) => ty = self.arithmetic(op, &left, &right),
        }
        (ExprKind::Binary(op, left.into(), right.into()), ty)
    }

    fn logic(&mut self, left: &Expr, right: &Expr) -> Type {
        if left.ty == right.ty && !left.ty.fits(&Type::Truth) {
            let hint = "several values are a list, `[a, b]`, and `x in [a, b]` tests for them";
            return self.clash("`and` and `or` join conditions".into(), left, right, hint);
        }
        self.demand(left, &Type::Truth);
        self.demand(right, &Type::Truth);
        Type::Truth
    }

    fn membership(&mut self, item: &Expr, list: &Expr) {
        if list.ty.item().is_some_and(|held| held.fits(&item.ty)) {
            return;
        }
        let hint = match (item.ty.core().0, list.ty.core().0) {
            (Type::Piece, Type::Mixed(_)) => "ask of each in turn: `x == red or x in cars`".into(),
            (Type::String, Type::String) if list.ty == Type::String => {
                "`in` looks for one char in a string, or for a string in a list of them".into()
            }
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

    fn comparison(&mut self, comparison: Comparison, left: &Expr, right: &Expr) {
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

    fn arithmetic(&mut self, op: Arithmetic, left: &Expr, right: &Expr) -> Type {
        use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
        use Type::{Any, Char, Number, Piece, Position};
        let hint = match (op, &left.ty, &right.ty) {
            // A table that reads itself learns its type from these.
            (Add | Subtract | Divide | Remainder, Any, Number)
            | (Add | Subtract | Divide | Remainder, Number, Any) => return Number,
            (Add | Subtract, Any, Position) | (Add | Subtract, Position, Any) => return Position,
            (Add, Any, Type::String) | (Add, Type::String, Any) => return Type::String,
            (_, Any, _) | (_, _, Any) => return Any,
            (_, Number, Number) | (Subtract, Char, Char) => return Number,
            (Add | Subtract, Position, Position) => return Position,
            (Multiply, Position, Number) | (Multiply, Number, Position) => return Position,
            (_, Piece, _) | (_, _, Piece) => "a piece stands at `piece.at`",
            (Add, Type::String, _) | (Add, _, Type::String) => {
                "nothing is converted, so put the value in braces: `\"{text}{x}\"`"
            }
            (_, Type::String, _) | (_, _, Type::String) => {
                "`number(s)` is the integer that a string spells"
            }
            (Add, Type::List(item), other) | (Add, other, Type::List(item)) if **item == *other => {
                "to add an item, write `LIST + [x]`; to work on each, `[x + 1 for x in LIST]`"
            }
            (_, Char, _) | (_, _, Char) => {
                "char - char is a number, as in `c - '0'`; chars allow no more"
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
        left: &Expr,
        right: &Expr,
        hint: impl Into<String>,
    ) -> Type {
        let error = Diagnostic::error(message)
            .at(left.span, left.ty.to_string())
            .at(right.span, right.ty.to_string());
        self.type_error(error.hint(hint));
        Type::Any
    }
}

fn is_list(value: &Expr) -> bool {
    matches!(value.ty, Type::List(_) | Type::String)
}
