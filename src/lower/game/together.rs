//! Pieces that move together, a step at a time.

use super::motion::{Landing, Motion};
use crate::ir::{Array, Exit, Int, Interval, Width};
use crate::lower::Scope;
use crate::lower::data::{Piece, Position, Value};
use crate::rules::{Geometry, Slider, Type};

/// Where every piece has come to so far.
struct Advance<'v, 'a> {
    movers: &'v Value<'a>,
    dir: Position<'a>,
    codes: Array<'a>,
    is_moving: Array<'a>,
}

impl<'a> Motion<'_, 'a> {
    pub fn together(&mut self, movers: &Value<'a>, done: Exit<'a>) {
        let (turns, l, b) = (self.turns, self.turns.l, self.turns.l.b);
        let (directions, slider) = match &self.rule.geometry {
            Geometry::Step { directions, .. } => (l.list(directions, &self.scope), None),
            Geometry::Slider(slider) => (l.list(&slider.directions, &self.scope), Some(slider)),
            _ => (Value::from(self.scope.dir).into_list(), None),
        };
        let directions = turns.counted_once(directions, &Type::Position);
        self.ask_early_guards(done);
        let (codes, is_moving) = (
            b.array("positions", Width::I64),
            b.array("is_moving", Width::U8),
        );
        let each_direction =
            crate::lower::data::List::Stored(l.stored(&directions, &Type::Position));
        l.each(&each_direction, &Type::Position, &|dir| {
            let (dir, state) = (dir.position(), self.scope.state());
            [codes, is_moving].into_iter().for_each(Array::clear);
            b.count(0, turns.layout.pieces.count, |number| {
                codes.push(l.piece_code(state, Piece::unnamed(number)));
                is_moving.push(0);
            });
            let advance = Advance {
                movers,
                dir,
                codes,
                is_moving,
            };
            b.block(|blocked| match slider {
                Some(slider) => {
                    blocked.when(dir.is_zero());
                    self.slide_together(&advance, slider);
                }
                None => {
                    b.unless(dir.is_zero(), || {
                        blocked.unless(self.advance(&advance, None))
                    });
                    self.stop_together(&advance, codes, !dir.is_zero());
                }
            });
        });
    }

    fn slide_together(&self, advance: &Advance<'_, 'a>, slider: &'a Slider) {
        let scope = crate::lower::Scope {
            dir: advance.dir,
            ..self.scope.clone()
        };
        let (b, lengths) = (self.turns.l.b, self.turns.lengths(slider, &[], &scope));
        let [steps, farthest] =
            ["steps", "farthest"].map(|name| b.variable_in(name, Interval::SIZE, 0));
        let kept = b.array("farthest_positions", Width::I64);
        b.repeat(|ended| {
            (lengths.longest.iter()).for_each(|&longest| ended.when(steps.ge(longest)));
            ended.unless(self.advance(advance, Some(slider)));
            steps.increase(1);
            b.when(self.may_stop(&lengths, steps), || {
                if !slider.until_blocked {
                    return self.stop_together(advance, advance.codes, steps.now());
                }
                farthest.set(steps);
                if lengths.longest.is_some() {
                    kept.clear();
                    advance.codes.each(|code| kept.push(code));
                }
            });
        });
        if slider.until_blocked {
            let codes = lengths.longest.map_or(advance.codes, |_| kept);
            b.when(farthest, || {
                self.stop_together(advance, codes, farthest.now())
            });
        }
    }

    /// Takes one step, and says whether any piece could.
    fn advance(&self, advance: &Advance<'_, 'a>, slider: Option<&'a Slider>) -> Int<'a> {
        let &Advance {
            movers,
            dir,
            codes,
            is_moving,
        } = advance;
        let (turns, l, b) = (self.turns, self.turns.l, self.turns.l.b);
        let placement = turns.layout.pieces.placement;
        let position = |piece: Piece<'a>| l.decode(placement, codes.get(piece.number));
        let target = |piece| self.landed(self.ahead(position(piece), dir));
        turns.each_piece_in(movers, &|piece| {
            let is_held = b.exits(|held| {
                let here = position(piece);
                held.when(self.is_sunk(piece, here));
                slider
                    .iter()
                    .for_each(|slider| self.check_while(slider, here, dir, held));
                self.check_terrain(piece, self.ahead(here, dir), None, held);
            });
            is_moving.set(piece.number, !is_held);
        });
        let each_moving = |visit: &dyn Fn(Piece<'a>)| {
            turns.each_piece_in(movers, &|piece| {
                b.when(is_moving.get(piece.number), || visit(piece))
            });
        };
        b.repeat(|settled| {
            let is_changed = b.variable_in("is_changed", Interval::TRUTH, 0);
            each_moving(&|piece| {
                let is_leaving = |other: Piece<'a>| is_moving.get(other.number);
                self.each_hit((piece, target(piece)), &position, &is_leaving, &|other| {
                    b.when(self.is_blocking(piece) & self.is_blocking(other), || {
                        is_moving.set(piece.number, 0);
                        is_changed.set(1);
                    });
                });
            });
            settled.unless(is_changed);
        });
        let has_moved = b.variable_in("has_moved", Interval::TRUTH, 0);
        each_moving(&|piece| {
            codes.set(piece.number, l.encode(placement, target(piece)));
            has_moved.set(1);
        });
        has_moved
    }

    fn stop_together(&self, advance: &Advance<'_, 'a>, codes: Array<'a>, steps: Int<'a>) {
        let (turns, placement) = (self.turns, self.turns.layout.pieces.placement);
        let others = |put: &dyn Fn(Piece<'a>, Position<'a>)| {
            turns.each_piece_in(advance.movers, &|piece| {
                put(piece, turns.l.decode(placement, codes.get(piece.number)));
            });
        };
        (self.visit)(&Landing {
            scope: Scope {
                dir: advance.dir,
                steps,
                ..self.scope.clone()
            },
            has_mover: false,
            others: Some(&others),
            asked_guards: self.asked_guards,
        });
    }
}
