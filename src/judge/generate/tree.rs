//! Random trees. Uniform ones are never deep nor bushy, and those are where programs go wrong.

use crate::judge::numbers::NumberSet;
use crate::judge::random::Random;

/// The edges of a tree on these nodes.
pub fn edges(random: &mut Random, nodes: &NumberSet) -> Vec<[i64; 2]> {
    let mut nodes: Vec<_> = nodes.iter().collect();
    // The first node, where a route most often starts, may stay at the root.
    let kept = random.among([0, 1, 1, nodes.len()]).min(nodes.len());
    random.shuffle(&mut nodes[kept..]);
    let (style, spine) = (random.below(8), 1 + random.below(nodes.len()));
    let mut edges: Vec<_> = (1..nodes.len())
        .map(|child| {
            let parent = match style {
                0 => child - 1,
                1 => 0,
                2 => (child - 1) / 2,
                3 if child < spine => child - 1,
                3 => random.below(spine),
                4 => child - 1 - random.below(child.min(3)),
                _ => random.below(child),
            };
            [nodes[parent], nodes[child]]
        })
        .collect();
    if random.percent(60) {
        for edge in &mut edges {
            random.shuffle(edge);
        }
    }
    edges
}
