//! A route, cut into the beats of an animation.

use std::ops::Range;

use super::reel::MAX_BEATS;
use crate::model::{Model, Node};
use crate::search::Route;

pub struct Script<'r> {
    pub route: &'r Route,
    moves_per_beat: usize,
}

impl<'r> Script<'r> {
    pub fn new(route: &'r Route) -> Self {
        Self {
            route,
            moves_per_beat: route.steps.len().div_ceil(MAX_BEATS).max(1),
        }
    }

    /// The moves of each beat.
    pub fn beats(&self) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let (moves, length) = (self.route.steps.len(), self.moves_per_beat);
        let firsts = (0..moves).step_by(length);
        firsts.map(move |first| first..moves.min(first + length))
    }

    /// The number of moves made at the start, and after each beat.
    pub fn frames(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(0).chain(self.beats().map(|moves| moves.end))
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

    /// When, in beats, a frame's figures take over from the last one's.
    pub fn cue(frame: usize) -> f64 {
        (frame as f64 - 0.3).max(0.0)
    }
}
