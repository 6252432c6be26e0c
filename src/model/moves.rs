//! The moves from a state, legal or not.

use super::{Evaluator, Model, Node, Scope, Value};
use crate::diagnostic::{Fallible, Span};
use crate::position::Position;
use crate::rules::{Choice, EffectKind, Move};

/// A move with all its choices made.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Action {
    /// An index into `Game::moves`.
    pub rule: usize,
    /// The piece that moves; none if there is no piece, or several move `together`.
    pub mover: Option<usize>,
    pub from: Position,
    pub to: Position,
    pub dir: Position,
    /// How many steps of `dir` are taken; 0 if the piece stays.
    pub steps: i64,
    pub pushed: Vec<usize>,
    /// The variable and the value of each `any`.
    pub choices: Vec<(usize, Value)>,
}

/// A legal move, and where it leads.
#[derive(Clone)]
pub struct Step {
    pub action: Action,
    pub cost: i64,
    pub node: Node,
}

/// The clause that makes a move illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub reason: Reason,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    OffBoard,
    Solid,
    /// This piece is in the way, or cannot be pushed on.
    Piece(usize),
    /// The mover rests on a sink.
    Sunk,
    /// No piece of a `together` move can advance.
    AllBlocked,
    While,
    Length,
    /// With `until blocked`, the slider goes farther.
    NotBlocked,
    Onto,
    Guard,
    /// This variable would leave its range.
    Range(usize),
    Unchanged,
    Always,
    Deadline,
}

/// A rejected action has only the choices made before it failed. For a slider that is stopped,
/// it is the first step that could not be taken.
pub enum Attempt {
    Legal(Step),
    Rejected(Action, Rejection),
}

/// Is shown each attempt, and ends them by failing.
type Visit<'v> = &'v mut dyn FnMut(Attempt) -> Fallible<()>;

pub(super) type Verdict<T> = Result<T, Rejection>;

impl Reason {
    pub(super) fn at(self, span: Span) -> Rejection {
        Rejection { reason: self, span }
    }
}

impl Model<'_> {
    /// Every legal move, in the order of the rules.
    pub fn successors(&self, node: &Node) -> Fallible<Vec<Step>> {
        let mut steps = Vec::new();
        self.attempts(node, &mut |attempt| {
            if let Attempt::Legal(step) = attempt {
                self.world.budget.grow(&mut steps, 1)?;
                steps.push(step);
            }
            Ok(())
        })?;
        Ok(steps)
    }

    pub fn attempts(&self, node: &Node, visit: Visit) -> Fallible<()> {
        (0..self.game.moves.len()).try_for_each(|rule| self.attempts_of(rule, node, visit))
    }

    pub fn attempts_of(&self, rule: usize, node: &Node, visit: Visit) -> Fallible<()> {
        let outcome = self.landings(rule, &node.state, &mut |action, landing| {
            self.world.budget.tick(32)?;
            match landing {
                Ok(pieces) => self.complete(node, action, pieces, visit),
                Err(rejection) => visit(Attempt::Rejected(action, rejection)),
            }
        });
        outcome.map_err(|failure| self.showing(&node.state, failure))
    }

    /// Everything in a move that follows its geometry.
    fn complete(
        &self,
        node: &Node,
        action: Action,
        pieces: &[Position],
        visit: Visit,
    ) -> Fallible<()> {
        let rule: &Move = &self.game.moves[action.rule];
        let scope = Scope {
            here: action.from,
            from: action.from,
            to: action.to,
            dir: action.dir,
            steps: action.steps,
            mover: action.mover.unwrap_or(0),
            pushed: &action.pushed,
            ..self.scope(&node.state)
        };
        let mut old = Evaluator::new(self.world, scope);
        for guard in &rule.guards {
            if !old.truth(guard)? {
                return visit(Attempt::Rejected(
                    action.clone(),
                    Reason::Guard.at(guard.span),
                ));
            }
        }
        let cost = rule
            .cost
            .as_ref()
            .map_or(Ok(1), |cost| super::effects::amount(&mut old, cost))?;
        let options = self.options(&mut old, &rule.effects)?;
        self.each_combination(&options, &mut Vec::new(), &mut |values| {
            let mut action = action.clone();
            for (effect, value) in rule.effects.iter().zip(values) {
                if let EffectKind::Assign(variable, Choice::Any | Choice::AnyOf(_)) = effect.kind {
                    action.choices.push((variable, value.clone()));
                }
            }
            visit(match self.outcome(node, rule, pieces, cost, values)? {
                Ok(node) => Attempt::Legal(Step { action, cost, node }),
                Err(rejection) => Attempt::Rejected(action, rejection),
            })
        })
    }
}
