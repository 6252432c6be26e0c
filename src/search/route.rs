//! Turns an engine's states into moves, by the reference rules. So no route shown can be illegal.

use super::{Request, pieces};
use crate::analysis::Likeness;
use crate::diagnostic::{Diagnostic, Failure, Fallible};
use crate::model::{Model, Node, Route, State, Totals};
use crate::rules::{Game, Total};

/// `states` are those of a solution, and `best` its totals if it is a best one. Where several moves lead from one
/// to the next, the first in written order that keeps the solution best is taken. With
/// `are_sorted`, the states may have like pieces in each other's places.
pub(super) fn replay(
    model: &Model,
    request: &Request,
    states: &[State],
    best: Option<&Totals>,
    are_sorted: bool,
) -> Fallible<Route> {
    let game = model.game;
    let classes =
        are_sorted.then(|| pieces::classes(model, &Likeness::of_game(model.world.rules, false)));
    let unnumbered = |state: &State, classes: &[usize]| {
        let mut pieces = Vec::from_iter(classes.iter().copied().zip(state.pieces.iter().copied()));
        pieces.sort_unstable();
        pieces
    };
    let is_same = |a: &State, b: &State| match &classes {
        Some(classes) => a.slots == b.slots && unnumbered(a, classes) == unnumbered(b, classes),
        None => a == b,
    };
    let starts = match &request.from {
        Some(node) => vec![node.clone()],
        None => model.starts_like(&states[0])?,
    };
    let start = first_best(
        game,
        best,
        |it| is_same(it, &states[0]),
        starts,
        |node| node,
    )?;
    let mut route = Route {
        start,
        steps: Vec::new(),
    };
    (model.world.budget).grow(&mut route.steps, states.len() - 1)?;
    for state in &states[1..] {
        let steps = model.successors(route.end())?;
        route.steps.push(first_best(
            game,
            best,
            |it| is_same(it, state),
            steps,
            |step| &step.node,
        )?);
    }
    Ok(route)
}

/// Of the ways to the next state that are no worse than `best` in any greatest or least value, the first
/// with the best sums.
fn first_best<T>(
    game: &Game,
    best: Option<&Totals>,
    is_next: impl Fn(&State) -> bool,
    ways: Vec<T>,
    node: fn(&T) -> &Node,
) -> Fallible<T> {
    let penalties = |totals: &Totals, kind: fn(&Total) -> bool| -> Vec<i128> {
        let ranks = game
            .totals
            .iter()
            .zip(totals)
            .filter(|(rank, _)| kind(rank));
        ranks
            .map(|(rank, &total)| rank.penalty(total.into()))
            .collect()
    };
    let bounds = best.map_or(Vec::new(), |best| penalties(best, Total::is_extreme));
    let fits = |node: &Node| {
        is_next(&node.state)
            && std::iter::zip(penalties(&node.totals, Total::is_extreme), &bounds)
                .all(|(penalty, bound)| penalty <= *bound)
    };
    let fitting = ways.into_iter().filter(|way| fits(node(way)));
    let first = fitting.min_by_key(|way| penalties(&node(way).totals, Total::is_sum));
    first.ok_or_else(|| {
        Diagnostic::error("the search found a route that the rules do not allow")
            .hint("this is a bug in puzzle; `--engine reference` avoids it")
            .into()
    })
}

/// The error for a cycle on which the sum `rank` is maximized. Each of `states` has a move to the
/// next, and the last to the first.
pub(super) fn cycle_fault(model: &Model, rank: usize, states: &[State]) -> Failure {
    const SHOWN_MOVES: usize = 12;
    let mut moves = Vec::new();
    for (state, next) in states
        .iter()
        .zip(states.iter().cycle().skip(1))
        .take(SHOWN_MOVES)
    {
        let (state, totals) = (state.clone(), model.game.first_totals());
        let steps = match model.successors(&Node { state, totals }) {
            Ok(steps) => steps,
            Err(failure) => return failure,
        };
        let step = steps.iter().find(|step| step.node.state == *next);
        moves.extend(step.map(|step| model.describe(&step.action)));
    }
    if states.len() > SHOWN_MOVES {
        moves.push(format!("and {} more", states.len() - SHOWN_MOVES));
    }
    let Total { name, span, .. } = &model.game.totals[rank];
    let fault = Diagnostic::error(format!(
        "`{name}` cannot be maximized over a cycle of states"
    ))
    .at(*span, "this is maximized")
    .hint(format!(
        "these moves lead back to it: {}\n\
             make each move use something up, or keep `{name}` in a counter",
        moves.join(", ")
    ));
    model.showing(&states[0], fault.into())
}
