//! The turns between states, kept for what labels alone cannot give. For each ranked name in turn,
//! whatever lies on no solution that is best by it is dropped. What is left is every best solution.

mod narrow;
mod tally;

use super::{Method, Queue};
use crate::ir::{Array, Builder, Int, Interval, Width};
use crate::lower::{FINITE, Lowering};
use crate::rules::{Game, TotalKind};

/// State 0 stands before the starts. A state's edges lie together, in written order.
pub struct Graph<'a> {
    b: &'a Builder,
    firsts: Array<'a>,
    ends: Array<'a>,
    pub is_goal: Array<'a>,
    /// For each edge, the state that it leads to; or 0, once it is dropped.
    pub targets: Array<'a>,
    /// For each ranked name, each edge's penalty; unless that is plain without.
    gains: Vec<Option<Array<'a>>>,
    /// Counts the edges made, some of which may not have their target yet.
    made: Int<'a>,
    /// States in an order that the last pass gave them.
    order: Array<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(l: &Lowering<'a>, game: &Game, method: &Method) -> Self {
        let b = l.b;
        let gains = game.totals.iter().enumerate().map(|(index, total)| {
            let is_counted = method.queue == Queue::Levels && method.labelled.contains(&index);
            let is_kept = !is_counted && !matches!(total.kind, TotalKind::Last(_));
            is_kept.then(|| {
                b.array(format!("edge_{}", total.name), Width::I64)
                    .holding(FINITE)
            })
        });
        Self {
            b,
            firsts: b.array("first_edges", Width::U32),
            ends: b.array("edge_ends", Width::U32),
            is_goal: b.array("is_goal", Width::U8),
            targets: b.array("edge_targets", Width::U32),
            gains: gains.collect(),
            made: b.global("edge_count", Interval::SIZE),
            order: b.array("order", Width::U32),
        }
    }

    /// What it keeps for each state.
    pub fn columns(&self) -> [Array<'a>; 3] {
        [self.firsts, self.ends, self.is_goal]
    }

    pub fn clear(&self) {
        self.made.set(0);
        (self.gains.iter().flatten().chain([&self.targets])).for_each(|array| array.clear());
    }

    pub fn begin_edges(&self, state: Int<'a>) {
        self.firsts.set(state, self.made);
    }

    /// Adds an edge, whose target is to follow.
    pub fn add_gains(&self, gains: &[Int<'a>]) {
        self.made.increase(1);
        for (array, &gain) in self.gains.iter().zip(gains) {
            array.iter().for_each(|array| array.push(gain));
        }
    }

    pub fn end_edges(&self, state: Int<'a>) {
        let span = crate::diagnostic::Span::default();
        (self.b).fault_if(
            self.made.ge(i64::from(u32::MAX)),
            crate::lower::TOO_LARGE,
            span,
        );
        self.ends.set(state, self.made);
    }

    fn states(&self) -> Int<'a> {
        self.firsts.len()
    }

    /// The edge leaves `from`.
    fn gain(&self, total: usize, from: Int<'a>, edge: Int<'a>) -> Int<'a> {
        self.gains[total].map_or_else(|| from.is_not(0), |gains| gains.get(edge))
    }

    /// Visits each edge that is left of a state, and its target.
    fn each_edge(&self, from: Int<'a>, visit: impl FnOnce(Int<'a>, Int<'a>)) {
        self.b
            .count(self.firsts.get(from), self.ends.get(from), |edge| {
                let to = self.targets.get(edge);
                self.b.when(to, || visit(edge, to));
            });
    }

    /// Drops each edge that fails a test of its source, itself and its target.
    fn retain(&self, test: impl FnOnce(Int<'a>, Int<'a>, Int<'a>) -> Int<'a>) {
        self.b.count(0, self.states(), |from| {
            self.each_edge(from, |edge, to| {
                self.targets.set(edge, test(from, edge, to).select(to, 0))
            });
        });
    }

    /// Visits the states in `order`, those that `visit` adds to it included.
    fn drain_order(&self, visit: impl FnOnce(Int<'a>)) {
        let head = self.b.variable("head", 0);
        self.b.repeat(|done| {
            done.unless(head.lt(self.order.len()));
            let state = self.order.get(head);
            head.increase(1);
            visit(state);
        });
    }

    /// Drops what lies on no walk from a start to a goal state, and leaves the other states in `order`.
    fn trim(&self) {
        let b = self.b;
        // For each state, a chain of the sources of its edges.
        let [chains, links, sources] =
            ["chains", "chain_links", "sources"].map(|name| b.array(name, Width::U32));
        let (is_kept, goals) = (b.array("is_kept", Width::U8), b.array("goals", Width::U32));
        chains.reset(self.states());
        [links, sources, self.order]
            .into_iter()
            .for_each(|array| array.reset(1));
        goals.clear();
        self.drain_order(|from| {
            b.when(self.is_goal.get(from), || goals.push(from));
            self.each_edge(from, |_, to| {
                let chain = chains.get(to);
                b.unless(chain, || self.order.push(to));
                chains.set(to, links.len());
                links.push(chain);
                sources.push(from);
            });
        });
        [is_kept, self.is_goal]
            .into_iter()
            .for_each(|array| array.reset(self.states()));
        self.order.clear();
        goals.each(|goal| {
            [is_kept, self.is_goal]
                .into_iter()
                .for_each(|array| array.set(goal, 1));
            self.order.push(goal);
        });
        self.drain_order(|to| {
            let link = b.variable("link", chains.get(to));
            b.repeat(|done| {
                done.unless(link);
                let from = sources.get(link);
                b.unless(is_kept.get(from), || {
                    is_kept.set(from, 1);
                    self.order.push(from);
                });
                link.set(links.get(link));
            });
        });
        self.retain(|from, _, to| is_kept.get(from) & is_kept.get(to));
    }

    /// Puts the states into `order` so that every edge leads forwards, and says whether a cycle
    /// prevents that. Every edge can be reached from a start.
    fn sort(&self) -> Int<'a> {
        let b = self.b;
        let (waiting, left) = (
            b.array("edges_into", Width::U32),
            b.variable("edges_left", 0),
        );
        waiting.reset(self.states());
        self.targets.each(|to| {
            waiting.set(to, waiting.get(to) + 1);
            left.increase(to.is_not(0));
        });
        self.order.reset(1);
        self.drain_order(|from| {
            self.each_edge(from, |_, to| {
                let others = waiting.get(to) - 1;
                waiting.set(to, others);
                left.increase(-1);
                b.unless(others, || self.order.push(to));
            });
        });
        left.is_not(0)
    }
}
