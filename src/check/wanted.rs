//! Checks an expression against what its place in the puzzle wants.

use super::checker::Checker;
use super::scope::Need;
use super::types::settle;
use crate::diagnostic::Diagnostic;
use crate::rules::{Expr, ExprKind, Parts, Type};
use crate::syntax::tree;

impl<'t> Checker<'t> {
    pub fn expect(&mut self, expr: &'t tree::Expr<'t>, wanted: &Type) -> Expr {
        let mut found = self.infer(expr);
        settle(&mut found, wanted);
        self.demand(&found, wanted);
        found
    }

    pub fn demand(&mut self, found: &Expr, wanted: &Type) -> bool {
        let fits = found.ty.fits(wanted);
        if !fits {
            let hint = self.conversion_hint(found, wanted);
            match wanted {
                Type::Truth => self.mismatch("a condition", found, hint),
                _ => self.mismatch(&wanted.to_string(), found, hint),
            }
        }
        fits
    }

    pub fn truth(&mut self, expr: &'t tree::Expr<'t>) -> Expr {
        self.expect(expr, &Type::Truth)
    }

    /// Gives the type of the items.
    pub fn list(&mut self, expr: &'t tree::Expr<'t>) -> (Expr, Type) {
        let found = self.infer(expr);
        let item = self.as_list(&found);
        (found, item)
    }

    pub fn as_list(&mut self, found: &Expr) -> Type {
        let hint = match &found.ty {
            Type::Any => return Type::Any,
            Type::List(item) => return Type::clone(item),
            Type::String => return Type::Char,
            Type::Grid(_) => Some("a grid is read one cell at a time: `[grid[p] for p in cells]`"),
            Type::Mixed(parts) if parts.has(Parts::OUTSIDE) => Some("`outside` cannot be listed"),
            ty if *ty == self.cell_type() => Some(
                "a range is `A..B`; to list the cells that hold a value, name them with a `tile`",
            ),
            Type::Number => Some("a range is written `A..B`"),
            _ => None,
        };
        self.mismatch("a list", found, hint.map(str::to_owned));
        Type::Any
    }

    /// A value of this type, or a list of them.
    pub fn one_or_more(&mut self, expr: &'t tree::Expr<'t>, item: &Type, what: &str) -> Expr {
        let mut found = self.infer(expr);
        if found.ty != Type::Any {
            settle(&mut found, &Type::list(item.clone()));
        }
        if !found.ty.item().unwrap_or(&found.ty).fits(item) {
            let hint = match found.ty.core() {
                (Type::Mixed(_), _) | (_, 2..) => {
                    Some("lists are not flattened here: write each item out".into())
                }
                _ => self.conversion_hint(&found, item),
            };
            self.mismatch(&format!("{what} or a list of them"), &found, hint);
        }
        found
    }

    pub fn place(&mut self, expr: &'t tree::Expr<'t>) -> (Expr, Parts) {
        let found = self.infer(expr);
        let parts = self.as_place(&found);
        (found, parts)
    }

    /// A place whose cells can be listed.
    pub fn cells(&mut self, expr: &'t tree::Expr<'t>) -> Expr {
        let found = self.infer(expr);
        self.as_cells(&found);
        found
    }

    pub fn as_place(&mut self, found: &Expr) -> Parts {
        let span = found.span;
        self.require_board(span);
        let Some(parts) = found.ty.parts() else {
            let hint = self.conversion_hint(found, &Type::cells()).unwrap_or_else(|| {
                "a place is a tile, a position, a piece, a value on the board, or a list of those; \
                 a condition picks one out in `[p for p in cells where ...]`"
                    .into()
            });
            self.mismatch("a place", found, Some(hint));
            return Parts::NONE;
        };
        if parts.has(Parts::PIECE) {
            self.read(Need::State, span);
        }
        if parts.has(Parts::NUMBER.with(Parts::CHAR)) {
            self.read_cells(span);
        }
        if parts.has(self.foreign_values()) {
            self.foreign_value(found);
        }
        parts
    }

    pub fn as_cells(&mut self, found: &Expr) {
        if self.as_place(found).has(Parts::OUTSIDE) {
            let error = Diagnostic::error("`outside` cannot be listed")
                .at(found.span, "this includes `outside`")
                .hint("it stands after `on`, `touches`, `at`, `onto` or `on enter`, or in a tile");
            self.type_error(error);
        }
    }

    /// A piece, or lists of them.
    pub fn pieces(&mut self, expr: &'t tree::Expr<'t>) -> Expr {
        let found = self.infer(expr);
        if !matches!(found.ty.parts(), Some(Parts::NONE | Parts::PIECE)) {
            let hint = "declare them, as in `pieces boxes at '$'`".into();
            self.mismatch("a piece or a list of them", &found, Some(hint));
        }
        found
    }

    /// The type of what is either `so_far` or `next`. Types may mix only as a place does.
    pub fn join(&mut self, what: &str, so_far: &Type, next: &Expr) -> Option<Type> {
        let could_be_a_place = |ty: &Type| {
            let is_foreign = |parts: Parts| parts.has(self.foreign_values());
            self.outline.board.is_some() && !ty.parts().is_some_and(is_foreign)
        };
        let joined = so_far.join(&next.ty);
        let joined = joined.filter(|ty| !ty.is_mixed() || could_be_a_place(ty));
        if joined.is_none() {
            let error = Diagnostic::error(format!("{what} must have one type"))
                .at(next.span, format!("{}, after {so_far}", next.ty));
            let hint = self.conversion_hint(next, so_far);
            self.type_error(Diagnostic { hint, ..error });
        }
        joined
    }

    /// The kind of value that the board cannot hold.
    pub fn foreign_values(&self) -> Parts {
        match self.cell_type() {
            Type::Number => Parts::CHAR,
            Type::Char => Parts::NUMBER,
            _ => Parts::NONE,
        }
    }

    fn foreign_value(&mut self, found: &Expr) {
        let cell = self.cell_type();
        let hint = self.conversion_hint(found, &cell).unwrap_or_else(|| {
            let is_pair = matches!(&found.kind, ExprKind::List(items) if items.len() == 2);
            match cell {
                Type::Number => "to read chars, write `board chars` in the input",
                _ if is_pair => {
                    "a position takes round brackets, `(row, col)`, and a char takes quotes"
                }
                _ => "to read numbers, write `board numbers` or `board digits` in the input",
            }
            .into()
        });
        let held = if cell == Type::Number {
            "numbers"
        } else {
            "chars"
        };
        let error = Diagnostic::error(format!("the board holds {held}"))
            .at(found.span, format!("but this is {}", found.ty));
        self.type_error(error.hint(hint));
    }
}
