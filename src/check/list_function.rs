//! The built-in functions that take lists or places.

use super::checker::Checker;
use super::text::fragments_of;
use super::types::{FAULTY, Inferred, settle, settle_pair};
use crate::diagnostic::Diagnostic;
use crate::rules::{Builtin, Expr, ExprKind, Primitive, Type};
use crate::syntax::tree::Call;

impl<'t> Checker<'t> {
    pub fn list_function(
        &mut self,
        primitive: Primitive,
        call: &Call,
        mut arguments: Vec<Expr>,
    ) -> Inferred {
        let count = match primitive {
            Primitive::Join => arguments.len().clamp(1, 2),
            Primitive::IndexOf | Primitive::Connected => 2,
            _ => 1,
        };
        if !self.takes(count, call) {
            return FAULTY;
        }
        if primitive == Primitive::Join && count == 1 {
            arguments.push(Expr::new(
                ExprKind::Text(Vec::new()),
                Type::String,
                call.name.span,
            ));
        }
        let ty = match (primitive, &mut arguments[..]) {
            (Primitive::Join, [list, separator]) => {
                let item = self.as_list(list);
                self.require_printable(&item, list);
                self.as_string(separator);
                Type::String
            }
            (Primitive::Drawing, [list]) => self.drawing(list),
            (Primitive::IndexOf, [list, item]) => {
                let held = self.as_list(list);
                if self.require_one_type(list) {
                    settle(item, &held);
                    self.demand(item, &held);
                }
                Type::Number
            }
            (Primitive::Connected, [position, place]) => {
                self.demand(position, &Type::Position);
                self.as_place(place);
                Type::cells()
            }
            (Primitive::Number, [text]) => {
                if !text.ty.fits(&Type::Char) && !text.ty.fits(&Type::String) {
                    self.mismatch("a string or a char", text, None);
                }
                Type::Number
            }
            (_, [list]) => self.rearranged(primitive, list),
            _ => unreachable!("the arguments were counted"),
        };
        (ExprKind::Apply(primitive, arguments), ty)
    }

    /// `sorted`, `reversed` and `distinct`.
    fn rearranged(&mut self, primitive: Primitive, list: &Expr) -> Type {
        let item = self.as_list(list);
        if primitive == Primitive::Sorted && !item.is_ordered() {
            let hint = "only those are ordered; a tile lists its cells in reading order";
            self.mismatch("a list of numbers or chars", list, Some(hint.into()));
        } else if primitive == Primitive::Distinct {
            self.require_one_type(list);
        }
        Type::list(item)
    }

    fn drawing(&mut self, list: &Expr) -> Type {
        match &list.kind {
            ExprKind::Comprehension(parts)
                if matches!(&parts.generators[..], [only] if only.filter.is_none()
                    && matches!(only.source.kind, ExprKind::Builtin(Builtin::Cells))) =>
            {
                self.require_printable(&parts.item.ty, &parts.item);
            }
            _ if list.ty == Type::Any => {}
            _ => {
                let error = Diagnostic::error("`drawing` takes a value for each of `cells`");
                let hint = "write `drawing(E for p in cells)`, with no `where`; for other rows, `join(ROWS, \"\\n\")`";
                self.type_error(error.at(list.span, "").hint(hint));
            }
        }
        Type::String
    }

    /// `A + B`, where both are lists or strings.
    pub fn concatenate(&mut self, mut left: Expr, mut right: Expr) -> Inferred {
        settle_pair(&mut left, &mut right);
        if left.ty == Type::String && right.ty == Type::String {
            let fragments = [left, right].into_iter().flat_map(fragments_of);
            return (ExprKind::Text(fragments.collect()), Type::String);
        }
        let first = Type::list(self.as_list(&left));
        let second = Expr {
            ty: Type::list(self.as_list(&right)),
            ..Expr::number(0, right.span)
        };
        let ty = self.join("two lists that are joined", &first, &second);
        (
            ExprKind::Apply(Primitive::Concat, vec![left, right]),
            ty.unwrap_or(Type::Any),
        )
    }

    /// Whether the items of a list can be compared with one another.
    pub fn require_one_type(&mut self, list: &Expr) -> bool {
        let is_mixed = list.ty.item().is_some_and(Type::is_mixed);
        if is_mixed {
            let hint = "to gather cells, name them with a `tile`";
            self.mismatch("a list of one type", list, Some(hint.into()));
        }
        !is_mixed
    }
}
