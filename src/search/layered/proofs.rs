//! Makes the table, and proves what each engine needs of it.

use super::Layered;
use super::lanes::Lanes;
use super::waypoints::Waypoints;
use crate::compile::Program;
use crate::compile::table::{Chains, LowerBound, Table};
use crate::model::Model;
use crate::plural::counted;
use crate::search::{Halt, Request, Run, Technique};
#[cfg(test)]
use crate::techniques::Sabotage;

/// On fewer cells, no shortcut saves as much as it takes to set up.
const SMALL_BOARD: usize = 1 << 10;
/// With more edges from a layer, it is quicker to go state by state than edge by edge.
const MAX_LEVEL_EDGES: usize = 96;

impl<'a> Layered<'a> {
    pub fn new(model: &'a Model<'a>, program: &'a Program, request: &'a Request) -> Run<Self> {
        let (techniques, has_goal) = (request.techniques, model.game.goal.is_some());
        if request.needs_every_best_solution()
            || request.from.is_some()
            || request.arrival == has_goal
        {
            return Err(Halt::Declined);
        }
        let mut table = Table::new(model, program)?.ok_or(Halt::Declined)?;
        let mut facts = vec![format!(
            "the rules tell apart {} and {}",
            counted(table.layers.len(), "layer"),
            counted(table.classes.count() - 1, "kind") + " of cell"
        )];
        let is_uniform = table.classes.origin_count() == 1
            && table
                .layers
                .iter()
                .all(|layer| layer.edges.len() <= MAX_LEVEL_EDGES);
        let by_levels = techniques.has(Technique::Levels) && is_uniform && table.has_unit_costs();
        if by_levels {
            facts.push("every move costs 1".into());
        } else if !techniques.has(Technique::Weighted) {
            return Err(Halt::Declined);
        } else if techniques.has(Technique::MergedLayers)
            && !request.route
            && table.merge_layers() > 0
        {
            facts.push(format!(
                "only {} behave differently",
                counted(table.layers.len(), "layer")
            ));
        }
        let chains = if techniques.has(Technique::Dominance) {
            Chains::prove(&table, model)
        } else {
            Chains::none(&table)
        };
        facts.extend(chains.fact.clone());

        let may_use = |technique| {
            has_goal
                && techniques.has(technique)
                && (techniques.eager || table.classes.lattice.sites >= SMALL_BOARD)
        };
        let bound = may_use(Technique::BestFirst)
            .then(|| LowerBound::prove(&table))
            .flatten();
        facts.extend(
            bound
                .as_ref()
                .map(|_| "the moves' lengths bound the cost to the goal from below".into()),
        );
        let waypoints = (may_use(Technique::Waypoints)
            && program.deadline.is_none()
            && (techniques.eager || chains.count > 2))
            .then(|| Waypoints::prove(&table));
        let waypoints = waypoints
            .flatten()
            .filter(|waypoints| techniques.eager || waypoints.sites.len() < chains.count);
        facts.extend(waypoints.as_ref().map(|waypoints| {
            format!(
                "all layers walk alike between {}",
                counted(waypoints.sites.len(), "cell")
            )
        }));
        let wants_lanes = may_use(Technique::Lanes)
            && !request.route
            && program.deadline.is_none()
            && chains.count == table.layers.len();
        let lanes = wants_lanes.then(|| Lanes::prove(&table)).flatten();
        facts.extend(
            lanes
                .as_ref()
                .map(|_| "each layer is entered by short rays along one axis".into()),
        );
        #[cfg(test)]
        let (chains, bound) = match techniques.sabotage {
            Some(Sabotage::UnprovedDominance) => (chains.or_unproved(&table), bound),
            Some(Sabotage::Overestimate) => (chains, bound.map(LowerBound::without_savings)),
            _ => (chains, bound),
        };
        Ok(Self {
            model,
            program,
            request,
            table,
            chains,
            by_levels,
            bound,
            waypoints,
            lanes,
            facts,
        })
    }
}
