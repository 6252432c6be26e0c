//! The placings of a few boxes from which they can never all reach targets.
//!
//! Taking the other boxes away only frees the pusher, so a placing that is hopeless without them is
//! hopeless with them. The hopeful ones are found by pulling boxes back from the targets. The same
//! holds backwards in time, of placings that no boxes of the start can come to.

use super::patterns::Patterns;
use super::walk::Walk;
use super::warehouse::{Cell, Place, Warehouse};
use crate::budget::{Budget, Exhausted};
use crate::search::pieces::bits::Bits;

/// The most boxes in a placing.
const MAX_SIZE: usize = 6;
const MAX_BITS: usize = 1 << 30;

pub struct Deadlocks<'w, const N: usize> {
    warehouse: &'w Warehouse,
    side: usize,
    /// The most boxes in any of the patterns.
    size: usize,
    /// By shift: the least sets of other boxes that make it hopeless.
    patterns: Vec<Patterns<N>>,
    /// `binomials[n][k]` is the number of ways to take `k + 1` of `n`.
    binomials: Vec<[usize; MAX_SIZE]>,
}

impl<'w, const N: usize> Deadlocks<'w, N> {
    pub fn new(warehouse: &'w Warehouse, side: usize) -> Self {
        Self {
            warehouse,
            side,
            size: 1,
            patterns: vec![Patterns::new(); warehouse.directions[side].shifts.len()],
            binomials: (0..=warehouse.places.len()).map(binomials).collect(),
        }
    }

    #[inline]
    pub fn forbids(&self, shift: usize, boxes: Bits<N>) -> bool {
        self.patterns[shift].has_part_of(boxes)
    }

    /// How many placings of one box more there are, unless they are too many to go through.
    pub fn next_placings(&self) -> Option<usize> {
        let placings = *self.binomials.last()?.get(self.size)?;
        let fits = placings.saturating_mul(self.warehouse.cells) <= MAX_BITS;
        (fits && self.size + 1 < self.warehouse.start.as_ref()?.len()).then_some(placings)
    }

    /// Adds the patterns of one box more.
    pub fn grow(&mut self, placings: usize, budget: &Budget) -> Result<(), Exhausted> {
        self.size += 1;
        let hopeful = self.hopeful(placings, budget)?;
        let (warehouse, mut found) = (self.warehouse, Vec::new());
        for (index, shift) in warehouse.directions[self.side].shifts.iter().enumerate() {
            let is_free = |&place: &Place| {
                ![
                    shift.stand,
                    shift.end,
                    warehouse.cell(shift.from),
                    warehouse.cell(shift.to),
                ]
                .contains(&warehouse.cell(place))
            };
            let others: Vec<_> = (0..warehouse.places.len() as Place)
                .filter(is_free)
                .collect();
            let moved = Bits::EMPTY.toggled(shift.to);
            each_superset(moved, &others, self.size - 1, &mut |boxes, lacking| {
                budget.tick(4)?;
                let is_new = (lacking > 0
                    || !has(&hopeful, self.first_bit(boxes) + usize::from(shift.end)))
                    && !self.forbids(index, boxes);
                found.extend((is_new && lacking == 0).then_some(boxes.toggled(shift.to)));
                Ok(is_new)
            })?;
            budget.reserve(4 * self.size * size_of_val(&found[..]))?;
            self.patterns[index].add(&found);
            found.clear();
        }
        Ok(())
    }

    /// A bit for each placing and each cell of the pusher.
    fn hopeful(&self, placings: usize, budget: &Budget) -> Result<Vec<u64>, Exhausted> {
        let (warehouse, other) = (self.warehouse, &self.warehouse.directions[1 - self.side]);
        let mut hopeful = budget.collect(std::iter::repeat_n(
            0,
            (placings * warehouse.cells).div_ceil(64),
        ))?;
        let (mut walk, mut pending) = (Walk::new(warehouse), Vec::<(Bits<N>, Cell)>::new());
        let mut spread = |boxes: Bits<N>, cells: &[Cell]| {
            let is_free = |&&cell: &&Cell| boxes.members().all(|it| warehouse.cell(it) != cell);
            pending.extend(cells.iter().filter(is_free).map(|&cell| (boxes, cell)));
            while let Some((boxes, cell)) = pending.pop() {
                let first = self.first_bit(boxes);
                if has(&hopeful, first + usize::from(cell)) {
                    continue;
                }
                budget.tick(warehouse.cells)?;
                budget.grow(&mut pending, other.shifts.len())?;
                walk.measure(boxes.members(), cell);
                for bit in walk.region().iter().map(|&cell| first + usize::from(cell)) {
                    hopeful[bit / 64] |= 1 << (bit % 64);
                }
                for shift in boxes
                    .members()
                    .flat_map(|it| &other.shifts[other.shifts_from(it)])
                {
                    if walk.steps_to(shift.stand).is_some() && !walk.has_box(shift.room) {
                        pending.push((boxes.toggled(shift.from).toggled(shift.to), shift.end));
                    }
                }
            }
            Ok(true)
        };
        for (places, cells) in &other.origins {
            each_superset(
                Bits::EMPTY,
                places,
                self.size,
                &mut |boxes, lacking| match lacking {
                    0 => spread(boxes, cells),
                    _ => Ok(true),
                },
            )?;
        }
        Ok(hopeful)
    }

    #[inline]
    fn first_bit(&self, boxes: Bits<N>) -> usize {
        let term = |(index, place): (usize, Place)| self.binomials[usize::from(place)][index];
        boxes.members().enumerate().map(term).sum::<usize>() * self.warehouse.cells
    }
}

#[inline]
fn has(bits: &[u64], bit: usize) -> bool {
    bits[bit / 64] >> (bit % 64) & 1 == 1
}

fn binomials(n: usize) -> [usize; MAX_SIZE] {
    let mut ways = 1_usize;
    std::array::from_fn(|k| {
        ways = ways.saturating_mul(n.saturating_sub(k)) / (k + 1);
        ways
    })
}

/// Adds `count` of `places` to `boxes` in every way. `visit` sees each set on the way, with the
/// number that it still lacks, and says whether to go on from it.
fn each_superset<const N: usize>(
    boxes: Bits<N>,
    places: &[Place],
    count: usize,
    visit: &mut impl FnMut(Bits<N>, usize) -> Result<bool, Exhausted>,
) -> Result<(), Exhausted> {
    for last in count - 1..places.len() {
        let more = boxes.toggled(places[last]);
        if visit(more, count - 1)? && count > 1 {
            each_superset(more, &places[..last], count - 1, visit)?;
        }
    }
    Ok(())
}
