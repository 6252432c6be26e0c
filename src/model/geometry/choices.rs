//! The named choices of a move, which are made before it is known where it goes.

use hashbrown::HashSet;

use super::{Motion, Visit};
use crate::diagnostic::{Failure, Fallible};
use crate::model::moves::{Occasion, Party, Stop, Walk};
use crate::model::{Action, Chosen, List, Reason, Scope};
use crate::rules::Geometry;

/// The choices of one party.
struct Chooser<'a> {
    occasion: Occasion<'a>,
    party: &'a Party,
    /// The mover is sunk, so an error in working out where it would go is none.
    is_excused: bool,
}

impl Occasion<'_> {
    /// Visits each place that the move may take `party` to, in written order.
    pub(in crate::model) fn landings(self, party: &Party, visit: Visit) -> Walk {
        let mut action = Action {
            phase: self.phase,
            rule: self.index,
            ..Action::default()
        };
        let mut is_excused = false;
        if let Party::One(piece) = *party {
            let here = self.state().pieces[piece];
            (action.mover, action.from, action.to) = (Some(piece), here, here);
            let sink = self.model.sink(self.state())?;
            is_excused = !matches!(self.rule().geometry, Geometry::Stay)
                && (self.model.pieces[piece].cells(here)).any(|cell| sink.contains(cell));
        }
        let chooser = Chooser {
            occasion: self,
            party,
            is_excused,
        };
        chooser.choose(&mut action, visit)
    }
}

impl Chooser<'_> {
    /// Makes the choices that `action` has not made yet.
    fn choose(&self, action: &mut Action, visit: Visit) -> Walk {
        let occasion = self.occasion;
        let Some(choice) = occasion.rule().choices.get(action.named.len()) else {
            return self.travel(action, visit);
        };
        let scope = Scope {
            here: action.from,
            from: action.from,
            mover: action.mover.unwrap_or(0),
            ..occasion.scope()
        };
        let list = occasion.evaluator(action, scope).list(&choice.source);
        let list = self.excuse(list, List::Numbers(1, 0))?;
        let mut seen = HashSet::new();
        for (index, value) in list.iter().enumerate() {
            occasion.model.world.budget.tick(16)?;
            if !list.is_distinct() && !seen.insert(value.clone()) {
                continue;
            }
            action.named.push(Chosen { value, index });
            let passes = (choice.filter.as_ref()).map_or(Ok(true), |filter| {
                occasion.evaluator(action, scope).truth(filter)
            });
            if self.excuse(passes, false)? {
                self.choose(action, visit)?;
            }
            action.named.pop();
        }
        Ok(())
    }

    fn excuse<T>(&self, outcome: Fallible<T>, instead: T) -> Fallible<T> {
        match outcome {
            Err(Failure::Fault(_)) if self.is_excused => Ok(instead),
            outcome => outcome,
        }
    }

    fn travel(&self, action: &Action, visit: Visit) -> Walk {
        let movers = match self.party {
            Party::Nobody => return visit(action.clone(), Ok(&self.occasion.state().pieces)),
            Party::One(piece) => std::slice::from_ref(piece),
            Party::Together(pieces) => pieces,
        };
        // What fails once the piece has landed is not excused.
        let mut visit_failed = false;
        let walk = Motion::run(self.occasion, action, movers, &mut |action, landing| {
            visit(action, landing).inspect_err(|_| visit_failed = true)
        });
        match walk {
            Err(Stop::Failed(Failure::Fault(_))) if self.is_excused && !visit_failed => {
                let span = self.occasion.rule().geometry_span;
                visit(action.clone(), Err(Reason::Sunk.at(span)))
            }
            walk => walk,
        }
    }
}
