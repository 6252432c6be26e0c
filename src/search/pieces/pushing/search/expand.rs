//! Expands one state: its walks, the states that they meet, and the pushes or pulls at their ends.

use super::{NO_PARENT, Search};
use crate::search::pieces::bits::Bits;
use crate::search::pieces::pushing::table::{Entry, Status};
use crate::search::pieces::pushing::warehouse::{BACKWARD, Cell, FORWARD};
use crate::search::pieces::{OVERFLOW, Price};
use crate::search::{Halt, Run};

impl<const N: usize> Search<'_, N> {
    /// Where any route will do, walks are free, and so one state stands for its whole region.
    #[inline]
    fn walk_price(&self, cell: Cell) -> Option<Price> {
        let step = self.warehouse.step_price * Price::from(!self.settings.takes_any);
        Some(self.walk.steps_to(cell)? * step)
    }

    pub(super) fn expand_next(&mut self, side: usize) -> Run<()> {
        let Some((boxes, pusher)) = self.queues[side].pop() else {
            return Ok(());
        };
        self.table.find_all(boxes, &mut self.kin);
        let is_it = |&&at: &&usize| {
            let entry = &self.table.entries[at];
            (entry.pusher, usize::from(entry.side), entry.status) == (pusher, side, Status::Open)
        };
        let Some(&at) = self.kin.iter().find(is_it) else {
            return Ok(());
        };
        let (state, number) = (self.table.entries[at], self.expanded.len() as u32);
        if number == NO_PARENT {
            return Err(self.budget.out_of_memory().into());
        } else if (2 * state.price) & OVERFLOW != 0 {
            return Err(Halt::Declined);
        }
        self.walk.measure(boxes.members(), pusher);
        self.find_images(boxes);
        if self.is_dominated(&state) {
            self.table.entries[at].status = Status::Dominated;
            return Ok(());
        }
        self.table.entries[at].status = Status::Expanded;
        self.budget.grow(&mut self.expanded, 1)?;
        self.expanded.push((boxes, state.parent));
        self.visits[side] += 1;
        self.meet_kin(&state, number);
        self.add_successors(&state, number);
        Ok(self.offer_successors(side)?)
    }

    /// Whether an expanded state could have walked here at no loss.
    #[inline]
    fn is_dominated(&self, state: &Entry<N>) -> bool {
        self.kin
            .iter()
            .map(|&at| &self.table.entries[at])
            .any(|other| {
                let is_no_worse =
                    |walk| other.price + walk <= state.price || self.settings.takes_any;
                (other.side, other.status) == (state.side, Status::Expanded)
                    && self.walk_price(other.pusher).is_some_and(is_no_worse)
            })
    }

    /// Notes the routes through this state, and the open states that it makes useless.
    #[inline]
    fn meet_kin(&mut self, state: &Entry<N>, number: u32) {
        let mut ends = [NO_PARENT; 2];
        ends[usize::from(state.side)] = number;
        if !self.settings.from_both_ends
            && state.price < self.best
            && Bits::of(self.warehouse.targets().iter().copied()).includes(state.boxes)
        {
            (self.best, self.meeting) = (state.price, Some(ends));
        }
        for &at in &self.kin {
            let other = self.table.entries[at];
            let images = self.warehouse.symmetries.iter().zip(&self.images);
            let walks = (images.filter(|(_, image)| **image == state.boxes))
                .filter_map(|(it, _)| self.walk_price(it.cells[usize::from(other.pusher)]));
            let Some(there) = walks.min().map(|walk| state.price + walk) else {
                continue;
            };
            if other.side != state.side && there + other.price < self.best {
                ends[usize::from(other.side)] = other.parent;
                (self.best, self.meeting) = (there + other.price, Some(ends));
            } else if (other.side, other.status) == (state.side, Status::Open)
                && there <= other.price
            {
                self.table.entries[at].status = Status::Dominated;
            }
        }
    }

    #[inline]
    fn add_successors(&mut self, state: &Entry<N>, parent: u32) {
        let (side, directions) = (usize::from(state.side), &self.warehouse.directions);
        let bounds = self.bounds(state.boxes);
        for index in state
            .boxes
            .members()
            .flat_map(|it| directions[side].shifts_from(it))
        {
            let shift = &directions[side].shifts[index];
            let Some(walk) = self.walk_price(shift.stand) else {
                continue;
            };
            let (from, to) = (usize::from(shift.from), usize::from(shift.to));
            let price = state.price + walk + shift.price;
            let bounds = [FORWARD, BACKWARD].map(|it| {
                bounds[it] + directions[it].remaining[to] - directions[it].remaining[from]
            });
            if self.walk.has_box(shift.room)
                || price + bounds[side] >= self.best
                || self.deadlocks[side].forbids(index, state.boxes)
            {
                continue;
            }
            let (boxes, pusher) = self.least_image(shift.end, |places, image| {
                image.toggled(places[from]).toggled(places[to])
            });
            let entry = Entry {
                boxes,
                price,
                parent,
                pusher,
                status: Status::Open,
                ..*state
            };
            self.successors
                .push((entry, self.rank(side, price, bounds)));
        }
    }
}
