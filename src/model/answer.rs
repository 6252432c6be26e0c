//! The text that a case prints.

use std::rc::Rc;

use hashbrown::HashMap;

use super::eval::unprintable;
use super::{Evaluator, Model, Scope, State, Totals, Value, World};
use crate::board::{Distances, Place};
use crate::budget::Budget;
use crate::diagnostic::Fallible;
use crate::rules::ArrivalField;

/// Gives the number of best solutions modulo a number, which is at least 1.
pub type WaysModulo = Rc<dyn Fn(u64, &Budget) -> Fallible<u64>>;

/// An `arrival of` field: the first total, as in `Totals`, for each key that is reached.
pub type Arrivals = HashMap<Value, i64>;

/// What a search found about the best solutions. The optional parts are there if they were asked for.
#[derive(Clone, Default)]
pub struct Findings {
    /// As `Model::ranked` gives them for the end of a best solution.
    pub totals: Totals,
    /// A maximized sum has no bound, so no solution is best, and the rest means nothing.
    pub unbounded: bool,
    /// May be left out for `ways_modulo`, if the answer reads only `ways % M`.
    pub ways: Option<i64>,
    pub ways_modulo: Option<WaysModulo>,
    pub best_cells: Option<Rc<Place>>,
    /// As the answer reads it.
    pub arrival: Option<Rc<Distances>>,
    /// One for each of `Answer::arrivals`.
    pub arrivals: Vec<Rc<Arrivals>>,
    /// `Model::note_route` fills in these two.
    pub route: Option<Value>,
    pub route_cells: Option<Value>,
    /// For `needs` in limits, by move. Whoever tests those fills it in.
    pub needed: Vec<bool>,
}

impl Findings {
    /// Fills in `ways` where it was left out. A count beyond 63 bits comes out as some other number.
    pub fn count_ways(&mut self, budget: &Budget) -> Fallible<()> {
        if let (None, Some(modulo)) = (self.ways, &self.ways_modulo) {
            self.ways = Some(modulo(i64::MAX as u64, budget)? as i64);
        }
        Ok(())
    }
}

impl World<'_> {
    /// The answer less its last newline. `findings` is `None` when there is no solution.
    pub fn answer(&self, findings: Option<&Findings>) -> Fallible<String> {
        let answer = &self.rules.answer;
        let scope = Scope {
            findings: findings.filter(|findings| !findings.unbounded),
            ..Scope::default()
        };
        if scope.findings.is_some()
            && let Ok(text) = Evaluator::new(self, scope).fill(&answer.solved)?
        {
            return Ok(text);
        }
        (self.evaluator().fill(&answer.otherwise)?)
            .map_err(|span| unprintable("the `else` of an answer", span))
    }
}

impl Model<'_> {
    /// The key under which `state` counts for an `arrival of` field, if it meets the condition.
    pub fn arrival_key(&self, field: &ArrivalField, state: &State) -> Fallible<Option<Value>> {
        let mut evaluator = Evaluator::new(self.world, self.scope(state));
        let mut key = || match &field.condition {
            Some(condition) if !evaluator.truth(condition)? => Ok(None),
            _ => evaluator.value(&field.key).map(Some),
        };
        key().map_err(|failure| self.showing(state, failure))
    }
}
