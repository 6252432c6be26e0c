//! Breadth first from the start and from the only goal state, where each move has another that undoes it.

mod proofs;

use std::rc::Rc;

use super::hashed::Hashed;
use super::job::Job;
use super::outputs::{Outputs, status};
use super::{Queue, reverse};
use crate::analysis::slot_maps;
use crate::ir::{Array, Exit, Int, Interval, Routine, Width};
use crate::lower::game::{Layout, Options, State, Turns};
use crate::lower::{Lowering, Scope};
use crate::techniques::Technique;

/// With a key of so few bits, the general search is over at once.
const FEW_BITS: i64 = 14;

struct BothEnds<'s, 'a> {
    l: &'s Lowering<'a>,
    turns: Turns<'s, 'a>,
    outputs: &'s Outputs<'a>,
    store: Hashed<'a>,
    /// It is all in the slots.
    state: State<'a>,
    /// Adds the turns from the slots to the batch, each with its argument. Gives 0 if one faults.
    expand: Routine<'a>,
    /// For each state, the one that it was reached from, or 0; and 1 if that was from the goal.
    parents: Array<'a>,
    sides: Array<'a>,
}

/// Gives whether it has done the search. If not, the slots are as they were.
pub fn try_both_ends<'a>(job: &Job<'_, 'a>) -> Int<'a> {
    let Job {
        l,
        ref layout,
        base,
        method,
        outputs,
    } = *job;
    let (b, wants) = (l.b, method.wants);
    let is_wanted = method.queue == Queue::Levels
        && method.ends_at_goal
        && !(method.keeps_graph || wants.route || wants.from_state)
        && (method.labelled.len() == 1 || wants.is_unranked)
        && l.may_use(Technique::BothEnds);
    let demands = match is_wanted.then(|| slot_maps(l.rules, &l.reader, layout.game)) {
        Some(Ok(demands)) => demands,
        Some(Err(Some(clause))) => {
            l.note_declined(
                "search from both ends: a move or the goal depends on more than one slot at a time",
                clause,
            );
            return b.int(0);
        }
        _ => return b.int(0),
    };
    let is_done = b.global("is_searched", Interval::TRUTH);
    let stage = b.stage("search_from_both_ends", || {
        let search = BothEnds::new(l, layout, base, outputs);
        b.block(|declined| {
            declined.when(layout.fit_whole_key().le(if l.techniques.eager { 0 } else { FEW_BITS }));
            search.store.clear();
            let (start, goal) = (b.array("start_key", Width::I64), b.array("goal_key", Width::I64));
            start.clear();
            search.turns.each_start(&|turn| layout.append_key(start, &turn.state, None));
            declined.unless(start.len());
            b.block(|unproved| {
                search.find_goal(&demands, goal, unproved);
                search.prove_undirected(start, unproved);
                l.note_used_here(Technique::BothEnds, "there is one goal state, and each move can be undone, so the search runs from both ends");
                search.run(start, goal, wants.states);
                is_done.set(1);
            });
            layout.undo();
            start.reset(layout.key.len);
            layout.load_key(start, b.int(0));
        });
    });
    stage.call(&[]);
    is_done.now()
}

impl<'s, 'a> BothEnds<'s, 'a> {
    fn new(
        l: &'s Lowering<'a>,
        layout: &Rc<Layout<'a>>,
        base: &Scope<'a>,
        outputs: &'s Outputs<'a>,
    ) -> Self {
        let options = Options {
            needs_only_keys: true,
            ..Options::default()
        };
        let (b, turns) = (l.b, Turns::of_layout(l, layout.clone(), base, options));
        let (store, state) = (Hashed::new(l, layout, false), State::new(layout, &[]));
        let expand = b.function("expand", &[Interval::SIZE], |parent| {
            let each_turn = || {
                turns.each_turn(&state, b.int(0), &|turn| {
                    store.submit(&turn.state, None, parent)
                })
            };
            vec![!b.exits(|faulted| b.excusing(b.int(1), faulted, || l.heap.scratch(each_turn)))]
        });
        Self {
            l,
            turns,
            outputs,
            store,
            state,
            expand,
            parents: b.array("parents", Width::U32),
            sides: b.array("sides", Width::U8),
        }
    }

    /// Numbers the batch. Takes `met` at a state of the other side, which `ends` then has with its parent.
    fn flush(&self, side: Int<'a>, ends: [Int<'a>; 2], met: Exit<'a>) {
        let b = self.l.b;
        self.store
            .flush(1, &|| self.sides.push(side), &|number, is_new, parent| {
                b.when(is_new.expect("the store knows"), || {
                    self.parents.push(parent[0])
                });
                b.when(self.sides.get(number).is_not(side), || {
                    ends[0].set(side.select(number, parent[0]));
                    ends[1].set(side.select(parent[0], number));
                    met.take();
                });
            });
    }

    fn run(&self, start: Array<'a>, goal: Array<'a>, wants_states: bool) {
        let (b, outputs) = (self.l.b, self.outputs);
        let (ends, cost) = (
            [b.variable("near", 0), b.variable("far", 0)],
            b.variable("cost", 0),
        );
        // For each side, the first of its latest level, and the end.
        let levels = b.array("levels", Width::U32);
        levels.clear();
        [1, 2, 2, 3]
            .into_iter()
            .for_each(|number| levels.push(number));
        [self.parents, self.sides]
            .into_iter()
            .for_each(|column| column.reset(1));
        self.store.drop_batch();
        outputs.status.set(status::UNSOLVED);
        b.block(|unsolved| {
            b.block(|met| {
                b.count(0, 2, |side| {
                    let layout = &self.turns.layout;
                    b.branch(
                        side,
                        || _ = layout.load_key(goal, b.int(0)),
                        || _ = layout.load_key(start, b.int(0)),
                    );
                    self.store.submit(&self.state, None, &[b.int(0)]);
                    self.flush(side, ends, met);
                });
                let (side, next, end) = (
                    b.variable("side", 0),
                    b.variable("next", 0),
                    b.variable("end", 0),
                );
                b.repeat(|_| {
                    b.when(next.is(end), || {
                        let size = |side: i64| levels.get(2 * side + 1) - levels.get(2 * side);
                        side.set(size(1).lt(size(0)));
                        next.set(levels.get(side * 2));
                        end.set(levels.get(side * 2 + 1));
                        unsolved.when(next.is(end));
                        levels.set(side * 2, self.sides.len());
                        cost.increase(1);
                        outputs.reached.set(cost);
                    });
                    self.store.load(next.now());
                    self.expand.call(&[next.now()]);
                    outputs.visited.increase(1);
                    next.increase(1);
                    b.when(next.is(end) | self.store.is_batch_full(), || {
                        self.flush(side.now(), ends, met);
                        levels.set(side * 2 + 1, self.sides.len());
                    });
                });
            });
            outputs.status.set(status::SOLVED);
            outputs.totals[0].set(cost);
            if wants_states {
                self.trace(ends);
            }
        });
    }

    fn trace(&self, ends: [Int<'a>; 2]) {
        let (b, states) = (self.l.b, self.l.b.array("route_states", Width::U32));
        states.clear();
        for (side, last) in ends.into_iter().enumerate() {
            b.repeat(|done| {
                done.unless(last);
                states.push(last);
                last.set(self.parents.get(last));
            });
            if side == 0 {
                reverse(states);
            }
        }
        states.each(|number| {
            self.outputs
                .add_state(&self.turns, &self.store.load(number))
        });
    }
}
