//! A lower bound on the first total still to come, from each piece alone on the board.
//!
//! A piece needs at least its distance to a site where the goal allows it. The distances of pieces
//! that no move displaces at once add up, so those form a team, and the slowest team counts. The bound
//! is consistent, and the same for states that differ by interchangeable pieces.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use hashbrown::HashMap;

use super::tracks::Track;
use super::{Kinds, Site, Targets, Tracks};

/// The distance of a site from which there is no way.
const DEAD: u32 = u32::MAX;
/// Distances are cut off here, so that the sum for a team fits in 31 bits.
const FAR: u32 = 1 << 22;

/// Pieces, each with its distance by site.
type Team = Vec<(usize, Rc<[u32]>)>;

pub struct Bound {
    /// The teams for each alternative of the goal.
    alternatives: Vec<Vec<Team>>,
}

impl Bound {
    /// Without `measures`, it only tells dead sites from the others.
    pub fn new(alternatives: &[Targets], kinds: &Kinds, tracks: &Tracks, measures: bool) -> Self {
        let teams = teams(kinds, tracks);
        let mut known = HashMap::new();
        let mut bound = Self {
            alternatives: Vec::new(),
        };
        for targets in alternatives {
            let mut measure = |&piece: &usize| {
                let (kind, ends) = (kinds.of_piece[piece], targets[piece].as_ref()?);
                let table = known
                    .entry((kind, ends))
                    .or_insert_with(|| distances(&tracks.of_kind[kind], ends, measures));
                Some((piece, table.clone()))
            };
            let teams = teams
                .iter()
                .map(|team| team.iter().filter_map(&mut measure).collect());
            (bound.alternatives).push(teams.filter(|team: &Team| !team.is_empty()).collect());
        }
        bound
    }

    /// Whether it is zero in every state.
    pub fn is_trivial(&self) -> bool {
        self.alternatives.iter().any(Vec::is_empty)
    }

    /// Whether it does more than tell dead sites from the others.
    pub fn measures(&self) -> bool {
        let tables = self.alternatives.iter().flatten().flatten();
        tables
            .flat_map(|(_, table)| table.iter())
            .any(|distance| (1..DEAD).contains(distance))
    }

    /// `None` if the goal is out of reach.
    #[inline]
    pub fn estimate(&self, sites: &[Site]) -> Option<u32> {
        let distance =
            |(piece, table): &(usize, Rc<[u32]>)| u64::from(table[sites[*piece] as usize]);
        let slowest = |teams: &Vec<Team>| {
            let sums = teams.iter().map(|team| team.iter().map(distance).sum());
            sums.max().unwrap_or(0)
        };
        let least: u64 = self.alternatives.iter().map(slowest).min()?;
        (least < u64::from(DEAD)).then_some(least as u32)
    }

    /// Whether the goal is out of reach whenever `piece` is on `site`.
    pub fn is_dead(&self, piece: usize, site: Site) -> bool {
        let forbids =
            |(own, table): &(usize, Rc<[u32]>)| *own == piece && table[site as usize] == DEAD;
        self.alternatives
            .iter()
            .all(|teams| teams.iter().flatten().any(forbids))
    }
}

fn teams(kinds: &Kinds, tracks: &Tracks) -> Vec<Vec<usize>> {
    let clash = |a, b| tracks.move_at_once.contains(&(a, b));
    let (mut teams, mut loners) = (Vec::<Vec<usize>>::new(), Vec::new());
    for (kind, members) in kinds.members.iter().enumerate() {
        let admits =
            |team: &&mut Vec<usize>| !team.iter().any(|&other| clash(kind, kinds.of_piece[other]));
        if members.len() > 1 && clash(kind, kind) {
            loners.extend(members.iter().map(|&piece| vec![piece]));
        } else if let Some(team) = teams.iter_mut().find(admits) {
            team.extend(members);
        } else {
            teams.push(members.clone());
        }
    }
    [teams, loners].concat()
}

/// Dijkstra's search, backwards from `ends`.
fn distances(track: &Track, ends: &[Site], measures: bool) -> Rc<[u32]> {
    let mut edges = track.edges.clone();
    edges.sort_unstable_by_key(|edge| edge.to);
    let mut distances = vec![DEAD; track.rays.len()];
    ends.iter().for_each(|&end| distances[end as usize] = 0);
    let mut queue: BinaryHeap<_> = ends.iter().map(|&end| Reverse((0_u32, end))).collect();
    while let Some(Reverse((distance, site))) = queue.pop() {
        let first = edges.partition_point(|edge| edge.to < site);
        for edge in edges[first..].iter().take_while(|edge| edge.to == site) {
            let through = distance
                .saturating_add(if measures { edge.least } else { 0 })
                .min(FAR);
            if through < distances[edge.from as usize] {
                distances[edge.from as usize] = through;
                queue.push(Reverse((through, edge.from)));
            }
        }
    }
    distances.into()
}
