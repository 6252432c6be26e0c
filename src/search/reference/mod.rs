//! The reference engine, which is the judge of the others. It writes out the states and the turns
//! between them, by the rules as written. Then, for each ranked name, it drops whatever lies on no
//! solution that is best by that name. What is left is every best solution.

mod arrival;
mod explore;
mod graph;
mod narrow;

use self::graph::{Graph, ROOT};
use super::tally::BestMoves;
use super::{Report, Request, Stats};
use crate::diagnostic::Fallible;
use crate::model::{Findings, Model};

pub(super) fn search(model: &Model, request: &Request) -> Fallible<Report> {
    let (mut graph, visited) = explore::explore(model, request)?;
    let findings = findings(model, request, &mut graph)?;
    let has_route = request.route && findings.as_ref().is_some_and(|found| !found.unbounded);
    let states = match has_route {
        true => graph.first_shortest_route(model.world.budget)?,
        false => Vec::new(),
    };
    Ok(Report {
        answer: None,
        findings,
        states,
        stats: stats(visited),
    })
}

/// Leaves only the best solutions in `graph`.
fn findings(model: &Model, request: &Request, graph: &mut Graph) -> Fallible<Option<Findings>> {
    let has_goal = model.game.goal.is_some();
    if graph.turns.is_empty() || (has_goal && graph.ends.is_empty()) {
        return Ok(None);
    }
    let mut findings = Findings {
        totals: model.game.first_totals(),
        ..Findings::default()
    };
    if request.arrival || request.arrivals {
        arrival::fill(model, request, graph, &mut findings)?;
    }
    if !has_goal {
        return Ok(Some(findings));
    }
    graph.trim(model.world.budget)?;
    for rank in 0..findings.totals.len() {
        match narrow::keep_best(model, graph, rank)? {
            Some(best) if !findings.unbounded => findings.totals[rank] = best,
            _ => {
                findings.unbounded = true;
                return Ok(Some(findings));
            }
        }
    }
    if request.needs_every_best_solution() {
        let cell_of = |state: u32| cell_of(model, graph, state);
        best_moves(graph).tally(model, request, &mut findings, cell_of)?;
    }
    Ok(Some(findings))
}

/// Where the only piece stands, if that is on the board.
fn cell_of(model: &Model, graph: &Graph, state: u32) -> Option<usize> {
    let position = *graph.states[state as usize].pieces.first()?;
    model.world.board().ok()?.shape.cell(position)
}

fn best_moves(graph: &Graph) -> BestMoves {
    let mut best = BestMoves {
        goals: graph.ends.clone(),
        ..BestMoves::default()
    };
    for turn in &graph.turns {
        match turn.from {
            ROOT => best.starts.push(turn.to),
            from => best.moves.push((turn.to, from)),
        }
    }
    best
}

pub(super) fn stats(visited: u64) -> Stats {
    Stats {
        engine: "reference".into(),
        visited,
        ..Stats::default()
    }
}
