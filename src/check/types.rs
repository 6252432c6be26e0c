//! An expression while its type is being found.

use crate::diagnostic::Span;
use crate::rules::{Expr, ExprKind, Primitive, Type};

/// An expression that has yet to be given its span.
pub type Inferred = (ExprKind, Type);

/// Stands in for an expression whose error has been reported.
pub const FAULTY: Inferred = (ExprKind::Never, Type::Any);

pub fn typed((kind, ty): Inferred, span: Span) -> Expr {
    Expr::new(kind, ty, span)
}

/// Gives a `[]`, or a `never` that stands for a string, the type that its place asks for.
pub fn settle(expr: &mut Expr, wanted: &Type) {
    if matches!(expr.kind, ExprKind::Never) && *wanted == Type::String {
        expr.ty = Type::String;
    }
    let Some(ty) = expr
        .ty
        .unify(wanted)
        .filter(|_| *expr.ty.core().0 == Type::Any)
    else {
        return;
    };
    let item = ty.item().unwrap_or(&Type::Any);
    match &mut expr.kind {
        ExprKind::List(items) if items.is_empty() && ty == Type::String => {
            expr.kind = ExprKind::Text(Vec::new());
        }
        ExprKind::List(items) => items.iter_mut().for_each(|it| settle(it, item)),
        ExprKind::Comprehension(parts) => settle(&mut parts.item, item),
        ExprKind::If(_, one, other) => [one, other].into_iter().for_each(|it| settle(it, &ty)),
        ExprKind::Apply(Primitive::Concat, lists) => {
            lists.iter_mut().for_each(|it| settle(it, &ty))
        }
        _ => {}
    }
    expr.ty = ty;
}

/// Settles each of two values that must have one type by the other.
pub fn settle_pair(one: &mut Expr, other: &mut Expr) {
    settle(one, &other.ty);
    settle(other, &one.ty);
}
