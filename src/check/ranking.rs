//! `minimize` and `maximize`: what each ranked name is, and the deadlines on them.

use super::builtin::Predefined;
use super::checker::Checker;
use super::name::Binding;
use super::outline::{Meaning, Outline};
use super::scope::Scope;
use super::twice;
use super::types::typed;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Arithmetic, BinaryOp, Comparison, EffectKind, Total, TotalKind, Type};
use crate::syntax::tree::{Change, Effect, Expr, ExprKind, Name, Ranked, StatementKind};

/// `total < bound`, or `<=`, either way round.
pub struct Deadline<'t> {
    /// `None` for a `cost` that is not ranked.
    pub total: Option<usize>,
    pub name: Name<'t>,
    pub bound: &'t Expr<'t>,
    pub inclusive: bool,
}

impl<'t> Outline<'t> {
    /// A ranked name that is not `cost`, a variable or a `let` declares a total.
    pub fn declare_totals(&mut self) {
        let ranking = self.ranking;
        for (index, &Ranked { name, .. }) in ranking.iter().enumerate() {
            if let Some(first) = ranking[..index].iter().find(|it| it.name.text == name.text) {
                let what = format!("`{}` is ranked", name.text);
                self.errors.push(twice(&what, name.span, first.name.span));
            } else if name.text != "cost" && self.last_value_rank(name.text).is_none() {
                self.declare(name, Meaning::Total(index));
            }
        }
    }

    /// Where a variable or a `let` stands in the ranking.
    pub fn last_value_rank(&self, name: &str) -> Option<usize> {
        let is_value = matches!(
            self.meaning(name),
            Some(Meaning::Variable(_) | Meaning::Let(_))
        );
        let rank = self.ranking.iter().position(|it| it.name.text == name);
        rank.filter(|_| is_value && name != "cost")
    }

    /// The first `set` of a total, which says how it is changed.
    fn first_change(&self, total: &str) -> Option<&'t Effect<'t>> {
        let is_own = matches!(self.meaning(total), Some(Meaning::Total(_)));
        self.effects().find(|it| is_own && it.target.text == total)
    }

    pub fn ranks_only_sums(&self) -> bool {
        self.ranking.iter().all(|&Ranked { name, .. }| {
            let change = self.first_change(name.text).map(|it| &it.change);
            self.last_value_rank(name.text).is_none()
                && !matches!(change, Some(Change::Greatest(_) | Change::Least(_)))
        })
    }
}

impl<'t> Checker<'t> {
    pub fn ranking(&mut self) {
        let outline = self.outline;
        let mut totals: Vec<_> = outline.ranking.iter().map(|it| self.ranked(it)).collect();
        let has_cost = totals.iter().any(|it| it.name == "cost");
        let has_deadline = outline.statements.iter().any(|it| match &it.kind {
            StatementKind::Always(condition, _) => self
                .deadlines(condition)
                .iter()
                .any(|it| it.total.is_none()),
            _ => false,
        });
        if totals.is_empty() || !has_cost && has_deadline {
            totals.push(Total {
                listed: totals.is_empty(),
                ..Total::least_cost(Span::default())
            });
        }
        self.rules.game.cost_total = totals.iter().position(|it| it.name == "cost");
        self.rules.game.totals = totals;
    }

    pub fn cost_total(&self) -> Option<usize> {
        let ranking = self.outline.ranking;
        let listed = ranking.iter().position(|it| it.name.text == "cost");
        listed
            .or(self.rules.game.cost_total)
            .or(ranking.is_empty().then_some(0))
    }

    fn ranked(&mut self, &Ranked { name, maximized }: &Ranked<'t>) -> Total {
        let outline = self.outline;
        let kind = match outline.first_change(name.text).map(|it| &it.change) {
            _ if outline.last_value_rank(name.text).is_some() => {
                let inferred = self.within(Scope::State("a ranked value"), |this| this.name(name));
                let value = typed(inferred, name.span);
                self.demand(&value, &Type::Number);
                TotalKind::Last(value)
            }
            Some(Change::Greatest(_)) => TotalKind::Greatest,
            Some(Change::Least(_)) => TotalKind::Least,
            _ => TotalKind::Sum,
        };
        let misdirected = match (&kind, maximized) {
            (TotalKind::Greatest, true) => Some(("max=", "minimized")),
            (TotalKind::Least, false) => Some(("min=", "maximized")),
            _ => None,
        };
        if let Some((sign, direction)) = misdirected {
            let message = format!("a total that is changed by `{sign}` can only be {direction}");
            let hint = "to rank it the other way, keep it in a counter, as in `set best = max(best, E)`, and rank that";
            self.error(Diagnostic::error(message).at(name.span, "").hint(hint));
        }
        Total {
            name: name.text.into(),
            span: name.span,
            kind,
            maximized,
            listed: true,
        }
    }

