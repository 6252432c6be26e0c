//! Symbols, which are declared by standing in a list of values.

use hashbrown::HashSet;

use super::outline::{Meaning, Outline};
use crate::rules::{Arithmetic, BinaryOp};
use crate::syntax::tree::{Choice, Expr, ExprKind, Name, VariableKind};

impl<'t> Outline<'t> {
    /// Finds the new names in each variable's lists, also where a `let` holds such a list.
    pub fn declare_symbols(&mut self) {
        let followed = &mut HashSet::new();
        for variable in self.variables.clone() {
            match &variable.kind {
                VariableKind::Mode {
                    values: Some(list), ..
                }
                | VariableKind::Mode {
                    first: Choice::AnyOf(list),
                    ..
                }
                | VariableKind::Subset { values: list, .. } => {
                    self.declare_symbols_in(list, None, followed)
                }
                VariableKind::Array { index, values, .. } => {
                    self.declare_symbols_in(&index.source, None, followed);
                    self.declare_symbols_in(values, Some(index.variable.text), followed);
                }
                _ => {}
            }
        }
    }

    fn declare_symbols_in(
        &mut self,
        list: &'t Expr<'t>,
        index_name: Option<&str>,
        followed: &mut HashSet<usize>,
    ) {
        let mut pending = vec![(list, false)];
        while let Some((expr, in_list)) = pending.pop() {
            match &expr.kind {
                ExprKind::List(items) => {
                    pending.extend(items.iter().rev().map(|item| (item, true)))
                }
                ExprKind::If(_, one, other) => {
                    pending.extend([(&**other, in_list), (one, in_list)])
                }
                ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Add), one, other) if !in_list => {
                    pending.extend([(&**other, false), (one, false)])
                }
                &ExprKind::Name(text) if Some(text) == index_name => {}
                &ExprKind::Name(text) => match self.meaning(text) {
                    Some(Meaning::Let(index)) => {
                        let definition = self.lets[index];
                        if definition.parameters.is_none() && followed.insert(index) {
                            pending.push((&definition.body, false));
                        }
                    }
                    None if in_list && !text.starts_with(char::is_lowercase) => {
                        let span = expr.span;
                        self.declare(Name { text, span }, Meaning::Symbol(self.symbols.len()));
                        self.symbols.push(text);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }
}
