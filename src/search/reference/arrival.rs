//! `arrival`, and the `arrival of` fields: the best first total over the states that have a key.

use std::rc::Rc;

use super::graph::Graph;
use super::{cell_of, narrow};
use crate::board::Distances;
use crate::diagnostic::Fallible;
use crate::model::{Arrivals, Findings, Model, Value, make_room};
use crate::search::{Request, unreached};

/// `graph` has every reachable state.
pub fn fill(
    model: &Model,
    request: &Request,
    graph: &Graph,
    findings: &mut Findings,
) -> Fallible<()> {
    if request.arrival {
        let cell = |state| Ok(cell_of(model, graph, state).map(|cell| Value::Number(cell as i64)));
        match best_by_key(model, graph, cell)? {
            Some(cells) => findings.arrival = Some(Rc::new(by_cell(model, &cells)?)),
            None => findings.unbounded = true,
        }
    }
    let fields = model.world.rules.answer.arrivals.iter();
    for field in fields.filter(|_| request.arrivals) {
        let key = |state| model.arrival_key(field, &graph.states[state as usize]);
        match best_by_key(model, graph, key)? {
            Some(arrivals) => findings.arrivals.push(Rc::new(arrivals)),
            None => findings.unbounded = true,
        }
    }
    Ok(())
}

/// `None` if the first total has no bound.
fn best_by_key(
    model: &Model,
    graph: &Graph,
    key_of: impl Fn(u32) -> Fallible<Option<Value>>,
) -> Fallible<Option<Arrivals>> {
    let (total, budget) = (&model.game.totals[0], model.world.budget);
    let (mut states, mut keys) = (Vec::new(), Vec::new());
    for state in 1..graph.states.len() as u32 {
        budget.tick(16)?;
        if let Some(key) = key_of(state)? {
            budget.grow(&mut keys, 1)?;
            states.push(state);
            keys.push(key);
        }
    }
    let Some(penalties) = narrow::penalties(model, graph, 0, &states)? else {
        return Ok(None);
    };
    let mut arrivals = Arrivals::new();
    for (state, key) in states.into_iter().zip(keys) {
        let penalty = penalties[state as usize].expect("every state is reached");
        make_room(&mut arrivals, budget)?;
        let known = arrivals.get(&key);
        if known.is_none_or(|&known| penalty < total.penalty(known.into())) {
            arrivals.insert(key, narrow::total_of(total, penalty)?);
        }
    }
    Ok(Some(arrivals))
}

fn by_cell(model: &Model, arrivals: &Arrivals) -> Fallible<Distances> {
    let (world, cells) = (model.world, model.world.board()?.shape.cells());
    let mut distances = match arrivals.values().any(|&total| total < 0) {
        true => Distances::Signed(world.budget.collect(std::iter::repeat_n(None, cells))?),
        false => unreached(world)?,
    };
    for (cell, &total) in arrivals {
        if let Value::Number(total) = model.game.total_value(0, total) {
            distances.record(cell.order() as usize, total);
        }
    }
    Ok(distances)
}
