//! The states that wait to be expanded: a set of cells for each layer and cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::Cost;
use super::cells::Cells;
use super::ground::Ground;
use crate::search::Run;

#[derive(Default)]
pub struct Frontier {
    order: BinaryHeap<Reverse<(Cost, usize)>>,
    /// By layer.
    waiting: Vec<SmallVec<[(Cost, Cells); 2]>>,
    /// Sets that are no longer needed.
    pub spare: Vec<Cells>,
}

impl Frontier {
    #[inline(always)]
    pub fn set(&mut self, layer: usize, cost: Cost, ground: &Ground) -> Run<&mut Cells> {
        if self.waiting.len() <= layer {
            self.waiting.resize_with(layer + 1, SmallVec::new);
        }
        let sets = &mut self.waiting[layer];
        if let Some(known) = sets.iter().position(|it| it.0 == cost) {
            return Ok(&mut sets[known].1);
        }
        let mut cells = self.spare.pop().map_or_else(|| ground.empty_set(), Ok)?;
        cells.words_mut().fill(0);
        self.order.push(Reverse((cost, layer)));
        sets.push((cost, cells));
        Ok(&mut sets.last_mut().expect("one was just added").1)
    }

    pub fn pop(&mut self) -> Option<(Cost, usize, Cells)> {
        let Reverse((cost, layer)) = self.order.pop()?;
        let place = self.waiting[layer].iter().position(|it| it.0 == cost)?;
        Some((cost, layer, self.waiting[layer].swap_remove(place).1))
    }
}
