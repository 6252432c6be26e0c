//! Where a move takes the only piece.

use super::{Arrivals, Walker, arrive};
use crate::compile::program::{GeometryCode, Listing, MoveCode, SliderCode, direction};
use crate::compile::{Locus, NOWHERE, Register, Spot};
use crate::position::Position;

impl<'a> Walker<'a> {
    fn is_onto(&mut self, code: &MoveCode, spot: Spot) -> Option<bool> {
        let onto = code.onto.as_ref()?;
        self.machine.frame.place(Locus::Ray, spot);
        Some(onto.holds(&mut self.machine.frame))
    }

    #[inline]
    fn may_enter(&mut self, code: &MoveCode, to: Spot) -> bool {
        (to.cell != NOWHERE || self.sink.holds(to))
            && (!self.solid.holds(to) || self.is_onto(code, to) == Some(true))
    }

    pub(super) fn try_move(&mut self, index: usize, code: &'a MoveCode, arrivals: &mut Arrivals) {
        let mut directions = std::mem::take(&mut self.directions);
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
            GeometryCode::Goto(listing) => self.jump(index, code, listing, arrivals),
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
        self.directions = directions;
    }

    fn jump(
        &mut self,
        index: usize,
        code: &MoveCode,
        listing: &Listing<1>,
        arrivals: &mut Arrivals,
    ) {
        let frame = &mut self.machine.frame;
        let mut hubs = self.hubs[index]
            .as_mut()
            .filter(|_| !self.sink.holds(self.here));
        match hubs
            .as_mut()
            .and_then(|hubs| hubs.recall(frame, self.here.cell))
        {
            Some(true) => return self.step(code, Position::ZERO, arrivals),
            Some(false) => return,
            None => {}
        }
        let mut cells = std::mem::take(&mut self.cells);
        let targets = listing.items(frame, &mut cells);
        if let Some(hubs) = hubs {
            hubs.record(frame, targets);
        }
        for &[cell] in targets {
            let to = self.shape.position(cell.max(0) as usize);
            self.step(code, to - self.here.position, arrivals);
        }
        self.cells = cells;
    }

    #[inline]
    fn step(&mut self, code: &MoveCode, dir: Position, arrivals: &mut Arrivals) {
        if dir == Position::ZERO {
            return self.land(code, self.here, dir, 0, arrivals);
        }
        let to = Spot::at(self.shape, self.here.position + dir);
        if !self.sink.holds(self.here) && self.may_enter(code, to) {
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
            let goes_on = !self.sink.holds(at)
                && (steps == 1 || code.onto.is_none() || !self.solid.holds(at))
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
