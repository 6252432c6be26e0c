//! A move whose choice alone decides where it leads, and at what cost, need be made only once with
//! each choice: the states come in order of cost, so the first time is the best.

use super::turns::Turns;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::data::{List, Visit};
use crate::lower::{Lowering, TOO_LARGE};
use crate::rules::{Choice, Effect, EffectKind, Expr, Move, Type};
use crate::techniques::Technique;

#[derive(Clone, Copy)]
pub struct Unspent<'a> {
    /// The places in the list of the choices that have not been made.
    places: Array<'a>,
    is_listed: Int<'a>,
    /// The choice at hand has been made.
    pub is_spent: Int<'a>,
}

impl<'a> Unspent<'a> {
    pub fn new(turns: &Turns<'_, 'a>, rule: &'a Move) -> Option<Self> {
        let (l, game) = (turns.l, turns.game);
        let [choice] = &rule.choices[..] else {
            return None;
        };
        let is_of_choice = |expr: &'a Expr| {
            l.reads_no_state(expr, &turns.base) || l.techniques.trusts(Technique::SpentChoices)
        };
        let sets = |variable: usize| {
            let is_set = |it: &Effect| matches!(it.kind, EffectKind::Assign(to, Choice::One(_)) if to == variable);
            rule.effects.iter().any(is_set)
        };
        let is_possible = turns.options.may_skip
            && l.may_use(Technique::SpentChoices)
            && game.start.is_none()
            && game.groups.is_empty()
            && turns.layout.slots.is_none()
            && game.then_rules.is_empty()
            && l.is_closed(&choice.source, &turns.base)
            && (0..game.variables.len()).all(sets)
            && rule
                .effects
                .iter()
                .flat_map(Effect::expressions)
                .chain(&rule.cost)
                .all(is_of_choice);
        is_possible.then(|| Self {
            places: l.b.array("unspent_choices", Width::U32),
            is_listed: l.b.global("are_choices_listed", Interval::TRUTH),
            is_spent: l.b.global("is_spent", Interval::TRUTH),
        })
    }

    pub fn forget(self) {
        self.is_listed.set(0);
    }

    pub fn each(self, l: &Lowering<'a>, list: &List<'a>, ty: &Type, visit: Visit<'_, 'a>) {
        let (b, places, list) = (l.b, self.places, l.indexable(list, ty));
        l.note_used(
            Technique::SpentChoices,
            "a choice leads to one state from anywhere, so it is made only once",
        );
        b.unless(self.is_listed, || {
            self.is_listed.set(1);
            let len = l.len(&list);
            b.fault_if(len.gt(i64::from(u32::MAX)), TOO_LARGE, Default::default());
            places.reset(len);
            b.count(0, len, |place| places.set(place, place));
        });
        let kept = b.variable("kept", 0);
        places.each(|place| {
            self.is_spent.set(0);
            visit(l.item(&list, ty, place));
            places.set(kept, place);
            kept.increase(!self.is_spent);
        });
        places.resize(kept);
    }
}
