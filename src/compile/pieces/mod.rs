//! What can be proved, and tabulated, about a game with named pieces.

mod bound;
mod deadlocks;
mod fleeting;
mod form;
mod interval;
mod kinds;
mod merger;
mod naming;
mod normal_rules;
mod normalise;
mod patterns;
mod rays;
mod simplify;
mod sites;
mod sliding;
mod solo;
mod survey;
mod targets;
mod terrain;
mod tracks;

pub use bound::Bound;
pub use deadlocks::Deadlocks;
pub use fleeting::greatest_advantage;
pub use kinds::Kinds;
pub use merger::Merger;
pub use patterns::Partition;
pub use sites::{Site, Sites};
pub use sliding::{Sliding, Solvability, cells_of};
pub use solo::{Fare, Price, price, reads_piece};
pub use targets::Targets;
pub use terrain::{Lengths, Oracle, Stop, Terrain};
pub use tracks::{Ray, Tracks};

use self::normal_rules::NormalRules;
use self::survey::Survey;
use super::{Packing, Program};
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::position::Position;

/// Larger games are searched with nothing proved.
const MAX_SITES: usize = 1 << 16;
const MAX_PIECES: usize = 256;

pub struct Analysis<'a> {
    pub model: &'a Model<'a>,
    pub program: &'a Program,
    pub terrain: Terrain<'a>,
    pub sites: Sites,
    pub kinds: Kinds,
    /// Of the slots alone.
    pub layers: Packing,
    pub tracks: Option<Tracks>,
    /// The alternatives of the goal.
    pub targets: Option<Vec<Targets>>,
}

impl<'a> Analysis<'a> {
    /// Holds for the states that can follow one with the pieces at `start`.
    pub fn new(model: &'a Model, program: &'a Program, start: &[Position]) -> Fallible<Self> {
        let terrain = Terrain::new(model)?;
        let sites = Sites::new(program, terrain.may_leave());
        let is_small = sites.is_complete && sites.count() <= MAX_SITES && start.len() <= MAX_PIECES;
        let rules = is_small
            .then(|| NormalRules::new(program, &sites))
            .flatten();
        let kinds = Kinds::new(program, &terrain, rules.as_ref(), model.world.budget)?;
        let layers = Packing::new(Packing::slot_ranges(model));
        let survey = Survey {
            program,
            terrain: &terrain,
            sites: &sites,
            kinds: &kinds,
            layers: &layers,
        };
        let tracks = is_small.then(|| survey.tracks(start)).flatten();
        let targets = (rules.as_ref().zip(tracks.as_ref()))
            .map(|(rules, tracks)| targets::alternatives(rules, &kinds, tracks));
        Ok(Self {
            model,
            program,
            terrain,
            sites,
            kinds,
            layers,
            tracks,
            targets,
        })
    }

    pub fn exact_tracks(&self) -> Option<&Tracks> {
        self.tracks.as_ref().filter(|tracks| tracks.is_exact)
    }

    /// `None` if nothing is known of where the goal wants the pieces.
    pub fn bound(&self, measures: bool) -> Option<Bound> {
        let (targets, tracks) = self.targets.as_ref().zip(self.tracks.as_ref())?;
        Some(Bound::new(targets, &self.kinds, tracks, measures)).filter(|bound| !bound.is_trivial())
    }

    /// The only piece that moves of its own accord, if it has one cell and takes single steps.
    pub fn pusher(&self) -> Option<usize> {
        let tracks = self.exact_tracks()?;
        let rays = |piece: usize| tracks.of_kind[self.kinds.of_piece[piece]].all_rays();
        let mut movers = (0..self.model.pieces.len()).filter(|&piece| rays(piece).next().is_some());
        movers.next().filter(|&piece| {
            movers.next().is_none()
                && self.model.pieces[piece].offsets.len() == 1
                && rays(piece).all(|(_, ray)| ray.hops.len() == 1)
                && rays(piece).any(|(_, ray)| !ray.shoves.is_empty())
        })
    }

    /// The greatest first total of a solution, unless that depends on the state.
    pub fn fixed_deadline(&self) -> Option<i64> {
        let deadline = self.program.deadline.as_ref();
        deadline.map_or(Some(i64::MAX), |latest| latest.term.constant())
    }
}
