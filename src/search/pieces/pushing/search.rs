//! Searches from the start and from the goal until the two meet.
//!
//! A forward state is one just after a push, and a backward state one just before. They meet where
//! the boxes agree and the pusher can walk from one to the other. Each side is ordered by twice its
//! price, plus its own bound, less the other's. That never falls along a move, and a route through
//! two open states costs at least the mean of their ranks.

mod expand;

use super::deadlocks::Deadlocks;
use super::table::{Entry, Status, Table};
use super::walk::Walk;
use super::warehouse::{BACKWARD, Cell, FORWARD, Place, Warehouse};
use crate::budget::{Budget, Exhausted};
use crate::search::Run;
use crate::search::pieces::Price;
use crate::search::pieces::bits::Bits;
use crate::search::pieces::queue::RankQueue;

const NO_PARENT: u32 = u32::MAX;
/// Larger patterns are found once a side has expanded one state for so many of their placings, by
/// when it has taken about as long as they will.
const PLACINGS_PER_VISIT: u64 = 2;

#[derive(Clone, Copy)]
pub struct Settings {
    pub from_both_ends: bool,
    pub finds_deadlocks: bool,
    pub is_eager: bool,
    /// The first route will do.
    pub takes_any: bool,
    /// A route must cost less.
    pub limit: Price,
    /// Of the first total, for the progress line.
    pub first_price: Price,
}

pub struct Search<'w, const N: usize> {
    warehouse: &'w Warehouse,
    settings: Settings,
    budget: &'w Budget,
    table: Table<N>,
    queues: [RankQueue<(Bits<N>, Cell)>; 2],
    deadlocks: [Deadlocks<'w, N>; 2],
    /// The boxes of each expanded state, and its parent.
    expanded: Vec<(Bits<N>, u32)>,
    visits: [u64; 2],
    /// The price of the best route so far, and the expanded states at which its halves end.
    best: Price,
    meeting: Option<[u32; 2]>,
    /// Of the state at hand: its walks, its images, the entries with its boxes, and its successors.
    walk: Walk<'w>,
    images: Vec<Bits<N>>,
    kin: Vec<usize>,
    successors: Vec<(Entry<N>, i64)>,
}

impl<'w, const N: usize> Search<'w, N> {
    pub fn new(warehouse: &'w Warehouse, settings: Settings, budget: &'w Budget) -> Self {
        Self {
            warehouse,
            settings,
            budget,
            table: Table::new(),
            queues: [RankQueue::new(), RankQueue::new()],
            deadlocks: [FORWARD, BACKWARD].map(|side| Deadlocks::new(warehouse, side)),
            expanded: Vec::new(),
            visits: [0; 2],
            best: settings.limit,
            meeting: None,
            walk: Walk::new(warehouse),
            images: Vec::new(),
            kin: Vec::new(),
            successors: Vec::new(),
        }
    }

    pub fn visited(&self) -> u64 {
        self.visits[FORWARD] + self.visits[BACKWARD]
    }

    /// Some image of the boxes at the start of a best route, and after each of its pushes.
    pub fn run(&mut self, start: &[Place]) -> Run<Option<Vec<Bits<N>>>> {
        let (warehouse, settings) = (self.warehouse, self.settings);
        self.seed(FORWARD, start, &[warehouse.pusher])?;
        if settings.from_both_ends {
            let (targets, cells) = &warehouse.directions[BACKWARD].origins[0];
            self.seed(BACKWARD, targets, cells)?;
        }
        while let Some(forward) = self.queues[FORWARD].least() {
            let (mut side, mut least) = (FORWARD, forward / 2);
            if settings.from_both_ends {
                let Some(backward) = self.queues[BACKWARD].least() else {
                    break;
                };
                least = (forward + backward + 1) / 2;
                side = usize::from(self.queues[BACKWARD].len() < self.queues[FORWARD].len());
            }
            let is_settled = match settings.takes_any {
                true => self.meeting.is_some(),
                false => least >= self.best as i64,
            };
            if is_settled {
                break;
            }
            let reached = (least + settings.first_price as i64) >> 32;
            self.budget
                .report(self.visited(), if settings.takes_any { 0 } else { reached });
            self.budget.tick(4 * warehouse.cells)?;
            self.expand_next(side)?;
            self.grow_deadlocks(side)?;
        }
        let lineage = |last: u32| {
            let at = |index: u32| self.expanded.get(index as usize);
            std::iter::successors(at(last), move |it| at(it.1)).map(|it| it.0)
        };
        Ok(self.meeting.map(|[forward, backward]| {
            let mut placings: Vec<_> = lineage(forward).collect();
            placings.reverse();
            placings.extend(lineage(backward));
            placings
        }))
    }

