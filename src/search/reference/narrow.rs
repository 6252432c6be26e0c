//! What one ranked name makes of a graph: its best value at each state, and the solutions that are
//! best by it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, Order, ROOT, Turn};
use crate::diagnostic::Fallible;
use crate::model::{Model, sum_overflow};
use crate::rules::{Total, TotalKind};
use crate::search::route;

/// For each state that is reached, the least `Total::penalty` of a walk to it.
pub type Penalties = Vec<Option<i128>>;

/// Keeps the solutions that are best by this rank, and gives their total; `None` if it has no bound.
/// Everything in the graph must lie on a solution, and will again.
pub fn keep_best(model: &Model, graph: &mut Graph, rank: usize) -> Fallible<Option<i64>> {
    let total = &model.game.totals[rank];
    let Some(penalties) = penalties(model, graph, rank, &graph.ends)? else {
        return Ok(None);
    };
    let at = |state: u32| penalties[state as usize].expect("the graph is trimmed");
    let best = graph.ends.iter().map(|&end| at(end)).min();
    let best = best.expect("there is a solution");
    graph.ends.retain(|&end| at(end) == best);
    graph.turns.retain(|turn| match total.kind {
        TotalKind::Sum => extend(total, rank, at(turn.from), turn) == at(turn.to),
        TotalKind::Greatest | TotalKind::Least => extend(total, rank, best, turn) == best,
        TotalKind::Last(_) => true,
    });
    graph.trim(model.world.budget)?;
    total_of(total, best).map(Some)
}

pub fn total_of(total: &Total, penalty: i128) -> Fallible<i64> {
    Ok((total.penalty(penalty).try_into()).map_err(|_| sum_overflow(total.span))?)
}

/// The penalties of at least the `wanted` states; `None` if a maximized sum has no bound.
pub fn penalties(
    model: &Model,
    graph: &Graph,
    rank: usize,
    wanted: &[u32],
) -> Fallible<Option<Penalties>> {
    let total = &model.game.totals[rank];
    let mut penalties = graph.for_each_state(None, model.world.budget)?;
    penalties[ROOT as usize] = Some(total.penalty(total.first().into()));
    match &total.kind {
        TotalKind::Last(value) => {
            for &state in wanted {
                model.world.budget.tick(16)?;
                let last = model.last_value(total, value, &graph.states[state as usize])?;
                penalties[state as usize] = Some(total.penalty(last.into()));
            }
        }
        TotalKind::Sum if total.maximized => return longest(model, graph, rank, penalties),
        _ => dijkstra(model, graph, rank, &mut penalties)?,
    }
    Ok(Some(penalties))
}

/// The penalty of a walk that has `so_far`, and then takes `turn`.
fn extend(total: &Total, rank: usize, so_far: i128, turn: &Turn) -> i128 {
    let own = total.penalty(turn.gains[rank].into());
    if total.is_sum() {
        so_far + own
    } else {
        so_far.max(own)
    }
}

/// Offers the end of `turn` the walks through it, and gives its penalty if that is now less.
fn relax(total: &Total, rank: usize, turn: &Turn, penalties: &mut Penalties) -> Option<i128> {
    let offered = extend(total, rank, penalties[turn.from as usize]?, turn);
    let known = &mut penalties[turn.to as usize];
    (known.is_none_or(|known| offered < known)).then(|| *known.insert(offered))
}

fn dijkstra(model: &Model, graph: &Graph, rank: usize, penalties: &mut Penalties) -> Fallible<()> {
    let total = &model.game.totals[rank];
    let mut queue = BinaryHeap::from([Reverse((penalties[ROOT as usize], ROOT))]);
    while let Some(Reverse((penalty, state))) = queue.pop() {
        if penalty != penalties[state as usize] {
            continue;
        }
        for turn in graph.turns_from(state) {
            model.world.budget.tick(16)?;
            if let Some(less) = relax(total, rank, turn, penalties) {
                queue.push(Reverse((Some(less), turn.to)));
            }
        }
    }
    Ok(())
}

fn longest(
    model: &Model,
    graph: &Graph,
    rank: usize,
    mut penalties: Penalties,
) -> Fallible<Option<Penalties>> {
    let mut moves = graph.turns.iter().filter(|turn| turn.from != ROOT);
    match graph.order(model.world.budget)? {
        Order::Sorted(states) => {
            for turn in states.into_iter().flat_map(|state| graph.turns_from(state)) {
                model.world.budget.tick(8)?;
                relax(&model.game.totals[rank], rank, turn, &mut penalties);
            }
            Ok(Some(penalties))
        }
        Order::Cycle(_) if moves.all(|turn| turn.gains[rank] > 0) => Ok(None),
        Order::Cycle(cycle) => {
            let states = cycle
                .iter()
                .map(|&state| graph.states[state as usize].clone());
            Err(route::cycle_fault(model, rank, &Vec::from_iter(states)))
        }
    }
}