    pub fn change_total(
        &mut self,
        index: usize,
        effect: &'t Effect<'t>,
        span: Span,
    ) -> Result<EffectKind, Diagnostic> {
        let name = effect.target.text;
        let checked = match &effect.change {
            Change::By(Arithmetic::Add, amount) => {
                EffectKind::Increase(index, self.expect(amount, &Type::Number))
            }
            Change::Greatest(value) | Change::Least(value) => {
                EffectKind::Extreme(index, self.expect(value, &Type::Number))
            }
            _ => {
                let hint = format!(
                    "write `set {name} += ...`, which may be negative if it is maximized; what is set freely is a counter"
                );
                return Err(
                    Diagnostic::error("a total changes only by `+=`, `max=` or `min=`")
                        .at(span, "")
                        .hint(hint),
                );
            }
        };
        match self.outline.first_change(name) {
            Some(first)
                if sign(&first.change).is_some_and(|it| Some(it) != sign(&effect.change)) =>
            {
                Err(
                    Diagnostic::error(format!("`{name}` is changed in two ways"))
                        .at(span, "")
                        .at(
                            first.target.span,
                            format!(
                                "here it is changed by `{}`",
                                sign(&first.change).unwrap_or_default()
                            ),
                        )
                        .hint("a total is a sum, a greatest or a least; rank two totals instead"),
                )
            }
            _ => Ok(checked),
        }
    }

    /// The deadlines among conditions that are joined by `and`.
    pub fn deadlines(&self, condition: &'t Expr<'t>) -> Vec<Deadline<'t>> {
        match &condition.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => [left, right]
                .into_iter()
                .flat_map(|it| self.deadlines(it))
                .collect(),
            _ => self.deadline(condition).into_iter().collect(),
        }
    }

    pub fn deadline(&self, condition: &'t Expr<'t>) -> Option<Deadline<'t>> {
        let ExprKind::Binary(BinaryOp::Compare(comparison), left, right) = &condition.kind else {
            return None;
        };
        let (total, bound, inclusive) = match comparison {
            Comparison::Less => (left, right, false),
            Comparison::LessOrEqual => (left, right, true),
            Comparison::Greater => (right, left, false),
            Comparison::GreaterOrEqual => (right, left, true),
            Comparison::Equal | Comparison::NotEqual => return None,
        };
        let ExprKind::Name(text) = total.kind else {
            return None;
        };
        let name = Name {
            text,
            span: total.span,
        };
        let total = match self.binding(text)? {
            Binding::Own(Meaning::Total(index)) => Some(index),
            Binding::Predefined(Predefined::Cost) => self.cost_total(),
            _ => return None,
        };
        Some(Deadline {
            total,
            name,
            bound,
            inclusive,
        })
    }

    /// The index of a deadline's total, which a search must be able to bound.
    pub fn bounded_total(&mut self, deadline: &Deadline) -> usize {
        let index = deadline.total.expect("a `cost` with a deadline is ranked");
        let totals = &self.rules.game.totals;
        let earlier = totals[..index]
            .iter()
            .find(|it| !matches!(it.kind, TotalKind::Last(_)));
        let keep = "to bound it, keep it in a counter: `counter t = 0 in 0..T`, and `set t += ...`";
        let (fault, hint) = match (&totals[index], earlier) {
            (
                Total {
                    kind: TotalKind::Greatest | TotalKind::Least,
                    ..
                },
                _,
            ) => (
                "is not a sum".into(),
                "put the condition on each value that it is given",
            ),
            (
                Total {
                    maximized: true, ..
                },
                _,
            ) => ("is maximized".into(), keep),
            (_, Some(earlier)) => (format!("is ranked after `{}`", earlier.name), keep),
            _ => return index,
        };
        let Name { text, span } = deadline.name;
        let message = format!("a deadline cannot read `{text}`, which {fault}");
        self.error(Diagnostic::error(message).at(span, "").hint(hint));
        index
    }
}

/// How a total is changed, if a total can be changed so.
fn sign(change: &Change) -> Option<&'static str> {
    match change {
        Change::By(Arithmetic::Add, _) => Some("+="),
        Change::Greatest(_) => Some("max="),
        Change::Least(_) => Some("min="),
        _ => None,
    }
}
