//! A byte for each state of a dense index, where that is enough to tell if a turn improves it. Bytes
//! stay in the cache where labels would not.

use super::paying::steps;
use super::{Method, Queue};
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::game::{ClosedCells, Turns};
use crate::rules::{Context, EffectKind, Event, Expr, Geometry, Move};
use crate::techniques::Technique;

/// With more states, each has a bit, if that is enough.
const MOST_BYTES: i64 = 1 << 23;
/// For steps of 0 and 1, a mark is 0, or 2 less the step by which the state waits, or this.
const EXPANDED: i64 = 3;

pub struct Marks<'a> {
    marks: Array<'a>,
    /// With this, the first turn into a state is the best. A byte is shared by two to this power.
    sharing: Option<Int<'a>>,
}

impl<'a> Marks<'a> {
    pub fn for_first_turns(turns: &Turns<'_, 'a>, states: Int<'a>) -> Self {
        let b = turns.l.b;
        let sharing = if turns.layout.has_layers() {
            states.gt(MOST_BYTES) * 3
        } else {
            b.int(0)
        };
        Self {
            marks: b.array("seen", Width::U8),
            sharing: Some(sharing.kept("seen_sharing")),
        }
    }

    /// `None` if the search needs its labels.
    pub fn new(turns: &Turns<'_, 'a>, method: &Method, states: Int<'a>) -> Option<Self> {
        let l = turns.l;
        if method.queue == Queue::Levels {
            return Some(Self::for_first_turns(turns, states));
        }
        if method.queue != Queue::Buckets
            || method.labelled != (0..1)
            || !l.may_use(Technique::Marks)
        {
            return None;
        }
        if pays_on_arrival(turns) && !method.wants.from_state {
            l.note_used(Technique::Marks, "what a move costs depends only on where it lands, so the first way to a cell is the best");
            return Some(Self::for_first_turns(turns, states));
        }
        let is_short = turns.game.totals[0].is_sum()
            && !method.wants.from_state
            && [None, Some(0..turns.game.moves.len())]
                .into_iter()
                .filter_map(|moves| steps(turns, moves))
                .all(|it| it.is_within(Interval::TRUTH));
        is_short.then(|| {
            l.note_used(Technique::Marks, "every move costs 0 or 1");
            Self {
                marks: l.b.array("seen", Width::U8),
                sharing: None,
            }
        })
    }

    pub fn closed_cells(&self, turns: &Turns<'_, 'a>) -> Option<ClosedCells<'a>> {
        let closed = if self.sharing.is_some() { 1 } else { 2 };
        ClosedCells::new(turns, self.marks, closed).filter(|_| turns.l.may_use(Technique::Marks))
    }

    pub fn clear(&self, states: Int<'a>) {
        self.marks.reset(
            self.sharing
                .map_or(states, |sharing| (states >> sharing) + 1),
        );
    }

    /// Takes `worse` unless the state is to wait, by a turn that adds `step` to its label.
    pub fn admit(&self, state: Int<'a>, step: impl FnOnce() -> Int<'a>, worse: Exit<'a>) {
        let Some(sharing) = self.sharing else {
            let mark = -step() + 2;
            worse.unless(self.marks.get(state).lt(mark));
            return self.marks.set(state, mark);
        };
        let one = state.builder().int(1);
        let (at, bit) = (state >> sharing, one << (state & ((one << sharing) - 1)));
        let known = self.marks.get(at);
        worse.when(known & bit);
        self.marks.set(at, known | bit);
    }

    /// Takes `stale` if a state that has waited has been expanded meanwhile.
    pub fn require_fresh(&self, state: Int<'a>, stale: Exit<'a>) {
        if self.sharing.is_none() {
            stale.when(self.marks.get(state).is(EXPANDED));
            self.marks.set(state, EXPANDED);
        }
    }
}

/// Whether every turn into a cell adds the same to the totals, and a start there no more.
fn pays_on_arrival<'a>(turns: &Turns<'_, 'a>) -> bool {
    let (l, game) = (turns.l, turns.game);
    let reads_only = |expr: &'a Expr, cell: &[Context]| {
        let reads = l.reader.of(expr);
        let own = cell.iter().filter(|&&name| reads.has(name)).count();
        !reads.state && reads.context_count() == own as u32 || l.techniques.trusts(Technique::Marks)
    };
    let amounts = |rule: &'a Move| {
        let gains = rule.effects.iter().flat_map(|effect| effect.expressions());
        Vec::from_iter(rule.cost.iter().chain(gains))
    };
    let is_like_first = |rule: &'a Move| {
        let is_plain = rule.effects.is_empty() && game.moves[0].effects.is_empty();
        let costs = [rule, &game.moves[0]].map(|it| it.cost.as_ref());
        std::ptr::eq(rule, &game.moves[0])
            || is_plain
                && costs[0]
                    .zip(costs[1])
                    .map_or(costs[0].or(costs[1]).is_none(), |(a, b)| a.is_like(b))
    };
    let is_gain =
        |kind: &EffectKind| matches!(kind, EffectKind::Increase(..) | EffectKind::Extreme(..));
    !turns.layout.has_layers()
        && game.all_moves().count() == game.moves.len()
        && game.moves.iter().all(|rule| {
            rule.choices.is_empty()
                && !matches!(rule.geometry, Geometry::Stay)
                && is_like_first(rule)
                && rule.effects.iter().all(|it| is_gain(&it.kind))
                && amounts(rule)
                    .into_iter()
                    .all(|it| reads_only(it, &[Context::To]))
        })
        && game.triggers.iter().all(|trigger| {
            let cell: &[_] = match trigger.event {
                Event::Enter(_) => &[Context::Here, Context::To],
                Event::Move => &[Context::Here],
            };
            trigger.expressions().all(|it| reads_only(it, cell))
        })
}
