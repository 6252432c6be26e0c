//! The turns and reflections of the board that keep the moves and the goal. They need not keep the
//! start: a state and its image are equally far from the goal.

use hashbrown::HashMap;

use super::plan::Plan;
use super::warehouse::{Cell, Place};
use crate::search::pieces::bits::Bits;

/// The image of each cell, and of each place.
pub struct Symmetry {
    pub cells: Vec<Cell>,
    pub places: Vec<Place>,
}

impl Symmetry {
    #[inline]
    pub fn image<const N: usize>(&self, boxes: Bits<N>) -> Bits<N> {
        Bits::of(boxes.members().map(|place| self.places[usize::from(place)]))
    }
}

/// The image of each cell under each symmetry, beginning with the one that changes nothing.
pub fn of(plan: &Plan) -> Vec<Vec<Cell>> {
    let mut maps = vec![Vec::from_iter(0..plan.steps.len() as Cell)];
    let numbers: HashMap<_, Cell> = plan.coordinates.iter().copied().zip(0..).collect();
    // Cells on different floors may share a row and a column.
    if numbers.len() == plan.coordinates.len() {
        let candidates = (1..8).filter_map(|choice| candidate(plan, &numbers, choice));
        maps.extend(candidates.filter(|map| keeps_rules(plan, map)));
    }
    maps.sort_unstable();
    maps.dedup();
    maps
}

/// The bits of `choice` reverse the rows, reverse the columns, and exchange the two.
fn candidate(plan: &Plan, numbers: &HashMap<[i64; 2], Cell>, choice: u8) -> Option<Vec<Cell>> {
    let along = |axis: usize| plan.coordinates.iter().map(move |it| it[axis]);
    let (low, high) = (
        [along(0).min()?, along(1).min()?],
        [along(0).max()?, along(1).max()?],
    );
    let image = |at: &[i64; 2]| {
        let mut offsets = [0, 1].map(|axis| match choice >> axis & 1 {
            0 => at[axis] - low[axis],
            _ => high[axis] - at[axis],
        });
        offsets.rotate_left(usize::from(choice >> 2));
        numbers
            .get(&[low[0] + offsets[0], low[1] + offsets[1]])
            .copied()
    };
    plan.coordinates.iter().map(image).collect()
}

fn keeps_rules(plan: &Plan, map: &[Cell]) -> bool {
    let image = |cell: Cell| map[usize::from(cell)];
    let keeps_steps = |(steps, &own): (&Vec<Cell>, &Cell)| {
        (steps.iter()).all(|&to| plan.steps[usize::from(own)].contains(&image(to)))
    };
    (plan.targets.iter())
        .all(|&(kind, cell)| plan.targets.binary_search(&(kind, image(cell))).is_ok())
        && plan.steps.iter().zip(map).all(keeps_steps)
        && plan.pushes.iter().all(|&(stand, (kind, cell), to, price)| {
            let push = (image(stand), (kind, image(cell)), image(to), price);
            plan.pushes.binary_search(&push).is_ok()
        })
}
