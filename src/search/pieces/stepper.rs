//! The moves of named pieces, read from their tracks.

use smallvec::SmallVec;

use super::occupancy::{Footprint, Occupancy};
use super::referee::Landing;
use crate::compile::pieces::{Analysis, Fare, Price, Ray, Site, Tracks, price};
use crate::compile::program::MoversCode;
use crate::compile::{Locus, Machine};
use crate::position::Position;

type Moved = SmallVec<[(u32, Site); 2]>;

/// A move from the state at hand.
pub struct Successor {
    /// The mover and then the pieces that it pushes, each with its new site.
    pub moved: Moved,
    pub layer: u64,
    pub price: Price,
}

#[derive(Clone, Default)]
struct Stance {
    covers: Footprint,
    /// Nothing, on a sink.
    blocks: Footprint,
}

pub struct Stepper<'a> {
    analysis: &'a Analysis<'a>,
    tracks: &'a Tracks,
    /// By kind and site.
    stances: Vec<Vec<Stance>>,
    /// The state at hand.
    pub sites: Vec<Site>,
    pub layer: u64,
    /// Empty between two states. The mover is lifted from it.
    pub occupancy: Occupancy,
    machine: Machine<'a>,
    /// Whether the machine holds the state at hand.
    is_loaded: bool,
    /// Every piece has one cell.
    are_cells: bool,
    pub successors: Vec<Successor>,
}

impl<'a> Stepper<'a> {
    pub fn new(analysis: &'a Analysis<'a>, tracks: &'a Tracks) -> Self {
        let terrain = &analysis.terrain;
        let mut stances =
            vec![vec![Stance::default(); analysis.sites.count()]; tracks.of_kind.len()];
        for (kind, track) in tracks.of_kind.iter().enumerate() {
            let piece = analysis.kinds.members[kind][0];
            let hops = track.all_rays().flat_map(|(_, ray)| &ray.hops);
            let mut is_done = vec![false; analysis.sites.count()];
            for site in hops.map(|hop| hop.to).chain(track.sites.iter().copied()) {
                if std::mem::replace(&mut is_done[site as usize], true) {
                    continue;
                }
                let (stance, position) = (
                    &mut stances[kind][site as usize],
                    analysis.sites.spot(site).position,
                );
                stance.covers = Footprint::new(terrain.cells(piece, position));
                if !terrain.is_sunk(piece, position) {
                    stance.blocks = stance.covers.clone();
                }
            }
        }
        Self {
            analysis,
            tracks,
            stances,
            sites: vec![0; terrain.pieces.len()],
            layer: 0,
            occupancy: Occupancy::new(analysis.sites.count()),
            machine: Machine::new(analysis.program),
            is_loaded: false,
            are_cells: terrain.pieces.iter().all(|piece| piece.offsets.len() == 1),
            successors: Vec::new(),
        }
    }

    /// To be called when `sites` or `layer` has changed.
    #[inline]
    pub fn unload(&mut self) {
        self.is_loaded = false;
    }

