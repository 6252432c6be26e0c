//! A one-piece game as a table: for each layer and each class of cell, where each motion leads.
//!
//! The table is made by running the rules, so the facts proved from it hold for what the rules
//! mean, however they are spelled.

mod admission;
mod bound;
mod classes;
mod dominance;
mod features;
mod lattice;
mod merge;
mod tabulate;
mod tolls;

pub use bound::LowerBound;
pub use classes::{ClassSet, Classes};
pub use dominance::Chains;
pub use lattice::{Lattice, Site};

use super::Motion;
use crate::model::{Slots, State};

/// In a row: the edge does not land on this class.
pub const BARRED: u32 = u32::MAX;

pub struct Table {
    pub classes: Classes,
    /// The classes that a ray goes through.
    pub passable: ClassSet,
    pub layers: Vec<Layer>,
    /// Rows of a cost for each class. Equal rows are one row.
    pub rows: Vec<Vec<u32>>,
    pub starts: Vec<Visit>,
}

pub struct Layer {
    pub slots: Slots,
    /// Sorted.
    pub edges: Vec<Edge>,
    /// A row that is `BARRED` but on the classes where this layer is a goal.
    pub goal: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// It leaves only cells with this number in `Classes::origins`.
    pub origin: u8,
    pub motion: Motion,
    /// The row of what it pays for each cell of its path, if anything. Solid classes are `BARRED`.
    pub tolls: Option<u32>,
    pub target: u32,
    /// The row of what it pays to land.
    pub costs: u32,
}

/// A state of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Visit {
    pub site: Site,
    pub layer: u32,
}

impl Table {
    pub fn row(&self, row: u32) -> &[u32] {
        &self.rows[row as usize]
    }

    /// The classes that are not `BARRED` in a row.
    pub fn allowed(&self, row: u32) -> ClassSet {
        self.classes.set(|class| self.row(row)[class] != BARRED)
    }

    pub fn class(&self, site: Site) -> usize {
        self.classes.sites[site as usize].into()
    }

    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.layers.iter().flat_map(|layer| &layer.edges)
    }

    pub fn is_goal(&self, visit: Visit) -> bool {
        self.row(self.layers[visit.layer as usize].goal)[self.class(visit.site)] != BARRED
    }

    /// The classes that are allowed in any of these rows.
    pub fn allowed_in_any(&self, rows: impl Iterator<Item = u32>) -> ClassSet {
        let mut is_used = vec![false; self.rows.len()];
        rows.for_each(|row| is_used[row as usize] = true);
        self.classes.set(|class| {
            self.rows
                .iter()
                .zip(&is_used)
                .any(|(row, &is_used)| is_used && row[class] != BARRED)
        })
    }

    /// The sites that are a goal in some layer, unless there are more than `most`.
    pub fn few_goals(&self, most: usize) -> Option<Vec<Site>> {
        self.classes.few_sites(
            &self.allowed_in_any(self.layers.iter().map(|layer| layer.goal)),
            most,
        )
    }

    pub fn has_unit_costs(&self) -> bool {
        let is_unit: Vec<bool> = self
            .rows
            .iter()
            .map(|row| row.iter().all(|&cost| cost == 1 || cost == BARRED))
            .collect();
        self.edges()
            .all(|edge| edge.tolls.is_none() && is_unit[edge.costs as usize])
    }

    /// What an edge pays to land, if it may do so on every passable class at one cost.
    pub fn flat_cost(&self, edge: &Edge) -> Option<u32> {
        let row = self.row(edge.costs).iter().zip(self.passable);
        let mut costs = row.filter_map(|(&cost, is_passable)| is_passable.then_some(cost));
        costs
            .next()
            .filter(|&first| first != BARRED && costs.all(|cost| cost == first))
    }

    /// Whether one move goes from `from` to `to`.
    pub fn leads(&self, from: Visit, to: Visit) -> bool {
        let lattice = self.classes.lattice;
        let (start, end) = (lattice.position(from.site), lattice.position(to.site));
        let passable = |position| self.passable[self.class(lattice.site(position))];
        self.layers[from.layer as usize].edges.iter().any(|edge| {
            edge.target == to.layer
                && edge.motion.joins(start, end, passable)
                && edge.origin == self.classes.origins[self.class(from.site)]
                && self.row(edge.costs)[self.class(to.site)] != BARRED
        })
    }

    pub fn state(&self, visit: Visit) -> State {
        State {
            pieces: [self.classes.lattice.position(visit.site)].into(),
            slots: self.layers[visit.layer as usize].slots.clone(),
        }
    }
}
