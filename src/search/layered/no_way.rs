//! An early proof that there is no solution.
//!
//! With cost ignored, the best layers can be flooded first, so each site is reached about once in a
//! chain, where the BFS may reach it once in every layer.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::wave::{Plan, Sites, Wave};
use crate::compile::table::Site;

/// Whether no goal can be reached. Gives up, with false, once `stop` is set.
pub fn prove(plan: &Plan, mut wave: Wave, stop: &AtomicBool) -> bool {
    let (mut pending, mut flooded) = (BinaryHeap::new(), Vec::<Site>::new());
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
            .partition(|pass| pass.target == layer);
        let mut sites: Sites = wave.take(layer);
        wave.drop_outdone(layer, &mut sites);
        flooded.clear();
        while !sites.as_slice().is_empty() {
            if stop.load(Ordering::Relaxed) {
                return false;
            }
            flooded.extend(sites.as_slice());
            within
                .iter()
                .for_each(|pass| wave.spread(sites.as_slice(), pass));
            wave.woken.clear();
            let next = wave.take(layer);
            wave.recycle(std::mem::replace(&mut sites, next));
        }
        if wave.find_goal(layer, &flooded).is_some() {
            return false;
        }
        for sources in flooded.chunks(1 << 12) {
            if stop.load(Ordering::Relaxed) {
                return false;
            }
            onward.iter().for_each(|pass| wave.spread(sources, pass));
        }
    }
}
