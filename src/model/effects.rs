//! What a move does once it has landed: its effects, the `on` rules and `always`.

use super::moves::Verdict;
use super::{Evaluator, List, Model, Node, Reason, Scope, State, Value};
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::position::Position;
use crate::rules::{Always, Choice, Effect, EffectKind, Event, Expr, Move, Trigger};

/// Ends the function with a rejection, as `?` does with a failure.
macro_rules! require {
    ($verdict:expr) => {
        if let Err(rejection) = $verdict {
            return Ok(Err(rejection));
        }
    };
}

/// A cost, or what is added to a total.
pub(super) fn amount(evaluator: &mut Evaluator, expr: &Expr) -> Fallible<i64> {
    match evaluator.number(expr)? {
        negative @ ..0 => Err(Diagnostic::error("a cost cannot be negative")
            .at(expr.span, format!("this is {negative}"))
            .into()),
        amount => Ok(amount),
    }
}

fn increase(total: &mut i64, amount: i64, span: Span) -> Fallible<()> {
    let overflow = || {
        Diagnostic::error("the total does not fit a 64-bit number").at(span, "this overflows it")
    };
    *total = total.checked_add(amount).ok_or_else(overflow)?;
    Ok(())
}

impl Model<'_> {
    pub(super) fn choices(
        &self,
        evaluator: &mut Evaluator,
        variable: usize,
        choice: &Choice,
    ) -> Fallible<List> {
        Ok(match choice {
            Choice::One(value) => Value::list([evaluator.value(value)?]).into_list(),
            Choice::AnyOf(values) => evaluator.list(values)?.distinct(),
            Choice::Any => self.domains[variable].values(),
        })
    }

    /// The values that the right side of each effect may have.
    pub(super) fn options(
        &self,
        evaluator: &mut Evaluator,
        effects: &[Effect],
    ) -> Fallible<Vec<List>> {
        let options = |effect: &Effect| match &effect.kind {
            EffectKind::Assign(variable, choice) => self.choices(evaluator, *variable, choice),
            EffectKind::Insert(_, value) | EffectKind::Remove(_, value) => {
                Ok(Value::list([evaluator.value(value)?]).into_list())
            }
            EffectKind::Increase(_, by) => amount(evaluator, by).map(|by| List::Numbers(by, by)),
            _ => unimplemented!("the checker does not give this yet"),
        };
        effects.iter().map(options).collect()
    }

    /// Visits every way to take one value from each list, after those in `taken`.
    pub(super) fn each_combination(
        &self,
        options: &[List],
        taken: &mut Vec<Value>,
        visit: &mut dyn FnMut(&[Value]) -> Fallible<()>,
    ) -> Fallible<()> {
        let Some(list) = options.get(taken.len()) else {
            return visit(taken);
        };
        for value in list.iter() {
            self.world.budget.tick(16)?;
            taken.push(value);
            self.each_combination(options, taken, visit)?;
            taken.pop();
        }
        Ok(())
    }

    pub(super) fn outcome(
        &self,
        old: &Node,
        rule: &Move,
        pieces: &[Position],
        cost: i64,
        values: &[Value],
    ) -> Fallible<Verdict<Node>> {
        let mut new = old.clone();
        new.state.pieces.copy_from_slice(pieces);
        if let Some(total) = self.game.cost_total {
            increase(
                &mut new.totals[total],
                cost,
                rule.cost.as_ref().map_or(rule.span, |cost| cost.span),
            )?;
        }
        require!(self.apply(&mut new, &rule.effects, values)?);
        require!(self.run_triggers(&mut new, Some(&old.state))?);
        if new.state == old.state {
            return Ok(Err(Reason::Unchanged.at(rule.span)));
        }
        Ok(self.check_always(&new)?.map(|()| new))
    }

    fn apply(
        &self,
        node: &mut Node,
        effects: &[Effect],
        values: &[Value],
    ) -> Fallible<Verdict<()>> {
        let slots = &mut node.state.slots;
        for (effect, value) in effects.iter().zip(values) {
            let (variable, legal) = match effect.kind {
                EffectKind::Assign(variable, _) => {
                    (variable, self.domains[variable].write(slots, value))
                }
                EffectKind::Insert(variable, _) => (
                    variable,
                    self.domains[variable].write_member(slots, value, true),
                ),
                EffectKind::Remove(variable, _) => {
                    self.domains[variable].write_member(slots, value, false);
                    continue;
                }
                EffectKind::Increase(total, _) => {
                    increase(&mut node.totals[total], value.order() as i64, effect.span)?;
                    continue;
                }
                _ => unimplemented!("the checker does not give this yet"),
            };
            if !legal {
                return Ok(Err(Reason::Range(variable).at(effect.span)));
            }
        }
        Ok(Ok(()))
    }

    /// Runs the `on` rules after a move from `before`, or with none, at the start.
    pub(super) fn run_triggers(
        &self,
        node: &mut Node,
        before: Option<&State>,
    ) -> Fallible<Verdict<()>> {
        if self.game.triggers.is_empty() {
            return Ok(Ok(()));
        }
        let now = node.state.pieces.clone();
        let mut entering: Vec<_> = (0..now.len())
            .filter(|&piece| before.is_none_or(|old| old.pieces[piece] != now[piece]))
            .collect();
        entering.sort_by_key(|&piece| now[piece]);
        for trigger in &self.game.triggers {
            match trigger.event {
                Event::Move if before.is_none() => {}
                Event::Move => require!(self.run_trigger(trigger, node, None)?),
                Event::Enter(_) => {
                    for &piece in &entering {
                        let from = before.map_or(now[piece], |old| old.pieces[piece]);
                        require!(self.run_trigger(trigger, node, Some((piece, from)))?);
                    }
                }
            }
        }
        Ok(Ok(()))
    }

    fn run_trigger(
        &self,
        trigger: &Trigger,
        node: &mut Node,
        entrant: Option<(usize, Position)>,
    ) -> Fallible<Verdict<()>> {
        let mut scope = self.scope(&node.state);
        if let Some((mover, from)) = entrant {
            let to = node.state.pieces[mover];
            scope = Scope {
                here: to,
                from,
                to,
                mover,
                ..scope
            };
        }
        let mut evaluator = Evaluator::new(self.world, scope);
        if let Event::Enter(Some(place)) = &trigger.event {
            let place = evaluator.value(place)?;
            let mut touches = false;
            for cell in self.pieces[scope.mover].cells(scope.to) {
                touches |= evaluator.covers(&place, cell)?;
            }
            if !touches {
                return Ok(Ok(()));
            }
        }
        for guard in &trigger.guards {
            if !evaluator.truth(guard)? {
                return Ok(Ok(()));
            }
        }
        let options = self.options(&mut evaluator, &trigger.effects)?;
        let values: Vec<_> = options.iter().filter_map(|only| only.get(0)).collect();
        self.apply(node, &trigger.effects, &values)
    }

    pub(super) fn check_always(&self, node: &Node) -> Fallible<Verdict<()>> {
        let mut evaluator = Evaluator::new(self.world, self.scope(&node.state));
        for always in &self.game.always {
            match always {
                Always::Holds { condition, .. } if evaluator.truth(condition)? => {}
                Always::Holds { condition, .. } => {
                    return Ok(Err(Reason::Always.at(condition.span)));
                }
                Always::Deadline {
                    bound,
                    inclusive,
                    span,
                    ..
                } => {
                    let (total, bound) =
                        (i128::from(node.totals[0]), evaluator.value(bound)?.order());
                    if total > bound || (total == bound && !inclusive) {
                        return Ok(Err(Reason::Deadline.at(*span)));
                    }
                }
            }
        }
        Ok(Ok(()))
    }
}
