//! The `on` rules.

use super::action::Verdict;
use super::{Evaluator, Model, Node, Scope, State};
use crate::diagnostic::Fallible;
use crate::position::Position;
use crate::rules::{Event, Trigger};

impl Model<'_> {
    /// Runs the `on` rules after a move from `before`, or with none, at the start. Only a move
    /// `by_player` runs `on move`.
    pub(super) fn run_triggers(
        &self,
        node: &mut Node,
        before: Option<&State>,
        by_player: bool,
    ) -> Fallible<Verdict<()>> {
        if self.game.triggers.is_empty() {
            return Ok(Ok(()));
        }
        let now = node.state.pieces.clone();
        let mut entering: Vec<_> = (0..now.len())
            .filter(|&piece| before.is_none_or(|old| old.pieces[piece] != now[piece]))
            .map(|piece| Some((piece, before.map_or(now[piece], |old| old.pieces[piece]))))
            .collect();
        entering.sort_by_key(|entrant| entrant.map(|(piece, _)| now[piece]));
        for trigger in &self.game.triggers {
            let runs: &[_] = match trigger.event {
                Event::Enter(_) => &entering,
                Event::Move if by_player => &[None],
                Event::Move => &[],
            };
            for &entrant in runs {
                if let Err(rejection) = self.run_trigger(trigger, node, entrant)? {
                    return Ok(Err(rejection));
                }
            }
        }
        Ok(Ok(()))
    }

    /// An `entrant` is a piece, and where it came from.
    fn run_trigger(
        &self,
        trigger: &Trigger,
        node: &mut Node,
        entrant: Option<(usize, Position)>,
    ) -> Fallible<Verdict<()>> {
        let mut scope = self.scope(&node.state);
        if let Some((mover, from)) = entrant {
            let to = node.state.pieces[mover];
            scope = Scope {
                here: to,
                from,
                to,
                mover,
                ..scope
            };
        }
        let mut evaluator = Evaluator::new(self.world, scope);
        if let Event::Enter(Some(place)) = &trigger.event {
            let place = evaluator.value(place)?;
            let mut touches = false;
            for cell in self.pieces[scope.mover].cells(scope.to) {
                touches |= evaluator.covers(&place, cell)?;
            }
            if !touches {
                return Ok(Ok(()));
            }
        }
        for guard in &trigger.guards {
            if !evaluator.truth(guard)? {
                return Ok(Ok(()));
            }
        }
        let plan = self.plan(&mut evaluator, &trigger.effects)?;
        self.apply(node, &plan, &[])
    }
}
