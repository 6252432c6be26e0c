//! Dijkstra's search on nodes that are each a gate about to be passed in some layer.

use std::rc::Rc;

use super::super::frontier::Frontier;
use super::super::outputs::{Outputs, status};
use super::super::{Method, Queue, TOTAL_OUTGROWN};
use super::legs::{GATE_BITS, Legs};
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::data::{Dictionary, Value};
use crate::lower::game::{Labels, Layout, Options, State, Turn, Turns, extend};
use crate::lower::{Lowering, NEVER, Scope};
use crate::rules::Type;

const LOWER_HALF: i64 = u32::MAX as i64;
const LENGTHS: Interval = Interval::new(0, NEVER - 1);

pub struct Search<'s, 'a> {
    l: &'s Lowering<'a>,
    outputs: &'s Outputs<'a>,
    turns: Turns<'s, 'a>,
    /// Those of the plain walks.
    walks: Turns<'s, 'a>,
    walk_queue: Queue,
    legs: Legs<'a>,
    /// The scalars besides the piece.
    layers: Dictionary<'a>,
    /// A row for each layer, with a place for each gate.
    labels: Labels<'a>,
    row_len: Int<'a>,
    /// As `labels`: the node before it plus one, above the cell that passing that one led to.
    parents: Option<Array<'a>>,
    /// The states that the last node has led to, each after its total.
    arrivals: Array<'a>,
    /// Of the best goal state so far: its total, its layer, and what `parents` would hold.
    goal: [Int<'a>; 3],
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        l: &'s Lowering<'a>,
        layout: &Rc<Layout<'a>>,
        base: &Scope<'a>,
        method: &Method,
        outputs: &'s Outputs<'a>,
    ) -> Self {
        let (b, game) = (l.b, layout.game);
        // A ray that a variable may cut short would leave its marks unfinished.
        let skipping = Options {
            may_skip: !game
                .moves
                .iter()
                .any(|it| l.rules.is_shaped_by_variables(it)),
            ..Options::default()
        };
        let layers = Dictionary::new(l, "layers", vec![Type::Number; layout.scalars.len() - 1]);
        layers.clear();
        Self {
            l,
            outputs,
            turns: Turns::of_layout(l, layout.clone(), base, Options::default()),
            walks: Turns::of_layout(l, layout.clone(), base, skipping),
            walk_queue: match super::super::method::counts_turns(game, 0) {
                true => Queue::Levels,
                false => Queue::Buckets,
            },
            legs: Legs::new(l),
            layers,
            labels: Labels::new(b, "least_to_gate", l.sizes.narrow_totals),
            row_len: b.variable_in("row_length", Interval::SIZE, 8),
            parents: (method.wants.states).then(|| b.array("gate_parents", Width::I64)),
            arrivals: b.array("arrivals", Width::I64),
            goal: [NEVER, 0, 0].map(|first| b.variable("best_goal", first)),
        }
    }