    /// The compiled rules, on the state at hand.
    #[inline]
    pub fn machine(&mut self) -> &mut Machine<'a> {
        if !std::mem::replace(&mut self.is_loaded, true) {
            let frame = &mut self.machine.frame;
            for (piece, &site) in self.sites.iter().enumerate() {
                frame.place(Locus::Piece(piece), self.analysis.sites.spot(site));
            }
            self.analysis
                .layers
                .unpack(&[self.layer], frame.slots_mut());
        }
        &mut self.machine
    }

    /// The work that the rules did since the last call; `None` if one of them has failed.
    #[inline]
    pub fn take_work(&mut self) -> Option<usize> {
        let frame = &mut self.machine.frame;
        (!frame.faulted).then(|| std::mem::take(&mut frame.passes))
    }

    #[inline(always)]
    pub fn toggle(&mut self, piece: usize) {
        let stance = &self.stances[self.analysis.kinds.of_piece[piece]][self.sites[piece] as usize];
        stance.blocks.toggle(&mut self.occupancy);
    }

    #[inline]
    fn fits(&self, kind: usize, site: Site) -> bool {
        self.stances[kind][site as usize]
            .covers
            .fits(&self.occupancy)
    }

    /// Adds every move to `successors`.
    pub fn expand(&mut self) {
        let (analysis, tracks) = (self.analysis, self.tracks);
        (0..self.sites.len()).for_each(|piece| self.toggle(piece));
        for (piece, &kind) in analysis.kinds.of_piece.iter().enumerate() {
            let rays = &tracks.of_kind[kind].rays[self.sites[piece] as usize];
            if !rays.is_empty() {
                self.toggle(piece);
                rays.iter().for_each(|ray| self.follow(piece, kind, ray));
                self.toggle(piece);
            }
        }
        (0..self.sites.len()).for_each(|piece| self.toggle(piece));
        for (index, code) in analysis.program.moves.iter().enumerate() {
            if matches!(code.movers, MoversCode::Nothing) {
                self.ask_rules(index, Position::ZERO, 0, &Moved::new());
            }
        }
    }

    #[inline]
    fn follow(&mut self, piece: usize, kind: usize, ray: &Ray) {
        let hops = &ray.hops[..];
        // A piece that rests on a sink may stay there, whatever else is on the cell.
        let has_room = |to| self.fits(kind, to) || to == self.sites[piece];
        let reach = hops.iter().take_while(|hop| has_room(hop.to)).count();
        if reach == 0 && !ray.shoves.is_empty() {
            return self.push(piece, ray);
        }
        for (index, hop) in hops[..reach].iter().enumerate().rev() {
            if let Some(fare) = hop.fare {
                self.land(
                    ray,
                    index + 1,
                    fare,
                    SmallVec::from_buf_and_len([(piece as u32, hop.to); 2], 1),
                );
                if ray.until_blocked {
                    break;
                }
            }
        }
    }

    /// Adds the step of `ray`, if the pieces in its way give way. The mover is lifted.
    pub fn push(&mut self, mover: usize, ray: &Ray) {
        let kinds = &self.analysis.kinds;
        let mut moved = Moved::new();
        moved.push((mover as u32, ray.hops[0].to));
        let mut fare = Fare::Refused;
        for shove in &ray.shoves {
            let is_there = |&&piece: &&usize| self.sites[piece] == shove.from && piece != mover;
            if let Some(&piece) = kinds.members[shove.kind].iter().find(is_there) {
                moved.push((piece as u32, shove.to));
                fare = shove.fare;
            }
        }
        if self.has_room(&moved) {
            self.land(ray, 1, fare, moved);
        }
    }

    /// Whether a lifted mover and the pieces that it pushes all fit where they go.
    #[inline]
    fn has_room(&mut self, moved: &[(u32, Site)]) -> bool {
        if let (true, &[_, (_, to)]) = (self.are_cells, moved) {
            return !self.occupancy.has(to as usize);
        }
        let (kind_of, pushed) = (&self.analysis.kinds.of_piece, &moved[1..]);
        pushed
            .iter()
            .for_each(|&(piece, _)| self.toggle(piece as usize));
        let all_fit = moved
            .iter()
            .all(|&(piece, to)| self.fits(kind_of[piece as usize], to));
        pushed
            .iter()
            .for_each(|&(piece, _)| self.toggle(piece as usize));
        all_fit
    }

    #[inline]
    fn land(&mut self, ray: &Ray, hops: usize, fare: Fare, moved: Moved) {
        match fare {
            Fare::Refused => {}
            Fare::Priced(price) => self.successors.push(Successor {
                moved,
                layer: self.layer,
                price,
            }),
            Fare::AtLeast(_) => {
                let index = self.analysis.kinds.moves[moved[0].0 as usize][ray.rule];
                match ray.dir {
                    Position::ZERO => self.ask_rules(index, ray.dir, 0, &Moved::new()),
                    dir => self.ask_rules(index, dir, hops as i64, &moved),
                }
            }
        }
    }

    fn ask_rules(&mut self, index: usize, dir: Position, steps: i64, moved: &Moved) {
        let (analysis, code) = (self.analysis, &self.analysis.program.moves[index]);
        let spot = |&(piece, site): &(u32, Site)| (piece as usize, analysis.sites.spot(site));
        let landing = Landing {
            code,
            dir,
            steps,
            moved: &moved.iter().map(spot).collect::<SmallVec<[_; 2]>>(),
        };
        landing.place_from(&mut self.machine().frame);
        if !self.machine.may_try(code) {
            return;
        }
        landing.each_outcome(&mut self.machine, |frame, gains| {
            let price = price(gains);
            frame.faulted |= price.is_none();
            self.successors.push(Successor {
                moved: moved.clone(),
                layer: analysis.layers.word(frame.slots()),
                price: price.unwrap_or(0),
            });
        });
    }
}
