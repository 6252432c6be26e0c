//! Counters, modes and arrays.

use super::checker::{Checker, MOST_DEPTH};
use super::definition::Defined;
use super::outline::Meaning;
use super::scope::Scope;
use super::types::{FAULTY, typed};
use crate::diagnostic::Diagnostic;
use crate::rules::{Choice, Expr, Type, Variable, VariableKind};
use crate::syntax::tree::{self, Name};

const FIRST_VALUE: Scope = Scope::Fixed("a first value");
const RANGE: Scope = Scope::Fixed("a range");

impl<'t> Checker<'t> {
    pub fn define_variable(&mut self, index: usize) -> Defined {
        let tree::Variable { name, kind } = self.outline.variables[index];
        let (kind, ty) = match kind {
            tree::VariableKind::Counter {
                first,
                range,
                overflow,
            } => {
                let first = self.within(FIRST_VALUE, |this| this.choice(first, &Type::Number));
                let (low, high) =
                    self.within(RANGE, |this| this.bounds(*name, &first, range.as_ref()));
                let overflow = *overflow;
                (
                    VariableKind::Counter {
                        first,
                        low,
                        high,
                        overflow,
                    },
                    Type::Number,
                )
            }
            tree::VariableKind::Mode { first, values } => self.mode(*name, first, values.as_ref()),
            tree::VariableKind::Subset { first, values } => self.subset(first.as_ref(), values),
            tree::VariableKind::Array {
                index,
                first,
                values,
            } => self.array(index, first, values),
        };
        let key = match &kind {
            VariableKind::Array { index, .. } => index.ty.clone(),
            _ => Type::Any,
        };
        let (name, span) = (name.text.into(), name.span);
        let variable = Variable {
            name,
            span,
            ty: ty.clone(),
            kind,
        };
        self.declared.variables.push((index, variable));
        Defined::keyed(index, key, ty)
    }

    pub fn variable_type(&mut self, index: usize) -> Type {
        let variable = self.outline.variables[index];
        if let tree::VariableKind::Counter { .. } = variable.kind {
            return Type::Number;
        }
        let summary = self.summary(Meaning::Variable(index), Vec::new(), variable.name);
        summary.map_or(Type::Any, |summary| summary.defined.ty.clone())
    }

    pub fn is_array(&self, variable: usize) -> bool {
        matches!(
            self.outline.variables[variable].kind,
            tree::VariableKind::Array { .. }
        )
    }

    /// The types of an array's indices and of its values.
    pub fn slot_types(&mut self, index: usize) -> (Type, Type) {
        let name = self.outline.variables[index].name;
        let summary = self.summary(Meaning::Variable(index), Vec::new(), name);
        summary.map_or((Type::Any, Type::Any), |summary| {
            let Defined { key, ty, .. } = &summary.defined;
            (key.clone(), ty.item().cloned().unwrap_or(Type::Any))
        })
    }

    fn array(
        &mut self,
        index: &'t tree::Generator<'t>,
        first: &'t tree::Expr<'t>,
        values: &'t tree::Expr<'t>,
    ) -> (VariableKind, Type) {
        let index = self.within(Scope::Fixed("an array's indices"), |this| {
            this.index_list(index)
        });
        let (values, ty) = self.values(values);
        let first = self.within(FIRST_VALUE, |this| this.expect(first, &ty));
        let ty = self.list_of(ty, values.span);
        (
            VariableKind::Array {
                index: index.into(),
                first,
                values,
            },
            ty,
        )
    }

    /// The right side of a plain `=`.
    pub fn choice(&mut self, choice: &'t tree::Choice<'t>, ty: &Type) -> Choice {
        match choice {
            tree::Choice::One(value) => Choice::One(self.expect(value, ty)),
            tree::Choice::AnyOf(list) => Choice::AnyOf(self.expect(list, &Type::list(ty.clone()))),
            tree::Choice::Any => Choice::Any,
        }
    }

    fn bounds(
        &mut self,
        name: Name,
        first: &Choice,
        range: Option<&'t tree::Expr<'t>>,
    ) -> (Expr, Expr) {
        let zero = Expr::number(0, name.span);
        let error = match (range, first) {
            (None, Choice::One(high)) => return (zero, high.clone()),
            (None, _) => Diagnostic::error("a counter that starts at `any` needs a range")
                .at(name.span, "")
                .hint("add `in LOW..HIGH`"),
            (Some(range), _) => match &self.spelled_out(range).kind {
                tree::ExprKind::Range(low, high) => {
                    return (
                        self.expect(low, &Type::Number),
                        self.expect(high, &Type::Number),
                    );
                }
                _ => Diagnostic::error("a counter's range is written `LOW..HIGH`")
                    .at(range.span, "")
                    .hint("for any other list of values, use a `mode`"),
            },
        };
        self.error(error);
        (zero.clone(), zero)
    }

    /// Follows the names of `let` values to what they are written as.
    fn spelled_out(&self, expr: &'t tree::Expr<'t>) -> &'t tree::Expr<'t> {
        let definition = |expr: &&'t tree::Expr<'t>| {
            let tree::ExprKind::Name(name) = expr.kind else {
                return None;
            };
            let Meaning::Let(index) = self.outline.meaning(name)? else {
                return None;
            };
            let definition = self.outline.lets[index];
            definition.parameters.is_none().then_some(&definition.body)
        };
        let chain = std::iter::successors(Some(expr), definition);
        chain.take(MOST_DEPTH).last().unwrap_or(expr)
    }

    fn mode(
        &mut self,
        name: Name,
        first: &'t tree::Choice<'t>,
        values: Option<&'t tree::Expr<'t>>,
    ) -> (VariableKind, Type) {
        let (first, (values, ty)) = match (first, values) {
            (_, Some(values)) => {
                let (values, ty) = self.values(values);
                (
                    self.within(FIRST_VALUE, |this| this.choice(first, &ty)),
                    (values, ty),
                )
            }
            (tree::Choice::AnyOf(values), None) => (Choice::Any, self.values(values)),
            (_, None) => {
                let error =
                    Diagnostic::error(format!("mode `{}` has no list of values", name.text));
                let hint = "write `= FIRST of [A, B]`, or `= any of [A, B]`";
                self.error(error.at(name.span, "").hint(hint));
                (Choice::Any, (typed(FAULTY, name.span), Type::Any))
            }
        };
        (VariableKind::Mode { first, values }, ty)
    }

    /// Gives the type of each value.
    fn values(&mut self, list: &'t tree::Expr<'t>) -> (Expr, Type) {
        let found = self.within(Scope::Fixed("a list of values"), |this| this.infer(list));
        let item = self.state_values(&found);
        (found, item)
    }

    /// The type of the items of a list that a variable ranges over.
    pub fn state_values(&mut self, list: &Expr) -> Type {
        let item = self.as_list(list);
        if *item.core().0 == Type::String {
            let error = Diagnostic::error("a string cannot be state");
            let hint = "keep its place in the list, as in `counter i = 0 in 0..count(words) - 1`, or its chars in an `array`";
            self.error(
                error
                    .at(list.span, format!("this is {}", list.ty))
                    .hint(hint),
            );
            return Type::Any;
        }
        if self.require_one_type(list) {
            item
        } else {
            Type::Any
        }
    }
}
