//! One case, searched and answered.

use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::search::{self, Engine, Outcome, Request};

pub struct Solved<'a> {
    pub model: &'a Model<'a>,
    pub outcome: Outcome,
    /// What the judge expects, less its last newline.
    pub answer: String,
}

/// How much a search is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only what the answer reads.
    Answer,
    /// Also a best route or, where there is no goal, the arrival at each cell.
    Route,
}

impl<'a> Solved<'a> {
    pub fn find(model: &'a Model<'a>, engine: Engine, detail: Detail) -> Fallible<Self> {
        let mut request = Request::for_answer(model.world, engine);
        if detail == Detail::Route {
            request.route = model.game.goal.is_some();
            request.arrival |= model.game.goal.is_none() && model.game.start.is_some();
        }
        let outcome = search::solve(model, &request)?;
        let answer = model.world.answer(outcome.findings.as_ref())?;
        Ok(Self {
            model,
            outcome,
            answer,
        })
    }

    /// The minimized totals of a best solution, with their names. None without a goal.
    pub fn totals(&self) -> impl Iterator<Item = (&'a str, i64)> {
        let game = self.model.game;
        let findings = self.outcome.findings.iter().filter(|_| game.goal.is_some());
        let values = findings.flat_map(|findings| findings.totals.iter().copied());
        game.totals
            .iter()
            .map(|total| total.name.as_str())
            .zip(values)
    }
}
