//! Symbols, which are declared by standing in a list of values.

use hashbrown::HashSet;

use super::outline::{Meaning, Outline};
use crate::syntax::tree::{Choice, Expr, ExprKind, Name, VariableKind};

impl Outline<'_> {
    /// Finds the new names in each mode's or subset's list, also where a `let` holds that list.
    pub fn declare_symbols(&mut self) {
        let lists = self
            .variables
            .iter()
            .filter_map(|variable| match &variable.kind {
                VariableKind::Mode {
                    values: Some(list), ..
                }
                | VariableKind::Mode {
                    first: Choice::AnyOf(list),
                    ..
                }
                | VariableKind::Subset(list) => Some(list),
                _ => None,
            });
        let mut pending: Vec<(&Expr, bool)> = lists.rev().map(|list| (list, false)).collect();
        let mut followed = HashSet::new();
        while let Some((expr, in_list)) = pending.pop() {
            match &expr.kind {
                ExprKind::List(items) => {
                    pending.extend(items.iter().rev().map(|item| (item, true)))
                }
                ExprKind::If(_, one, other) => {
                    pending.extend([(&**other, in_list), (one, in_list)])
                }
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
