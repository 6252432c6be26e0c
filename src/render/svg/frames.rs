//! A route, cut into the ticks of an animation.

use std::ops::Range;

use super::animation::MAX_TICKS;
use crate::model::{Model, Node, Step};
use crate::render::appearance::cells_change;
use crate::render::stages::{Stage, main_stages, stages};
use crate::search::Route;

/// Of a turn with more stages, a piece's run of like moves plays as one.
const MAX_STAGES: usize = 12;
/// How many times as long as a plain move a turn with many stages may take.
const SLOWEST_PACE: f64 = 3.0;
/// A change of many cells takes longer to read than a step.
const PACE_OF_CHANGES: f64 = 1.6;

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

    /// How much longer than usual a tick should last.
    pub fn pace(&self, model: &Model) -> f64 {
        let steps = &self.route.steps;
        let stages: usize = steps.iter().map(|step| 1 + step.stages.len()).sum();
        let least = if cells_change(model.world.rules) {
            PACE_OF_CHANGES
        } else {
            1.0
        };
        (stages as f64 / steps.len().max(1) as f64).clamp(least, SLOWEST_PACE)
    }

    /// The start and each later state that is shown, with the time in ticks at which it takes over.
    pub fn moments(&self, model: &Model) -> Vec<(f64, &'r Node)> {
        let mut moments = vec![(0.0, &self.route.start)];
        for (tick, moves) in self.ticks().enumerate() {
            let mut stages = played_stages(model, &self.route.steps[moves.end - 1]);
            if moves.len() > 1 {
                stages.drain(..stages.len() - 1);
            }
            let time = |index| tick as f64 + Self::switch_time(index) / stages.len() as f64;
            moments
                .extend((stages.iter().zip(1..)).map(|(stage, index)| (time(index), stage.node)));
        }
        moments
    }

    /// When, in ticks, a frame's figures take over from the last one's.
    pub fn switch_time(frame: usize) -> f64 {
        (frame as f64 - 0.3).max(0.0)
    }
}

/// The stages of a turn, which share its time equally.
pub fn played_stages<'s>(model: &Model, step: &'s Step) -> Vec<Stage<'s>> {
    if step.stages.len() < MAX_STAGES {
        return stages(step).collect();
    }
    let mut stages = main_stages(model, step);
    let (last, stride) = (stages.pop(), stages.len().div_ceil(MAX_STAGES).max(1));
    stages.into_iter().step_by(stride).chain(last).collect()
}
