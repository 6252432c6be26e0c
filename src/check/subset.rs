//! Subsets, where a place may stand for a list of positions.

use super::checker::Checker;
use super::scope::Scope;
use super::types::settle;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::*;
use crate::syntax::tree::{self, Change};

impl<'t> Checker<'t> {
    /// Gives the type of the whole subset too.
    pub fn subset(
        &mut self,
        first: Option<&'t tree::Expr<'t>>,
        values: &'t tree::Expr<'t>,
    ) -> (VariableKind, Type) {
        let values = self.within(Scope::Fixed("a list of values"), |this| {
            let found = this.infer(values);
            let is_list = found.ty.item().is_some_and(|item| !item.is_mixed());
            if is_list { found } else { this.cells_of(found) }
        });
        let ty = Type::list(self.state_values(&values));
        let first = first.map(|first| {
            self.within(Scope::Fixed("a first value"), |this| {
                let found = this.infer(first);
                this.members(found, &ty)
            })
        });
        (VariableKind::Subset { first, values }, ty)
    }

    /// A list of the subset's type, which is `ty`.
    fn members(&mut self, mut found: Expr, ty: &Type) -> Expr {
        settle(&mut found, ty);
        if *ty == Type::cells() && !found.ty.fits(ty) {
            found = self.cells_of(found);
        }
        if !found.ty.fits(ty) && ty.item() == Some(&self.cell_type()) && found.ty.parts().is_some()
        {
            let hint = "this is a subset of values, and a list of one is `[x]`; for a subset of cells, write `of TILE`";
            self.mismatch(&ty.to_string(), &found, Some(hint.into()));
        }
        self.demand(&found, ty);
        found
    }

    /// Lists the cells of a place. What cannot be one is left as it is, for its user to refuse.
    fn cells_of(&mut self, found: Expr) -> Expr {
        let is_place = found
            .ty
            .parts()
            .is_some_and(|parts| !parts.has(self.foreign_values()));
        if !is_place || self.outline.board.is_none() {
            return found;
        }
        self.as_cells(&found);
        let span = found.span;
        Expr::new(
            ExprKind::Apply(Primitive::CellsOf, vec![found]),
            Type::cells(),
            span,
        )
    }

    pub fn change_subset(
        &mut self,
        index: usize,
        change: &'t Change<'t>,
        span: Span,
    ) -> Result<EffectKind, Diagnostic> {
        let ty = self.variable_type(index);
        let (message, hint) = match change {
            Change::Assign(tree::Choice::One(list)) => {
                let found = self.infer(list);
                return Ok(EffectKind::Assign(
                    index,
                    Choice::One(self.members(found, &ty)),
                ));
            }
            Change::Assign(tree::Choice::AnyOf(lists)) => {
                return Ok(EffectKind::Assign(
                    index,
                    Choice::AnyOf(self.lists_of_members(lists, &ty)),
                ));
            }
            Change::By(op, value) => {
                return Ok(self.add_or_take(index, *op == Arithmetic::Add, value, &ty));
            }
            Change::Assign(tree::Choice::Any) => (
                "a subset cannot be set to `any`",
                "list the choices: `any of [[a], [a, b]]`",
            ),
            _ => (
                "a subset cannot be spent",
                "take a value out with `set ... -= VALUE`",
            ),
        };
        Err(Diagnostic::error(message).at(span, "").hint(hint))
    }

    fn add_or_take(
        &mut self,
        index: usize,
        adds: bool,
        value: &'t tree::Expr<'t>,
        ty: &Type,
    ) -> EffectKind {
        let item = ty.item().unwrap_or(&Type::Any);
        let mut value = self.infer(value);
        let may_be_several =
            value.ty.item().is_some() || *item == Type::Position && value.ty.parts().is_some();
        if value.ty.fits(item) || !may_be_several {
            settle(&mut value, item);
            self.demand(&value, item);
            return if adds {
                EffectKind::Insert(index, value)
            } else {
                EffectKind::Remove(index, value)
            };
        }
        let list = self.members(value, ty);
        if adds {
            EffectKind::InsertAll(index, list)
        } else {
            EffectKind::RemoveAll(index, list)
        }
    }

    /// What follows `any of`: a list of places becomes a list of their cells.
    fn lists_of_members(&mut self, lists: &'t tree::Expr<'t>, ty: &Type) -> Expr {
        let wanted = Type::list(ty.clone());
        let mut source = self.infer(lists);
        settle(&mut source, &wanted);
        let span = source.span;
        let Some(place) = source
            .ty
            .item()
            .filter(|it| *ty == Type::cells() && !it.fits(ty))
            .cloned()
        else {
            self.demand(&source, &wanted);
            return source;
        };
        let each = Expr::new(
            ExprKind::Local(self.frame.locals.len()),
            place.clone(),
            span,
        );
        let item = self.members(each, ty);
        let generators = vec![Generator {
            name: "place".into(),
            ty: place,
            source,
            filter: None,
        }];
        Expr::new(
            ExprKind::Comprehension(Box::new(Comprehension { item, generators })),
            wanted,
            span,
        )
    }
}
