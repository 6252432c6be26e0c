//! The loop of every search: take a best state, test it, and offer the states that it leads to.

use std::cell::Cell;
use std::rc::Rc;

use super::frontier::Frontier;
use super::heap::is_less;
use super::outputs::{Outputs, is_narrow, status};
use super::store::{Loaded, Store, StoreKind};
use super::{Method, Queue, TOTAL_OUTGROWN};
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::game::{Labels, Layout, Options, Turn, Turns, extend, first_penalty};
use crate::lower::{Lowering, Scope};
use crate::rules::Total;

pub struct Search<'s, 'a> {
    pub l: &'s Lowering<'a>,
    pub base: &'s Scope<'a>,
    pub turns: Turns<'s, 'a>,
    pub method: &'s Method,
    pub outputs: &'s Outputs<'a>,
    pub store: Store<'a>,
    /// One for each labelled total, unless only `seen` is kept.
    pub labels: Vec<Labels<'a>>,
    /// The labels are `arrival` itself.
    pub labels_are_arrival: bool,
    /// A bit for each state, where there are no labels and the store does not know what is new.
    seen: Array<'a>,
    /// For each state, the number of the one before it, plus one.
    pub parents: Array<'a>,
    /// The first goal state that was met.
    pub goal: Int<'a>,
    /// What the turns that wait in a batch may add to the first label.
    batched_steps: Cell<Option<Interval>>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        l: &'s Lowering<'a>,
        layout: &Rc<Layout<'a>>,
        base: &'s Scope<'a>,
        method: &'s Method,
        kind: StoreKind,
        outputs: &'s Outputs<'a>,
    ) -> Self {
        let (b, game) = (l.b, layout.game);
        let is_by_cell = kind == StoreKind::Dense && !method.keeps_graph && !layout.has_layers();
        let arrival = outputs
            .arrival
            .filter(|_| is_by_cell && method.labelled == (0..1));
        let own = |total: usize| {
            let name = format!("least_{}", game.totals[total].name);
            Labels::new(b, name, is_narrow(l, game, method, total))
        };
        let labels: Vec<_> = match arrival {
            Some(arrival) => vec![arrival],
            None => (method
                .labelled
                .clone()
                .filter(|_| method.stores_labels())
                .map(own))
            .collect(),
        };
        let parents = b.array("parents", Width::U32);
        let mut columns: Vec<_> = labels.iter().map(|labels| labels.array).collect();
        columns.extend(method.keeps_parents.then_some(parents));
        columns.extend(outputs.graph.iter().flat_map(|graph| graph.columns()));
        let options = Options {
            is_distinct: method.wants.ways,
            may_skip: !method.keeps_graph && !method.labelled.is_empty(),
            may_merge: !method.keeps_graph && !method.keeps_parents,
            reads_cost: false,
            needs_only_keys: true,
        };
        Self {
            l,
            base,
            turns: Turns::of_layout(l, layout.clone(), base, options),
            method,
            outputs,
            store: Store::new(
                l,
                layout,
                kind,
                method.keeps_graph,
                method.queue == Queue::Levels && !method.keeps_graph,
                columns,
            ),
            labels,
            labels_are_arrival: arrival.is_some(),
            seen: b.array("seen", Width::I64),
            parents,
            goal: b.variable_in("goal", Interval::SIZE, 0),
            batched_steps: Cell::new(None),
        }
    }

    pub fn labelled(&self) -> &'a [Total] {
        &self.turns.game.totals[self.method.labelled.clone()]
    }

    pub fn run(&self) {
        let (b, layout) = (self.l.b, &self.turns.layout);
        if layout.slots.is_some() {
            b.retry(|finished| {
                b.block(|outgrown| {
                    self.explore(Some(outgrown));
                    finished.take();
                });
                layout.widen_key();
            });
        } else {
            self.explore(None);
        }
        self.outputs.expanding.set(0);
        self.store.drop_batch();
        b.when(self.outputs.status.is(status::SOLVED), || {
            match &self.outputs.graph {
                Some(graph) => graph.conclude(self),
                None if self.method.keeps_parents => self.trace_parents(),
                None => {}
            }
        });
    }

    fn explore(&self, outgrown: Option<Exit<'a>>) {
        let (l, b) = (self.l, self.l.b);
        self.store.clear();
        self.clear_arrivals();
        self.outputs.status.set(status::UNSOLVED);
        if let Some(size) = self.store.direct_size().filter(|_| self.labels.is_empty()) {
            self.seen.reset((size + 63) >> 6);
        }
        let firsts: Vec<_> = self.labelled().iter().map(first_penalty).collect();
        let frontier = Frontier::new(b, self.method.queue, &firsts);
        let (search, ()) = b.capture(|| {
            self.offer_starts(&frontier);
            b.repeat(|done| {
                let (expansion, ()) =
                    b.capture(|| b.block(|skip| self.expand_next(&frontier, skip, done)));
                b.when(
                    !frontier.has_current() | self.store.is_batch_full(l),
                    || {
                        outgrown
                            .iter()
                            .for_each(|exit| exit.when(self.turns.layout.is_key_outgrown()));
                        self.flush(&frontier);
                        let is_over = if self.store.is_batched() {
                            !frontier.has_current()
                        } else {
                            b.int(1)
                        };
                        b.when(is_over, || self.advance(&frontier, done));
                    },
                );
                b.append(expansion);
            });
        });
        frontier.clear();
        b.append(search);
    }

    fn advance(&self, frontier: &Frontier<'a>, done: Exit<'a>) {
        // Only a graph is still being explored after a goal state, for the others that are as good.
        if self.method.ends_at_goal && self.method.keeps_graph {
            done.when(self.outputs.status);
        }
        frontier.advance(done);
        self.outputs.reached.set(frontier.now[0]);
    }

    fn offer_starts(&self, frontier: &Frontier<'a>) {
        let (turns, given) = (&self.turns, self.outputs.given);
        let offer = |start: Turn<'a>| self.offer(frontier, None, &start);
        self.outputs.graph.iter().for_each(|graph| graph.clear());
        self.outputs.expanding.set(0);
        if self.method.wants.from_state {
            offer(turns.given_start(given));
            turns.layout.undo();
        } else {
            turns.each_start(&offer);
        }
        self.outputs
            .graph
            .iter()
            .for_each(|graph| graph.end_edges(self.l.int(0)));
    }

    fn expand_next(&self, frontier: &Frontier<'a>, skip: Exit<'a>, done: Exit<'a>) {
        let (l, b, outputs, game) = (self.l, self.l.b, self.outputs, self.turns.game);
        let number = frontier.take().named("state");
        let now: Vec<_> = frontier
            .now
            .iter()
            .map(|label| self.settled_label(*label))
            .collect();
        if self.method.queue != Queue::Levels {
            (self.labels.iter().zip(&now))
                .for_each(|(labels, &now)| skip.unless(labels.holds(number, now)));
        }
        outputs.visited.increase(1);
        outputs.expanding.set(number + 1);
        l.heap.scratch(|| {
            b.block(|expanded| {
                let loaded = self.store.load(number);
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
                let from = Some((number, &loaded));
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

    fn settled_label(&self, now: Int<'a>) -> Int<'a> {
        match self.method.queue {
            Queue::Levels => now.within(Interval::SIZE),
            _ => now,
        }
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

    fn offer(
        &self,
        frontier: &Frontier<'a>,
        from: Option<(Int<'a>, &Loaded<'a>)>,
        turn: &Turn<'a>,
    ) {
        let (b, method) = (self.l.b, self.method);
        let gains = &turn.gains[method.labelled.clone()];
        let (mut parcel, mut step) = (Vec::new(), None);
        if method.queue != Queue::Levels {
            step = self.labelled()[0].is_sum().then(|| gains[0].range());
            for (((total, &now), &gain), labels) in self
                .labelled()
                .iter()
                .zip(&frontier.now)
                .zip(gains)
                .zip(&self.labels)
            {
                let known = Interval::new(
                    first_penalty(total),
                    if labels.is_narrow {
                        Labels::MOST_NARROW
                    } else {
                        i64::MAX
                    },
                );
                let label = extend(total, now.within(known), gain);
                if labels.is_narrow && gain.range().high > 1 {
                    b.fault_if(label.gt(Labels::MOST_NARROW), TOTAL_OUTGROWN, total.span);
                }
                parcel.push(label);
            }
        }
        let steps = self.batched_steps.get().zip(step).map(|(a, b)| a.union(b));
        self.batched_steps.set(steps.or(step));
        parcel.extend(
            method
                .keeps_parents
                .then(|| from.map_or(b.int(0), |it| it.0 + 1)),
        );
        self.outputs
            .graph
            .iter()
            .for_each(|graph| graph.add_gains(&turn.gains));
        let accept = |number, is_new, parcel: &[Int<'a>]| {
            self.accept(frontier, number, is_new, parcel, step)
        };
        self.store
            .submit(&turn.state, from.map(|it| it.1), &parcel, &accept);
    }

    fn flush(&self, frontier: &Frontier<'a>) {
        let labels = self.labels.len() * usize::from(self.method.queue != Queue::Levels);
        self.store.flush(
            labels + usize::from(self.method.keeps_parents),
            &|number, is_new, parcel| {
                self.accept(frontier, number, is_new, parcel, self.batched_steps.get());
            },
        );
    }

    /// Queues a state, if the turn that `parcel` came with is the best way to it so far.
    fn accept(
        &self,
        frontier: &Frontier<'a>,
        number: Int<'a>,
        is_new: Option<Int<'a>>,
        parcel: &[Int<'a>],
        step: Option<Interval>,
    ) {
        let b = self.l.b;
        self.outputs
            .graph
            .iter()
            .for_each(|graph| graph.targets.push(number));
        let mut labels = parcel[..parcel.len() - usize::from(self.method.keeps_parents)].to_vec();
        b.block(|worse| {
            match (self.method.queue, is_new, &self.labels[..]) {
                (Queue::Levels, Some(is_new), _) => worse.unless(is_new),
                (Queue::Levels, None, [level]) => worse.when(level.array.get(number)),
                (Queue::Levels, None, _) => {
                    let word = self.seen.get(number >> 6);
                    let marked = word | (b.int(1) << number);
                    worse.when(marked.is(word));
                    self.seen.set(number >> 6, marked);
                }
                (_, _, [only]) => worse.unless(only.is_improved_by(number, labels[0])),
                (_, _, all) => worse.unless(is_less(
                    &labels,
                    &Vec::from_iter(all.iter().map(|it| it.get(number))),
                )),
            }
            if self.method.queue == Queue::Levels {
                labels = vec![frontier.now[0] + 1];
            }
            (self.labels.iter().zip(&labels))
                .for_each(|(stored, &label)| stored.set(number, label));
            if self.method.keeps_parents {
                self.parents.set(number, parcel[parcel.len() - 1]);
            }
            frontier.add(number, &labels, step);
        });
    }

    pub fn export(&self, number: Int<'a>) {
        (self.outputs).add_state(&self.turns, &self.store.load(number).state);
    }

    pub fn export_expanding(&self) {
        self.outputs.states.clear();
        self.l.b.when(self.outputs.expanding, || {
            self.turns.layout.undo();
            self.export(self.outputs.expanding - 1);
        });
    }
}
