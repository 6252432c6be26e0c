//! IDA* for sliding tiles, on pattern tables that grow as the search proves hard.

use super::board::Board;
use super::descent::{Descent, End};
use super::patterns::Partition;
use crate::budget::Exhausted;
use crate::search::pieces::Price;
use crate::search::pieces::tables::Tables;

/// Larger tables are made once the search has visited this many states for each placing of one group,
/// by when it has taken a good part of the time that they will.
const VISITS_PER_PLACING: u64 = 12;

/// The cell of the gap after each move of a best solution; `None` if that misses the deadline.
/// `total` is the price after so many moves.
pub fn search(
    tables: &Tables,
    game: &Board,
    total: &dyn Fn(u32) -> Price,
    visited: &mut u64,
) -> Result<Option<Vec<usize>>, Exhausted> {
    let budget = tables.model.world.budget;
    let visits_per_placing = VISITS_PER_PLACING * u64::from(!tables.request.techniques.eager);
    let (mut limit, mut size) = (0, 1);
    loop {
        let partition = |mirrored| Partition::new(game, size, mirrored, budget);
        let partitions = [partition(false)?, partition(true)?];
        size += 1;
        // Building a table takes some five bytes for each index, and two levels of its search.
        let fits = |placings: &u64| budget.reserve(*placings as usize * 32).is_ok();
        let patience = Partition::placings(game, size).filter(fits);
        let mut descent = Descent::new(game, &partitions, budget);
        descent.patience = patience.map_or(u64::MAX, |placings| placings * visits_per_placing);
        let end = loop {
            limit = limit
                .max(descent.estimates()[0])
                .max(descent.estimates()[1]);
            if total(limit) >= tables.limit {
                break Some(None);
            }
            budget.report(*visited + descent.visited, (total(limit) >> 32) as i64);
            descent.overshoot = u32::MAX;
            match descent.explore(game.start[game.tiles()], 0, limit, descent.estimates()) {
                Ok(()) => limit += descent.overshoot,
                Err(End::Solved) => break Some(Some(std::mem::take(&mut descent.gaps))),
                Err(End::Impatient) => break None,
                Err(End::Exhausted(exhausted)) => return Err(exhausted),
            }
        };
        *visited += descent.visited;
        if let Some(backwards) = end {
            return Ok(backwards.map(|gaps| gaps.into_iter().rev().collect()));
        }
    }
}
