//! Puts the pieces where they land, and runs the `on` rules.

use super::effects::Draft;
use super::layout::State;
use super::motion::Landing;
use super::totals::Runs;
use super::turns::Turns;
use crate::ir::{Array, Exit, Int, Width};
use crate::lower::data::{Piece, Position};
use crate::lower::{Lowering, Scope};
use crate::rules::{Event, Trigger};

/// The pieces that have moved.
#[expect(clippy::large_enum_variant, reason = "a program has only a few")]
pub enum Entrants<'a> {
    None,
    /// A piece, from where, to where, and whether it has moved at all.
    One(Piece<'a>, Position<'a>, Position<'a>, Int<'a>),
    /// In reading order, three numbers each: the code of where it is, the piece, and where it was.
    Several(Array<'a>),
}

impl<'a> Entrants<'a> {
    /// The piece of `start at`, at the start.
    pub fn only(l: &Lowering<'a>, here: Position<'a>) -> Self {
        Self::One(Piece::unnamed(l.int(0)), here, here, l.int(1))
    }
}

/// Keeps the list in order.
fn insert<'a>(list: Array<'a>, entry: [Int<'a>; 3]) {
    let b = list.builder();
    let place = b.variable("place", list.len());
    entry.into_iter().for_each(|part| list.push(part));
    b.repeat(|found| {
        found.unless(place);
        let before = [3, 2, 1].map(|back| list.get(place - back));
        found.when(before[0].lt(entry[0]) | (before[0].is(entry[0]) & before[1].lt(entry[1])));
        for at in 0..3 {
            list.set(place + at as i64, before[at]);
            list.set(place - 3 + at as i64, entry[at]);
        }
        place.increase(-3);
    });
}

impl<'a> Turns<'_, 'a> {
    /// An empty list, if any rule will read it.
    fn entrant_list(&self) -> Option<Array<'a>> {
        let is_read = (self.game.triggers.iter()).any(|rule| matches!(rule.event, Event::Enter(_)));
        is_read
            .then(|| self.l.b.array("entrants", Width::I64))
            .inspect(|list| list.clear())
    }

    pub(super) fn all_entrants(&self, state: &State<'a>) -> Entrants<'a> {
        let Some(list) = self.entrant_list() else {
            return Entrants::None;
        };
        self.l.b.count(0, self.layout.pieces.count, |number| {
            let code = self.l.piece_code(state, Piece::unnamed(number));
            insert(list, [code, number, code]);
        });
        Entrants::Several(list)
    }

    pub(super) fn move_pieces(&self, draft: &Draft<'a>, landing: &Landing<'_, 'a>) -> Entrants<'a> {
        let (l, scope, state) = (self.l, &landing.scope, &draft.state);
        if !landing.moves_pieces() {
            return Entrants::None;
        }
        let Some(others) = landing.others else {
            l.put_piece(state, scope.mover, scope.to);
            return Entrants::One(scope.mover, scope.from, scope.to, scope.steps.is_not(0));
        };
        let list = self.entrant_list();
        let put = |piece: Piece<'a>, position| {
            let before = l.piece_code(state, piece);
            l.put_piece(state, piece, position);
            if let Some(list) = list {
                let after = l.piece_code(state, piece);
                l.b.when(after.is_not(before), || {
                    insert(list, [after, piece.number, before])
                });
            }
        };
        if landing.has_mover {
            put(scope.mover, scope.to);
        }
        others(&put);
        list.map_or(Entrants::None, Entrants::Several)
    }

    /// Only a move `by_player` runs `on move`. `illegal` is taken if a value leaves its range.
    pub(super) fn run_triggers(
        &self,
        draft: &Draft<'a>,
        entrants: &Entrants<'a>,
        by_player: bool,
        illegal: Exit<'a>,
    ) {
        let (l, b) = (self.l, self.l.b);
        for trigger in &self.game.triggers {
            let scope = self.scope(&draft.state);
            let enter = |mover, from, to, runs| {
                let scope = Scope {
                    here: to,
                    from,
                    to,
                    mover,
                    ..scope.clone()
                };
                self.run_trigger(trigger, draft, &scope, runs, illegal);
            };
            match (&trigger.event, entrants) {
                (Event::Move, _) if by_player => {
                    self.run_trigger(trigger, draft, &scope, Runs::AtMostOnce, illegal)
                }
                (Event::Move, _) | (_, Entrants::None) => {}
                (_, &Entrants::One(piece, from, to, has_moved)) => {
                    b.when(has_moved, || enter(piece, from, to, Runs::AtMostOnce));
                }
                (_, &Entrants::Several(list)) => b.count(0, list.len() / 3, |index| {
                    let [to, piece, from] = [0, 1, 2].map(|at| list.get(index * 3 + at));
                    let [from, to] =
                        [from, to].map(|code| l.decode(self.layout.pieces.placement, code));
                    enter(Piece::unnamed(piece), from, to, Runs::Often);
                }),
            }
        }
    }

    fn run_trigger(
        &self,
        trigger: &'a Trigger,
        draft: &Draft<'a>,
        scope: &Scope<'a>,
        runs: Runs,
        illegal: Exit<'a>,
    ) {
        let l = self.l;
        l.b.block(|skip| {
            if let Event::Enter(Some(place)) = &trigger.event {
                skip.unless(self.touches(scope.mover, scope.to, &l.place(place, scope)));
            }
            for guard in &trigger.guards {
                l.require(guard, scope, skip);
            }
            let plan = self.plan(&trigger.effects, scope);
            illegal.unless(plan.is_legal);
            self.apply(&plan, &[], draft, runs);
        });
    }
}