    fn columns(&self) -> impl Iterator<Item = Array<'a>> {
        self.parents.into_iter().chain([self.labels.array])
    }

    fn place(&self, node: Int<'a>) -> Int<'a> {
        (node >> GATE_BITS) * self.row_len + (node & ((1 << GATE_BITS) - 1))
    }

    fn state(&self, cell: Int<'a>, layer: Int<'a>) -> State<'a> {
        let others = self.layers.key(self.l, layer);
        let scalars = [cell].into_iter().chain(others.iter().map(Value::scalar));
        State::new(&self.turns.layout, &Vec::from_iter(scalars))
    }

    fn note_arrival(&self, so_far: Int<'a>, turn: &Turn<'a>) {
        let total = extend(&self.turns.game.totals[0], so_far, turn.gains[0]);
        self.arrivals.push(total);
        (turn.state.scalars.iter()).for_each(|&scalar| self.arrivals.push(scalar));
    }

    pub fn explore(&self, method: &Method, given_up: Exit<'a>) {
        let (l, b, outputs) = (self.l, self.l.b, self.outputs);
        let note_start = |start: Turn<'a>| self.note_arrival(b.int(0), &start);
        match method.wants.from_state {
            true => note_start(self.turns.given_start(outputs.given)),
            false => self.turns.each_start(&note_start),
        }
        let frontier = Frontier::new(b, Queue::Buckets, &[0], Width::U32);
        let (now, node) = (frontier.now[0], b.variable("node", -1));
        let (search, ()) = b.capture(|| {
            b.repeat(|done| {
                self.leave_arrivals(&frontier, node, given_up);
                b.unless(frontier.has_current(), || frontier.advance(done));
                done.when(now.ge(self.goal[0]));
                node.set(frontier.take());
                b.when(self.labels.holds(self.place(node), now), || {
                    outputs.visited.increase(1);
                    outputs.reached.set(now);
                    let gate = self.legs.gate(node & ((1 << GATE_BITS) - 1));
                    let state = self.state(gate.from, node >> GATE_BITS);
                    let note = |turn: Turn<'a>| self.note_arrival(now.now(), &turn);
                    l.heap
                        .scratch(|| self.turns.each_turn_through(gate, &state, &note));
                });
            });
        });
        frontier.clear();
        b.append(search);
    }

    /// Tests each state that `node` has led to, and offers the gates that can be walked to from it.
    fn leave_arrivals(&self, frontier: &Frontier<'a>, node: Int<'a>, given_up: Exit<'a>) {
        let (l, b, layout) = (self.l, self.l.b, &self.turns.layout);
        let width = layout.scalars.len() as i64 + 1;
        b.count(0, self.arrivals.len() / width, |index| {
            let part = |at| self.arrivals.get(index * width + at);
            let (total, scalars) = (
                part(0).within(LENGTHS),
                Vec::from_iter((1..width).map(part)),
            );
            let state = State::new(layout, &scalars);
            let layer = self.layer_of(&scalars[1..], node, given_up);
            let parent = ((node + 1) << 32) | scalars[0];
            let note_goal = || {
                b.when(total.lt(self.goal[0]), || {
                    (self.goal.iter().zip([total, layer, parent])).for_each(|(a, b)| a.set(b));
                });
            };
            b.branch(
                l.heap.scratch(|| self.turns.is_goal(&state)),
                note_goal,
                || {
                    b.unless(self.legs.are_known(scalars[0]), || {
                        self.find_legs(scalars[0], given_up)
                    });
                    self.legs.each(scalars[0], |gate, length| {
                        self.offer(frontier, [layer, gate], [total, length], parent)
                    });
                },
            );
        });
        self.arrivals.clear();
    }

    fn offer(
        &self,
        frontier: &Frontier<'a>,
        [layer, gate]: [Int<'a>; 2],
        [so_far, length]: [Int<'a>; 2],
        parent: Int<'a>,
    ) {
        let (b, total) = (self.l.b, &self.turns.game.totals[0]);
        let place = layer * self.row_len + gate;
        let label = match self.labels.is_narrow {
            true => so_far.min(LOWER_HALF) + length,
            false => extend(total, so_far, length),
        };
        b.when(self.labels.is_improved_by(place, label), || {
            if self.labels.is_narrow {
                b.fault_if(label.gt(Labels::MOST_NARROW), TOTAL_OUTGROWN, total.span);
            }
            self.labels.set(place, label);
            self.parents.iter().for_each(|it| it.set(place, parent));
            frontier.add((layer << GATE_BITS) | gate, &[label], None);
        });
    }

    /// Most gates leave the layer as it was.
    fn layer_of(&self, scalars: &[Int<'a>], node: Int<'a>, given_up: Exit<'a>) -> Int<'a> {
        let (l, b) = (self.l, self.l.b);
        let layer = b.variable("layer", node >> GATE_BITS);
        let is_same = node.ge(0).and(|| {
            let pairs = self.layers.key(l, layer.now()).into_iter().zip(scalars);
            pairs.fold(b.int(1), |all, (old, new)| all & old.scalar().is(*new))
        });
        b.unless(is_same, || {
            let key = Vec::from_iter(scalars.iter().copied().map(Value::from));
            layer.set(self.layers.add(l, &key, || {
                given_up.when(self.layers.len() >> (31 - GATE_BITS));
                (self.columns()).for_each(|it| it.resize(it.len() + self.row_len));
            }));
        });
        layer.now()
    }

    /// The plain search would expand each cell of each layer at most, so the walks may do as much.
    fn find_legs(&self, source: Int<'a>, given_up: Exit<'a>) {
        let (l, b, legs) = (self.l, self.l.b, &self.legs);
        if !l.techniques.eager {
            given_up.when(legs.work.gt((self.layers.len() + 1) * l.geometry.size));
        }
        legs.work.increase(l.geometry.size >> 5);
        given_up.unless(legs.finder(l, &self.walks, self.walk_queue).call(&[source])[0]);
        b.when(legs.gate_count().gt(self.row_len), || {
            let (old, rows) = (self.row_len.now(), self.layers.len());
            self.row_len
                .set((legs.gate_count() + (old >> 2)).max(old + 8));
            for column in self.columns() {
                column.resize(rows * self.row_len);
                b.count(0, (rows - 1) * old, |back| {
                    let place = rows * old - 1 - back;
                    let item = column.get(place);
                    column.set(place, 0);
                    column.set(place / old * self.row_len + place % old, item);
                });
            }
        });
    }

    pub fn conclude(&self) {
        let (l, b, outputs) = (self.l, self.l.b, self.outputs);
        let [total, layer, parent] = self.goal;
        outputs.visited.increase(self.legs.work);
        outputs.status.set(status::UNSOLVED);
        b.when(total.is_not(NEVER), || {
            outputs.status.set(status::SOLVED);
            outputs.totals[0].set(total);
            let Some(parents) = self.parents else { return };
            // Each state is its layer above its cell, and the last comes first.
            let states = b.array("route_states", Width::I64);
            states.push((layer << 32) | (parent & LOWER_HALF));
            b.repeat(|done| {
                done.unless(parent >> 32);
                let node = (parent >> 32) - 1;
                parent.set(parents.get(self.place(node)));
                let (walks, gate) = (
                    (l, &self.walks, self.walk_queue),
                    node & ((1 << GATE_BITS) - 1),
                );
                self.legs.retrace(walks, parent & LOWER_HALF, gate, |cell| {
                    states.push(((node >> GATE_BITS) << 32) | cell)
                });
            });
            super::super::reverse(states);
            states
                .each(|it| outputs.add_state(&self.turns, &self.state(it & LOWER_HALF, it >> 32)));
        });
    }
}
