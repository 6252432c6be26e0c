//! The moves that the player does not choose: `then` and `settle`.

use super::action::Verdict;
use super::effects::increase;
use super::moves::{Occasion, Stop, walked};
use super::{Action, Model, Node, Phase, Reason, Stage, Stages, Value};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::rules::Move;

/// A turn as far as it has come.
pub(super) struct Turn {
    pub node: Node,
    pub cost: i64,
    pub stages: Option<Vec<Stage>>,
}

impl Turn {
    pub fn new(node: Node, cost: i64, stages: Stages) -> Self {
        let stages = (stages == Stages::Kept).then(Vec::new);
        Self { node, cost, stages }
    }
}

impl<'a> Model<'a> {
    /// Makes the forced moves that follow the player's, or with none, those of a start.
    pub(super) fn force(&self, mut turn: Turn, played: Option<&Action>) -> Fallible<Verdict<Turn>> {
        if let Some(action) = played.filter(|_| !self.game.then_rules.is_empty()) {
            let played = self.move_record(action, None);
            if let Err(rejection) = self.pass(Phase::Then, &mut turn, Some(&played))? {
                return Ok(Err(rejection));
            }
        }
        if self.game.settle_rules.is_empty() {
            return Ok(Ok(turn));
        }
        Ok(self.settle(&mut turn)?.map(|()| turn))
    }

    /// A pass depends only on the state, so passes that return to any state go round for ever. To
    /// see that, it is enough to keep the state after 1, 2, 4, 8 ... passes.
    fn settle(&self, turn: &mut Turn) -> Fallible<Verdict<()>> {
        let (mut kept, mut passes) = (turn.node.state.clone(), 0_u64);
        loop {
            match self.pass(Phase::Settle, turn, None)? {
                Ok(Some(rule)) if turn.node.state == kept => return Err(endless(rule).into()),
                Ok(Some(_)) => passes += 1,
                ended => return Ok(ended.map(drop)),
            }
            if passes.is_power_of_two() {
                kept.clone_from(&turn.node.state);
            }
        }
    }

    /// Runs each rule of a phase once, and gives the last that made a move.
    fn pass(
        &self,
        phase: Phase,
        turn: &mut Turn,
        played: Option<&Value>,
    ) -> Fallible<Verdict<Option<&'a Move>>> {
        let mut last = None;
        for (index, rule) in self.rules_of(phase).iter().enumerate() {
            let occasion = |node| Occasion {
                model: self,
                phase,
                index,
                node,
                played,
            };
            let before = turn.node.clone();
            for party in occasion(&before).parties()? {
                let occasion = Occasion {
                    node: &turn.node,
                    ..occasion(&before)
                };
                let mut first = None;
                walked(occasion.moves(&party, &mut |action, moved| {
                    first = match moved {
                        Ok((node, _)) if node.state == *occasion.state() => return Ok(()),
                        Err(rejection) if !matches!(rejection.reason, Reason::Range(_)) => {
                            return Ok(());
                        }
                        moved => Some(moved.map(|(node, cost)| (action, node, cost))),
                    };
                    Err(Stop::Found)
                }))?;
                match first {
                    Some(Ok((action, node, cost))) => self.advance(turn, action, node, cost)?,
                    Some(Err(rejection)) => return Ok(Err(rejection)),
                    None => continue,
                }
                last = Some(rule);
            }
        }
        Ok(Ok(last))
    }

    fn advance(&self, turn: &mut Turn, action: Action, node: Node, cost: i64) -> Fallible<()> {
        increase(&mut turn.cost, cost, self.rule(&action).span)?;
        let before = std::mem::replace(&mut turn.node, node);
        if let Some(stages) = &mut turn.stages {
            self.world.budget.grow(stages, 1)?;
            stages.push(Stage { before, action });
        }
        Ok(())
    }
}

fn endless(rule: &Move) -> Diagnostic {
    Diagnostic::error("the `settle` rules never come to rest")
        .at(rule.span, "this leads back to where an earlier pass began")
        .hint("give it an `if` that ends it, or write `then` for a move made once in each turn")
}
