//! What is read off a graph of just the best solutions: their cells, their number, and the first.

use super::super::explore::Search;
use super::super::reverse;
use super::Graph;
use crate::diagnostic::Span;
use crate::ir::{Int, Interval, Width};
use crate::lower::NEVER;

impl<'a> Graph<'a> {
    pub(super) fn tally(&self, search: &Search<'_, 'a>) {
        let (l, b, outputs, wants) = (search.l, self.b, search.outputs, search.method.wants);
        if wants.states || wants.route {
            self.first_route(search);
        }
        if wants.ways || wants.best_cells {
            self.trim();
        }
        if wants.best_cells {
            outputs.best_cells.reset(l.geometry.size);
            self.order.each(|state| {
                b.when(state, || {
                    let position = search.turns.position(&search.store.load(state).state);
                    b.when(l.is_inside(position), || {
                        outputs.best_cells.set(l.geometry.cell(position), 1)
                    });
                });
            });
        }
        if wants.ways {
            let span = l.rules.answer.reads_ways.unwrap_or_default();
            b.fault_if(self.sort(), "there are endlessly many best solutions", span);
            let count = |modulus: &[Int<'a>]| vec![self.count_ways(modulus[0], None)];
            let count = b.function("count_ways", &[Interval::new(1, NEVER)], count);
            outputs.ways_modulo.borrow_mut().push((b.int(1), count));
            if wants.whole_ways {
                outputs.ways.set(self.count_ways(b.int(NEVER), Some(span)));
            }
        }
    }

    /// With `whole`, it is a fault for the count to reach the modulus.
    fn count_ways(&self, modulus: Int<'a>, whole: Option<Span>) -> Int<'a> {
        let (b, counts) = (self.b, self.b.array("ways_to", Width::I64));
        let add = |a: Int<'a>, other: Int<'a>| {
            let sum = a + other;
            if let Some(span) = whole {
                let reason = "the number of best solutions does not fit a 64-bit number";
                b.fault_if(!sum.below(modulus), reason, span);
            }
            sum.below(modulus).select(sum, sum - modulus)
        };
        let all = b.variable("all_ways", 0);
        counts.reset(self.states());
        counts.set(0, modulus.gt(1));
        self.order.each(|from| {
            let ways = counts.get(from);
            b.when(self.is_goal.get(from), || all.set(add(all, ways)));
            self.each_edge(from, |_, to| counts.set(to, add(counts.get(to), ways)));
        });
        all
    }

    /// A breadth-first search over edges in written order meets the first of the shortest first.
    fn first_route(&self, search: &Search<'_, 'a>) {
        let b = self.b;
        let [parents, edges_in, states, turns] =
            ["parents", "edges_in", "route_states", "route_turns"]
                .map(|name| b.array(name, Width::U32));
        [parents, edges_in]
            .into_iter()
            .for_each(|array| array.reset(self.states()));
        self.order.reset(1);
        let last = b.variable("last", 0);
        b.block(|found| {
            self.drain_order(|from| {
                last.set(from);
                found.when(self.is_goal.get(from));
                self.each_edge(from, |edge, to| {
                    b.unless(edges_in.get(to), || {
                        edges_in.set(to, edge + 1);
                        parents.set(to, from);
                        self.order.push(to);
                    });
                });
            });
        });
        b.repeat(|done| {
            done.unless(last);
            let from = parents.get(last);
            states.push(last);
            turns.push(edges_in.get(last) - self.firsts.get(from));
            last.set(from);
        });
        [states, turns].into_iter().for_each(reverse);
        search.report_route(states, &|place| {
            let left = b.variable("turns_left", turns.get(place + 1));
            Box::new(move |_, _| {
                left.increase(-1);
                !left
            })
        });
    }
}
