//! What is proved by running the rules. `analysis::slot_maps` has shown that slots act by
//! themselves, so whatever holds when each alone takes each of its values holds in every state.

use super::BothEnds;
use crate::analysis::Demand;
use crate::ir::{Array, Exit, Int, Width};
use crate::rules::Type;
use crate::techniques::Technique;

/// The most turns that are tried for the proof.
const MOST_TRIED: i64 = 20_000_000;

impl<'a> BothEnds<'_, 'a> {
    /// How many of the goal's demands the slots fail.
    fn failures(&self, demands: &[Demand<'a>]) -> Int<'a> {
        let (l, scope) = (self.l, self.turns.scope(&self.state));
        let count = l.b.variable("failures", 0);
        for demand in demands {
            match *demand {
                Demand::Each(generators, item) => {
                    l.generate(generators, &scope, &|scope| {
                        count.increase(!l.scalar(item, scope))
                    });
                }
                Demand::Equal(array, list) => {
                    let ty = array.ty.item().unwrap_or(&Type::Any);
                    let [array, list] =
                        [array, list].map(|it| l.indexable(&l.list(it, &scope), ty));
                    l.b.count(0, l.len(&array).min(l.len(&list)), |at| {
                        count.increase(!l.equal(
                            &l.item(&array, ty, at),
                            &l.item(&list, ty, at),
                            ty,
                        ));
                    });
                }
                Demand::Cells(cells, place, are_in) => {
                    let place = l.place(place, &scope);
                    l.each_position(&l.value(cells, &scope), &scope, &|cell| {
                        count.increase(l.has_position(&place, cell).is_not(i64::from(are_in)));
                    });
                }
                Demand::Absent(place) => count.increase(l.len(&l.list(place, &scope))),
            }
        }
        count
    }

    /// Puts the key of the only goal state into `goal`.
    pub(super) fn find_goal(&self, demands: &[Demand<'a>], goal: Array<'a>, unproved: Exit<'a>) {
        let (b, layout, slots) = (self.l.b, &self.turns.layout, self.turns.slots());
        let tries = b.variable("tries", 0);
        slots.each(|slot| tries.increase(slots.values(slot).min(MOST_TRIED)));
        unproved.when(tries.gt(b.int(MOST_TRIED) / slots.codes.len()));
        b.excusing(b.int(1), unproved, || {
            slots.each(|slot| {
                let [best, fewest, ties] = [0, i64::MAX, 0].map(|first| b.variable("best", first));
                b.count(0, slots.values(slot), |code| {
                    slots.write(slot, code);
                    let failures = self.l.heap.scratch(|| self.failures(demands));
                    ties.set(failures.is(fewest) | (ties & failures.gt(fewest)));
                    best.set(failures.lt(fewest).select(code, best));
                    fewest.set(fewest.min(failures));
                });
                unproved.when(ties);
                slots.write(slot, best);
            });
            unproved.unless(self.turns.is_goal(&self.state));
        });
        goal.clear();
        layout.append_key(goal, &self.state, None);
        layout.undo();
    }

    /// Each move must be legal in every state, and some one move must always undo it.
    pub(super) fn prove_undirected(&self, start: Array<'a>, unproved: Exit<'a>) {
        let (b, layout, slots) = (self.l.b, &self.turns.layout, self.turns.slots());
        let (words, batch) = (layout.key.len, self.store.new_keys);
        let expand = || {
            self.store.drop_batch();
            unproved.unless(self.expand.call(&[b.int(0)])[0]);
            unproved.when(layout.is_key_outgrown());
            batch.len() / words
        };
        let values = b.variable("values", 0);
        slots.each(|slot| values.increase(slots.values(slot)));
        let moves = b.variable("moves", 0);
        // A value that was not on the board would not be tried.
        let palette = slots.palette_len();
        // For each pair of moves, whether the second has failed to undo the first.
        let (fails, keys) = (
            b.array("fails_to_undo", Width::U8),
            b.array("tried_keys", Width::I64),
        );
        slots.each(|slot| {
            b.count(0, slots.values(slot), |code| {
                layout.load_key(start, b.int(0));
                slots.write(slot, code);
                keys.clear();
                layout.append_key(keys, &self.state, None);
                layout.undo();
                layout.load_key(keys, b.int(0));
                let count = expand();
                b.unless(moves, || {
                    moves.set(count);
                    unproved.when(!count | count.gt(b.int(MOST_TRIED) / values / count));
                    fails.reset(count * count);
                });
                unproved.unless(count.is(moves));
                batch.each(|word| keys.push(word));
                b.count(0, moves, |first| {
                    layout.load_key(keys, (first + 1) * words);
                    unproved.unless(expand().is(moves));
                    b.count(0, moves, |second| {
                        b.count(0, words, |at| {
                            let differs = batch.get(second * words + at).is_not(keys.get(at));
                            b.when(differs, || fails.set(first * moves + second, 1));
                        });
                    });
                });
            });
        });
        unproved.unless(slots.palette_len().is(palette) & moves.gt(0));
        b.count(0, moves, |first| {
            let is_undone = |found: Exit<'a>| {
                b.count(0, moves, |it| found.unless(fails.get(first * moves + it)))
            };
            unproved.unless(
                b.exits(is_undone) | i64::from(self.l.techniques.trusts(Technique::BothEnds)),
            );
        });
    }
}
