//! `set` and `spend`.

use super::checker::Checker;
use super::outline::Meaning;
use super::repeats;
use super::types::{Type, Typed};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Arithmetic, BinaryOp, Choice, Effect, EffectKind, ExprKind};
use crate::syntax::tree::{self, Change, Clause, ClauseKind, Name, VariableKind};
use crate::syntax::wording::did_you_mean;

impl<'t> Checker<'t> {
    pub fn effects(&mut self, clauses: &'t [Clause<'t>]) -> Vec<Effect> {
        let written = clauses.iter().filter_map(|clause| match &clause.kind {
            ClauseKind::Effect(name, change) => Some((*name, change, clause.span)),
            _ => None,
        });
        let targets = written.clone().map(|(name, ..)| (name.text, name.span));
        for error in repeats(targets, |name| format!("`{name}` is set")) {
            self.error(
                error.hint("effects happen at once; an `on` rule can make a further change"),
            );
        }
        let checked = written.filter_map(|(name, change, span)| {
            let kind = self.effect(name, change, span)?;
            Some(Effect { span, kind })
        });
        checked.collect()
    }

    fn effect(&mut self, name: Name<'t>, change: &'t Change<'t>, span: Span) -> Option<EffectKind> {
        let meaning = self.outline.meaning(name.text);
        self.mentioned.extend(meaning);
        let outcome = match (meaning, change) {
            (Some(Meaning::Variable(index)), _) => match self.outline.variables[index].kind {
                VariableKind::Subset(_) => self.change_subset(index, change, span),
                _ => Ok(EffectKind::Assign(
                    index,
                    self.new_value(index, name, change, span),
                )),
            },
            (Some(Meaning::Total(index)), Change::By(Arithmetic::Add, amount)) => Ok(
                EffectKind::Increase(index, self.expect(amount, &Type::Number)),
            ),
            (Some(Meaning::Total(_)), _) => Err(Diagnostic::error("a minimized total only grows")
                .at(span, "")
                .hint(format!("write `set {} += ...`", name.text))),
            _ => Err(self.cannot_set(name, meaning.is_some())),
        };
        outcome.map_err(|error| self.error(error)).ok()
    }

    /// For a counter or a mode.
    fn new_value(
        &mut self,
        index: usize,
        name: Name,
        change: &'t Change<'t>,
        span: Span,
    ) -> Choice {
        let ty = self.variable_type(index);
        let (op, amount) = match change {
            Change::Assign(choice) => return self.choice(choice, &ty),
            Change::By(op, amount) => (*op, self.infer(amount)),
            Change::Spend => {
                let one = Typed::new((ExprKind::Number(1), Type::Number), span);
                (Arithmetic::Subtract, one)
            }
        };
        let old = Typed::new((ExprKind::Variable(index), ty.clone()), name.span);
        let new = Typed::new(self.operate(BinaryOp::Arithmetic(op), old, amount), span);
        self.demand(&new, &ty);
        Choice::One(new.expr)
    }

    fn change_subset(
        &mut self,
        index: usize,
        change: &'t Change<'t>,
        span: Span,
    ) -> Result<EffectKind, Diagnostic> {
        let ty = self.variable_type(index);
        let item = ty.item().unwrap_or(&Type::Any);
        let refuse =
            |message: &str, hint: &str| Err(Diagnostic::error(message).at(span, "").hint(hint));
        match change {
            Change::Assign(tree::Choice::Any) => refuse(
                "a subset cannot be set to `any`",
                "list the choices: `any of [[a], [a, b]]`",
            ),
            Change::Spend => refuse(
                "a subset cannot be spent",
                "take a value out with `set ... -= VALUE`",
            ),
            Change::Assign(choice) => Ok(EffectKind::Assign(index, self.choice(choice, &ty))),
            Change::By(Arithmetic::Add, value) => {
                Ok(EffectKind::Insert(index, self.expect(value, item)))
            }
            Change::By(_, value) => Ok(EffectKind::Remove(index, self.expect(value, item))),
        }
    }

    fn cannot_set(&self, Name { text, span }: Name, is_declared: bool) -> Diagnostic {
        let variables = self.outline.variables.iter().map(|it| it.name.text);
        let suggestion = did_you_mean(text, variables.chain(self.outline.totals.iter().copied()));
        let hint = match text {
            "cost" => "a move states its price with a clause: `cost 2`",
            "here" | "to" => "a piece moves by `step`, `slider` or `goto`",
            _ => "only a `counter`, a `mode`, a `subset` or a total named in `minimize` changes",
        };
        let message = if is_declared || self.binding(text).is_some() {
            format!("`{text}` cannot be changed")
        } else {
            format!("unknown name `{text}`")
        };
        let hint = suggestion.unwrap_or_else(|| hint.into());
        Diagnostic::error(message).at(span, "").hint(hint)
    }
}
