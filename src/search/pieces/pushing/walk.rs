//! How far the pusher has to walk, round the boxes.

use super::warehouse::{Cell, Place, Warehouse};

const UNREACHED: u16 = u16::MAX;
const BLOCKED: u16 = u16::MAX - 1;

pub struct Walk<'w> {
    warehouse: &'w Warehouse,
    /// By cell.
    steps: Vec<u16>,
    /// The cells reached, nearest first, and room for one more.
    queue: Vec<Cell>,
    reached: usize,
}

impl<'w> Walk<'w> {
    pub fn new(warehouse: &'w Warehouse) -> Self {
        Self {
            warehouse,
            steps: vec![UNREACHED; warehouse.cells],
            queue: vec![0; warehouse.cells + 1],
            reached: 0,
        }
    }

    /// A breadth-first search, with no branch on whether a cell is new.
    #[inline]
    pub fn measure(&mut self, boxes: impl Iterator<Item = Place>, from: Cell) {
        let (warehouse, steps, queue) = (self.warehouse, &mut self.steps[..], &mut self.queue[..]);
        steps.fill(UNREACHED);
        boxes.for_each(|place| steps[usize::from(warehouse.cell(place))] = BLOCKED);
        (queue[0], steps[usize::from(from)]) = (from, 0);
        let (mut taken, mut end) = (0, 1);
        while taken < end {
            let here = queue[taken];
            let further = steps[usize::from(here)] + 1;
            for &cell in warehouse.neighbours(here) {
                let known = &mut steps[usize::from(cell)];
                let is_new = *known == UNREACHED;
                queue[end] = cell;
                *known = std::hint::select_unpredictable(is_new, further, *known);
                end += usize::from(is_new);
            }
            taken += 1;
        }
        self.reached = end;
    }

    #[inline]
    pub fn steps_to(&self, cell: Cell) -> Option<u64> {
        let steps = self.steps[usize::from(cell)];
        (steps < BLOCKED).then_some(steps.into())
    }

    #[inline]
    pub fn has_box(&self, cell: Cell) -> bool {
        self.steps[usize::from(cell)] == BLOCKED
    }

    pub fn region(&self) -> &[Cell] {
        &self.queue[..self.reached]
    }

    /// The cells of a shortest walk to one that was reached, less the first.
    pub fn path_to(&self, end: Cell) -> Vec<Cell> {
        let before = |&cell: &Cell| {
            let nearer = self.steps_to(cell)?.checked_sub(1)?;
            let mut around = self.warehouse.neighbours(cell).iter().copied();
            around.find(|&other| self.steps_to(other) == Some(nearer))
        };
        let mut cells: Vec<_> = std::iter::successors(Some(end), before).collect();
        cells.pop();
        cells.reverse();
        cells
    }
}
