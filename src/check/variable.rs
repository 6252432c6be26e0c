//! Counters, modes and subsets.

use super::checker::{Checker, MOST_DEPTH};
use super::outline::Meaning;
use super::scope::Scope;
use super::types::{FAULTY, Type, Typed};
use crate::diagnostic::Diagnostic;
use crate::rules::{Choice, Expr, Variable, VariableKind};
use crate::syntax::tree::{self, Name};

const FIRST_VALUE: Scope = Scope::Fixed("a first value");
const RANGE: Scope = Scope::Fixed("a range");

impl<'t> Checker<'t> {
    pub fn define_variable(&mut self, index: usize) -> Type {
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
            tree::VariableKind::Subset(values) => {
                let (values, item) = self.values(values);
                (
                    VariableKind::Subset {
                        first: None,
                        values,
                    },
                    Type::list(item),
                )
            }
        };
        let (name, span) = (name.text.into(), name.span);
        self.declared.variables.push((
            index,
            Variable {
                name,
                span,
                ty: ty.clone(),
                kind,
            },
        ));
        ty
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
                (Choice::Any, (Typed::new(FAULTY, name.span).expr, Type::Any))
            }
        };
        (VariableKind::Mode { first, values }, ty)
    }

    /// Gives the type of each value.
    fn values(&mut self, list: &'t tree::Expr<'t>) -> (Expr, Type) {
        let found = self.within(Scope::Fixed("a list of values"), |this| this.infer(list));
        let mut item = self.as_list(&found);
        if item.is_mixed() {
            self.mismatch(
                "a list of one type",
                &found,
                Some("to gather cells, name them with a `tile`".into()),
            );
            item = Type::Any;
        }
        (found.expr, item)
    }
}
