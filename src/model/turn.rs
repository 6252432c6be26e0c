//! The turns from a state, legal or not: the player's move, the forced moves, and `always`.

use super::action::Verdict;
use super::forced::Turn;
use super::moves::{Occasion, walked};
use super::{Action, Attempt, Evaluator, Model, Node, Phase, Reason, Step};
use crate::diagnostic::Fallible;
use crate::rules::Always;

/// Is shown each attempt, and ends them by failing.
type Visit<'v> = &'v mut dyn FnMut(Attempt) -> Fallible<()>;

/// Whether a turn keeps its forced moves. They may be many, and a search has no use for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stages {
    Kept,
    Dropped,
}

impl Model<'_> {
    /// Every legal turn, in written order.
    pub fn successors(&self, node: &Node) -> Fallible<Vec<Step>> {
        self.legal_turns(node, Stages::Kept, |step| step)
    }

    /// Where each of the `successors` leads.
    pub fn next_nodes(&self, node: &Node) -> Fallible<Vec<Node>> {
        self.legal_turns(node, Stages::Dropped, |step| step.node)
    }

    fn legal_turns<T>(&self, node: &Node, stages: Stages, keep: fn(Step) -> T) -> Fallible<Vec<T>> {
        let mut kept = Vec::new();
        self.attempts_with(node, stages, &mut |attempt| {
            if let Attempt::Legal(step) = attempt {
                self.world.budget.grow(&mut kept, 1)?;
                kept.push(keep(step));
            }
            Ok(())
        })?;
        Ok(kept)
    }

    pub fn attempts(&self, node: &Node, visit: Visit) -> Fallible<()> {
        self.attempts_with(node, Stages::Kept, visit)
    }

    pub fn attempts_with(&self, node: &Node, stages: Stages, visit: Visit) -> Fallible<()> {
        (0..self.game.moves.len()).try_for_each(|rule| self.judge(rule, node, stages, visit))
    }

    pub fn attempts_of(&self, rule: usize, node: &Node, visit: Visit) -> Fallible<()> {
        self.judge(rule, node, Stages::Kept, visit)
    }

    /// The text after the `else` of the `always` that forbids `action`, if one does and has any.
    pub fn objection(&self, node: &Node, action: &Action) -> Fallible<Option<String>> {
        let mut text = None;
        self.turns(action.rule, node, Stages::Dropped, &mut |made, turn| {
            if let (true, Ok(turn)) = (made == *action, turn)
                && let Some(Always::Holds { message, .. } | Always::Deadline { message, .. }) =
                    self.broken_always(&turn.node)?
                && let Some(message) = message
            {
                text = Evaluator::new(self.world, self.scope(&turn.node.state)).text(message)?;
            }
            Ok(())
        })?;
        Ok(text)
    }

    fn judge(&self, rule: usize, node: &Node, stages: Stages, visit: Visit) -> Fallible<()> {
        self.turns(rule, node, stages, &mut |action, turn| {
            let turn = match turn {
                Ok(turn) => turn,
                Err(rejection) => return visit(Attempt::Rejected(action, rejection)),
            };
            let rejection = match self.broken_always(&turn.node)? {
                Some(Always::Holds { condition, .. }) => Reason::Always.at(condition.span),
                Some(Always::Deadline { span, .. }) => Reason::Deadline.at(*span),
                None => {
                    return visit(Attempt::Legal(Step {
                        action,
                        stages: turn.stages.unwrap_or_default(),
                        cost: turn.cost,
                        node: turn.node,
                    }));
                }
            };
            visit(Attempt::Rejected(action, rejection))
        })
    }

    /// The turns that begin with one rule, up to where `always` is asked.
    fn turns(
        &self,
        rule: usize,
        node: &Node,
        stages: Stages,
        visit: &mut dyn FnMut(Action, Verdict<Turn>) -> Fallible<()>,
    ) -> Fallible<()> {
        let occasion = Occasion {
            model: self,
            phase: Phase::Player,
            index: rule,
            node,
            played: None,
        };
        let mut finish = |action: Action, moved: Verdict<(Node, i64)>| {
            let turn = match moved {
                Ok((moved, cost)) => self.force(Turn::new(moved, cost, stages), Some(&action))?,
                Err(rejection) => Err(rejection),
            };
            let changed = |turn: Turn| match turn.node.state == node.state {
                true => Err(Reason::Unchanged.at(occasion.rule().span)),
                false => Ok(turn),
            };
            Ok(visit(action, turn.and_then(changed))?)
        };
        let outcome = occasion.parties().and_then(|parties| {
            walked((parties.iter()).try_for_each(|party| occasion.moves(party, &mut finish)))
        });
        outcome.map_err(|failure| self.showing(&node.state, failure))
    }

    /// The first `always` that does not hold.
    pub(super) fn broken_always(&self, node: &Node) -> Fallible<Option<&Always>> {
        let mut evaluator = Evaluator::new(self.world, self.scope(&node.state));
        for always in &self.game.always {
            let holds = match always {
                Always::Holds { condition, .. } => evaluator.truth(condition)?,
                Always::Deadline {
                    total,
                    bound,
                    inclusive,
                    ..
                } => {
                    let total = i128::from(node.totals[*total]);
                    let bound = evaluator.value(bound)?.order();
                    total < bound || (total == bound && *inclusive)
                }
            };
            if !holds {
                return Ok(Some(always));
            }
        }
        Ok(None)
    }
}
