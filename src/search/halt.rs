//! How a fast engine ends without an answer.

use crate::budget::Exhausted;
use crate::diagnostic::{Failure, Fallible};
use crate::model::{Model, Node, State};

pub(super) enum Halt {
    /// The game is not of the engine's kind; the next engine is tried.
    Declined,
    /// Compiled rules failed in this reachable state, or with none, at the start.
    Faulted(Option<State>),
    Failed(Failure),
}

pub(super) type Run<T> = Result<T, Halt>;

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Exhausted> for Halt {
    fn from(exhausted: Exhausted) -> Self {
        Self::Failed(exhausted.into())
    }
}

/// The result of a run, or `None` if the next engine should be tried. The reference rules word any
/// fault; where they find none, compiled arithmetic fell short and the engine has declined.
pub(super) fn settle<T>(model: &Model, run: Run<T>) -> Fallible<Option<T>> {
    match run {
        Ok(result) => return Ok(Some(result)),
        Err(Halt::Failed(failure)) => return Err(failure),
        Err(Halt::Declined) => {}
        Err(Halt::Faulted(None)) => drop(model.starts()?),
        Err(Halt::Faulted(Some(state))) => {
            if !model.is_goal(&state)? {
                let totals = model.game.first_totals();
                // Keeping the moves lets the memory limit end a state that has too many of them.
                model.next_nodes(&Node { state, totals })?;
            }
        }
    }
    Ok(None)
}
