//! One rule's moves, the player's or forced, as far as the end of their `on` rules.

use super::action::Verdict;
use super::effects::increase;
use super::{Action, Evaluator, Model, Node, Phase, Reason, Scope, State, Value};
use crate::budget::Exhausted;
use crate::diagnostic::{Failure, Fallible};
use crate::position::Position;
use crate::rules::{Move, Movers};

/// Why the moves of a rule are not gone through to the end.
pub(super) enum Stop {
    Found,
    Failed(Failure),
}

pub(super) type Walk = Result<(), Stop>;

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Exhausted> for Stop {
    fn from(exhausted: Exhausted) -> Self {
        Self::Failed(exhausted.into())
    }
}

pub(super) fn walked(walk: Walk) -> Fallible<()> {
    match walk {
        Ok(()) | Err(Stop::Found) => Ok(()),
        Err(Stop::Failed(failure)) => Err(failure),
    }
}

/// Takes an action, and the node and the cost that it comes to.
type Visit<'v> = &'v mut dyn FnMut(Action, Verdict<(Node, i64)>) -> Walk;

/// A rule at work in one state.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'a> {
    pub model: &'a Model<'a>,
    pub phase: Phase,
    pub index: usize,
    pub node: &'a Node,
    /// The player's move, for a `then` rule.
    pub played: Option<&'a Value>,
}

/// Who makes one move: nothing, one piece, or several together.
pub(super) enum Party {
    Nobody,
    One(usize),
    Together(Vec<usize>),
}

impl<'a> Model<'a> {
    pub(super) fn rules_of(&self, phase: Phase) -> &'a [Move] {
        match phase {
            Phase::Player => &self.game.moves,
            Phase::Then => &self.game.then_rules,
            Phase::Settle => &self.game.settle_rules,
        }
    }

    pub fn rule(&self, action: &Action) -> &'a Move {
        &self.rules_of(action.phase)[action.rule]
    }
}

impl<'a> Occasion<'a> {
    pub fn rule(self) -> &'a Move {
        &self.model.rules_of(self.phase)[self.index]
    }

    pub fn state(self) -> &'a State {
        &self.node.state
    }

    pub fn scope(self) -> Scope<'a> {
        Scope {
            played: self.played,
            ..self.model.scope(self.state())
        }
    }

    /// For the clauses of `action`, which can read its named choices.
    pub fn evaluator<'s>(self, action: &Action, scope: Scope<'s>) -> Evaluator<'s>
    where
        'a: 's,
    {
        let named = action.named.iter().map(|chosen| &chosen.value);
        let locals = self.model.arguments.iter().chain(named).cloned();
        Evaluator::new(self.model.world, scope).with_locals(locals.collect())
    }

    /// Reads the rule's `by`.
    pub fn parties(self) -> Fallible<Vec<Party>> {
        let pieces = |group| Evaluator::new(self.model.world, self.scope()).pieces(group);
        Ok(match &self.rule().movers {
            Movers::Unnamed if self.model.game.start.is_none() => vec![Party::Nobody],
            Movers::Unnamed => vec![Party::One(0)],
            Movers::Each(group) => pieces(group)?.into_iter().map(Party::One).collect(),
            Movers::Together(group) => vec![Party::Together(pieces(group)?)],
        })
    }

    /// Visits each move of `party`, in written order.
    pub fn moves(self, party: &Party, visit: Visit) -> Walk {
        self.landings(party, &mut |action, landing| {
            self.model.world.budget.tick(32)?;
            match landing {
                Ok(pieces) => self.complete(action, pieces, visit),
                Err(rejection) => visit(action, Err(rejection)),
            }
        })
    }

    /// Everything in a move that follows its geometry.
    fn complete(self, action: Action, pieces: &[Position], visit: Visit) -> Walk {
        let (model, rule) = (self.model, self.rule());
        let scope = Scope {
            here: action.from,
            from: action.from,
            to: action.to,
            dir: action.dir,
            steps: action.steps,
            mover: action.mover.unwrap_or(0),
            pushed: &action.pushed,
            ..self.scope()
        };
        let mut old = self.evaluator(&action, scope);
        for guard in &rule.guards {
            if !old.truth(guard)? {
                return visit(action.clone(), Err(Reason::Guard.at(guard.span)));
            }
        }
        let cost = match &rule.cost {
            Some(cost) => model.amount(&mut old, cost, model.game.cost_total)?,
            None => 1,
        };
        let plan = model.plan(&mut old, &rule.effects)?;
        model.each_combination(&plan.options, &mut Vec::new(), &mut |values| {
            let mut action = action.clone();
            action.choices = plan.chosen.iter().copied().zip(values.to_vec()).collect();
            let mut new = self.node.clone();
            model.world.budget.tick(new.state.slots.len())?;
            new.state.pieces.copy_from_slice(pieces);
            if let Some(total) = model.game.cost_total {
                let span = rule.cost.as_ref().map_or(rule.span, |cost| cost.span);
                increase(&mut new.totals[total], cost, span)?;
            }
            let mut verdict = model.apply(&mut new, &plan, values)?;
            if verdict.is_ok() {
                let by_player = self.phase == Phase::Player;
                verdict = model.run_triggers(&mut new, Some(self.state()), by_player)?;
            }
            visit(action, verdict.map(|()| (new, cost)))
        })
    }
}
