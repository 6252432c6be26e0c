//! A route, cut into the ticks of an animation.

use std::ops::Range;

use super::animation::MAX_TICKS;
use crate::model::{Model, Node};
use crate::search::Route;

pub struct Frames<'r> {
    pub route: &'r Route,
    moves_per_tick: usize,
}

impl<'r> Frames<'r> {
    pub fn new(route: &'r Route) -> Self {
        Self {
            route,
            moves_per_tick: route.steps.len().div_ceil(MAX_TICKS).max(1),
        }
    }

    /// The moves of each tick.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let (moves, length) = (self.route.steps.len(), self.moves_per_tick);
        let firsts = (0..moves).step_by(length);
        firsts.map(move |first| first..moves.min(first + length))
    }

    /// The number of moves made at the start, and after each tick.
    pub fn moves_made(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(0).chain(self.ticks().map(|moves| moves.end))
    }

    /// How often each of `Game::moves` is played.
    pub fn uses(&self, model: &Model) -> Vec<usize> {
        let mut uses = vec![0; model.game.moves.len()];
        for step in &self.route.steps {
            uses[step.action.rule] += 1;
        }
        uses
    }

    pub fn after(&self, moves: usize) -> &'r Node {
        match moves.checked_sub(1) {
            Some(last) => &self.route.steps[last].node,
            None => &self.route.start,
        }
    }

    /// When, in ticks, a frame's figures take over from the last one's.
    pub fn switch_time(frame: usize) -> f64 {
        (frame as f64 - 0.3).max(0.0)
    }
}
