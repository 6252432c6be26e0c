//! Lays out the tracks, from the sites on which the pieces start.

use hashbrown::{HashMap, HashSet};

use super::solo::Solo;
use super::tracks::{Edge, Ray, Track};
use super::{Fare, Kinds, Site, Sites, Terrain, Tracks};
use crate::compile::program::{MoveCode, MoversCode, Program};
use crate::compile::{Locus, Packing, Reads};
use crate::position::Position;

/// Hops and passes of loops: some tens of milliseconds, and of megabytes.
const MAX_WORK: usize = 1 << 19;

pub struct Survey<'a> {
    pub program: &'a Program,
    pub terrain: &'a Terrain<'a>,
    pub sites: &'a Sites,
    pub kinds: &'a Kinds,
    pub layers: &'a Packing,
}

pub struct Surveyor<'a> {
    pub survey: &'a Survey<'a>,
    pub solo: Solo<'a>,
    pub tracks: Tracks,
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
}
