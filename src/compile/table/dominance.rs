//! Proves that a counter or a mode only helps.

use super::{BARRED, Edge, Table};
use crate::model::{DomainKind, Model};

/// Layers in chains, each of which can do all that the ones before it can, at no more cost. So a
/// state is needless once its cell has been reached, no later, in a later layer of its chain.
pub struct Chains {
    pub links: Vec<Link>,
    pub count: usize,
    pub fact: Option<String>,
}

/// A layer's place among the chains.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub chain: usize,
    pub rank: usize,
}

impl Chains {
    /// Each layer by itself.
    pub fn none(table: &Table) -> Self {
        let links: Vec<_> = (0..table.layers.len())
            .map(|chain| Link { chain, rank: 0 })
            .collect();
        Self {
            count: links.len(),
            links,
            fact: None,
        }
    }

    /// Tries each variable, upwards and downwards, and keeps the proof that leaves the fewest chains.
    pub fn prove(table: &Table, model: &Model) -> Self {
        let mut best = Self::none(table);
        for (variable, domain) in model.game.variables.iter().zip(&model.domains) {
            let words = match domain.kind {
                DomainKind::Counter(_) => ["a higher", "a lower"],
                DomainKind::Mode(_) => ["a later", "an earlier"],
                DomainKind::Subset(_) | DomainKind::Array { .. } => continue,
            };
            for (ascending, word) in [true, false].into_iter().zip(words) {
                let (chains, order) = Self::along(table, domain.slots.start, ascending);
                if chains.count < best.count && chains.are_sound(table, &order) {
                    best = Self {
                        fact: Some(format!("{word} `{}` is never worse", variable.name)),
                        ..chains
                    };
                }
            }
        }
        best
    }

    /// Takes the first slot for a help where nothing was proved, to show that the tests would notice.
    #[cfg(test)]
    pub fn or_unproved(self, table: &Table) -> Self {
        if self.fact.is_some() {
            self
        } else {
            Self::along(table, 0, true).0
        }
    }

    /// Chains of the layers that differ only in one slot, unproved, and the layers in their order.
    fn along(table: &Table, slot: usize, ascending: bool) -> (Self, Vec<usize>) {
        let others = |layer: usize| {
            let slots = &table.layers[layer].slots;
            (&slots[..slot], &slots[slot + 1..])
        };
        let value = |layer: usize| {
            if ascending {
                table.layers[layer].slots[slot]
            } else {
                !table.layers[layer].slots[slot]
            }
        };
        let mut order: Vec<usize> = (0..table.layers.len()).collect();
        order.sort_unstable_by_key(|&layer| (others(layer), value(layer)));
        let mut chains = Self {
            count: 0,
            ..Self::none(table)
        };
        for chain in order.chunk_by(|&a, &b| others(a) == others(b)) {
            chain.iter().enumerate().for_each(|(rank, &layer)| {
                chains.links[layer] = Link {
                    chain: chains.count,
                    rank,
                }
            });
            chains.count += 1;
        }
        (chains, order)
    }

    fn is_at_least(&self, better: usize, worse: usize) -> bool {
        let (better, worse) = (self.links[better], self.links[worse]);
        better.chain == worse.chain && better.rank >= worse.rank
    }

    /// It is enough that each layer can copy the one just before it: copying is transitive.
    fn are_sound(&self, table: &Table, order: &[usize]) -> bool {
        let neighbours = order
            .windows(2)
            .filter(|pair| self.is_at_least(pair[1], pair[0]));
        neighbours.into_iter().all(|pair| {
            let (worse, better) = (&table.layers[pair[0]], &table.layers[pair[1]]);
            let keeps_goals = table
                .row(better.goal)
                .iter()
                .zip(table.row(worse.goal))
                .all(|(better, worse)| better <= worse);
            keeps_goals
                && worse
                    .edges
                    .iter()
                    .all(|edge| self.can_copy(table, pair[1], edge))
        })
    }

    /// Whether `layer` can follow `edge` at no more cost, and end up no worse.
    fn can_copy(&self, table: &Table, layer: usize, edge: &Edge) -> bool {
        if edge.motion.stays() && self.is_at_least(layer, edge.target as usize) {
            return true;
        }
        let (edges, way) = (&table.layers[layer].edges, |edge: &Edge| {
            (edge.origin, edge.motion, edge.tolls)
        });
        let same_way = edges[edges.partition_point(|other| way(other) < way(edge))..]
            .iter()
            .take_while(|other| way(other) == way(edge));
        let copies =
            same_way.filter(|other| self.is_at_least(other.target as usize, edge.target as usize));
        let costs = table.row(edge.costs).iter().enumerate();
        costs
            .filter(|&(_, &cost)| cost != BARRED)
            .all(|(class, &cost)| {
                copies
                    .clone()
                    .any(|copy| table.row(copy.costs)[class] <= cost)
            })
    }
}
