//! `X[KEY]`: of a list, a grid, the board, an array, a table or a field.

use super::builtin::Predefined;
use super::checker::Checker;
use super::name::Binding;
use super::outline::Meaning;
use super::scope::Need;
use super::types::{FAULTY, Inferred};
use crate::rules::{ExprKind, Grid, Type};
use crate::syntax::tree::{self, Expr, Name};

impl<'t> Checker<'t> {
    pub fn index(&mut self, owner: &'t Expr<'t>, key: &'t Expr<'t>) -> Inferred {
        if let Some(field) = self.field_use(owner) {
            return self.field_lookup(&field, key);
        }
        if let tree::ExprKind::Name(text) = owner.kind
            && let Some(inferred) = self.keyed_name(
                Name {
                    text,
                    span: owner.span,
                },
                key,
            )
        {
            return inferred;
        }
        let owner = self.infer(owner);
        let (wanted, ty) = match &owner.ty {
            Type::Grid(cell) => (Type::Position, Type::clone(cell)),
            _ => (Type::Number, self.as_list(&owner)),
        };
        let key = self.infer(key);
        // An unknown name may well have been meant as a grid or a table.
        if owner.ty.item().is_some_and(|_| owner.ty != Type::Any) || ty != Type::Any {
            self.demand(&key, &wanted);
        }
        (ExprKind::Index(owner.into(), key.into()), ty)
    }

    /// `None` if the name is that of a plain value.
    fn keyed_name(&mut self, name: Name<'t>, key: &'t Expr<'t>) -> Option<Inferred> {
        Some(match self.binding(name.text)? {
            Binding::Predefined(Predefined::Board) => {
                self.read_cells(name.span);
                self.at_position(key, |this, key| {
                    (ExprKind::Lookup(Grid::Board, key.into()), this.cell_type())
                })
            }
            Binding::Predefined(Predefined::Arrival) => {
                self.read(Need::Arrival, name.span);
                self.at_position(key, |this, key| (this.arrival_lookup(key), Type::Number))
            }
            Binding::Own(Meaning::Table(index)) => self.table_entry(index, name, key),
            Binding::Own(meaning @ Meaning::Variable(index)) if self.is_array(index) => {
                self.mentioned.insert(meaning);
                self.read(Need::State, name.span);
                let (key_type, ty) = self.slot_types(index);
                (
                    ExprKind::Slot(index, self.expect(key, &key_type).into()),
                    ty,
                )
            }
            _ => return None,
        })
    }

    fn at_position(
        &mut self,
        key: &'t Expr<'t>,
        read: impl FnOnce(&mut Self, crate::rules::Expr) -> Inferred,
    ) -> Inferred {
        let key = self.infer(key);
        if self.demand(&key, &Type::Position) {
            read(self, key)
        } else {
            FAULTY
        }
    }
}
