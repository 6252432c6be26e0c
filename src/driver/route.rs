//! From the states of a best solution to what the host and the answer read of it.

use super::explore::Search;
use super::outputs::TURN;
use super::reverse;
use super::store::Loaded;
use crate::ir::{Array, Int, Width};
use crate::lower::game::{Options, Turn, Turns};
use crate::rules::Type;

/// Is told the place of a state on the route, and writes what must run before its turns are gone
/// through. It gives the test for the turn that the route takes.
pub type Picker<'v, 'a> =
    &'v dyn Fn(Int<'a>) -> Box<dyn Fn(&Turn<'a>, &Loaded<'a>) -> Int<'a> + 'v>;

impl<'a> Search<'_, 'a> {
    pub(super) fn trace_parents(&self) {
        let b = self.l.b;
        let (states, last) = (
            b.array("route_states", Width::U32),
            b.variable("last", self.goal + 1),
        );
        states.clear();
        b.repeat(|done| {
            done.unless(last);
            states.push(last - 1);
            last.set(self.parents.get(last - 1));
        });
        reverse(states);
        self.report_route(states, &|place| {
            let next = states.get(place + 1);
            Box::new(move |turn, from| self.is_state(next, &turn.state, from))
        });
    }

    /// `states` has their numbers, from the start to the goal.
    pub(super) fn report_route<'v>(&'v self, states: Array<'a>, pick: Picker<'v, 'a>) {
        let (l, b, outputs, wants) = (self.l, self.l.b, self.outputs, self.method.wants);
        if wants.states {
            states.each(|number| self.export(number));
        }
        if !wants.route {
            return;
        }
        let options = Options {
            is_distinct: wants.ways,
            may_skip: false,
            // A graph knows a turn by its place among those that were offered.
            may_skip_repeats: self.turns.options.may_skip_repeats,
            may_merge: false,
            reads_cost: true,
            needs_only_keys: true,
            ..Options::default()
        };
        let turns = Turns::of_layout(l, self.turns.layout.clone(), self.base, options);
        let store = |array: Array<'a>, flat: Vec<Int<'a>>| {
            flat.into_iter().for_each(|part| array.push(part))
        };
        outputs.route_len.set(states.len() - 1);
        b.count(0, states.len(), |place| {
            let number = states.get(place);
            let loaded = self.load(number);
            if turns.game.start.is_some() && l.answer_reads(crate::rules::ResultName::RouteCells) {
                let position = turns.position(&loaded.state);
                store(
                    outputs.route_cells,
                    l.flatten(&position.into(), &Type::Position),
                );
            }
            b.block(|found| {
                found.when(place.is(outputs.route_len));
                let elapsed = self
                    .labels
                    .first()
                    .map_or(place, |labels| labels.get(number));
                let is_taken = pick(place);
                turns.each_turn(&loaded.state, elapsed, &|turn| {
                    b.when(is_taken(&turn, &loaded), || {
                        let action = turn.action.as_ref().expect("it is no start");
                        let record = l.move_record(action, turn.gains.last().copied());
                        store(outputs.route, l.flatten(&record, &TURN));
                        found.take();
                    });
                });
            });
            turns.layout.undo();
        });
        l.heap.keep_all();
    }
}
