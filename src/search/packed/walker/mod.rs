//! The states of a game with a lone piece, or none.

mod geometry;
mod hubs;

use self::hubs::Hubs;
use super::{Arrivals, Space};
use crate::board::Shape;
use crate::compile::{Frame, Locus, Machine, NOWHERE, Packing, Patch, Program, Spot};
use crate::model::{Model, State};
use crate::position::Position;
use crate::search::{Halt, Request, Run, Technique};

/// A key is the piece's cell, then the slots. Positions off the board are numbered after the cells,
/// as they are met.
pub struct Walker<'a> {
    model: &'a Model<'a>,
    machine: Machine<'a>,
    packing: Packing,
    shape: Shape,
    solid: Patch,
    sink: Patch,
    outposts: Vec<Position>,
    outpost_numbers: hashbrown::HashMap<Position, usize>,
    numbers: Vec<i64>,
    here: Spot,
    directions: Vec<[i64; 3]>,
    cells: Vec<[i64; 1]>,
    /// For each move.
    hubs: Vec<Option<Hubs>>,
}

impl<'a> Walker<'a> {
    pub fn new(model: &'a Model<'a>, program: &'a Program, request: &Request) -> Run<Self> {
        let techniques = request.techniques;
        let may_skip = techniques.has(Technique::Hubs) && !request.needs_every_best_solution();
        let hubs = |code| Hubs::new(program, code, techniques.eager).filter(|_| may_skip);
        let (mut solid, mut sink, mut places) = (Patch::default(), Patch::default(), 1);
        if !model.pieces.is_empty() {
            (solid, sink) = (
                Patch::new(model.world.solid()?),
                Patch::new(model.world.sink()?),
            );
            places = if sink.has_outside() {
                u32::MAX.into()
            } else {
                program.assembler.shape.cells() as i64
            };
        }
        Ok(Self {
            model,
            machine: Machine::new(program),
            packing: Packing::new(
                std::iter::once((0, places - 1)).chain(Packing::slot_ranges(model)),
            ),
            shape: program.assembler.shape,
            solid,
            sink,
            outposts: Vec::new(),
            outpost_numbers: hashbrown::HashMap::new(),
            numbers: vec![0; 1 + model.slot_count()],
            here: Spot::default(),
            directions: Vec::new(),
            cells: Vec::new(),
            hubs: program.moves.iter().map(hubs).collect(),
        })
    }

    fn number(&mut self, spot: Spot) -> i64 {
        if spot.cell != NOWHERE {
            return spot.cell;
        }
        let outpost = self
            .outpost_numbers
            .entry(spot.position)
            .or_insert_with(|| {
                self.outposts.push(spot.position);
                self.outposts.len() - 1
            });
        (self.shape.cells() + *outpost) as i64
    }

    fn spot(&self, number: i64) -> Spot {
        match (number as usize).checked_sub(self.shape.cells()) {
            Some(outpost) => Spot {
                cell: NOWHERE,
                position: self.outposts[outpost],
            },
            None => Spot::of_cell(self.shape, number as usize),
        }
    }

    fn check(&mut self) -> Run<()> {
        self.model
            .world
            .budget
            .tick(std::mem::take(&mut self.machine.frame.passes))?;
        if self.machine.frame.faulted {
            Err(Halt::Faulted(Some(self.state_of(&self.numbers))))
        } else {
            Ok(())
        }
    }

    fn state_of(&self, numbers: &[i64]) -> State {
        let pieces = self
            .model
            .pieces
            .iter()
            .map(|_| self.spot(numbers[0]).position)
            .collect();
        State {
            pieces,
            slots: numbers[1..].into(),
        }
    }
}

#[inline]
fn arrive(packing: &Packing, place: i64, frame: &Frame, amounts: &[i64], arrivals: &mut Arrivals) {
    packing.pack(
        std::iter::once(place).chain(frame.slots().iter().copied()),
        &mut arrivals.keys,
    );
    arrivals.amounts.extend(amounts.iter().copied());
}

impl Space for Walker<'_> {
    fn packing(&self) -> &Packing {
        &self.packing
    }

    fn starts(&mut self, request: &Request, arrivals: &mut Arrivals) -> Run<()> {
        if let Some(node) = &request.from {
            let place = node
                .state
                .pieces
                .first()
                .map_or(0, |&position| self.number(Spot::at(self.shape, position)));
            self.machine
                .frame
                .slots_mut()
                .copy_from_slice(&node.state.slots);
            arrive(
                &self.packing,
                place,
                &self.machine.frame,
                &node.totals,
                arrivals,
            );
            return Ok(());
        }
        let (layers, budget) = (self.model.first_layers()?, self.model.world.budget);
        let place = self
            .model
            .has_lone_piece
            .then(|| self.model.start_cells())
            .transpose()?;
        for &cell in place.as_ref().map_or(&[0][..], |place| place.cells()) {
            let spot = Spot::of_cell(self.shape, cell as usize);
            self.machine.frame.place(Locus::From, spot);
            self.machine.frame.place(Locus::To, spot);
            for slots in &layers {
                budget.tick(4 + std::mem::take(&mut self.machine.frame.passes))?;
                self.machine.frame.slots_mut().copy_from_slice(slots);
                if self.machine.begin(&[(0, spot)][..self.model.pieces.len()]) {
                    arrive(
                        &self.packing,
                        spot.cell,
                        &self.machine.frame,
                        &self.machine.gains,
                        arrivals,
                    );
                }
            }
        }
        if self.machine.frame.faulted {
            Err(Halt::Faulted(None))
        } else {
            Ok(())
        }
    }

    fn enter(&mut self, key: &[u64], total: i64) -> Run<bool> {
        self.packing.unpack(key, &mut self.numbers);
        self.here = self.spot(self.numbers[0]);
        let frame = &mut self.machine.frame;
        frame.slots_mut().copy_from_slice(&self.numbers[1..]);
        frame.place(Locus::From, self.here);
        frame.place(Locus::To, self.here);
        let in_time = self.machine.is_in_time(total);
        self.check().map(|()| in_time)
    }

    fn is_goal(&mut self) -> Run<bool> {
        let is_goal = self.machine.is_goal();
        self.check().map(|()| is_goal)
    }

    fn expand(&mut self, arrivals: &mut Arrivals) -> Run<()> {
        for (index, code) in self.machine.program.moves.iter().enumerate() {
            self.machine.frame.place(Locus::To, self.here);
            if self.machine.may_try(code) {
                self.try_move(index, code, arrivals);
            }
        }
        self.check()
    }

    fn state(&self, key: &[u64]) -> State {
        let mut numbers = self.numbers.clone();
        self.packing.unpack(key, &mut numbers);
        self.state_of(&numbers)
    }
}
