//! Merges layers that behave alike, such as facing north and facing south where only turns follow.

use hashbrown::HashMap;

use super::{Edge, Layer, Table};

/// A long countdown splits one layer off in each round, and has nothing to merge.
const MAX_ROUNDS: usize = 6;

impl Table {
    /// Returns how many layers went. A merged layer keeps the slots of one member, so the states of
    /// a route can no longer be told.
    pub fn merge_layers(&mut self) -> usize {
        let Some(blocks) = self.alike_layers() else {
            return 0;
        };
        let before = self.layers.len();
        let mut merged: Vec<Layer> = Vec::new();
        for (layer, &block) in std::mem::take(&mut self.layers).into_iter().zip(&blocks) {
            if block as usize == merged.len() {
                merged.push(Layer {
                    edges: edges_between_blocks(&layer, &blocks),
                    ..layer
                });
            }
        }
        self.layers = merged;
        self.starts
            .iter_mut()
            .for_each(|start| start.layer = blocks[start.layer as usize]);
        before - self.layers.len()
    }

    /// Splits blocks of layers until the members of each have the same goals and edges.
    fn alike_layers(&self) -> Option<Vec<u32>> {
        let mut blocks = vec![0; self.layers.len()];
        for _ in 0..MAX_ROUNDS {
            let mut numbers = HashMap::new();
            let split = self.layers.iter().zip(&blocks).map(|(layer, &block)| {
                let next = numbers.len() as u32;
                *numbers
                    .entry((block, layer.goal, edges_between_blocks(layer, &blocks)))
                    .or_insert(next)
            });
            let split: Vec<u32> = split.collect();
            if split == blocks {
                return Some(blocks);
            }
            blocks = split;
        }
        None
    }
}

fn edges_between_blocks(layer: &Layer, blocks: &[u32]) -> Vec<Edge> {
    let mut edges: Vec<_> = layer
        .edges
        .iter()
        .map(|&edge| Edge {
            target: blocks[edge.target as usize],
            ..edge
        })
        .collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}
