//! The loop of every search: what it keeps, and how it goes from one best state to the next.

use std::cell::Cell;

use super::frontier::Frontier;
use super::job::{Job, Setup};
use super::marks::Marks;
use super::outputs::{Outputs, is_narrow, status};
use super::paying::Paying;
use super::resources::{Cheaper, Fronts, Limit, Numbers, Spending};
use super::shortcuts::Interlude;
use super::store::{Store, StoreKind, dense_size};
use super::{Method, Queue};
use crate::diagnostic::Span;
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::game::{Classes, Labels, Options, Turn, Turns, Watched, first_penalty};
use crate::lower::{Lowering, Scope, TOO_LARGE};

pub struct Search<'s, 'a> {
    pub l: &'s Lowering<'a>,
    pub base: &'s Scope<'a>,
    pub turns: Turns<'s, 'a>,
    pub method: Method,
    setup: &'s Setup<'a>,
    pub outputs: &'s Outputs<'a>,
    pub store: Store<'a>,
    /// One for each labelled total, unless only `marks` or `fronts` is kept.
    pub labels: Vec<Labels<'a>>,
    /// The labels are `arrival` itself.
    pub labels_are_arrival: bool,
    /// In place of labels, on a dense index.
    pub(super) marks: Option<Marks<'a>>,
    pub(super) classes: Option<Classes<'a>>,
    /// With these, the store numbers places, and not states.
    pub(super) fronts: Option<(Fronts<'a>, Numbers<'a>)>,
    pub(super) cheaper: Option<Cheaper<'a>>,
    pub(super) spending: Option<Spending<'a>>,
    pub(super) paying: Option<Paying<'a>>,
    /// What holds the number of a state.
    width: Width,
    pub(super) limit: Option<Limit<'a>>,
    interlude: Option<Interlude<'a>>,
    /// For each state, the number of the one before it, plus one.
    pub parents: Array<'a>,
    /// The first goal state that was met.
    pub goal: Int<'a>,
    /// The number of the state that is being expanded, plus one; or 0.
    pub(super) expanding: Int<'a>,
    /// What the turns that wait in a batch may add to the first label.
    pub(super) batched_steps: Cell<Option<Interval>>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(job: &Job<'s, 'a>, method: Method, setup: &'s Setup<'a>) -> Self {
        let (l, layout, outputs, plan) = (job.l, &job.layout, job.outputs, setup.plan);
        let (b, game) = (l.b, layout.game);
        let amounts = |for_graph| {
            setup
                .amounts
                .clone()
                .filter(|_| method.keeps_graph == for_graph)
        };
        if let Some(amounts) = &setup.amounts {
            b.fault_if(amounts.bits.gt(63), TOO_LARGE, Span::default());
        }
        let cheaper = amounts(true).map(|amounts| Cheaper::new(l, layout, amounts));
        let fronts = amounts(false).map(|amounts| {
            let numbers = match method.keeps_parents || plan.amounts == Width::I64 {
                true => Numbers::listed(b, plan.amounts),
                false => Numbers::Packed(amounts.bits),
            };
            (Fronts::new(l, amounts, plan.amounts), numbers)
        });
        let width = match fronts {
            Some((_, Numbers::Packed(_))) => plan.numbers,
            _ => Width::U32,
        };
        let options = Options {
            is_distinct: method.wants.ways,
            may_skip: !method.keeps_graph,
            may_skip_repeats: !method.wants.ways && !method.wants.best_cells,
            may_merge: !method.keeps_graph && !method.keeps_parents,
            ..Options::default()
        };
        let mut turns = Turns::of_layout(l, layout.clone(), job.base, options);
        let watched = setup.resources.iter().filter(|it| it.may_overflow);
        turns.watched = Vec::from_iter(watched.map(|it| Watched {
            counter: it.variable,
            is_high_end: it.is_more_better,
            has_passed: setup.has_overflowed,
        }));
        let is_direct = plan.store == StoreKind::Dense && !method.keeps_graph && fronts.is_none();
        let states = || dense_size(l, layout, &setup.left_out);
        let paying = is_direct.then(|| Paying::new(&turns, &method)).flatten();
        let marks = match paying {
            Some(_) => Some(Marks::for_first_turns(&turns, states())),
            None => is_direct
                .then(|| Marks::new(&turns, &method, states()))
                .flatten(),
        };
        let arrival = (outputs.arrival).filter(|_| {
            is_direct && marks.is_none() && !layout.has_layers() && method.labelled == (0..1)
        });
        let has_one_label = method.queue != Queue::Heap && !method.is_richest_first;
        let classes = (has_one_label
            && !method.keeps_graph
            && !method.wants.arrival
            && !method.wants.arrivals)
            .then(|| Classes::new(&turns))
            .flatten();
        turns.closed = marks.as_ref().and_then(|marks| marks.closed_cells(&turns));
        turns.options.needs_only_keys = classes.is_none();
        let own = |total: usize| {
            let name = format!("least_{}", game.totals[total].name);
            Labels::new(b, name, is_narrow(l, game, &method, total))
        };
        let is_stored = |_: &usize| method.stores_labels() && fronts.is_none() && marks.is_none();
        let labels: Vec<_> = match arrival {
            Some(arrival) => vec![arrival],
            None => method.labelled.clone().filter(is_stored).map(own).collect(),
        };
        let parents = b.array("parents", Width::U32);
        let mut columns: Vec<_> = labels.iter().map(|labels| labels.array).collect();
        columns.extend((method.keeps_parents && fronts.is_none()).then_some(parents));
        columns.extend(fronts.iter().flat_map(|it| it.0.columns()));
        columns.extend(outputs.graph.iter().flat_map(|graph| graph.columns()));
        let wants_only_new =
            method.queue == Queue::Levels && !method.keeps_graph && fronts.is_none();
        Self {
            l,
            base: job.base,
            turns,
            store: Store::new(
                l,
                layout,
                setup,
                method.keeps_graph,
                wants_only_new,
                columns,
            ),
            spending: method
                .is_richest_first
                .then(|| Spending::new(job, setup, width)),
            width,
            method,
            setup,
            outputs,
            labels,
            labels_are_arrival: arrival.is_some(),
            marks,
            classes,
            fronts,
            cheaper,
            paying,
            limit: None,
            interlude: None,
            parents,
            goal: b.variable_in("goal", Interval::SIZE, 0),
            expanding: b.unset_variable("", Interval::ALL),
            batched_steps: Cell::new(None),
        }
    }

