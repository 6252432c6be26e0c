//! Moves every cell of a set at once. A set is a word for each row, with a bit for each column.

use crate::board::Shape;
use crate::compile::Motion;

pub type Row = u64;

/// The cells that can be entered, and room to work in.
pub struct Ground {
    shape: Shape,
    pub open: Vec<Row>,
    ray: Vec<Row>,
    next: Vec<Row>,
}

/// A shift by a signed number of columns, as two shifts of which one is by nothing.
#[derive(Clone, Copy)]
struct Shift(u32, u32);

impl Shift {
    #[inline(always)]
    fn by(cols: i64) -> Self {
        Self(cols.max(0) as u32, (-cols).max(0) as u32)
    }

    #[inline(always)]
    fn of(self, row: Row) -> Row {
        row << self.0 >> self.1
    }
}

impl Ground {
    pub fn new(shape: Shape, open: Vec<Row>) -> Self {
        Self {
            shape,
            ray: open.clone(),
            next: open.clone(),
            open,
        }
    }

    /// Sets `landing` to the cells that any of `motions` reaches from any cell of `from`.
    #[inline(always)]
    pub fn spread(&mut self, from: &[Row], motions: &[Motion], landing: &mut [Row]) {
        landing.fill(0);
        for motion in motions {
            match motion.dir.row {
                _ if motion.stays() => landing
                    .iter_mut()
                    .zip(from)
                    .for_each(|(row, from)| *row |= from),
                _ if !motion.is_ray() => step(from, motion, &self.open, landing),
                _ if !motion.is_unbounded(self.shape) => self.bounded_ray(from, motion, landing),
                0 => self.along_rows(from, motion, landing),
                _ => self.across_rows(from, motion, landing),
            }
        }
    }

    #[inline(always)]
    fn bounded_ray(&mut self, from: &[Row], motion: &Motion, landing: &mut [Row]) {
        self.ray.copy_from_slice(from);
        for steps in 1..=motion.longest {
            self.next.fill(0);
            step(&self.ray, motion, &self.open, &mut self.next);
            std::mem::swap(&mut self.ray, &mut self.next);
            if steps >= motion.shortest {
                landing
                    .iter_mut()
                    .zip(&self.ray)
                    .for_each(|(row, ray)| *row |= ray);
            }
        }
    }

    /// Doubles the distance covered in each round, while `next` holds the cells with that far clear behind them.
    #[inline(always)]
    fn along_rows(&mut self, from: &[Row], motion: &Motion, landing: &mut [Row]) {
        let mut cols = motion.dir.col;
        for (((ray, clear), from), open) in self
            .ray
            .iter_mut()
            .zip(&mut self.next)
            .zip(from)
            .zip(&self.open)
        {
            (*ray, *clear) = (Shift::by(cols).of(*from) & open, *open);
        }
        while cols.unsigned_abs() < self.shape.width as u64 {
            let shift = Shift::by(cols);
            for (ray, clear) in self.ray.iter_mut().zip(&mut self.next) {
                *ray |= shift.of(*ray) & *clear;
                *clear &= shift.of(*clear);
            }
            cols *= 2;
        }
        landing
            .iter_mut()
            .zip(&self.ray)
            .for_each(|(row, ray)| *row |= ray);
    }

    /// Carries the rays from row to row.
    #[inline(always)]
    fn across_rows(&mut self, from: &[Row], motion: &Motion, landing: &mut [Row]) {
        let (shift, stride) = (Shift::by(motion.dir.col), motion.dir.row as isize);
        let (height, open) = (from.len(), &self.open[..from.len()]);
        for offset in 0..stride.unsigned_abs() {
            let (mut row, mut carried) = (
                if stride > 0 {
                    offset
                } else {
                    height - 1 - offset
                },
                0,
            );
            while row < height {
                let ray = shift.of(carried) & open[row];
                landing[row] |= ray;
                (carried, row) = (ray | from[row], row.wrapping_add_signed(stride));
            }
        }
    }
}

#[inline(always)]
fn step(from: &[Row], motion: &Motion, open: &[Row], landing: &mut [Row]) {
    let (shift, Shift(down, up)) = (Shift::by(motion.dir.col), Shift::by(motion.dir.row));
    let targets = landing[down as usize..]
        .iter_mut()
        .zip(&open[down as usize..]);
    targets
        .zip(&from[up as usize..])
        .for_each(|((row, open), from)| *row |= shift.of(*from) & open);
}
