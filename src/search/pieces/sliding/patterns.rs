//! Additive pattern tables for sliding tiles.
//!
//! The tiles are parted into groups. A table holds, for each placing of one group, the fewest moves of
//! its own tiles that take it home. A move is of one tile, so the groups' numbers add up.

use super::board::{Board, cells_of};
use crate::budget::{Budget, Exhausted};
use crate::buffer::Buffer;

/// A table is indexed by the cells of its tiles, in a few bits each.
const MAX_INDEX_BITS: usize = 25;

pub struct Partition {
    /// For each tile, its group and the place of its cell in that group's index.
    pub places: Vec<(usize, usize)>,
    pub tables: Vec<Buffer<u8>>,
}

fn cell_bits(game: &Board) -> usize {
    game.tiles().ilog2() as usize + 1
}

impl Partition {
    /// The placings of one group of `size` tiles, unless its table would be too large.
    pub fn placings(game: &Board, size: usize) -> Option<u64> {
        let cells = game.neighbours.len() as u64;
        (size <= game.tiles() && size * cell_bits(game) <= MAX_INDEX_BITS)
            .then(|| (0..size as u64).map(|taken| cells - taken).product())
    }

    /// Groups of up to `size` tiles whose homes lie close. `mirrored` breaks ties the other way,
    /// which makes a partition whose weak spots are elsewhere.
    pub fn new(
        game: &Board,
        size: usize,
        mirrored: bool,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut partition = Self {
            places: vec![(0, 0); game.tiles()],
            tables: Vec::new(),
        };
        for (index, group) in groups(game, size, mirrored).iter().enumerate() {
            for (place, &tile) in group.iter().enumerate() {
                partition.places[tile] = (index, place * cell_bits(game));
            }
            partition.tables.push(table(game, group, budget)?);
        }
        Ok(partition)
    }
}

/// Each group begins as far from the gap's home as it can, and takes the nearest tile in turn.
fn groups(game: &Board, size: usize, mirrored: bool) -> Vec<Vec<usize>> {
    let from_home: Vec<_> = game.goal.iter().map(|&home| game.distances(home)).collect();
    let apart = |a: usize, b: usize| from_home[a][game.goal[b]];
    let mut rest: Vec<_> = (0..game.tiles()).collect();
    rest.sort_by_key(|&tile| game.goal[tile]);
    if mirrored {
        rest.reverse();
    }
    let mut groups = Vec::new();
    while !rest.is_empty() {
        let mut group = Vec::new();
        while group.len() < size
            && let Some(nearest) = (0..rest.len()).min_by_key(|&index| {
                let spread: usize = group.iter().map(|&tile| apart(tile, rest[index])).sum();
                (spread, std::cmp::Reverse(apart(game.tiles(), rest[index])))
            })
        {
            group.push(rest.remove(nearest));
        }
        groups.push(group);
    }
    groups
}

/// A breadth-first search from home. The gap roams for nothing among the other tiles, so a state is a
/// placing and the region that the gap is in. The table keeps the least over the regions.
fn table(game: &Board, group: &[usize], budget: &Budget) -> Result<Buffer<u8>, Exhausted> {
    let bits = cell_bits(game);
    let shifts = (0..group.len()).map(|place| place * bits);
    let mut moves = Buffer::<u8>::dense(1 << (bits * group.len()), budget)?;
    // For each placing, the gap's cells that have been reached.
    let mut seen = Buffer::<u32>::dense(moves.len(), budget)?;
    let (moves_at, seen) = (&mut moves[..], &mut seen[..]);
    let homes = group.iter().zip(shifts.clone());
    let home: usize = homes.map(|(&tile, shift)| game.goal[tile] << shift).sum();
    let mut level = vec![(home as u32, game.goal[game.tiles()] as u32)];
    let (mut next, mut depth) = (Vec::new(), 0_u8);
    while !level.is_empty() {
        for (index, gap) in level.drain(..) {
            let index = index as usize;
            if seen[index] >> gap & 1 == 1 {
                continue;
            } else if seen[index] == 0 {
                moves_at[index] = depth;
            }
            budget.tick(16)?;
            budget.grow(&mut next, u32::BITS as usize * group.len())?;
            let cell_at = |shift: usize| index >> shift & ((1 << bits) - 1);
            let taken = shifts
                .clone()
                .fold(0, |taken, shift| taken | 1 << cell_at(shift));
            let region = game.region(gap as usize, !taken);
            seen[index] |= region;
            for shift in shifts.clone() {
                let from = cell_at(shift);
                for to in cells_of(game.neighbours[from] & region) {
                    let moved = index ^ (from ^ to) << shift;
                    if seen[moved] >> from & 1 == 0 {
                        next.push((moved as u32, from as u32));
                    }
                }
            }
        }
        std::mem::swap(&mut level, &mut next);
        depth = depth.saturating_add(1);
    }
    Ok(moves)
}
