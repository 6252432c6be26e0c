//! Some solution, where a best one may take too long to find.

use super::{Halt, Report, Request, compiled, state_space};
use crate::diagnostic::Fallible;
use crate::model::Model;

/// A best solution is soon found among so many states; and among more where one piece walks on a
/// board that stays as it is, since there the most is proved from the rules.
const FEW_STATES: f64 = (1 << 22) as f64;
const FEW_STATES_OF_A_WALK: f64 = (1_u64 << 34) as f64;

/// The request for a greedy search, if one is worth making. `request` is spelled out.
pub(super) fn greedy_request(model: &Model, request: &Request) -> Fallible<Option<Request>> {
    let game = model.game;
    let few = match game.start {
        _ if request.techniques.eager => 0.0,
        Some(_) => FEW_STATES_OF_A_WALK,
        None => FEW_STATES,
    };
    let reads_others = request.needs_every_best_solution() || request.arrival || request.arrivals;
    let applies =
        request.takes_any && game.goal.is_some() && !reads_others && state_space(model)? > few;
    Ok(applies.then(|| Request {
        answer: false,
        is_text_alone: false,
        route: true,
        ..request.clone()
    }))
}

/// `None` leaves it to the search for a best solution, which also words any fault.
pub(super) fn search(model: &Model, request: &Request) -> Fallible<Option<Report>> {
    let Some(request) = greedy_request(model, request)? else {
        return Ok(None);
    };
    let is_settled =
        |report: &Report| report.findings.is_some() || model.game.deadline_total().is_none();
    match compiled::search(model, &request, &mut None) {
        Err(Halt::Failed(failure)) => Err(failure),
        outcome => Ok(outcome.ok().filter(is_settled)),
    }
}
