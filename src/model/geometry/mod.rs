//! Where a move takes the pieces: steps, rays, jumps, pushing, and moving together.

mod advance;

use smallvec::SmallVec;

use super::moves::Verdict;
use super::{Action, Evaluator, Model, Reason, Scope, State, Value};
use crate::board::{Place, Shape};
use crate::diagnostic::Fallible;
use crate::position::Position;
use crate::rules::{Geometry, Move, Movers, Slider};

/// Takes an action, and every piece's position after it.
type Visit<'v> = &'v mut dyn FnMut(Action, Verdict<&[Position]>) -> Fallible<()>;
type Positions = SmallVec<[Position; 1]>;

/// One move of one piece, or of one group `together`, from one state.
struct Motion<'a> {
    model: &'a Model<'a>,
    state: &'a State,
    rule: &'a Move,
    /// The action before any choice of direction.
    action: Action,
    movers: &'a [usize],
    shape: Shape,
    solid: &'a Place,
    sink: &'a Place,
    onto: Option<Value>,
}

impl Model<'_> {
    pub(super) fn landings(&self, index: usize, state: &State, visit: Visit) -> Fallible<()> {
        let rule = &self.game.moves[index];
        let action = Action {
            rule: index,
            ..Action::default()
        };
        let mut evaluator = Evaluator::new(self.world, self.scope(state));
        let alone = |piece: usize| {
            let from = state.pieces[piece];
            Action {
                mover: Some(piece),
                from,
                to: from,
                ..action.clone()
            }
        };
        match &rule.movers {
            Movers::Unnamed if self.game.start.is_none() => visit(action, Ok(&state.pieces)),
            Movers::Unnamed => Motion::new(self, state, alone(0), &[0])?.run(visit),
            Movers::Each(group) => {
                let pieces = evaluator.pieces(group)?;
                pieces.into_iter().try_for_each(|piece| {
                    Motion::new(self, state, alone(piece), &[piece])?.run(visit)
                })
            }
            Movers::Together(group) => {
                Motion::new(self, state, action, &evaluator.pieces(group)?)?.run(visit)
            }
        }
    }
}

impl<'a> Motion<'a> {
    fn new(
        model: &'a Model<'a>,
        state: &'a State,
        action: Action,
        movers: &'a [usize],
    ) -> Fallible<Self> {
        let (world, rule) = (model.world, &model.game.moves[action.rule]);
        let (shape, solid, sink) = (world.board()?.shape, world.solid()?, world.sink()?);
        let mut motion = Self {
            model,
            state,
            rule,
            action,
            movers,
            shape,
            solid,
            sink,
            onto: None,
        };
        if let Some(place) = &rule.onto {
            motion.onto = Some(
                motion
                    .evaluator(motion.action.from, Position::ZERO)
                    .value(place)?,
            );
        }
        Ok(motion)
    }

    fn evaluator(&self, here: Position, dir: Position) -> Evaluator<'a> {
        let (from, mover) = (self.action.from, self.action.mover.unwrap_or(0));
        Evaluator::new(
            self.model.world,
            Scope {
                here,
                from,
                dir,
                mover,
                ..self.model.scope(self.state)
            },
        )
    }

    fn run(&self, visit: Visit) -> Fallible<()> {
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

    fn step(&self, dir: Position, pushable: &[usize], visit: Visit) -> Fallible<()> {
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

    fn slide(&self, slider: &Slider, dir: Position, visit: Visit) -> Fallible<()> {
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
    fn stop(&self, action: Action, pieces: &[Position], visit: Visit) -> Fallible<()> {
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
