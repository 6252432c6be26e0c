//! An early proof that there is no solution.
//!
//! With cost ignored, the best layers can be flooded first, so each site is reached about once in a
//! chain, where the BFS may reach it once in every layer.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::levels::STRETCH;
use super::wave::Wave;
use crate::compile::table::Site;

/// Whether no goal can be reached. Gives up, with false, once `stop` is set.
pub fn prove(mut wave: Wave, stop: &AtomicBool) -> bool {
    let (mut pending, mut flooded) = (BinaryHeap::new(), Vec::<Site>::new());
    let plan = wave.plan;
    wave.start();
    loop {
        pending.extend(
            wave.woken
                .drain(..)
                .map(|layer| (plan.layers[layer as usize].rank, layer)),
        );
        let Some((_, layer)) = pending.pop() else {
            return true;
        };
        let (within, onward): (Vec<_>, Vec<_>) = plan.layers[layer as usize]
            .passes
            .iter()
            .partition(|pass| pass.landing.target == layer);
        let mut sites = wave.take(layer);
        wave.drop_outdone(layer, &mut sites);
        flooded.clear();
        while !sites.is_empty() {
            if stop.load(Ordering::Relaxed) {
                return false;
            }
            if wave.find_goal(layer, &sites).is_some() {
                return false;
            }
            // Passes to other layers wait for the whole flood, which outdoes most of what they reach.
            if !onward.is_empty() {
                flooded.extend(&sites);
            }
            within.iter().for_each(|pass| wave.spread(&sites, pass));
            wave.woken.retain(|&woken| woken != layer);
            let next = wave.take(layer);
            wave.recycle(std::mem::replace(&mut sites, next));
        }

        for sources in flooded.chunks(STRETCH) {
            if stop.load(Ordering::Relaxed) {
                return false;
            }
            onward.iter().for_each(|pass| wave.spread(sources, pass));
        }
    }
}
