//! A ray is not walked if its move cannot be paid for.

use super::super::motion::Motion;
use crate::ir::Exit;
use crate::rules::{Choice, Effect, EffectKind, ExprKind};

impl<'a> Motion<'_, 'a> {
    /// Takes `done` if every landing would take a counter out of its range, as a `spend` of
    /// nothing does, and none would fail before that.
    pub(super) fn require_room(&self, done: Exit<'a>) {
        let (turns, rule, l) = (self.turns, self.rule, self.turns.l);
        let is_early = |effect: &Effect| match &effect.kind {
            EffectKind::Assign(_, Choice::One(value)) => !l.rules.reads_landing(value),
            _ => false,
        };
        let has_cost =
            (rule.cost.as_ref()).is_some_and(|it| !matches!(it.kind, ExprKind::Number(0..)));
        // A forced move that does so is not skipped: it makes the whole turn illegal.
        let is_forced = !turns.game.moves.iter().any(|it| std::ptr::eq(it, rule));
        if has_cost || is_forced || self.scope.has_unknown_variables() || !turns.watched.is_empty()
        {
            return;
        }
        if rule.effects.iter().all(is_early) {
            let (planned, plan) = l.b.capture(|| turns.plan(&rule.effects, &self.scope));
            if !l.b.may_fault(&planned) {
                l.b.append(planned);
                done.unless(plan.is_legal);
            }
        }
    }
}
