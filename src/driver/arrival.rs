//! `arrival`, and the `arrival of` fields: the best first total over the states that have a key.

use super::explore::Search;
use super::outputs::Outputs;
use crate::ir::Int;
use crate::lower::Lowering;
use crate::lower::game::{Labels, State, Turns};
use crate::rules::TotalKind;

impl<'a> Search<'_, 'a> {
    pub(super) fn clear_arrivals(&self) {
        if let Some(arrival) = self.outputs.arrival.filter(|_| !self.labels_are_arrival) {
            arrival.array.reset(self.l.geometry.size);
        }
        self.outputs.clear_keyed_arrivals();
    }

    /// For a state that is being expanded with this first label. A maximized sum is noted later.
    pub(super) fn note_arrivals_on_the_way(&self, state: &State<'a>, label: Int<'a>) {
        match &self.turns.game.totals[0].kind {
            TotalKind::Last(_) => self.note_arrivals(state, &|| self.last_penalty(0, state)),
            _ if self.method.labelled.contains(&0) || self.method.wants.is_unranked => {
                self.note_arrivals(state, &|| label);
            }
            _ => {}
        }
    }

    /// Of a total that is a value of the last state.
    pub(super) fn last_penalty(&self, total: usize, state: &State<'a>) -> Int<'a> {
        let total = &self.turns.game.totals[total];
        let TotalKind::Last(value) = &total.kind else {
            unreachable!("asked only of such a total")
        };
        (self.l).penalty(
            total,
            self.l.scalar(value, &self.turns.scope(state)),
            total.span,
        )
    }

    pub(super) fn note_arrivals(&self, state: &State<'a>, penalty: &dyn Fn() -> Int<'a>) {
        let (l, b) = (self.l, self.l.b);
        if let Some(arrival) = self.outputs.arrival.filter(|_| !self.labels_are_arrival) {
            let position = self.turns.position(state);
            let is_only_visit = self.marks.is_some() && !self.turns.layout.has_layers();
            let note = if is_only_visit {
                Labels::set
            } else {
                Labels::lower
            };
            b.when(l.is_inside(position), || {
                note(arrival, l.geometry.cell(position), penalty())
            });
        }
        self.outputs
            .note_keyed_arrivals(l, &self.turns, state, penalty);
    }
}

impl<'a> Outputs<'a> {
    pub(super) fn clear_keyed_arrivals(&self) {
        for (keys, penalties) in &self.arrivals {
            keys.clear();
            penalties.clear();
        }
    }

    pub(super) fn note_keyed_arrivals(
        &self,
        l: &Lowering<'a>,
        turns: &Turns<'_, 'a>,
        state: &State<'a>,
        penalty: &dyn Fn() -> Int<'a>,
    ) {
        for (field, (keys, penalties)) in l.rules.answer.arrivals.iter().zip(&self.arrivals) {
            l.b.block(|skip| {
                let scope = turns.scope(state);
                field
                    .condition
                    .iter()
                    .for_each(|condition| l.require(condition, &scope, skip));
                let (key, penalty) = (l.value(&field.key, &scope), penalty());
                let number = keys.add(l, &[key], || penalties.push(penalty));
                penalties.set(number, penalties.get(number).min(penalty));
            });
        }
    }
}
