//! A search of only the cells that matter.
//!
//! Plain turns are the same in every layer, so the walks between the other turns, the gates, are
//! measured once. A node of this search is a gate that is about to be passed in some layer.

mod legs;

use std::rc::Rc;

use super::frontier::Frontier;
use super::outputs::{Outputs, status};
use super::{Method, Queue, TOTAL_OUTGROWN};
use crate::diagnostic::Span;
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::data::{Dictionary, Value};
use crate::lower::game::{Labels, Layout, Options, State, Turn, Turns, extend};
use crate::lower::{Lowering, NEVER, Scope};
use crate::rules::{Game, Type};
use crate::techniques::Technique;
use legs::{GATE_BITS, Legs};

/// With fewer layers than this, a few walks over the board cost as much as the plain search.
const LEAST_LAYERS: i64 = 8;
/// With fewer states, the plain search takes less time than making this one's machine code.
const LEAST_STATES: i64 = 1 << 19;
const LOWER_HALF: i64 = u32::MAX as i64;
const LENGTHS: Interval = Interval::new(0, NEVER - 1);

struct Search<'s, 'a> {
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

/// What keeps the technique off, and the clause.
fn obstacle(l: &Lowering, game: &Game, method: &Method) -> Option<(&'static str, Span)> {
    let (wants, first) = (method.wants, &game.totals[0]);
    let forced = game.then_rules.iter().chain(&game.settle_rules).next();
    let is_simple = game.totals.len() == 1 && first.is_minimized_sum();
    let wants_more = method.keeps_graph || wants.route || wants.arrival || wants.arrivals;
    let everywhere = l.rules.variable_user_everywhere(game);
    (everywhere.map(|span| ("this uses a variable on every cell", span)))
        .or(forced.map(|rule| ("this move is forced", rule.span)))
        .or(game.deadline().map(|span| ("this is a deadline", span)))
        .or((!is_simple).then_some(("the ranking is not one least sum", first.span)))
        .or(wants_more.then_some(("more is wanted than one solution", Span::default())))
}

/// Whether `outputs` holds the result. It gives up where it does not pay.
pub fn search<'a>(
    l: &Lowering<'a>,
    layout: &Rc<Layout<'a>>,
    (base, method, outputs): (&Scope<'a>, &Method, &Outputs<'a>),
) -> Int<'a> {
    let (b, game) = (l.b, layout.game);
    let has_layers = layout.has_lone_piece() && layout.scalars.len() > 1;
    if !has_layers || game.goal.is_none() || !l.may_use(Technique::Waypoints) {
        return b.int(0);
    }
    if let Some((why, clause)) = obstacle(l, game, method) {
        l.note_declined(
            format!("searching only the cells that matter: {why}"),
            clause,
        );
        return b.int(0);
    }
    let is_finished = b.global("has_result", Interval::TRUTH);
    let stage = b.stage("search_waypoints", || {
        b.block(|given_up| {
            given_up.unless(may_pay(l, layout));
            let search = Search::new(l, layout, base, method, outputs);
            search.explore(method, given_up);
            search.conclude();
            let fact = "variables are used on only a few cells, so the walks between those are measured once";
            l.note_used_here(Technique::Waypoints, fact);
            is_finished.set(1);
        });
    });
    stage.call(&[]);
    is_finished.now()
}

fn may_pay<'a>(l: &Lowering<'a>, layout: &Layout<'a>) -> Int<'a> {
    let counts = layout.scalars[1..].iter().map(|it| {
        let span = it.span();
        span.below(LEAST_STATES).select(span + 1, LEAST_STATES)
    });
    let layers = counts.fold(l.int(1), |all, count| (all * count).min(LEAST_STATES));
    let is_large = layers.ge(LEAST_LAYERS) & (layers * l.geometry.size).ge(LEAST_STATES);
    is_large | i64::from(l.techniques.eager)
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(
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
            walk_queue: match super::method::counts_turns(game, 0) {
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

    fn explore(&self, method: &Method, given_up: Exit<'a>) {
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
        let (label, place) = match self.labels.is_narrow {
            true => (so_far.min(LOWER_HALF) + length, layer * self.row_len + gate),
            false => (extend(total, so_far, length), layer * self.row_len + gate),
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

    fn conclude(&self) {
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
            super::reverse(states);
            states
                .each(|it| outputs.add_state(&self.turns, &self.state(it & LOWER_HALF, it >> 32)));
        });
    }
}
