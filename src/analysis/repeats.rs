//! Which lists never have an item twice.

use crate::rules::{Builtin, Expr, ExprKind, Generator, Primitive, Rules};

impl Rules {
    /// Of `item for ...`, where so many locals are bound already.
    pub fn gives_no_repeats(&self, generators: &[Generator], item: &Expr, locals: usize) -> bool {
        matches!((generators, &item.kind), ([only], &ExprKind::Local(own))
            if own == locals && self.has_no_repeats(&only.source, locals))
    }

    fn has_no_repeats(&self, list: &Expr, locals: usize) -> bool {
        match &list.kind {
            ExprKind::Range(..)
            | ExprKind::Tile(_)
            | ExprKind::Builtin(Builtin::Cells | Builtin::Open)
            | ExprKind::Apply(Primitive::Connected | Primitive::CellsOf | Primitive::Distinct, _) => {
                true
            }
            ExprKind::Constant(index) => self.has_no_repeats(&self.constants[*index].value, 0),
            ExprKind::Call(function, arguments) => {
                self.has_no_repeats(&self.functions[*function].body, arguments.len())
            }
            ExprKind::Comprehension(parts) => {
                self.gives_no_repeats(&parts.generators, &parts.item, locals)
            }
            _ => false,
        }
    }
}
