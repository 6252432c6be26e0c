//! Shares the BFS between two threads.
//!
//! Where no move leads from a lower rank to a higher one, the upper ranks need nothing from the
//! lower. They run ahead on marks of their own, and pass down the sites that cross over.

use std::sync::mpsc::SyncSender;

use super::plan::Plan;
use super::wave::{Level, Wave};

/// What the upper ranks did in one level.
pub struct Baton {
    pub crossed: Level,
    pub visited: usize,
    pub has_goal: bool,
}

pub fn only_descends(plan: &Plan) -> bool {
    plan.layers.iter().all(|layer| {
        let mut targets = layer.passes.iter().flat_map(|pass| pass.targets());
        targets.all(|target| plan.layers[target as usize].rank <= layer.rank)
    })
}

/// The least rank of the upper half of a level, if both halves have some of it.
pub fn middle_rank(plan: &Plan, level: &Level) -> Option<usize> {
    let rank = |&(layer, _): &(u32, _)| plan.layers[layer as usize].rank;
    let (half, mut above) = (
        level.iter().map(|(_, sites)| sites.len()).sum::<usize>() / 2,
        0,
    );
    let middle = level.iter().find(|(_, sites)| {
        above += sites.len();
        above >= half
    });
    middle
        .map(rank)
        .filter(|&middle| level.last().map(rank) < Some(middle))
}

/// Spreads `level`, and the levels after it, from `least_rank` up. Ends when they run out, reach a
/// goal, or are no longer listened to.
pub fn run_upper_ranks(
    mut wave: Wave,
    mut level: Level,
    least_rank: usize,
    batons: &SyncSender<Baton>,
) {
    let plan = wave.plan;
    while !level.is_empty() {
        let has_goal = level
            .iter()
            .any(|(layer, sites)| wave.find_goal(*layer, sites).is_some());
        if has_goal {
            let _ = batons.send(Baton {
                crossed: Level::new(),
                visited: 0,
                has_goal,
            });
            return;
        }
        let mut visited = 0;
        for (layer, sites) in level.drain(..) {
            plan.layers[layer as usize]
                .passes
                .iter()
                .for_each(|pass| wave.spread(&sites, pass));
            visited += sites.len();
            wave.recycle(sites);
        }
        wave.take_level(&mut level);
        let mut crossed = level.split_off(
            level.partition_point(|&(layer, _)| plan.layers[layer as usize].rank >= least_rank),
        );
        // Thousands of these may wait, so each is cut to size.
        for (_, sites) in &mut crossed {
            let exact = sites.clone();
            wave.recycle(std::mem::replace(sites, exact));
        }
        if batons
            .send(Baton {
                crossed,
                visited,
                has_goal,
            })
            .is_err()
        {
            return;
        }
    }
}
