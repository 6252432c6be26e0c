//! The limits on a judge's input.

use super::checker::Checker;
use super::outline::Meaning;
use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::*;
use crate::syntax::tree;

impl<'t> Checker<'t> {
    pub fn limits(&mut self) {
        let blocks = &self.outline.limits;
        let Some(&(span, _)) = blocks.first() else {
            return;
        };
        let lines = blocks.iter().flat_map(|&(_, lines)| lines);
        let lines = lines.map(|line| self.within(Scope::Fixed("a limit"), |this| this.limit(line)));
        self.rules.limits = Some(Limits {
            span,
            lines: lines.collect(),
        });
    }

    fn limit(&mut self, line: &'t tree::Limit<'t>) -> Limit {
        let (span, kind) = match line {
            tree::Limit::Holds {
                span,
                values,
                times,
            } => (*span, self.holds(values, times.as_ref(), *span)),
            tree::Limit::Condition(condition) => (condition.span, self.condition(condition)),
        };
        Limit { span, kind }
    }

    fn holds(
        &mut self,
        values: &'t tree::Expr<'t>,
        times: Option<&'t tree::Expr<'t>>,
        span: Span,
    ) -> LimitKind {
        if !matches!(self.rules.board, BoardSource::Input) && !self.outline.is_partial {
            let error = Diagnostic::error("the input holds no board");
            self.error(
                error
                    .at(span, "")
                    .hint("`board holds` limits a board that is read"),
            );
        }
        let cell = self.cell_type();
        LimitKind::Holds {
            values: self.one_or_more(values, &cell, &cell.to_string()),
            times: times.map(|times| self.one_or_more(times, &Type::Number, "a number")),
        }
    }

    fn condition(&mut self, condition: &'t tree::Expr<'t>) -> LimitKind {
        if let tree::ExprKind::Name(word @ "solvable") = condition.kind
            && self.outline.meaning(word).is_none()
        {
            if !self.outline.has_goal && !self.outline.is_partial {
                let error = Diagnostic::error("`solvable` needs a goal");
                self.error(
                    error
                        .at(condition.span, "")
                        .hint("add a `goal`, or remove this line"),
                );
            }
            return LimitKind::Solvable;
        }
        if let tree::ExprKind::Binary(BinaryOp::In, number, values) = &condition.kind
            && let tree::ExprKind::Name(text) = number.kind
            && let Some(Meaning::Input(name)) = self.outline.meaning(text)
            && self.outline.inputs[name].1 == Type::Number
        {
            let values = self.expect(values, &Type::list(Type::Number));
            return LimitKind::Range { name, values };
        }
        LimitKind::Condition(self.truth(condition))
    }
}
