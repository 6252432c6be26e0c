//! Where a move takes the pieces: steps, rays, jumps, pushing, and moving together.

mod advance;
mod choices;

use smallvec::SmallVec;

use super::action::Verdict;
use super::moves::{Occasion, Walk};
use super::{Action, Evaluator, Model, Reason, Scope, State, Value};
use crate::board::{Place, Shape};
use crate::diagnostic::Fallible;
use crate::position::Position;
use crate::rules::{Geometry, Move, Slider};

/// Takes an action, and every piece's position after it.
type Visit<'v> = &'v mut dyn FnMut(Action, Verdict<&[Position]>) -> Walk;
type Positions = SmallVec<[Position; 1]>;

/// One move of one piece, or of one group `together`, from one state.
struct Motion<'a> {
    occasion: Occasion<'a>,
    model: &'a Model<'a>,
    state: &'a State,
    rule: &'a Move,
    /// The action before any choice of direction.
    action: &'a Action,
    movers: &'a [usize],
    shape: Shape,
    solid: &'a Place,
    sink: &'a Place,
    onto: Option<Value>,
}

impl Motion<'_> {
    fn run(occasion: Occasion, action: &Action, movers: &[usize], visit: Visit) -> Walk {
        let (model, state, rule) = (occasion.model, occasion.state(), occasion.rule());
        let layout = model.layout(state)?;
        let mut motion = Motion {
            occasion,
            model,
            state,
            rule,
            action,
            movers,
            shape: layout.board().shape,
            solid: layout.solid(model.world)?,
            sink: layout.sink(model.world)?,
            onto: None,
        };
        if let Some(place) = &rule.onto {
            motion.onto = Some(motion.evaluator(action.from, Position::ZERO).value(place)?);
        }
        motion.go(visit)
    }
}

impl<'a> Motion<'a> {
    fn evaluator(&self, here: Position, dir: Position) -> Evaluator<'a> {
        let scope = Scope {
            here,
            from: self.action.from,
            dir,
            mover: self.action.mover.unwrap_or(0),
            ..self.occasion.scope()
        };
        self.occasion.evaluator(self.action, scope)
    }

    fn go(&self, visit: Visit) -> Walk {
        let from = self.action.from;
        let mut evaluator = self.evaluator(from, Position::ZERO);
        match &self.rule.geometry {
            Geometry::Stay => self.step(Position::ZERO, &[], visit),
            Geometry::Goto(place) => evaluator
                .cells(place)?
                .positions()
                .try_for_each(|to| self.step(to - from, &[], visit)),
            Geometry::Step {
                directions,
                pushing,
            } => {
                let directions = evaluator.list(directions)?.distinct();
                let pushable = pushing
                    .as_ref()
                    .map_or(Ok(Vec::new()), |group| evaluator.pieces(group))?;
                directions
                    .iter()
                    .try_for_each(|dir| self.step(dir.position(), &pushable, visit))
            }
            Geometry::Slider(slider) => {
                let directions = evaluator.list(&slider.directions)?.distinct();
                let mut rays = directions
                    .iter()
                    .map(|dir| dir.position())
                    .filter(|&dir| dir != Position::ZERO);
                rays.try_for_each(|dir| self.slide(slider, dir, visit))
            }
        }
    }

    fn action(&self, dir: Position, steps: i64, to: Position) -> Action {
        let to = if self.action.mover.is_some() {
            to
        } else {
            Position::ZERO
        };
        Action {
            dir,
            steps,
            to,
            ..self.action.clone()
        }
    }

    fn step(&self, dir: Position, pushable: &[usize], visit: Visit) -> Walk {
        let mut action = self.action(dir, (dir != Position::ZERO).into(), self.action.from + dir);
        let mut pieces = self.state.pieces.clone();
        if dir != Position::ZERO {
            match self.advance(&mut pieces, dir, pushable, None)? {
                Ok(pushed) => action.pushed = pushed,
                Err(rejection) => return visit(action, Err(rejection)),
            }
        }
        self.stop(action, &pieces, visit)
    }

    fn slide(&self, slider: &Slider, dir: Position, visit: Visit) -> Walk {
        let lengths = slider
            .length
            .as_ref()
            .map(|length| self.evaluator(self.action.from, dir).list(length))
            .transpose()?;
        let longest = match &lengths {
            Some(super::List::Numbers(_, high)) => (*high).into(),
            Some(list) => list.iter().map(|length| length.order()).max().unwrap_or(0),
            None => i128::MAX,
        };
        let length_span = slider
            .length
            .as_ref()
            .map_or(self.rule.geometry_span, |length| length.span);
        let (mut pieces, mut to) = (self.state.pieces.clone(), self.action.from);
        let mut farthest: Option<(Action, Positions)> = None;
        for steps in 1.. {
            to = to + dir;
            let action = self.action(dir, steps, to);
            let verdict = if i128::from(steps) > longest {
                Err(Reason::Length.at(length_span))
            } else if steps > 1
                && self
                    .action
                    .mover
                    .is_some_and(|mover| self.touches(mover, pieces[mover], self.solid))
            {
                Err(Reason::Solid.at(self.rule.geometry_span))
            } else {
                self.advance(&mut pieces, dir, &[], slider.condition.as_ref())?
            };
            if let Err(rejection) = verdict {
                visit(action, Err(rejection))?;
                break;
            }
            if lengths
                .as_ref()
                .is_some_and(|lengths| !lengths.contains(&Value::Number(steps)))
            {
                visit(action, Err(Reason::Length.at(length_span)))?;
            } else if !slider.until_blocked {
                self.stop(action, &pieces, visit)?;
            } else if let Some((nearer, _)) = farthest.replace((action, pieces.clone())) {
                visit(nearer, Err(Reason::NotBlocked.at(self.rule.geometry_span)))?;
            }
        }
        farthest.map_or(Ok(()), |(action, pieces)| self.stop(action, &pieces, visit))
    }

    /// Ends the motion, if `onto` allows it here.
    fn stop(&self, action: Action, pieces: &[Position], visit: Visit) -> Walk {
        if let (Some(place), Some(mover)) = (&self.rule.onto, action.mover) {
            for cell in self.model.pieces[mover].cells(action.to) {
                if !self.is_onto(cell)? {
                    return visit(action, Err(Reason::Onto.at(place.span)));
                }
            }
        }
        visit(action, Ok(pieces))
    }

    fn is_onto(&self, cell: Position) -> Fallible<bool> {
        self.onto.as_ref().map_or(Ok(false), |place| {
            self.evaluator(cell, Position::ZERO).covers(place, cell)
        })
    }
}
