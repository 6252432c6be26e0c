//! What becomes of a state that is taken from the queue: it is tested, and its turns are offered.

use super::Queue;
use super::explore::Search;
use super::frontier::Frontier;
use super::offer::Source;
use super::outputs::status;
use super::store::Loaded;
use crate::ir::{Exit, Int, Interval};
use crate::lower::game::State;

impl<'a> Search<'_, 'a> {
    /// Takes `stale` if a state that has waited has been bettered meanwhile.
    fn require_fresh(&self, number: Int<'a>, now: &[Int<'a>], stale: Exit<'a>) {
        self.marks
            .iter()
            .for_each(|marks| marks.require_fresh(number, stale));
        match &self.fronts {
            _ if self.method.queue == Queue::Levels => {}
            Some((fronts, numbers)) => {
                let (place, amounts) = numbers.parts(number);
                match self.method.is_first_offer_best() {
                    true => stale.when(fronts.has_better(place, amounts)),
                    false => fronts.add(place, amounts, stale),
                }
            }
            None => (self.labels.iter().zip(now))
                .for_each(|(labels, &now)| stale.unless(labels.holds(number, now))),
        }
    }

    pub(super) fn expand_next(&self, frontier: &Frontier<'a>, skip: Exit<'a>, done: Exit<'a>) {
        let (l, b, outputs, game) = (self.l, self.l.b, self.outputs, self.turns.game);
        let number = frontier.take().named("state");
        let now: Vec<_> = match self.method.queue {
            _ if self.method.labelled.is_empty() => vec![b.int(0)],
            Queue::Levels => vec![frontier.now[0].within(Interval::SIZE)],
            _ => frontier.now.clone(),
        };
        self.require_fresh(number, &now, skip);
        outputs.visited.increase(1);
        self.expanding.set(number + 1);
        l.heap.scratch(|| {
            b.block(|expanded| {
                let loaded = self.load(number);
                (self.cheaper.iter()).for_each(|it| it.check(l, &loaded.state, expanded));
                self.note_arrivals_on_the_way(&loaded.state, now[0]);
                if game.goal.is_none() {
                    outputs.status.set(status::SOLVED);
                    done.when(b.int(i64::from(self.method.ends_at_goal)));
                }
                b.when(self.turns.is_goal(&loaded.state), || {
                    self.note_goal(number, &now);
                    done.when(b.int(i64::from(
                        self.method.ends_at_goal && !self.method.keeps_graph,
                    )));
                    expanded.unless(b.int(i64::from(game.passes_goals())));
                });
                outputs
                    .graph
                    .iter()
                    .for_each(|graph| graph.begin_edges(number));
                if let Some(spending) = &self.spending {
                    return self.expand_richest(spending, frontier, number, &loaded);
                }
                if let Some(paying) = &self.paying {
                    return self.expand_freely(paying, frontier, number, &loaded);
                }
                let from = Some(Source {
                    number,
                    loaded: &loaded,
                    spent: b.int(0),
                });
                self.turns.each_turn(&loaded.state, now[0], &|turn| {
                    self.offer(frontier, from, &turn)
                });
                outputs
                    .graph
                    .iter()
                    .for_each(|graph| graph.end_edges(number));
            });
        });
    }

    fn note_goal(&self, number: Int<'a>, now: &[Int<'a>]) {
        let outputs = self.outputs;
        outputs
            .graph
            .iter()
            .for_each(|graph| graph.is_goal.set(number, 1));
        self.l.b.unless(outputs.status, || {
            outputs.status.set(status::SOLVED);
            self.goal.set(number);
            (outputs.totals[self.method.labelled.clone()].iter().zip(now))
                .for_each(|(best, &now)| best.set(now));
        });
    }

    /// Makes the slots those of the state.
    pub fn load(&self, number: Int<'a>) -> Loaded<'a> {
        let Some((fronts, numbers)) = &self.fronts else {
            return self.store.load(number);
        };
        let (place, amounts) = numbers.parts(number);
        let mut loaded = self.store.load(place);
        fronts.amounts.put(amounts, &mut loaded.state);
        loaded.amounts = Some(amounts);
        loaded
    }

    /// Whether a successor of `base` is the state with this number.
    pub fn is_state(&self, number: Int<'a>, state: &State<'a>, base: &Loaded<'a>) -> Int<'a> {
        let Some((fronts, numbers)) = &self.fronts else {
            return self.store.is_state(number, state, base);
        };
        let (place, amounts) = numbers.parts(number);
        self.store.is_state(place, state, base) & fronts.amounts.of(state, None).is(amounts)
    }

    pub fn export(&self, number: Int<'a>) {
        (self.outputs).add_state(&self.turns, &self.load(number).state);
    }
}
