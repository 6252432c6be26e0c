//! Where some moves are free and the others cost 1, the others wait until the free ones have gone as
//! far as they can. The first turn into a state is then the best, and most that pay are never queued.

use std::cell::Cell;
use std::ops::Range;

use super::explore::Search;
use super::frontier::Frontier;
use super::offer::Source;
use super::store::Loaded;
use super::{Method, Queue};
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::game::{State, Turn, Turns};
use crate::techniques::Technique;

pub struct Paying<'a> {
    /// For each of the player's moves.
    pays: Vec<bool>,
    /// The states whose paying moves are still to be made.
    waiting: Array<'a>,
}

impl<'a> Paying<'a> {
    /// `None` unless the moves are of those two kinds, and the starts are free.
    pub fn new(turns: &Turns<'_, 'a>, method: &Method) -> Option<Self> {
        let (l, game) = (turns.l, turns.game);
        let is_possible = method.queue == Queue::Buckets
            && method.labelled == (0..1)
            && game.totals[0].is_sum()
            && !method.wants.from_state
            && game.moves.len() > 1
            && l.may_use(Technique::FreeMovesFirst);
        if !is_possible || steps(turns, None) != Some(Interval::only(0)) {
            return None;
        }
        let pays = |rule| {
            let step = steps(turns, Some(rule..rule + 1))?;
            let is_sure = matches!(step.single(), Some(0 | 1));
            (is_sure || l.techniques.trusts(Technique::FreeMovesFirst)).then_some(step.high > 0)
        };
        let pays: Vec<_> = (0..game.moves.len()).map(pays).collect::<Option<_>>()?;
        (pays.contains(&true) && pays.contains(&false)).then(|| {
            l.note_used(
                Technique::FreeMovesFirst,
                "each move costs 0 or 1, so the free ones go first",
            );
            let waiting = l.b.array("yet_to_pay", Width::U32);
            Self { pays, waiting }
        })
    }

    pub fn clear(&self) {
        self.waiting.clear();
    }
}

/// What a turn by some of the moves, or with none a start, may add to the first total.
pub fn steps(turns: &Turns<'_, '_>, moves: Option<Range<usize>>) -> Option<Interval> {
    let turns = turns.without_options();
    let (b, steps) = (turns.l.b, Cell::new(None));
    let note = |turn: Turn| {
        let step = turn.gains[0].range();
        steps.set(Some(step.union(steps.get().unwrap_or(step))));
    };
    let unset = |range| b.unset_variable("", range);
    b.capture(|| match moves {
        Some(moves) => {
            let state = State::new(
                &turns.layout,
                &Vec::from_iter(turns.layout.ranges().map(unset)),
            );
            turns.each_turn_by(moves, &state, unset(Interval::SIZE), &note);
        }
        None => turns.each_start(&note),
    });
    steps.get()
}

impl<'a> Search<'_, 'a> {
    fn offer_moves(
        &self,
        paying: &Paying<'a>,
        frontier: &Frontier<'a>,
        (number, loaded): (Int<'a>, &Loaded<'a>),
        pay: bool,
    ) {
        let spent = self.l.int(0);
        let from = Some(Source {
            number,
            loaded,
            spent,
        });
        for rule in (0..paying.pays.len()).filter(|&rule| paying.pays[rule] == pay) {
            (self.turns).each_turn_by(rule..rule + 1, &loaded.state, frontier.now[0], &|turn| {
                self.offer(frontier, from, &turn);
            });
        }
    }

    pub(super) fn expand_freely(
        &self,
        paying: &Paying<'a>,
        frontier: &Frontier<'a>,
        number: Int<'a>,
        loaded: &Loaded<'a>,
    ) {
        paying.waiting.push(number);
        self.offer_moves(paying, frontier, (number, loaded), false);
    }

    /// Makes the moves that have waited, once no state is left that is as cheap as those they are from.
    pub(super) fn pay(&self, paying: &Paying<'a>, frontier: &Frontier<'a>) {
        self.l.b.unless(frontier.has_more_of_now(), || {
            paying.waiting.each(|number| {
                self.expanding.set(number + 1);
                (self.l.heap).scratch(|| {
                    self.offer_moves(paying, frontier, (number, &self.load(number)), true);
                });
            });
            paying.clear();
        });
    }
}
