//! Strings, and what can be printed.

use super::checker::Checker;
use super::types::Inferred;
use crate::diagnostic::Diagnostic;
use crate::rules::{Expr, ExprKind, Fragment, Type};
use crate::syntax::tree;

impl<'t> Checker<'t> {
    pub fn string(&mut self, fragments: &'t [tree::Fragment<'t>]) -> Inferred {
        let checked = fragments.iter().map(|fragment| match fragment {
            tree::Fragment::Text(text) => Fragment::Text(text.clone()),
            tree::Fragment::Value(value) => Fragment::Value(self.printed(value)),
        });
        (ExprKind::Text(checked.collect()), Type::String)
    }

    pub fn printed(&mut self, value: &'t tree::Expr<'t>) -> Expr {
        let found = self.infer(value);
        self.require_printable(&found.ty, &found);
        found
    }

    /// `ty` is the type of `found`, or of its items.
    pub fn require_printable(&mut self, ty: &Type, found: &Expr) {
        let hint = match ty.core() {
            (Type::Any | Type::Number | Type::Char | Type::Symbol | Type::String, ..=2) => return,
            (Type::Truth, _) => "write `if ... then \"YES\" else \"NO\"`",
            (Type::Position, _) => {
                "print `[p.row, p.col]`, or `count` a list; `drawing(... for p in cells)` prints a map"
            }
            (Type::Record(_), _) => "print its fields, as in `[m.name for m in route]`",
            (Type::Grid(_), _) => "print its cells, as in `drawing(grid[p] for p in cells)`",
            (Type::Mixed(_), _) => "nothing is converted, so make each a string: `\"{x}\"`",
            _ => "numbers, chars, symbols and strings are printed, in lists at most two deep",
        };
        let error = Diagnostic::error(format!("{ty} cannot be printed"));
        self.type_error(error.at(found.span, "").hint(hint));
    }

    /// A string itself, where a list of chars will not do.
    pub fn as_string(&mut self, found: &Expr) {
        let hint = match found.ty {
            Type::Any | Type::String => return,
            Type::Char => "a string takes double quotes",
            Type::List(_) => "`join(LIST)` makes a string of a list",
            _ => "put it in braces: `\"{...}\"`",
        };
        self.mismatch("a string", found, Some(hint.into()));
    }
}

/// What printing a value comes to, with every string that is written out opened up.
pub fn fragments_of(value: Expr) -> Vec<Fragment> {
    let ExprKind::Text(fragments) = value.kind else {
        return vec![Fragment::Value(value)];
    };
    let opened = fragments.into_iter().flat_map(|fragment| match fragment {
        Fragment::Value(value) => fragments_of(value),
        text => vec![text],
    });
    opened.collect()
}
