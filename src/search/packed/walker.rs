//! The moves of a game with one unnamed piece, or none.

use std::rc::Rc;

use super::{Arrivals, Space};
use crate::board::{Place, Shape};
use crate::compile::program::{GeometryCode, MoveCode, SliderCode, direction};
use crate::compile::{Frame, Locus, Machine, NOWHERE, Packing, Program, Register, Spot};
use crate::model::{Model, State};
use crate::position::Position;
use crate::search::{Halt, Request, Run};

/// A key is the piece's cell, then the slots. Positions off the board are numbered after the cells,
/// as they are met.
pub struct Walker<'a> {
    model: &'a Model<'a>,
    machine: Machine<'a>,
    packing: Packing,
    shape: Shape,
    /// Each is `None` if it is empty.
    solid: Option<Rc<Place>>,
    sink: Option<Rc<Place>>,
    outposts: Vec<Position>,
    outpost_numbers: hashbrown::HashMap<Position, usize>,
    numbers: Vec<i64>,
    here: Spot,
    directions: Vec<[i64; 3]>,
    cells: Vec<[i64; 1]>,
}

fn holds(place: &Option<Rc<Place>>, spot: Spot) -> bool {
    place.as_ref().is_some_and(|place| {
        usize::try_from(spot.cell).map_or(place.has_outside(), |cell| place.has_cell(cell))
    })
}

impl<'a> Walker<'a> {
    pub fn new(model: &'a Model<'a>, program: &'a Program) -> Run<Self> {
        let (mut solid, mut sink, mut places) = (None, None, 1);
        if !model.pieces.is_empty() {
            let unless_empty = |place: &Rc<Place>| {
                (place.has_outside() || !place.is_empty()).then(|| place.clone())
            };
            (solid, sink) = (
                unless_empty(model.world.solid()?),
                unless_empty(model.world.sink()?),
            );
            places = if model.world.sink()?.has_outside() {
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

    fn is_onto(&mut self, code: &MoveCode, spot: Spot) -> Option<bool> {
        let onto = code.onto.as_ref()?;
        self.machine.frame.place(Locus::Ray, spot);
        Some(onto.holds(&mut self.machine.frame))
    }

    #[inline]
    fn may_enter(&mut self, code: &MoveCode, to: Spot) -> bool {
        (to.cell != NOWHERE || holds(&self.sink, to))
            && (!holds(&self.solid, to) || self.is_onto(code, to) == Some(true))
    }

    fn try_move(&mut self, code: &'a MoveCode, arrivals: &mut Arrivals) {
        let (mut directions, mut cells) = (
            std::mem::take(&mut self.directions),
            std::mem::take(&mut self.cells),
        );
        match &code.geometry {
            GeometryCode::Stay => self.step(code, Position::ZERO, arrivals),
            GeometryCode::Step {
                directions: listing,
                ..
            } => {
                for &dir in listing.items(&mut self.machine.frame, &mut directions) {
                    self.step(code, direction(dir), arrivals);
                }
            }
            GeometryCode::Goto(listing) => {
                for &[cell] in listing.items(&mut self.machine.frame, &mut cells) {
                    self.step(
                        code,
                        self.shape.position(cell.max(0) as usize) - self.here.position,
                        arrivals,
                    );
                }
            }
            GeometryCode::Slider(slider) => {
                for &dir in slider
                    .directions
                    .items(&mut self.machine.frame, &mut directions)
                    .iter()
                    .filter(|&&dir| dir != [0; 3])
                {
                    self.slide(code, slider, direction(dir), arrivals);
                }
            }
        }
        (self.directions, self.cells) = (directions, cells);
    }

    #[inline]
    fn step(&mut self, code: &MoveCode, dir: Position, arrivals: &mut Arrivals) {
        if dir == Position::ZERO {
            return self.land(code, self.here, dir, 0, arrivals);
        }
        let to = Spot::at(self.shape, self.here.position + dir);
        if !holds(&self.sink, self.here) && self.may_enter(code, to) {
            self.land(code, to, dir, 1, arrivals);
        }
    }

    fn slide(
        &mut self,
        code: &MoveCode,
        slider: &SliderCode,
        dir: Position,
        arrivals: &mut Arrivals,
    ) {
        self.machine.frame.aim(dir, 0);
        let (shortest, longest) = (
            slider.shortest.value(&mut self.machine.frame),
            slider.longest.value(&mut self.machine.frame),
        );
        let (mut at, mut farthest) = (self.here, None);
        for steps in 1..=longest {
            let frame = &mut self.machine.frame;
            let goes_on = !holds(&self.sink, at)
                && (steps == 1 || code.onto.is_none() || !holds(&self.solid, at))
                && slider.condition.as_ref().is_none_or(|condition| {
                    frame.place(Locus::Ray, at);
                    condition.holds(frame)
                });
            at = Spot::at(self.shape, at.position + dir);
            if !goes_on || !self.may_enter(code, at) {
                break;
            }
            let frame = &mut self.machine.frame;
            frame.passes += 1;
            if let Some(enters) = &slider.enters {
                frame.place(Locus::Path, at);
                if !enters.holds(frame) {
                    break;
                }
            }
            frame.set(Register::Steps, steps);
            if steps < shortest
                || slider
                    .allows
                    .as_ref()
                    .is_some_and(|allows| !allows.holds(frame))
            {
                continue;
            } else if slider.until_blocked {
                farthest = Some((at, steps));
            } else {
                self.land(code, at, dir, steps, arrivals);
            }
        }
        if let Some((to, steps)) = farthest {
            self.land(code, to, dir, steps, arrivals);
        }
    }

    #[inline]
    fn land(
        &mut self,
        code: &MoveCode,
        to: Spot,
        dir: Position,
        steps: i64,
        arrivals: &mut Arrivals,
    ) {
        if self.is_onto(code, to) == Some(false) {
            return;
        }
        self.machine.frame.place(Locus::To, to);
        self.machine.frame.aim(dir, steps);
        if self.machine.prepare(code) {
            let (place, entrants) = (self.number(to), [(0, self.here)]);
            let packing = &self.packing;
            self.machine
                .each_outcome(code, &entrants[..steps.min(1) as usize], |frame, gains| {
                    arrive(packing, place, frame, gains, arrivals)
                });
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
            .game
            .start
            .as_ref()
            .map(|place| self.model.world.evaluator().cells(place))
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
        for code in &self.machine.program.moves {
            self.machine.frame.place(Locus::To, self.here);
            if self.machine.may_try(code) {
                self.try_move(code, arrivals);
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
