//! Looks for any solution: takes next the state that seems nearest to the goal, and keeps the first
//! way to each. Where all seem as near, it is a breadth-first search.

use std::rc::Rc;

use super::hashed::Hashed;
use super::heap::Heap;
use super::outputs::{Outputs, status};
use super::{Method, Searched, Wants, reverse};
use crate::ir::{Array, Exit, Int, Width};
use crate::lower::game::{Layout, Options, State, Turn, Turns, extend};
use crate::lower::{Lowering, Scope};
use crate::rules::Game;
use crate::techniques::Technique;

struct Greedy<'s, 'a> {
    l: &'s Lowering<'a>,
    turns: Turns<'s, 'a>,
    outputs: &'s Outputs<'a>,
    store: Hashed<'a>,
    /// By shortfall, and then oldest first.
    open: Heap<'a>,
    /// For each state: the one before it, or 0; and the total that deadlines read.
    parents: Array<'a>,
    elapsed: Array<'a>,
}

/// Gives the states of a solution, but not its totals. Under a deadline, finding none proves nothing.
pub fn search<'a>(
    l: &Lowering<'a>,
    game: &'a Game,
    base: &Scope<'a>,
    wants: Wants,
) -> Searched<'a> {
    let (b, layout) = (l.b, Rc::new(Layout::new(l, game)));
    let outputs = Outputs::new(l, game, wants, &Method::new(game, wants));
    layout.prepare.ensure();
    layout.interchange_pieces(l, false);
    l.note_used(
        Technique::Greed,
        "the states that meet most of the goal are tried first",
    );
    let greedy = Greedy {
        l,
        turns: Turns::of_layout(l, layout.clone(), base, Options::default()),
        outputs: &outputs,
        store: Hashed::new(l, &layout, false),
        open: Heap::new(b, 1),
        parents: b.array("parents", Width::U32),
        elapsed: b.array("elapsed", Width::I64),
    };
    b.retry(|finished| {
        b.block(|outgrown| {
            greedy.explore(wants, outgrown);
            finished.take();
        });
        layout.widen_key();
    });
    Searched {
        export_expanding: outputs.export_expanding(),
        outputs,
    }
}

impl<'a> Greedy<'_, 'a> {
    fn explore(&self, wants: Wants, outgrown: Exit<'a>) {
        let (l, b, turns, outputs) = (self.l, self.l.b, &self.turns, self.outputs);
        self.store.clear();
        self.open.clear();
        [self.parents, self.elapsed]
            .into_iter()
            .for_each(|it| it.reset(1));
        let start = |turn: Turn<'a>| self.offer(&turn, None);
        if wants.from_state {
            start(turns.given_start(outputs.given));
            turns.layout.undo();
        } else {
            turns.each_start(&start);
        }
        b.repeat(|done| {
            outgrown.when(turns.layout.is_key_outgrown());
            self.flush();
            done.unless(self.open.has_any());
            let number = self.open.pop();
            outputs.visited.increase(1);
            l.heap.scratch(|| {
                let state = self.store.load(number);
                b.when(turns.is_goal(&state), || {
                    self.export_route(number);
                    done.take();
                });
                turns.each_turn(&state, self.elapsed.get(number), &|turn| {
                    self.offer(&turn, Some((number, &state)))
                });
            });
        });
    }

    fn offer(&self, turn: &Turn<'a>, from: Option<(Int<'a>, &State<'a>)>) {
        let (game, zero) = (self.turns.game, self.l.int(0));
        let parent = from.map_or(zero, |it| it.0);
        let elapsed = |total: usize| {
            extend(
                &game.totals[total],
                self.elapsed.get(parent),
                turn.gains[total],
            )
        };
        let parcel = [
            parent,
            game.deadline_total().map_or(zero, elapsed),
            self.turns.shortfall(&turn.state),
        ];
        self.store.submit(&turn.state, from.map(|it| it.1), &parcel);
    }

    fn flush(&self) {
        self.store.flush(3, &|| {}, &|number, is_new, parcel| {
            self.l.b.when(is_new.expect("a hashed store knows"), || {
                self.parents.push(parcel[0]);
                self.elapsed.push(parcel[1]);
                self.open.push(&[(parcel[2] << 32) | number], number);
            });
        });
    }

    fn export_route(&self, goal: Int<'a>) {
        let b = self.l.b;
        let (states, last) = (
            b.array("route_states", Width::U32),
            b.variable("last", goal),
        );
        states.clear();
        b.repeat(|done| {
            done.unless(last);
            states.push(last);
            last.set(self.parents.get(last));
        });
        reverse(states);
        states.each(|number| {
            self.outputs
                .add_state(&self.turns, &self.store.load(number))
        });
        self.outputs.status.set(status::SOLVED);
    }
}
