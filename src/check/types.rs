//! An expression while its type is being found.

use crate::diagnostic::Span;
use crate::rules::{Expr, ExprKind};
pub use crate::rules::{Parts, Type};

pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
}

/// An expression that has yet to be given its span.
pub type Inferred = (ExprKind, Type);

/// Stands in for an expression whose error has been reported.
pub const FAULTY: Inferred = (ExprKind::Never, Type::Any);

impl Typed {
    pub fn new((kind, ty): Inferred, span: Span) -> Self {
        let expr = Expr::new(kind, ty.clone(), span);
        Self { expr, ty }
    }
}
