//! A slider's ray: one step along it, and the plain walk from its first cell to its last. `sweep`,
//! `ends` and `sums` save walking it twice.

mod ends;
mod lengths;
mod marks;
mod room;
mod sums;
mod sweep;

pub use sums::PathSums;

use std::rc::Rc;

use super::motion::Motion;
use super::turns::Turns;
use crate::analysis::RayLimit;
use crate::ir::{Exit, Int, Interval};
use crate::lower::data::{List, MARGIN, Position};
use crate::lower::{NEVER, Scope};
use crate::rules::{Geometry, Move, Slider, Type};
use ends::Ends;
use lengths::Lengths;
use marks::Marks;

const STEPS: Interval = Interval::new(0, i32::MAX as i64);
const SOME_STEPS: Interval = Interval::new(1, STEPS.high);

/// What a search keeps of the rays of one move.
#[expect(clippy::large_enum_variant, reason = "a program has only a few")]
pub enum RayMemory<'a> {
    Marks(Marks<'a>),
    Ends(Ends<'a>),
}

/// One direction of a slider.
struct Ray<'r, 'a> {
    motion: &'r Motion<'r, 'a>,
    slider: &'a Slider,
    limits: &'r [RayLimit<'a>],
    /// That of its stops, but for where they are.
    scope: Scope<'a>,
    lengths: Lengths<'a>,
    /// How far it has come.
    steps: Int<'a>,
    cell: Int<'a>,
}

impl<'a> RayMemory<'a> {
    /// One for each of the player's moves.
    pub fn of_moves(turns: &Turns<'_, 'a>) -> Vec<Option<Self>> {
        let of_move = |rule: &'a Move| {
            let Geometry::Slider(slider) = &rule.geometry else {
                return None;
            };
            if !turns.layout.has_lone_piece() || !rule.choices.is_empty() {
                return None;
            }
            (Marks::new(turns, rule, slider).map(Self::Marks))
                .or_else(|| Ends::new(turns, rule, slider).map(Self::Ends))
        };
        turns.game.moves.iter().map(of_move).collect()
    }

    /// Begins a search.
    pub fn clear(&self, turns: &Turns<'_, 'a>) {
        if let Self::Marks(marks) = self {
            marks.clear(turns);
        }
    }
}

impl<'a> Motion<'_, 'a> {
    /// Takes `ended` unless the slider's `while` holds of a piece that has reached `here`.
    pub fn check_while(
        &self,
        slider: &'a Slider,
        here: Position<'a>,
        dir: Position<'a>,
        ended: Exit<'a>,
    ) {
        if let Some(condition) = &slider.condition {
            let scope = Scope {
                here,
                dir,
                ..self.scope.clone()
            };
            self.turns.l.require(condition, &scope, ended);
        }
    }

    /// The mover is not sunk, so it is on the board.
    pub(super) fn slide(&mut self, slider: &'a Slider, directions: &List<'a>, done: Exit<'a>) {
        let (turns, l, b) = (self.turns, self.turns.l, self.turns.l.b);
        let limits = l.rules.ray_limits(self.rule, slider, self.asked_guards);
        if slider.condition.is_none() && self.asked_guards == self.rule.guards.len() {
            self.require_room(done);
        }
        self.asked_guards = limits.end;
        let mut memories = turns.game.moves.iter().zip(&turns.rays);
        let memory = memories.find(|(rule, _)| std::ptr::eq(*rule, self.rule));
        let memory = memory.and_then(|(_, memory)| memory.as_ref());
        let marks = match memory {
            Some(RayMemory::Marks(marks)) => marks.of_layer(self, slider, &limits, directions),
            Some(RayMemory::Ends(ends)) => {
                self.asked_guards = self.asked_guards.max(ends.asked_guards());
                None
            }
            None => None,
        };
        let (from, way) = (
            l.geometry.inside(self.scope.from),
            b.variable_in("way", STEPS, 0),
        );
        l.each(directions, &Type::Position, &|dir| {
            let dir = dir.position();
            b.unless(dir.is_zero(), || {
                let scope = Scope {
                    from,
                    dir,
                    ..self.scope.clone()
                };
                let ray = Ray {
                    motion: self,
                    slider,
                    limits: &limits.limits,
                    lengths: turns.lengths(slider, &limits.limits, &scope),
                    scope,
                    steps: b.variable_in("steps", STEPS, 0),
                    cell: b.variable_in("cell", STEPS, l.geometry.cell(from)),
                };
                match (&marks, ray.lengths.range(), memory) {
                    (Some(marks), Some(range), _) => ray.sweep(marks, way.now(), range),
                    (.., Some(RayMemory::Ends(ends))) => ray.recall(ends, way.now()),
                    _ => ray.visit_stops(),
                }
            });
            way.increase(1);
        });
    }
}

