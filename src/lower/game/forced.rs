//! The moves that the player does not choose: `then` and `settle`.

use super::effects::Draft;
use super::layout::State;
use super::totals::Runs;
use super::turns::Turns;
use crate::ir::{Exit, Int, Interval, Routine};
use crate::lower::data::{Value, flat_width};
use crate::rules::{Move, Rules, Type};

/// Passes are compared with an earlier one only after so many, as nearly all turns end sooner.
const UNWATCHED_PASSES: i64 = 64;
const PLAYED: Type = Type::Record(Rules::MOVE_RECORD);

/// A function of the scalars, and perhaps of `played`. It gives whether the turn is legal, then the
/// scalars that it may change, then the gains that it may add to.
pub struct Forced<'a> {
    function: Routine<'a>,
    scalars: Vec<usize>,
    gains: Vec<usize>,
}

impl<'a> Turns<'_, 'a> {
    /// Makes the forced moves that follow the player's, or with none, those of a start.
    pub(super) fn force(
        &self,
        mut draft: Draft<'a>,
        played: Option<Value<'a>>,
        illegal: Exit<'a>,
    ) -> Draft<'a> {
        if played.is_none() && self.game.settle_rules.is_empty() {
            return draft;
        }
        let has_played = played.is_some();
        let forced =
            self.forced[usize::from(has_played)].get_or_init(|| self.forced_function(has_played));
        let mut arguments = draft.state.scalars.clone();
        arguments.extend(
            played
                .iter()
                .flat_map(|played| self.l.flatten(played, &PLAYED)),
        );
        let mut results = forced.function.call(&arguments).into_iter();
        illegal.unless(results.next().expect("it says whether the turn is legal"));
        for (&index, value) in forced.scalars.iter().zip(&mut results) {
            draft.state.scalars[index] = value;
            if index == 0 {
                draft.state.here = None;
            }
        }
        for (&index, gain) in forced.gains.iter().zip(results) {
            draft.gains[index].add(gain, Runs::Once);
        }
        draft
    }

    fn forced_function(&self, has_played: bool) -> Forced<'a> {
        let (l, b, game) = (self.l, self.l.b, self.game);
        let then_rules = if has_played {
            &game.then_rules[..]
        } else {
            &[]
        };
        let rules = || then_rules.iter().chain(&game.settle_rules);
        let later = game.triggers.iter().flat_map(|trigger| &trigger.effects);
        let mut scalars = self.changed_scalars(rules().flat_map(|rule| &rule.effects).chain(later));
        scalars.extend(self.piece_scalars());
        scalars.sort_unstable();
        scalars.dedup();
        let mut ranges: Vec<_> = self.layout.ranges().collect();
        let count = ranges.len();
        ranges.resize(
            count + usize::from(has_played) * flat_width(l.rules, &PLAYED),
            Interval::ALL,
        );

        let mut gains = Vec::new();
        let name = if has_played { "forced_moves" } else { "settle" };
        let function = b.function(name, &ranges, |arguments| {
            let (own, played) = arguments.split_at(count);
            let draft = self.draft_changing(&State::new(&self.layout, own), &scalars);
            let played = has_played.then(|| l.restore(played, &PLAYED));
            let is_illegal = l.heap.lent(|| {
                b.exits(|illegal| {
                    self.pass(then_rules, &draft, played, illegal);
                    self.settle(&draft, illegal);
                })
            });
            gains
                .extend((0..draft.gains.len()).filter(|&index| !draft.gains[index].is_untouched()));
            let changed = scalars.iter().map(|&index| draft.state.scalars[index]);
            let gained = gains.iter().map(|&index| draft.gains[index].get());
            [!is_illegal]
                .into_iter()
                .chain(changed)
                .chain(gained)
                .collect()
        });
        Forced {
            function,
            scalars,
            gains,
        }
    }

    /// A pass depends only on the state, so passes that return to any state go round for ever. To
    /// see that, it is enough to keep the state after 64, 128, 256 ... passes.
    fn settle(&self, draft: &Draft<'a>, illegal: Exit<'a>) {
        let (b, rules) = (self.l.b, &self.game.settle_rules);
        let Some(first) = rules.first() else { return };
        let (passes, mark) = (b.variable("passes", 0), b.variable("mark", 0));
        let kept: Vec<_> = (draft.state.scalars.iter())
            .map(|_| b.variable("kept", 0))
            .collect();
        b.repeat(|done| {
            done.unless(
                self.l
                    .heap
                    .scratch(|| self.pass(rules, draft, None, illegal)),
            );
            passes.increase(1);
            b.when(passes.gt(UNWATCHED_PASSES), || {
                let is_back = !self.differs(&draft.state, &kept, mark);
                b.fault_if(is_back, "the `settle` rules never come to rest", first.span);
            });
            b.when(
                passes.ge(UNWATCHED_PASSES) & (passes & (passes - 1)).is(0),
                || {
                    (kept.iter().zip(&draft.state.scalars)).for_each(|(kept, now)| kept.set(*now));
                    self.layout
                        .slots
                        .iter()
                        .for_each(|slots| mark.set(slots.mark()));
                },
            );
        });
    }

    fn differs(&self, state: &State<'a>, scalars: &[Int<'a>], mark: Int<'a>) -> Int<'a> {
        let pairs = state.scalars.iter().zip(scalars);
        let differs = pairs.fold(self.l.int(0), |some, (now, before)| {
            some | now.is_not(*before)
        });
        (self.layout.slots.as_ref()).map_or(differs, |slots| differs.or(|| slots.differ_from(mark)))
    }

    /// Runs each rule once, and says whether any made a move.
    fn pass(
        &self,
        rules: &'a [Move],
        draft: &Draft<'a>,
        played: Option<Value<'a>>,
        illegal: Exit<'a>,
    ) -> Int<'a> {
        let b = self.l.b;
        let has_moved = b.variable_in("has_moved", Interval::TRUTH, 0);
        let scope_now = || {
            let scalars: Vec<_> = draft.state.scalars.iter().map(|it| it.now()).collect();
            let mut scope = self.scope(&State::new(&self.layout, &scalars));
            scope.played = played.clone().unwrap_or(scope.played);
            scope
        };
        for rule in rules {
            self.each_party(rule, &scope_now(), true, &|party| {
                let scope = scope_now();
                let mark = self
                    .layout
                    .slots
                    .as_ref()
                    .map_or(b.int(0), |slots| slots.mark());
                b.block(|made| {
                    self.each_landing(rule, party, &scope, &|landing| {
                        self.complete(rule, landing, Some(illegal), &|moved, unchanged| {
                            unchanged.unless(self.differs(
                                &moved.state,
                                &scope.state().scalars,
                                mark,
                            ));
                            adopt(draft, &moved, scope.state());
                            has_moved.set(1);
                            made.take();
                        });
                    });
                });
            });
        }
        has_moved
    }
}

/// Takes over what a move from `before` has done.
fn adopt<'a>(draft: &Draft<'a>, moved: &Draft<'a>, before: &State<'a>) {
    for (index, new) in moved.state.scalars.iter().enumerate() {
        if !new.is_same(before.scalars[index]) {
            draft.state.scalars[index].set(*new);
        }
    }
    for (gain, more) in draft.gains.iter().zip(&moved.gains) {
        gain.add(more.get(), Runs::Often);
    }
}
