//! The rays of one move from one site, for a survey.

use smallvec::SmallVec;

use super::solo::reads_piece;
use super::survey::{Survey, Surveyor};
use super::tracks::{Hop, Ray, Shove};
use super::{Fare, Oracle, Site, Stop};
use crate::compile::program::{GeometryCode, Member, MoveCode, reads};
use crate::compile::{Locus, Reads, Register, Spot};
use crate::position::Position;

/// Directions that depend on the variables are gathered over all their values, if those are this few.
const MAX_LAYERS: u64 = 256;

impl Surveyor<'_> {
    pub fn directions(&mut self, code: &MoveCode) -> Option<Vec<Position>> {
        let terms: Vec<_> = match &code.geometry {
            GeometryCode::Stay => Vec::new(),
            GeometryCode::Step { directions, .. } => directions.terms().collect(),
            GeometryCode::Slider(slider) => slider.directions.terms().collect(),
            GeometryCode::Goto(cells) => cells.terms().collect(),
        };
        let is_other = |piece| piece != self.solo.mover;
        if terms.iter().any(|term| reads_piece(term, &is_other)) {
            return None;
        }
        let (
            Survey {
                terrain, layers, ..
            },
            frame,
        ) = (self.survey, &mut self.solo.frame);
        let mut directions = Vec::new();
        if reads(terms).any_of(Reads::SLOTS) {
            self.tracks.is_exact = false;
            for layer in 0..layers.keys().filter(|&keys| keys <= MAX_LAYERS)? {
                layers.unpack(&[layer], frame.slots_mut());
                terrain.directions(frame, code, &mut directions);
            }
        } else {
            terrain.directions(frame, code, &mut directions);
        }
        frame.passes += directions.len();
        directions.sort_unstable();
        directions.dedup();
        (!frame.faulted).then_some(directions)
    }

    pub fn stops(&mut self, code: &MoveCode, dir: Position) -> Vec<Stop> {
        let (terrain, solo) = (self.survey.terrain, &mut self.solo);
        let (mover, from) = (solo.mover, solo.frame.spot(Locus::From).position);
        let mut stops = Vec::new();
        solo.frame.aim(dir, 0);
        if let GeometryCode::Slider(slider) = &code.geometry {
            terrain.ray(solo, (code, slider), mover, |_| true, &mut stops);
        } else if dir == Position::ZERO || terrain.may_advance(solo, code, mover, from, dir) {
            stops.push(Stop {
                spot: Spot::at(terrain.shape, from + dir),
                steps: (dir != Position::ZERO).into(),
                has_length: true,
            });
        }
        stops
    }

    pub fn ray(&mut self, code: &MoveCode, rule: usize, dir: Position) -> Option<Ray> {
        let mut ray = Ray {
            hops: SmallVec::new(),
            shoves: SmallVec::new(),
            until_blocked: matches!(&code.geometry, GeometryCode::Slider(slider) if slider.until_blocked),
            rule,
            dir,
        };
        let (terrain, mover) = (self.survey.terrain, self.solo.mover);
        let has_slots = self.survey.program.assembler.layout.slots > 0;
        for stop in self.stops(code, dir) {
            self.solo.frame.place(Locus::To, stop.spot);
            self.solo.frame.aim(dir, stop.steps);
            let may_stop = (stop.steps > 0 || has_slots)
                && terrain.may_stop(&mut self.solo, code, mover, stop.spot.position);
            let fare = match may_stop {
                true => self.solo.fare(code, Reads::NOTHING),
                false => Fare::Refused,
            };
            ray.hops.push(Hop {
                to: self.survey.sites.find(stop.spot.position)?,
                fare: stop.has_length.then_some(fare),
            });
            if let GeometryCode::Step { pushing, .. } = &code.geometry
                && may_stop
                && stop.steps > 0
            {
                ray.shoves = self.shoves(code, pushing, stop.spot.position, dir)?;
            }
        }
        Some(ray)
    }

    fn shoves(
        &mut self,
        code: &MoveCode,
        pushing: &[Member],
        to: Position,
        dir: Position,
    ) -> Option<SmallVec<[Shove; 1]>> {
        let Survey {
            terrain,
            sites,
            kinds,
            ..
        } = self.survey;
        let (mover, mut shoves) = (self.solo.mover, SmallVec::<[Shove; 1]>::new());
        // A mover of one cell pushes one piece, so `pushed` is known.
        let unknown = match terrain.pieces[mover].offsets.len() {
            1 => Reads::NOTHING,
            _ => Reads::PUSHED,
        };
        for &Member { piece, ref when } in pushing {
            let kind = kinds.of_piece[piece];
            let stands_for_kind =
                kinds.members[kind].iter().find(|&&other| other != mover) == Some(&piece);
            if !stands_for_kind || !self.solo.permits(when) {
                continue;
            }
            self.solo.frame.set(Register::Pushed(piece), 1);
            let fare = self.solo.fare(code, unknown);
            self.solo.frame.set(Register::Pushed(piece), 0);
            let offsets = &terrain.pieces[piece].offsets;
            let corners = |cell: Position| offsets.iter().map(move |&offset| cell - offset);
            for corner in terrain.pieces[mover].cells(to).flat_map(corners) {
                self.solo.frame.passes += 1;
                if let Some(from) = terrain.shape.cell(corner).map(|cell| cell as Site)
                    && fare != Fare::Refused
                    && !terrain.is_sunk(piece, corner)
                    && terrain.admits(piece, corner + dir)
                    && !shoves
                        .iter()
                        .any(|shove| (shove.kind, shove.from) == (kind, from))
                {
                    let to = sites.find(corner + dir)?;
                    shoves.push(Shove {
                        kind,
                        from,
                        to,
                        fare,
                    });
                }
            }
        }
        Some(shoves)
    }
}
