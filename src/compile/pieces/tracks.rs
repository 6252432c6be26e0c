//! Each kind of piece alone on the board: the sites that it can reach, and its moves from each.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{Fare, Site};
use crate::position::Position;

pub struct Tracks {
    pub of_kind: Vec<Track>,
    /// The rays are just the game's moves, less what other pieces block. Otherwise they are more.
    pub is_exact: bool,
    /// Pairs of kinds of which one move can displace a piece each, in both orders.
    pub move_at_once: HashSet<(usize, usize)>,
}

#[derive(Clone, Default)]
pub struct Track {
    pub sites: Vec<Site>,
    /// By site.
    pub rays: Vec<Vec<Ray>>,
    /// Every way in which the piece may be displaced, of its own accord or not.
    pub edges: Vec<Edge>,
}

/// One move in one direction. A step or a jump has a single hop.
#[derive(Clone)]
pub struct Ray {
    pub hops: SmallVec<[Hop; 1]>,
    pub shoves: SmallVec<[Shove; 1]>,
    pub until_blocked: bool,
    /// An index into the mover's `Kinds::moves`.
    pub rule: usize,
    pub dir: Position,
}

#[derive(Clone, Copy)]
pub struct Hop {
    pub to: Site,
    /// Of ending here and pushing nothing; `None` if the move's `length` passes over it.
    pub fare: Option<Fare>,
}

/// What a step does to a piece of one kind that is in its way.
#[derive(Clone, Copy)]
pub struct Shove {
    pub kind: usize,
    pub from: Site,
    pub to: Site,
    pub fare: Fare,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Site,
    pub to: Site,
    /// The least that it adds to the first total.
    pub least: u32,
}

impl Tracks {
    /// The sites that any piece can reach, in order.
    pub fn used_sites(&self) -> Vec<Site> {
        let tracks = self.of_kind.iter();
        let mut sites: Vec<_> = tracks
            .flat_map(|track| track.sites.iter().copied())
            .collect();
        sites.sort_unstable();
        sites.dedup();
        sites
    }
}

impl Track {
    pub fn all_rays(&self) -> impl Iterator<Item = (Site, &Ray)> {
        let rays = |&site: &Site| self.rays[site as usize].iter().map(move |ray| (site, ray));
        self.sites.iter().flat_map(rays)
    }
}
