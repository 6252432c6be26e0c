//! Why a case has no solution. All of it is optional work under a short allowance of time, so
//! nothing here fails, and nothing is claimed that was not proved.

mod allowance;
mod explore;
mod limit;
mod remedy;
#[cfg(test)]
mod tests;
mod usage;

use std::time::Duration;

pub use allowance::Allowance;
pub use limit::Limit;
pub use remedy::Remedy;

use crate::diagnostic::Fallible;
use crate::model::{Model, Rejection};
use crate::rules::{BinaryOp, Expr, ExprKind};
use crate::search::{self, Engine, Request};

/// What all the cases of a run may spend on explanations, besides as long again as their searches.
const FREE_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Explanation {
    /// There is no starting cell, or every start breaks a rule.
    pub no_start: bool,
    /// The place of `start at`, or of `goal at`, has no cell.
    pub starts_nowhere: bool,
    pub ends_nowhere: bool,
    /// One for each `piece` or `pieces` statement, or for the only piece.
    pub reached: Vec<Reached>,
    /// The moves that are illegal in every reachable state.
    pub unfired: Vec<Unfired>,
    /// The time ran out before every move was seen to fire, or not to.
    pub cut_short: bool,
    pub remedies: Vec<Remedy>,
}

pub struct Reached {
    /// An index into `Game::groups`; none for the only piece.
    pub group: Option<usize>,
    /// Ascending.
    pub cells: Vec<u32>,
    /// No other cell can be reached.
    pub complete: bool,
}

pub struct Unfired {
    /// An index into `Game::moves`.
    pub rule: usize,
    /// What stopped the attempt that came nearest; none if the move never had a choice to try.
    pub obstacle: Option<Rejection>,
}

pub struct Explainer {
    engine: Engine,
    spare: Duration,
}

impl Explainer {
    pub fn new(engine: Engine) -> Self {
        Self::with_time(engine, FREE_TIME)
    }

    /// It takes at most `spare` in all, plus as long as the failed searches took.
    pub fn with_time(engine: Engine, spare: Duration) -> Self {
        Self { engine, spare }
    }

    /// `model` was proved to have no solution by a search that took `searched`.
    pub fn explain(&mut self, model: &Model, searched: Duration) -> Explanation {
        let allowance = Allowance::new(model.world, self.engine, self.spare + searched);
        let arrivals = arrivals(model, &allowance.half());
        let remedies = remedy::find(model, &allowance.half());
        let mut explanation = explore::explore(model, &allowance, arrivals);
        explanation.remedies = remedies;
        explanation.starts_nowhere = model
            .game
            .start
            .as_ref()
            .is_some_and(|place| is_nowhere(model, place));
        explanation.ends_nowhere = model
            .game
            .goal
            .as_ref()
            .is_some_and(|goal| wants_nowhere(model, goal));
        self.spare = allowance.left();
        explanation
    }
}

fn is_nowhere(model: &Model, place: &Expr) -> bool {
    let cells = || model.world.evaluator().place(place);
    place.is_fixed(model.world.rules) && cells().is_ok_and(|cells| cells.is_nowhere())
}

fn wants_nowhere(model: &Model, goal: &Expr) -> bool {
    match &goal.kind {
        ExprKind::Binary(BinaryOp::And, a, b) => wants_nowhere(model, a) || wants_nowhere(model, b),
        ExprKind::Binary(BinaryOp::On, piece, place) => {
            matches!(piece.kind, ExprKind::Context(_)) && is_nowhere(model, place)
        }
        _ => false,
    }
}

/// The cells that the only piece can reach, by the fastest engine.
fn arrivals(model: &Model, allowance: &Allowance) -> Option<Reached> {
    // Any other ranking may have no value on a cell that is reached.
    if model.game.start.is_none() || !model.game.totals[0].is_minimized_sum() {
        return None;
    }
    let mut rules = model.world.rules.clone();
    rules.game.goal = None;
    let request = Request {
        engine: allowance.engine,
        arrival: true,
        ..Request::default()
    };
    let cells = allowance.with_model(&rules, |model| -> Fallible<_> {
        let cells = 0..model.world.board()?.shape.cells() as u32;
        let arrival = search::solve(model, &request)?
            .findings
            .and_then(|findings| findings.arrival);
        Ok(arrival.map(|arrival| {
            cells
                .filter(|&cell| arrival.get(cell as usize).is_some())
                .collect()
        }))
    });
    Some(Reached {
        group: None,
        cells: cells.ok()??,
        complete: true,
    })
}
