//! Moves every cell of a set along a ray at once. Each shift doubles the lengths that are covered.

use hashbrown::HashMap;

use super::cells::{Cells, Shiftable};
use crate::board::Shape;
use crate::budget::Budget;
use crate::lower::data::MARGIN;
use crate::search::{Halt, Run};

/// A direction as its floors, rows and columns.
type Direction = [i64; 3];

/// What is added to a cell, and the index of the mask of the cells where that can lead.
type Shift = (isize, usize);

pub struct Ray {
    /// What one step adds to a cell.
    offset: isize,
    shortest: usize,
    longest: usize,
    /// The cells that one step can lead to, as an index into `Ground::masks`.
    first_mask: usize,
    /// Those after its fewest steps, and those by which the set then grows.
    first: Shift,
    later: Vec<Shift>,
}

pub struct Ground<'b> {
    budget: &'b Budget,
    extents: [i64; 3],
    strides: [i64; 3],
    pub size: usize,
    /// The cells that can be entered, and those that can be left.
    pub open: Cells,
    pub firm: Cells,
    /// For a direction and a number of steps, the cells where they can end.
    masks: Vec<Cells>,
    mask_numbers: HashMap<(Direction, usize), usize>,
    room: [Shiftable; 3],
    /// How many words have been worked out.
    pub work: u64,
}

#[inline(always)]
fn only_moved(_: u64, _: u64, moved: u64) -> u64 {
    moved
}

impl<'b> Ground<'b> {
    pub fn new(
        shape: Shape,
        has_floors: bool,
        [open, firm]: [Cells; 2],
        size: usize,
        budget: &'b Budget,
    ) -> Run<Self> {
        let extents = [shape.floors, shape.height, shape.width].map(|it| it as i64);
        let row = extents[2] + 2 * MARGIN;
        Ok(Self {
            budget,
            extents,
            strides: [
                row * (extents[1] + 2 * MARGIN) * i64::from(has_floors),
                row,
                1,
            ],
            size,
            room: [
                Shiftable::like(&open, budget)?,
                Shiftable::like(&open, budget)?,
                Shiftable::like(&open, budget)?,
            ],
            open,
            firm,
            masks: Vec::new(),
            mask_numbers: HashMap::new(),
            work: 0,
        })
    }

    pub fn empty_set(&self) -> Run<Cells> {
        Ok(Cells::new(self.size, self.budget)?)
    }

    fn offset(&self, dir: Direction, steps: usize) -> isize {
        (0..3)
            .map(|axis| dir[axis] * self.strides[axis])
            .sum::<i64>() as isize
            * steps as isize
    }

    /// `None` if it leads nowhere.
    pub fn ray(&mut self, dir: Direction, [shortest, longest]: [i64; 2]) -> Run<Option<Ray>> {
        let moving = (0..3).filter(|&axis| dir[axis] != 0);
        let room = moving.map(|axis| (self.extents[axis] - 1) as u64 / dir[axis].unsigned_abs());
        // A step of nothing enters no cell, which no shift can tell.
        let longest = longest.min(room.min().ok_or(Halt::Declined)? as i64);
        if shortest > longest {
            return Ok(None);
        }
        let (shortest, longest) = (shortest as usize, longest as usize);
        let (mut covered, lengths, mut later) = (1, longest - shortest + 1, Vec::new());
        while covered < lengths {
            let steps = covered.min(lengths - covered);
            let mask = self.mask(dir, steps)?;
            if !self.masks[mask].any(&self.open, &self.open, |own, _, _| own) {
                break;
            }
            later.push((self.offset(dir, steps), mask));
            covered += steps;
        }
        Ok(Some(Ray {
            offset: self.offset(dir, 1),
            shortest,
            longest,
            first_mask: self.mask(dir, 1)?,
            first: (self.offset(dir, shortest), self.mask(dir, shortest)?),
            later,
        }))
    }

    fn mask(&mut self, dir: Direction, steps: usize) -> Run<usize> {
        if let Some(&known) = self.mask_numbers.get(&(dir, steps)) {
            return Ok(known);
        }
        let mut mask = self.empty_set()?;
        if steps == 1 {
            self.room[0].own().copy_from_slice(self.firm.words());
            self.room[0].shift(
                self.offset(dir, 1),
                &self.open,
                mask.words_mut(),
                only_moved,
            );
            self.cut_wrapped_steps(dir, &mut mask);
        } else {
            let last = steps.next_power_of_two() / 2;
            let (before, after) = (self.mask(dir, steps - last)?, self.mask(dir, last)?);
            self.room[0]
                .own()
                .copy_from_slice(self.masks[before].words());
            self.room[0].shift(
                self.offset(dir, last),
                &self.masks[after],
                mask.words_mut(),
                only_moved,
            );
        }
        self.work += 4 * mask.words().len() as u64;
        self.masks.push(mask);
        self.mask_numbers.insert((dir, steps), self.masks.len() - 1);
        Ok(self.masks.len() - 1)
    }

    /// A step that is longer than the margin would come in at the board's other side.
    fn cut_wrapped_steps(&mut self, dir: Direction, mask: &mut Cells) {
        for axis in [1, 2].into_iter().filter(|&axis| dir[axis].abs() > MARGIN) {
            let (stride, extent) = (self.strides[axis], self.extents[axis]);
            for cell in mask.clone().iter() {
                let along = cell as i64 / stride % (extent + 2 * MARGIN) - MARGIN;
                mask.put(cell, (0..extent).contains(&(along - dir[axis])));
            }
            self.work += 4 * self.size as u64;
        }
    }

    /// Begins the rays from these cells.
    #[inline(always)]
    pub fn set_out(&mut self, from: &Cells) {
        self.room[0].own().copy_from_slice(from.words());
    }

    /// Adds to `reached` the cells where the ray may stop.
    #[inline(always)]
    pub fn spread(&mut self, ray: &Ray, reached: &mut Cells) {
        let ([from, old, new], reached) = (&mut self.room, reached.words_mut());
        let (mut old, mut new, (offset, mask)) = (old, new, ray.first);
        self.work += reached.len() as u64;
        let Some((&last, middle)) = ray.later.split_last() else {
            from.shift(offset, &self.masks[mask], reached, |all, _, moved| {
                all | moved
            });
            return;
        };
        from.shift(offset, &self.masks[mask], old.own(), only_moved);
        for &(offset, mask) in middle {
            self.work += reached.len() as u64;
            if !old.shift(offset, &self.masks[mask], new.own(), |_, own, moved| {
                own | moved
            }) {
                break;
            }
            std::mem::swap(&mut old, &mut new);
        }
        old.shift(last.0, &self.masks[last.1], reached, |all, own, moved| {
            all | own | moved
        });
    }

    /// A cell of `from` from which the ray may stop on `to`.
    pub fn source(&self, ray: &Ray, from: &Cells, to: usize) -> Option<usize> {
        let can_enter = |cell: &usize| self.masks[ray.first_mask].has(*cell);
        let back = |cell: &usize| can_enter(cell).then(|| cell.wrapping_add_signed(-ray.offset));
        let behind = std::iter::successors(Some(to), back).take(ray.longest + 1);
        behind.skip(ray.shortest).find(|&cell| from.has(cell))
    }
}
