//! What the moves do in each layer, as compiled code tells it.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::ground::{Ground, Ray};
use super::{Cost, call};
use crate::backend::Machine;
use crate::budget::Budget;
use crate::driver::{LayerTables, reach};
use crate::search::Run;

/// About how many words are shifted in the time that describing one landing takes.
const LANDING_WORK: u64 = 200;

type Scalars = SmallVec<[i64; 4]>;

/// Some cells that a layer treats alike.
#[derive(Clone, Copy)]
pub enum Alike {
    All,
    /// But for those that the layer singles out.
    Class(usize),
    Singled(usize),
}

#[derive(Clone)]
pub enum Reach {
    Stay,
    Jump,
    Rays(Range<usize>),
}

/// Landings of one move that differ only in their cell.
#[derive(Clone)]
pub struct Spread {
    pub reach: Reach,
    pub landings: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Landing {
    pub cells: Alike,
    pub gain: Cost,
    pub layer: usize,
}

/// Ranges of the lists in `Layers`.
#[derive(Clone)]
pub struct Layer {
    pub singled: Range<usize>,
    pub goals: Range<usize>,
    pub spreads: Range<usize>,
}

#[derive(Default)]
pub struct Layers {
    numbers: HashMap<Scalars, usize>,
    pub scalars: Vec<Scalars>,
    pub singled: Vec<usize>,
    pub goals: Vec<Alike>,
    pub spreads: Vec<Spread>,
    pub landings: Vec<Landing>,
    /// For each ray that has been described, its place in `rays`.
    ray_numbers: Vec<usize>,
    known_rays: HashMap<[i64; 5], usize>,
    rays: Vec<Option<Ray>>,
}

impl Layers {
    /// The gain, the cell and the layer of a turn with so many totals.
    pub fn read_turn(&mut self, turn: &[i64], totals: usize) -> (Cost, usize, usize) {
        let (gains, scalars) = (&turn[..totals], &turn[totals + 1..]);
        let layer = self.numbers.get(scalars).copied().unwrap_or_else(|| {
            self.numbers.insert(scalars.into(), self.scalars.len());
            self.scalars.push(scalars.into());
            self.scalars.len() - 1
        });
        let gain = std::array::from_fn(|at| gains.get(at).copied().unwrap_or(0));
        (gain, turn[totals] as usize, layer)
    }

    pub fn rays(&self, range: Range<usize>) -> impl Iterator<Item = &Ray> {
        (self.ray_numbers[range].iter()).filter_map(|&number| self.rays[number].as_ref())
    }

    /// Makes it the state that compiled code reads.
    pub fn select(&self, machine: &mut Machine, tables: &LayerTables, layer: usize, cell: usize) {
        let scalars = [cell as i64]
            .into_iter()
            .chain(self.scalars[layer].iter().copied());
        (tables.scalars.iter().zip(scalars))
            .for_each(|(&var, value)| machine.memory.set(var, value));
    }

    pub fn describe(
        &mut self,
        (machine, tables, budget): (&mut Machine, &LayerTables, &Budget),
        ground: &mut Ground,
        layer: usize,
        totals: usize,
    ) -> Run<Layer> {
        self.select(machine, tables, layer, 0);
        call(machine, tables.describe, budget)?;
        let items = |buffer| machine.memory.items::<i64>(buffer);
        for &ray in &items(tables.rays).as_chunks::<5>().0[self.ray_numbers.len()..] {
            let [floor, row, col, shortest, longest] = ray;
            let number = *self.known_rays.entry(ray).or_insert(self.rays.len());
            if number == self.rays.len() {
                self.rays
                    .push(ground.ray([floor, row, col], [shortest, longest])?);
            }
            budget.grow(&mut self.ray_numbers, 1)?;
            self.ray_numbers.push(number);
        }
        let (singled, goals, spreads) = (self.singled.len(), self.goals.len(), self.spreads.len());
        let samples = items(tables.samples).as_chunks::<3>().0;
        let alike = |&[cell, class, _]: &[i64; 3]| match class {
            0 => Alike::Singled(cell as usize),
            _ => Alike::Class(class as usize),
        };
        (self.singled).extend(
            samples
                .iter()
                .filter(|it| it[1] == 0)
                .map(|it| it[0] as usize),
        );
        (self.goals).extend(samples.iter().filter(|it| it[2] != 0).map(alike));
        let (mut read, width) = (0, 1 + totals + tables.scalars.len());
        for &[first, end, reads_cell, last] in items(tables.spreads).as_chunks().0 {
            let (own, start) = (
                &items(tables.landings)[read..last as usize],
                self.landings.len(),
            );
            budget.grow(&mut self.landings, own.len() / width)?;
            for landing in own.chunks_exact(width) {
                let (gain, _, layer) = self.read_turn(&landing[1..], totals);
                let cells = if reads_cell == 0 {
                    Alike::All
                } else {
                    alike(&samples[landing[0] as usize])
                };
                self.landings.push(Landing { cells, gain, layer });
                ground.work += LANDING_WORK;
            }
            let reach = match first {
                reach::STAY => Reach::Stay,
                reach::JUMP => Reach::Jump,
                _ => Reach::Rays(first as usize..end as usize),
            };
            let landings = start..self.landings.len();
            self.spreads
                .extend((!own.is_empty()).then_some(Spread { reach, landings }));
            read = last as usize;
        }
        Ok(Layer {
            singled: singled..self.singled.len(),
            goals: goals..self.goals.len(),
            spreads: spreads..self.spreads.len(),
        })
    }
}
