//! What each ranked name makes of the graph.

use super::super::explore::Search;
use super::super::heap::Heap;
use super::super::outputs::status;
use super::Graph;
use crate::ir::{Exit, Int};
use crate::lower::NEVER;
use crate::lower::game::{Labels, extend, first_penalty};
use crate::rules::TotalKind;

impl<'a> Graph<'a> {
    /// Finds all that is wanted, once the graph has been explored and has a solution.
    pub fn conclude(&self, search: &Search<'_, 'a>) {
        let (b, game, method) = (self.b, search.turns.game, &search.method);
        b.block(|unbounded| {
            // A turn that changes nothing is no move.
            self.retain(|from, _, to| from.is_not(to));
            let first = &game.totals[0];
            if (method.wants.arrival || method.wants.arrivals) && first.is_sum() && first.maximized
            {
                let penalties = self.longest(search, 0, unbounded);
                b.count(1, self.states(), |state| {
                    search.note_arrivals(&search.store.load(state).state, &|| penalties.get(state));
                });
            }
            if game.goal.is_some() {
                (0..game.totals.len()).for_each(|total| self.keep_best(search, total, unbounded));
                self.tally(search);
            }
        });
    }

    fn keep_best(&self, search: &Search<'_, 'a>, index: usize, unbounded: Exit<'a>) {
        let (b, total) = (self.b, &search.turns.game.totals[index]);
        let penalties = match total.kind {
            // The names before it have dropped only goal states, so its labels still hold.
            _ if search.method.labelled.contains(&index) => search.labels[0],
            TotalKind::Last(_) => self.last_values(search, index),
            TotalKind::Sum if total.maximized => {
                self.trim();
                self.longest(search, index, unbounded)
            }
            _ => self.shortest(search, index),
        };
        penalties.set(b.int(0), b.int(first_penalty(total)));
        let each_goal = |visit: &dyn Fn(Int<'a>)| {
            b.count(1, self.states(), |state| {
                b.when(self.is_goal.get(state), || visit(state))
            });
        };
        let best = b.variable("best", NEVER);
        each_goal(&|goal| best.set(best.min(penalties.get(goal))));
        each_goal(&|goal| self.is_goal.set(goal, penalties.holds(goal, best)));
        search.outputs.totals[index].set(best);
        match total.kind {
            TotalKind::Last(_) => {}
            TotalKind::Sum => self.retain(|from, edge, to| {
                let before = penalties.get(from);
                before.is_not(NEVER) & penalties.holds(to, before + self.gain(index, from, edge))
            }),
            _ => self.retain(|from, edge, _| self.gain(index, from, edge).le(best)),
        }
    }

    fn fresh_penalties(&self, search: &Search<'_, 'a>, index: usize) -> Labels<'a> {
        let (b, total) = (self.b, &search.turns.game.totals[index]);
        let penalties = Labels::new(b, format!("least_{}", total.name), false);
        penalties.array.reset(self.states());
        penalties.set(b.int(0), b.int(first_penalty(total)));
        penalties
    }

    fn last_values(&self, search: &Search<'_, 'a>, index: usize) -> Labels<'a> {
        let (b, penalties) = (self.b, self.fresh_penalties(search, index));
        if index > 0 {
            self.trim();
        }
        b.count(1, self.states(), |state| {
            b.when(self.is_goal.get(state), || {
                penalties.set(
                    state,
                    search.last_penalty(index, &search.store.load(state).state),
                );
            });
        });
        penalties
    }

    /// Dijkstra's algorithm, for a minimized sum or a greatest penalty.
    fn shortest(&self, search: &Search<'_, 'a>, index: usize) -> Labels<'a> {
        let (b, total) = (self.b, &search.turns.game.totals[index]);
        let (penalties, heap) = (self.fresh_penalties(search, index), Heap::new(b, 1));
        heap.push(&[b.int(first_penalty(total))], b.int(0));
        b.repeat(|done| {
            done.unless(heap.has_any());
            let (before, from) = (heap.least()[0], heap.pop());
            b.when(penalties.holds(from, before), || {
                self.each_edge(from, |edge, to| {
                    let after = extend(total, before, self.gain(index, from, edge));
                    b.when(penalties.is_improved_by(to, after), || {
                        penalties.set(to, after);
                        heap.push(&[after], to);
                    });
                });
            });
        });
        penalties
    }

    /// For a maximized sum. A cycle is a fault, unless every turn adds to the sum.
    fn longest(&self, search: &Search<'_, 'a>, index: usize, unbounded: Exit<'a>) -> Labels<'a> {
        let (b, total) = (self.b, &search.turns.game.totals[index]);
        b.when(self.sort(), || {
            b.count(1, self.states(), |from| {
                self.each_edge(from, |edge, _| {
                    let reason = "this cannot be maximized over a cycle of states";
                    b.fault_if(self.gain(index, from, edge).ge(0), reason, total.span);
                });
            });
            search.outputs.status.set(status::UNBOUNDED);
            unbounded.take();
        });
        let penalties = self.fresh_penalties(search, index);
        self.order.each(|from| {
            let before = penalties.get(from);
            self.each_edge(from, |edge, to| {
                penalties.lower(to, extend(total, before, self.gain(index, from, edge)));
            });
        });
        penalties
    }
}
