//! One depth-first pass of IDA* over sliding tiles.

use super::board::{Board, cells_of};
use super::patterns::Partition;
use crate::budget::{Budget, Exhausted};

const MAX_CELLS: usize = u32::BITS as usize;
const VISITS_PER_TICK: u64 = 256;

/// Why a pass was cut short. The tiles are then left where they were at that moment.
pub enum End {
    Solved,
    Impatient,
    Exhausted(Exhausted),
}

/// Where a tile counts in one partition.
#[derive(Clone, Copy, Default)]
struct Share<'a> {
    table: &'a [u8],
    group: usize,
    shift: usize,
}

pub struct Descent<'a> {
    budget: &'a Budget,
    neighbours: [u32; MAX_CELLS],
    shares: [[Share<'a>; 2]; MAX_CELLS],
    tile_on: [usize; MAX_CELLS],
    /// For each partition, each group's index into its table and the number there.
    entries: [[(usize, u32); MAX_CELLS]; 2],
    pub visited: u64,
    /// The visits after which to give up.
    pub patience: u64,
    /// The least by which a state was over the limit.
    pub overshoot: u32,
    /// Once solved: where the gap went, from the last move back.
    pub gaps: Vec<usize>,
}

impl<'a> Descent<'a> {
    pub fn new(game: &Board, partitions: &'a [Partition; 2], budget: &'a Budget) -> Self {
        let mut descent = Self {
            budget,
            neighbours: std::array::from_fn(|cell| game.neighbours.get(cell).copied().unwrap_or(0)),
            shares: Default::default(),
            tile_on: [0; MAX_CELLS],
            entries: Default::default(),
            visited: 0,
            patience: u64::MAX,
            overshoot: u32::MAX,
            gaps: Vec::new(),
        };
        for (side, partition) in partitions.iter().enumerate() {
            for (tile, &(group, shift)) in partition.places.iter().enumerate() {
                let table = &partition.tables[group];
                descent.tile_on[game.start[tile]] = tile;
                descent.shares[tile][side] = Share {
                    table,
                    group,
                    shift,
                };
                descent.entries[side][group].0 |= game.start[tile] << shift;
            }
            for ((index, moves), table) in descent.entries[side].iter_mut().zip(&partition.tables) {
                *moves = table[*index].into();
            }
        }
        descent
    }

    /// Each partition's bound on the moves still needed. It is zero only at the goal.
    pub fn estimates(&self) -> [u32; 2] {
        (self.entries.each_ref()).map(|groups| groups.iter().map(|(_, moves)| moves).sum())
    }

    /// Looks for a solution of at most `moves` moves that does not begin by sliding from `back`.
    pub fn explore(
        &mut self,
        gap: usize,
        back: u32,
        moves: u32,
        estimates: [u32; 2],
    ) -> Result<(), End> {
        if estimates[0] == 0 {
            return Err(End::Solved);
        }
        if self.visited.is_multiple_of(VISITS_PER_TICK) {
            (self.budget.tick(4 * VISITS_PER_TICK as usize)).map_err(End::Exhausted)?;
            if self.visited >= self.patience {
                return Err(End::Impatient);
            }
        }
        self.visited += 1;
        for from in cells_of(self.neighbours[gap % MAX_CELLS] & !back) {
            let tile = self.tile_on[from % MAX_CELLS];
            let shares = self.shares[tile % MAX_CELLS];
            let old = [0, 1].map(|side| self.entries[side][shares[side].group % MAX_CELLS]);
            let new = [0, 1].map(|side| {
                let index = old[side].0 ^ (from ^ gap) << shares[side].shift;
                (index, u32::from(shares[side].table[index]))
            });
            let estimates = [0, 1].map(|side| estimates[side] + new[side].1 - old[side].1);
            let needed = 1 + estimates[0].max(estimates[1]);
            if needed > moves {
                self.overshoot = self.overshoot.min(needed - moves);
                continue;
            }
            self.put(tile, gap, new);
            if let Err(end) = self.explore(from, 1 << gap, moves - 1, estimates) {
                self.gaps.push(from);
                return Err(end);
            }
            self.put(tile, from, old);
        }
        Ok(())
    }

    #[inline]
    fn put(&mut self, tile: usize, cell: usize, entries: [(usize, u32); 2]) {
        self.tile_on[cell % MAX_CELLS] = tile;
        for (side, share) in self.shares[tile % MAX_CELLS].iter().enumerate() {
            self.entries[side][share.group % MAX_CELLS] = entries[side];
        }
    }
}
