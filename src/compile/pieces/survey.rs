//! Lays out the tracks, from the sites on which the pieces start.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::solo::{Solo, reads_piece};
use super::tracks::{Edge, Hop, Ray, Shove, Track};
use super::{Fare, Kinds, Oracle, Site, Sites, Stop, Terrain, Tracks};
use crate::compile::program::{GeometryCode, Member, MoveCode, MoversCode, Program, reads};
use crate::compile::{Locus, Packing, Reads, Register, Spot};
use crate::position::Position;

/// Hops and passes of loops: some tens of milliseconds, and of megabytes.
const MAX_WORK: usize = 1 << 19;
/// Directions that depend on the variables are gathered over all their values, if those are this few.
const MAX_LAYERS: u64 = 256;

pub struct Survey<'a> {
    pub program: &'a Program,
    pub terrain: &'a Terrain<'a>,
    pub sites: &'a Sites,
    pub kinds: &'a Kinds,
    pub layers: &'a Packing,
}

struct Surveyor<'a> {
    survey: &'a Survey<'a>,
    solo: Solo<'a>,
    tracks: Tracks,
    reached: HashSet<(usize, Site)>,
    pending: Vec<(usize, Site)>,
    /// Where a kind could be pushed to from a site that it has not reached so far.
    waiting: HashMap<(usize, Site), Vec<Site>>,
}

impl Survey<'_> {
    /// `None` if a move's directions depend on other pieces, or the tables would be too large.
    pub fn tracks(&self, start: &[Position]) -> Option<Tracks> {
        if self.sites.count() * self.kinds.members.len() > MAX_WORK {
            return None;
        }
        let blank = Track {
            rays: vec![Vec::new(); self.sites.count()],
            ..Track::default()
        };
        let mut surveyor = Surveyor {
            survey: self,
            solo: Solo::new(self.program),
            tracks: Tracks {
                of_kind: vec![blank; self.kinds.members.len()],
                is_exact: true,
                move_at_once: HashSet::new(),
            },
            reached: HashSet::new(),
            pending: Vec::new(),
            waiting: HashMap::new(),
        };
        for (&kind, &position) in self.kinds.of_piece.iter().zip(start) {
            surveyor.reach(kind, self.sites.find(position)?);
        }
        while let Some((kind, site)) = surveyor.pending.pop() {
            surveyor.visit(kind, site)?;
        }
        let mut tracks = surveyor.tracks;
        tracks.is_exact &= !surveyor.solo.has_guessed;
        for code in &self.program.moves {
            if let MoversCode::Together(members) = &code.movers {
                tracks.is_exact = false;
                self.note_at_once(members.iter().map(|member| member.piece), &mut tracks);
            }
        }
        Some(tracks)
    }

    fn note_at_once(&self, pieces: impl Iterator<Item = usize> + Clone, tracks: &mut Tracks) {
        for a in pieces.clone() {
            let others = pieces.clone().filter(|&b| b != a);
            let kinds = &self.kinds.of_piece;
            tracks
                .move_at_once
                .extend(others.map(|b| (kinds[a], kinds[b])));
        }
    }
}

impl Surveyor<'_> {
    fn reach(&mut self, kind: usize, site: Site) {
        if self.reached.insert((kind, site)) {
            self.tracks.of_kind[kind].sites.push(site);
            self.pending.push((kind, site));
        }
    }

    fn connect(&mut self, kind: usize, from: Site, to: Site, fare: Fare) {
        let Some(least) = fare.least() else { return };
        self.tracks.of_kind[kind]
            .edges
            .push(Edge { from, to, least });
        if self.reached.contains(&(kind, from)) {
            self.reach(kind, to);
        } else {
            self.waiting.entry((kind, from)).or_default().push(to);
        }
    }

    fn visit(&mut self, kind: usize, site: Site) -> Option<()> {
        for to in self.waiting.remove(&(kind, site)).unwrap_or_default() {
            self.reach(kind, to);
        }
        let Survey { program, kinds, .. } = self.survey;
        let (mover, from) = (kinds.members[kind][0], self.survey.sites.spot(site));
        self.solo.mover = mover;
        self.solo.frame.place(Locus::From, from);
        self.solo.frame.place(Locus::Piece(mover), from);
        for (rule, &index) in kinds.moves[mover].iter().enumerate() {
            let code = &program.moves[index];
            for dir in self.directions(code)? {
                let ray = self.ray(code, rule, dir)?;
                self.lay(kind, site, ray);
            }
        }
        for code in &program.moves {
            if matches!(&code.movers, MoversCode::Together(members) if members.iter().any(|member| member.piece == mover))
            {
                self.march(code, kind, site)?;
            }
        }
        (self.solo.frame.passes <= MAX_WORK).then_some(())
    }

    fn lay(&mut self, kind: usize, site: Site, ray: Ray) {
        for hop in &ray.hops {
            self.connect(kind, site, hop.to, hop.fare.unwrap_or(Fare::Refused));
        }
        for shove in &ray.shoves {
            self.connect(kind, site, ray.hops[0].to, shove.fare);
            self.connect(shove.kind, shove.from, shove.to, shove.fare);
            let at_once = &mut self.tracks.move_at_once;
            at_once.extend([(kind, shove.kind), (shove.kind, kind)]);
            let others = ray
                .shoves
                .iter()
                .filter(|other| (other.kind, other.from) != (shove.kind, shove.from));
            if self.survey.terrain.pieces[self.solo.mover].offsets.len() > 1 {
                at_once.extend(others.map(|other| (shove.kind, other.kind)));
            }
        }
        if !ray.hops.is_empty() {
            self.tracks.of_kind[kind].rays[site as usize].push(ray);
        }
    }

    /// A piece that moves together with others may be held up anywhere on its ray.
    fn march(&mut self, code: &MoveCode, kind: usize, site: Site) -> Option<()> {
        let unknown = Reads::FROM | Reads::TO | Reads::STEPS | Reads::PUSHED;
        for dir in self.directions(code)? {
            for stop in self.stops(code, dir) {
                let fare = self.solo.fare(code, unknown);
                self.connect(
                    kind,
                    site,
                    self.survey.sites.find(stop.spot.position)?,
                    fare,
                );
            }
        }
        Some(())
    }

    fn directions(&mut self, code: &MoveCode) -> Option<Vec<Position>> {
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

    fn stops(&mut self, code: &MoveCode, dir: Position) -> Vec<Stop> {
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

    fn ray(&mut self, code: &MoveCode, rule: usize, dir: Position) -> Option<Ray> {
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
