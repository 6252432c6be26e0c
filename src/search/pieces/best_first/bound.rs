//! A lower bound on the first total still to come, from each piece alone on the board.
//!
//! A piece needs at least its distance to a site where the goal allows it. The distances of pieces
//! that no move displaces at once add up, so those form a team, and the slowest team counts. The bound
//! is consistent, and the same for states that differ by like pieces.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::search::Stats;
use crate::search::pieces::Site;
use crate::search::pieces::distances::distances;
use crate::search::pieces::moves::Moves;
use crate::search::pieces::tables::Tables;
use crate::techniques::Technique;

/// The distance of a site from which there is no way.
const DEAD: u32 = u32::MAX;
/// Distances are cut off here, so that the sum for a team of a thousand is still small.
const FAR: u64 = 1 << 16;

/// Pieces, each with its distance by site.
type Team = Vec<(usize, Rc<[u32]>)>;

pub struct Bound {
    /// The teams for each alternative of the goal.
    alternatives: Vec<Vec<Team>>,
}

impl Bound {
    pub fn new(tables: &Tables) -> Self {
        let (moves, teams, mut known) = (&tables.moves, teams(&tables.moves), HashMap::new());
        let (measures, finds_dead) = (
            tables.may_use(Technique::PieceBound),
            tables.may_use(Technique::DeadCells),
        );
        let table = |class: usize, ends: &[Site]| -> Rc<[u32]> {
            let ends = ends.iter().map(|&site| site as usize);
            let found = distances(tables.shape.cells(), edges(moves, class), ends);
            let scale =
                u64::from(measures) * crate::search::pieces::bound_scale(tables.request.techniques);
            found
                .into_iter()
                .map(|it| it.map_or(DEAD, |it| (it.min(FAR) * scale) as u32))
                .collect()
        };
        let mut alternatives = Vec::new();
        for ends in &tables.goal.alternatives {
            let mut measure = |&piece: &usize| {
                let (class, ends) = (
                    moves.class_of[piece],
                    ends[piece].as_ref().filter(|_| measures || finds_dead)?,
                );
                Some((
                    piece,
                    known
                        .entry((class, ends))
                        .or_insert_with(|| table(class, ends))
                        .clone(),
                ))
            };
            let teams = teams
                .iter()
                .map(|team| team.iter().filter_map(&mut measure).collect());
            alternatives.push(teams.filter(|team: &Team| !team.is_empty()).collect());
        }
        Self { alternatives }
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

    pub fn describe(&self, tables: &Tables, stats: &mut Stats) {
        let mut distances =
            (self.alternatives.iter().flatten().flatten()).flat_map(|(_, table)| table.iter());
        if distances.any(|distance| (1..DEAD).contains(distance)) {
            stats.note(
                Technique::PieceBound,
                "what each piece would need alone on the board is a lower bound",
            );
        }
        for members in &tables.kinds.members {
            let sites = &tables.moves.classes[tables.moves.class_of[members[0]]].sites;
            let is_dead = |&&site: &&Site| {
                let forbids = |(own, table): &(usize, Rc<[u32]>)| {
                    *own == members[0] && table[site as usize] == DEAD
                };
                (self.alternatives.iter()).all(|teams| teams.iter().flatten().any(forbids))
            };
            tables.describe_dead_cells(members, sites.iter().filter(is_dead).count(), stats);
        }
    }
}

/// Every way in which a piece of this class may be displaced, and what that adds to the first total.
fn edges(moves: &Moves, class: usize) -> impl Iterator<Item = (usize, usize, u64)> {
    let own = moves.classes[class]
        .all_options()
        .flat_map(|(from, options)| {
            let pushes = options.pushes.iter().map(|push| (push.to, push.outcome));
            options
                .landings()
                .chain(pushes)
                .map(move |(to, outcome)| (from, to, outcome))
        });
    let pushes =
        (moves.classes.iter().flat_map(|it| it.all_options())).flat_map(|(_, it)| &it.pushes);
    let pushed = pushes
        .filter(move |push| push.class == class)
        .map(|push| (push.to, push.beyond, push.outcome));
    own.chain(pushed)
        .map(|(from, to, outcome)| (from as usize, to as usize, outcome.price >> 32))
}

/// Those that push nothing, those that push and are never pushed, and each of the rest alone.
fn teams(moves: &Moves) -> Vec<Vec<usize>> {
    let (mut pushes, mut is_pushed) = (
        vec![false; moves.classes.len()],
        vec![false; moves.classes.len()],
    );
    for (index, class) in moves.classes.iter().enumerate() {
        for push in class.all_options().flat_map(|(_, it)| &it.pushes) {
            (pushes[index], is_pushed[push.class]) = (true, true);
        }
    }
    let mut teams = vec![Vec::new(); 2];
    for (piece, &class) in moves.class_of.iter().enumerate() {
        match pushes[class] && is_pushed[class] {
            true => teams.push(vec![piece]),
            false => teams[usize::from(pushes[class])].push(piece),
        }
    }
    teams
}