impl<'a> Ray<'_, 'a> {
    fn offset(&self) -> Int<'a> {
        self.motion.turns.l.geometry.offset(self.scope.dir)
    }

    fn coordinates_after(&self, steps: Int<'a>) -> Position<'a> {
        let (from, dir) = (self.scope.from, self.scope.dir);
        let travel = Position::free(dir.coordinates.map(|along| along * steps));
        (self.motion.turns.l.geometry).moved(Position::free(from.coordinates), travel)
    }

    /// Where so many steps lead, which the ray is known to take.
    fn after(&self, steps: Int<'a>) -> Position<'a> {
        let (turns, mut to) = (self.motion.turns, self.coordinates_after(steps));
        if turns.layout.pieces.placement.uses_cells() {
            let cell = turns.l.geometry.cell(self.scope.from) + self.offset() * steps;
            (to.cell, to.slack) = (Some(cell.within(STEPS)), MARGIN);
        }
        self.motion.landed(to)
    }

    fn here(&self) -> Position<'a> {
        self.motion.turns.l.geometry.inside(Position {
            cell: Some(self.cell.now()),
            ..self.coordinates_after(self.steps)
        })
    }

    /// The next cell. Takes `blocked` if the ray cannot enter it.
    fn enter(&self, blocked: Exit<'a>) -> Position<'a> {
        let (motion, l) = (self.motion, self.motion.turns.l);
        let (here, dir) = (self.here(), self.scope.dir);
        motion.check_while(self.slider, here, dir, blocked);
        let to = motion.ahead(here, dir);
        motion.check_terrain(self.scope.mover, to, motion.onto.as_deref(), blocked);
        let to = motion.landed(to);
        motion.check_pieces(to, dir, None, blocked);
        for &limit in self.limits {
            match limit {
                RayLimit::Each(parts, truth) => l.b.block(|passed| {
                    let scope = self.scope.with(to.into());
                    if let Some(filter) = &parts.generators[0].filter {
                        l.require(filter, &scope, passed);
                    }
                    blocked.when(l.scalar(&parts.item, &scope).is(i64::from(!truth)));
                }),
                RayLimit::Within(place, truth) => {
                    let is_in = l.has_position(&l.place(place, &self.scope), to);
                    blocked.when(is_in.is(i64::from(!truth)));
                }
                RayLimit::Longest(..) | RayLimit::Shortest(..) => {}
            }
        }
        to
    }

    /// Moves on to a cell that it has entered. Takes `blocked` if no ray leaves that.
    fn pass(&self, to: Position<'a>, blocked: Exit<'a>) {
        let (motion, mover) = (self.motion, self.scope.mover);
        blocked.when(motion.is_sunk(mover, to));
        if motion.onto.is_some() {
            blocked.when(motion.turns.touches(mover, to, &motion.solid));
        }
        self.cell.set(motion.turns.l.geometry.cell(to));
    }

    fn scope_at(&self, to: Position<'a>, steps: Int<'a>) -> Scope<'a> {
        Scope {
            to,
            steps,
            ..self.scope.clone()
        }
    }

    /// Visits each cell that it enters, with the steps that lead there.
    fn walk(&self, visit: impl FnOnce(Position<'a>, Int<'a>)) {
        let b = self.steps.builder();
        let step = |ended, taken: &dyn Fn() -> Int<'a>| {
            let to = self.enter(ended);
            let taken = taken().within(SOME_STEPS);
            self.steps.set(taken);
            visit(to, taken);
            self.pass(to, ended);
        };
        match self.lengths.longest {
            // A short loop that counts can be written out.
            Some(longest) => b.block(|ended| {
                b.count(0, longest, |before| step(ended, &|| before + 1));
            }),
            None => b.repeat(|ended| step(ended, &|| self.steps + 1)),
        }
    }

    /// The most steps after which it may stop, or 0.
    fn farthest(&self) -> Int<'a> {
        let b = self.steps.builder();
        let farthest = b.variable_in("farthest", STEPS, 0);
        self.walk(|_, steps| {
            b.when(self.motion.may_stop(&self.lengths, steps), || {
                farthest.set(steps)
            })
        });
        farthest.now()
    }

    fn stop_after(&self, steps: Int<'a>) {
        let steps = steps.within(SOME_STEPS);
        (self.motion).stop(self.scope_at(self.after(steps), steps), None);
    }

    fn visit_stops(&self) {
        let (motion, b) = (self.motion, self.steps.builder());
        if self.slider.until_blocked {
            let farthest = self.farthest();
            return b.when(farthest, || self.stop_after(farthest));
        }
        let longest = self.lengths.longest.map_or(NEVER, |it| it.range().high);
        let steps = Interval::new(0, longest.clamp(0, STEPS.high));
        let sums = Rc::new(PathSums::new(
            motion.turns.l,
            motion.rule,
            &self.scope,
            steps,
        ));
        self.walk(|to, steps| {
            sums.add(motion.turns.l, &self.scope, to);
            let scope = Scope {
                path_sums: Some(sums.clone()),
                ..self.scope_at(to, steps)
            };
            b.when(motion.may_stop(&self.lengths, steps), || {
                motion.stop(scope, None)
            });
        });
    }
}