    fn seed(&mut self, side: usize, places: &[Place], cells: &[Cell]) -> Result<(), Exhausted> {
        let boxes = Bits::of(places.iter().copied());
        self.find_images(boxes);
        let rank = self.rank(side, 0, self.bounds(boxes));
        for &cell in cells {
            if places
                .iter()
                .all(|&place| self.warehouse.cell(place) != cell)
            {
                let (boxes, pusher) = self.least_image(cell, |_, image| image);
                let (parent, side, status) = (NO_PARENT, side as u8, Status::Open);
                self.successors.push((
                    Entry {
                        boxes,
                        price: 0,
                        parent,
                        pusher,
                        side,
                        status,
                    },
                    rank,
                ));
            }
        }
        self.offer_successors(side)
    }

    #[inline]
    fn bounds(&self, boxes: Bits<N>) -> [Price; 2] {
        let sum = |table: &[Price]| boxes.members().map(|it| table[usize::from(it)]).sum();
        self.warehouse
            .directions
            .each_ref()
            .map(|it| sum(&it.remaining))
    }

    #[inline]
    fn rank(&self, side: usize, price: Price, bounds: [Price; 2]) -> i64 {
        let (own, other) = (bounds[side] as i64, bounds[1 - side] as i64);
        match (self.settings.takes_any, self.settings.from_both_ends) {
            (true, _) => price as i64 + 4 * own,
            (false, true) => 2 * price as i64 + own - other,
            (false, false) => 2 * (price as i64 + own),
        }
    }

    #[inline]
    fn find_images(&mut self, boxes: Bits<N>) {
        let symmetries = self.warehouse.symmetries.iter();
        self.images.clear();
        self.images.extend(symmetries.map(|it| it.image(boxes)));
    }

    /// The state that stands for all the images of one. `change` makes its boxes from those at hand.
    #[inline]
    fn least_image(
        &self,
        pusher: Cell,
        change: impl Fn(&[Place], Bits<N>) -> Bits<N>,
    ) -> (Bits<N>, Cell) {
        let images = self.warehouse.symmetries.iter().zip(&self.images);
        let states =
            images.map(|(it, &image)| (change(&it.places, image), it.cells[usize::from(pusher)]));
        states.min().expect("one symmetry changes nothing")
    }

    #[inline]
    fn offer_successors(&mut self, side: usize) -> Result<(), Exhausted> {
        self.table.make_room(self.successors.len(), self.budget)?;
        let touched = self
            .successors
            .iter()
            .map(|it| self.table.touch(it.0.boxes));
        std::hint::black_box(touched.fold(0, |all, it| all ^ it));
        for (entry, rank) in self.successors.drain(..) {
            if self.table.offer(entry, !self.settings.takes_any) {
                self.queues[side].push(rank, (entry.boxes, entry.pusher), self.budget)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn grow_deadlocks(&mut self, side: usize) -> Result<(), Exhausted> {
        if self.settings.finds_deadlocks
            && let Some(placings) = self.deadlocks[side].next_placings()
            && (self.settings.is_eager || self.visits[side] * PLACINGS_PER_VISIT >= placings as u64)
        {
            self.deadlocks[side].grow(placings, self.budget)?;
        }
        Ok(())
    }
}
