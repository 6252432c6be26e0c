//! The limits on a judge's input.

use super::checker::Checker;
use super::outline::Meaning;
use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::*;
use crate::syntax::tree;

const FIXED: Scope = Scope::Fixed("this limit");

impl<'t> Checker<'t> {
    pub fn limits(&mut self) {
        let blocks = &self.outline.limits;
        let Some(&(span, _)) = blocks.first() else {
            return;
        };
        let lines = blocks.iter().flat_map(|&(_, lines)| lines);
        let mut ranking = self.outline.ranking.iter();
        self.frame.in_answer =
            ranking.any(|it| self.outline.last_value_rank(it.name.text).is_some());
        let lines = lines.map(|line| self.limit(line)).collect();
        self.frame.in_answer = false;
        self.rules.limits = Some(Limits { span, lines });
    }

    fn limit(&mut self, line: &'t tree::Limit<'t>) -> Limit {
        let (span, kind) = match line {
            tree::Limit::Holds {
                span,
                values,
                shapes,
                times,
            } => (
                *span,
                self.within(FIXED, |this| {
                    this.holds(values, shapes.as_deref(), times.as_ref(), *span)
                }),
            ),
            tree::Limit::Condition(condition) => (condition.span, self.condition(condition)),
        };
        Limit { span, kind }
    }

    fn holds(
        &mut self,
        values: &'t tree::Expr<'t>,
        shapes: Option<&'t tree::Expr<'t>>,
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
            shapes: shapes.map(|shapes| self.shapes(shapes)),
            times: times.map(|times| self.one_or_more(times, &Type::Number, "a number")),
        }
    }

    fn shapes(&mut self, shapes: &'t tree::Expr<'t>) -> Expr {
        let shapes = self.infer(shapes);
        if !matches!(
            shapes.ty.core(),
            (Type::Position | Type::String | Type::Any, 0 | 1)
        ) {
            let hint = "a shape is `(height, width)`, or a drawing such as \"##\\n#.\"";
            self.mismatch("a shape or a list of them", &shapes, Some(hint.into()));
        }
        shapes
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
        if let tree::ExprKind::Call(call) = &condition.kind
            && matches!(call.name.text, "is_tree" | "is_connected")
            && self.binding(call.name.text).is_none()
        {
            let graph = self.within(FIXED, |this| this.graph(call));
            // After an error the rules are dropped, so any kind will do.
            return graph.map_or(LimitKind::Solvable, LimitKind::Graph);
        }
        if let tree::ExprKind::Binary(BinaryOp::In, number, values) = &condition.kind
            && let tree::ExprKind::Name(text) = number.kind
            && let Some(Meaning::Input(name)) = self.outline.meaning(text)
            && self.outline.inputs[name].1 == Type::Number
        {
            let values = self.within(Scope::Limit, |this| {
                this.expect(values, &Type::list(Type::Number))
            });
            return LimitKind::Range { name, values };
        }
        LimitKind::Condition(self.within(Scope::Limit, |this| this.truth(condition)))
    }
}
