//! The least price from each node of a small graph to the nearest of some ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Price;

/// Each edge is from, to, and its price. `None` where there is no way.
pub fn distances(
    nodes: usize,
    edges: impl Iterator<Item = (usize, usize, Price)>,
    ends: impl Iterator<Item = usize>,
) -> Vec<Option<Price>> {
    let mut edges: Vec<_> = edges.collect();
    edges.sort_unstable_by_key(|edge| edge.1);
    let mut distances = vec![None; nodes];
    let mut queue: BinaryHeap<_> = ends.map(|end| Reverse((0, end))).collect();
    while let Some(Reverse((distance, node))) = queue.pop() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            let first = edges.partition_point(|edge| edge.1 < node);
            let inward = edges[first..].iter().take_while(|edge| edge.1 == node);
            queue.extend(inward.map(|&(from, _, price)| Reverse((distance + price, from))));
        }
    }
    distances
}
