//! Finds a route by going back through the sets that were expanded.

use super::layers::Reach;
use super::search::{Expanded, Search};
use super::{Cost, sum};
use crate::search::Run;

impl Search<'_> {
    /// The layer and the cell of each state, from the goal back to a start.
    pub fn route(&self, (mut cost, layer, cell): (Cost, usize, usize)) -> Run<Vec<(usize, usize)>> {
        let mut route = vec![(layer, cell)];
        for earlier in self.history.iter().flatten().rev() {
            self.budget.tick(16)?;
            if let Some(cell) = self.source_in(earlier, cost, route[route.len() - 1]) {
                route.push((earlier.layer, cell));
                cost = earlier.cost;
            }
        }
        Ok(route)
    }

    /// A cell of `earlier` that has a turn to the state, which brings it to `cost`.
    fn source_in(
        &self,
        earlier: &Expanded,
        cost: Cost,
        (target, to): (usize, usize),
    ) -> Option<usize> {
        let ((layer, _), from, ground) = (
            self.met[earlier.layer].as_ref()?,
            &earlier.cells,
            &self.ground,
        );
        let mut leading = self.layers.spreads[layer.spreads.clone()]
            .iter()
            .filter(|spread| {
                self.layers.landings[spread.landings.clone()]
                    .iter()
                    .any(|landing| {
                        landing.layer == target
                            && sum(earlier.cost, landing.gain).is_ok_and(|it| it == cost)
                            && self.is_among(to, landing.cells, layer)
                    })
            });
        leading.find_map(|spread| match &spread.reach {
            Reach::Stay => from.has(to).then_some(to),
            Reach::Jump if !ground.open.has(to) => None,
            Reach::Jump => from
                .iter()
                .find(|&cell| cell != to && ground.firm.has(cell)),
            Reach::Rays(rays) => {
                (self.layers.rays(rays.clone())).find_map(|ray| ground.source(ray, from, to))
            }
        })
    }
}
