//! Finds a route by going back through the levels.

use super::Search;
use super::frontier::{Level, has};
use crate::model::State;
use crate::position::Position;
use crate::search::{Halt, Run};

impl Search<'_> {
    pub(super) fn route(&self, history: &[Level], goal: (u32, Position)) -> Run<Vec<State>> {
        let mut route = vec![goal];
        for level in history.iter().rev() {
            self.model.world.budget.tick(level.rows.len())?;
            route.push(
                self.state_before(level, route[route.len() - 1])
                    .ok_or(Halt::Declined)?,
            );
        }
        let state = |&(layer, position): &(u32, Position)| State {
            pieces: [position].into(),
            slots: self.rules.numbers.slots[layer as usize].clone(),
        };
        Ok(route.iter().rev().map(state).collect())
    }

    fn state_before(
        &self,
        level: &Level,
        (target, to): (u32, Position),
    ) -> Option<(u32, Position)> {
        let is_open = |position| has(&self.ground.open, position);
        level
            .layers
            .iter()
            .zip(level.rows.chunks_exact(self.shape.height))
            .find_map(|(&layer, rows)| {
                let actions = self.rules.actions
                    [self.layers[layer as usize].as_ref()?.actions.clone()]
                .iter();
                let leading = actions.filter(|action| {
                    self.rules
                        .targets_at(&action.outcomes, self.cell(to))
                        .contains(&target)
                });
                let mut motions = leading
                    .flat_map(|action| &self.rules.motions[action.motions.clone()])
                    .filter(|motion| motion.stays() || is_open(to));
                motions
                    .find_map(|motion| {
                        let behind = std::iter::successors(Some(to - motion.dir), |&from| {
                            Some(from - motion.dir)
                        })
                        .take(motion.longest as usize);
                        behind
                            .take_while(|&from| self.shape.cell(from).is_some())
                            .find(|&from| has(rows, from) && motion.joins(from, to, is_open))
                    })
                    .map(|from| (layer, from))
            })
    }
}
