//! One direction of a step or a slider, with nothing left to evaluate.

use super::frame::Frame;
use super::program::{GeometryCode, SliderCode, direction};
use crate::board::Shape;
use crate::position::{Axis, Position};

/// Each run of lengths walks its ray anew, so more are left to an engine that walks it once.
const MAX_RUNS: usize = 8;

/// A step is a ray of length 1, and a `stay` a step of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Motion {
    pub dir: Position,
    pub shortest: u32,
    /// No more than fits on the board.
    pub longest: u32,
    pub until_blocked: bool,
}

impl Motion {
    fn step(dir: Position) -> Self {
        Self {
            dir,
            shortest: 1,
            longest: 1,
            until_blocked: false,
        }
    }

    /// Whether [`Self::list`] says all there is to say about a geometry, but for `enters`.
    pub fn describes(geometry: &GeometryCode) -> bool {
        match geometry {
            GeometryCode::Stay | GeometryCode::Step { .. } => true,
            GeometryCode::Slider(slider) => {
                slider.condition.is_none() && !(slider.until_blocked && slider.allows.is_some())
            }
            GeometryCode::Goto(_) => false,
        }
    }

    /// Replaces `motions` with those of a geometry in the frame's state that fit on the board.
    pub fn list(geometry: &GeometryCode, shape: Shape, frame: &mut Frame, motions: &mut Vec<Self>) {
        let mut scratch = Vec::new();
        motions.clear();
        match geometry {
            GeometryCode::Stay | GeometryCode::Goto(_) => motions.push(Self::step(Position::ZERO)),
            GeometryCode::Step { directions, .. } => {
                let directions = directions
                    .items(frame, &mut scratch)
                    .iter()
                    .map(|&dir| direction(dir));
                motions.extend(
                    directions
                        .filter(|&dir| room(shape, dir) > 0)
                        .map(Self::step),
                );
            }
            GeometryCode::Slider(slider) => {
                for &dir in slider
                    .directions
                    .items(frame, &mut scratch)
                    .iter()
                    .filter(|&&dir| dir != [0; 3])
                {
                    Self::list_rays(slider, direction(dir), shape, frame, motions);
                }
            }
        }
    }

    /// One motion for each run of allowed lengths.
    fn list_rays(
        slider: &SliderCode,
        dir: Position,
        shape: Shape,
        frame: &mut Frame,
        motions: &mut Vec<Self>,
    ) {
        frame.aim(dir, 0);
        let shortest = slider.shortest.value(frame).max(1);
        let longest = slider.longest.value(frame).min(room(shape, dir));
        let ray = |shortest: i64, longest: i64| Self {
            dir,
            shortest: shortest as u32,
            longest: longest as u32,
            until_blocked: slider.until_blocked && shortest < longest,
        };
        let Some(allows) = &slider.allows else {
            return motions.extend((shortest <= longest).then(|| ray(shortest, longest)));
        };
        let first = motions.len();
        for steps in shortest..=longest {
            frame.passes += 1;
            frame.aim(dir, steps);
            let is_allowed = allows.holds(frame);
            match motions[first..].last_mut() {
                Some(run) if is_allowed && i64::from(run.longest) + 1 == steps => run.longest += 1,
                _ => motions.extend(is_allowed.then(|| ray(steps, steps))),
            }
        }
        frame.faulted |= motions.len() - first > MAX_RUNS;
    }

    pub fn stays(self) -> bool {
        self.dir == Position::ZERO
    }

    #[inline]
    pub fn is_ray(self) -> bool {
        self.longest > 1
    }

    /// Whether only the border or a solid cell ends the ray, and it may stop anywhere.
    pub fn is_unbounded(self, shape: Shape) -> bool {
        self.shortest == 1
            && !self.until_blocked
            && i64::from(self.longest) == room(shape, self.dir)
    }

    /// Whether it can go from `from` to `to`, over positions that are `passable`.
    pub fn joins(self, from: Position, to: Position, passable: impl Fn(Position) -> bool) -> bool {
        let gap = to - from;
        let Some(axis) = Axis::ALL
            .into_iter()
            .find(|&axis| self.dir.along(axis) != 0)
        else {
            return from == to;
        };
        let steps = gap.along(axis) / self.dir.along(axis);
        let after = |steps: i64| {
            from + Position::new(
                self.dir.floor * steps,
                self.dir.row * steps,
                self.dir.col * steps,
            )
        };
        (i64::from(self.shortest)..=i64::from(self.longest)).contains(&steps)
            && after(steps) == to
            && (1..steps).all(|step| passable(after(step)))
            && !(self.until_blocked
                && steps < i64::from(self.longest)
                && passable(after(steps + 1)))
    }
}

/// How many steps of `dir` fit on the board.
fn room(shape: Shape, dir: Position) -> i64 {
    let along = |axis| (shape.extent(axis) as u64 - 1).checked_div(dir.along(axis).unsigned_abs());
    Axis::ALL
        .into_iter()
        .filter_map(along)
        .min()
        .map_or(i64::MAX, |steps| steps as i64)
}
