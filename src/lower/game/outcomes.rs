//! Several choices of a move often do the same, as when each cell of a group clears that group.
//! The `settle` rules, which take most of a turn's time, then run only after the first.

use super::effects::Draft;
use super::turns::Turns;
use crate::ir::{Array, Exit, Width};
use crate::lower::data::mix;
use crate::techniques::Technique;

/// So many outcomes are kept for one state, which bounds the looking.
const MOST_KEPT: i64 = 64;

/// What the moves from the state at hand have done, before any forced move.
pub struct Outcomes<'a> {
    /// For each: the scalars, the ranked gains, and then each slot that was written and its code.
    parts: Array<'a>,
    /// For each: a hash, where its parts begin, and their number.
    index: Array<'a>,
}

impl<'a> Outcomes<'a> {
    pub fn new(turns: &Turns<'_, 'a>) -> Option<Self> {
        let (l, game) = (turns.l, turns.game);
        // A `then` rule may ask which move was played.
        let is_sound = game.then_rules.is_empty() || l.techniques.trusts(Technique::SettlesOnce);
        let pays =
            !game.settle_rules.is_empty() && game.moves.iter().any(|rule| !rule.choices.is_empty());
        (turns.options.may_skip_repeats && is_sound && pays && l.may_use(Technique::SettlesOnce))
            .then(|| {
                let fact = "choices that do the same are settled once";
                l.note_used(Technique::SettlesOnce, fact);
                Self {
                    parts: l.b.array("outcomes", Width::I64),
                    index: l.b.array("outcome_index", Width::I64),
                }
            })
    }

    pub fn clear(&self) {
        self.parts.clear();
        self.index.clear();
    }

    /// Takes `repeated` if an earlier move has done the same.
    pub fn require_new(&self, turns: &Turns<'_, 'a>, draft: &Draft<'a>, repeated: Exit<'a>) {
        let (b, parts, index) = (turns.l.b, self.parts, self.index);
        let (first, hash) = (parts.len(), b.variable("hash", 0));
        let add = |part| {
            parts.push(part);
            hash.set(mix(hash) + part);
        };
        draft.state.scalars.iter().copied().for_each(add);
        (draft.gains[..turns.game.totals.len()].iter()).for_each(|gain| add(gain.get()));
        if let Some(slots) = &turns.layout.slots {
            slots.each_written(|slot| [slot, slots.codes.get(slot)].into_iter().for_each(add));
        }
        let len = parts.len() - first;
        b.count(0, index.len() / 3, |earlier| {
            b.block(|differs| {
                differs.unless(index.get(earlier * 3).is(hash));
                differs.unless(index.get(earlier * 3 + 2).is(len));
                let start = index.get(earlier * 3 + 1);
                b.count(0, len, |at| {
                    differs.unless(parts.get(start + at).is(parts.get(first + at)));
                });
                parts.resize(first);
                repeated.take();
            });
        });
        b.branch(
            index.len().lt(3 * MOST_KEPT),
            || [hash, first, len].into_iter().for_each(|it| index.push(it)),
            || parts.resize(first),
        );
    }
}