    pub fn with_interlude(mut self, interlude: Option<Interlude<'a>>) -> Self {
        if let Some((interlude, (fronts, _))) = interlude.as_ref().zip(self.fronts.as_mut()) {
            fronts.returns = Some(interlude.returns);
        }
        Self { interlude, ..self }
    }

    /// Lets the host ask, after a fault, which state was being expanded.
    pub fn followed(mut self) -> Self {
        self.expanding = self.outputs.follow(|number| {
            self.turns.layout.undo();
            self.export(number);
        });
        self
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
        self.conclude();
    }

    /// Finds the one total, a greatest or least value, by searches that ask only for some solution.
    pub fn bisect(mut self) {
        let limit = Limit::new(self.l.b);
        self.limit = Some(limit);
        self.outputs.totals[0].set(limit.bisect(|void| {
            self.explore(None);
            void.when(self.setup.has_overflowed);
            self.outputs.status.is(status::SOLVED)
        }));
        self.conclude();
    }

    fn conclude(&self) {
        self.expanding.set(0);
        self.store.drop_batch();
        let is_needless =
            (self.interlude.iter()).fold(self.setup.has_overflowed, |any, it| any | it.is_settled);
        self.l.b.when(
            self.outputs.status.is(status::SOLVED) & !is_needless,
            || match &self.outputs.graph {
                Some(graph) => graph.conclude(self),
                None if self.method.keeps_parents => self.trace_parents(),
                None => {}
            },
        );
    }

    fn clear(&self) {
        self.store.clear();
        self.clear_arrivals();
        self.outputs.status.set(status::UNSOLVED);
        self.cheaper.iter().for_each(Cheaper::clear);
        self.spending.iter().for_each(Spending::clear);
        self.paying.iter().for_each(Paying::clear);
        if let Some((fronts, numbers)) = &self.fronts {
            fronts.clear();
            numbers.clear();
            self.parents.clear();
        }
        if let Some((marks, states)) = self.marks.as_ref().zip(self.store.direct_size()) {
            marks.clear(states);
        }
        self.classes.iter().for_each(Classes::clear);
    }

    fn frontier(&self) -> Frontier<'a> {
        let (b, method) = (self.l.b, &self.method);
        let labelled = &self.turns.game.totals[method.labelled.clone()];
        let mut firsts: Vec<_> = labelled.iter().map(first_penalty).collect();
        firsts.extend(method.is_richest_first.then_some(0));
        let frontier = Frontier::new(b, method.queue, &firsts, self.width);
        // Taken newest first, a place would be reached with a little more over and over.
        match self.fronts.is_some() || self.marks.is_some() {
            true => frontier.first_in_first_out(),
            false => frontier,
        }
    }

    fn explore(&self, outgrown: Option<Exit<'a>>) {
        let (l, b) = (self.l, self.l.b);
        self.clear();
        let frontier = self.frontier();
        let (starts, ()) = b.capture(|| self.offer_starts(&frontier));
        let (search, ()) = b.capture(|| {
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
        b.append(starts);
        (self.turns.closed.iter()).for_each(|closed| closed.close_terrain(&self.turns));
        b.append(search);
    }

    fn advance(&self, frontier: &Frontier<'a>, done: Exit<'a>) {
        // Only a graph is still being explored after a goal state, for the others that are as good.
        if self.method.ends_at_goal && self.method.keeps_graph {
            done.when(self.outputs.status);
        }
        done.when(self.setup.has_overflowed);
        if let Some(interlude) = &self.interlude {
            self.l
                .b
                .when(interlude.returns.ge(interlude.after_returns), || {
                    self.expanding.set(0);
                    interlude.work.ensure();
                    done.when(interlude.is_settled);
                });
        }
        self.cheaper.iter().for_each(Cheaper::advance);
        self.spending.iter().for_each(|it| self.spend(it, frontier));
        self.paying.iter().for_each(|it| self.pay(it, frontier));
        frontier.advance(done);
        if !self.method.labelled.is_empty() {
            self.outputs.reached.set(frontier.now[0]);
        }
    }

    fn offer_starts(&self, frontier: &Frontier<'a>) {
        let (turns, given) = (&self.turns, self.outputs.given);
        let offer = |start: Turn<'a>| self.offer(frontier, None, &start);
        self.outputs.graph.iter().for_each(|graph| graph.clear());
        self.expanding.set(0);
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
}
