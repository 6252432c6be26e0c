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
    /// Only the text of the answer.
    Text,
    /// Also the best totals, and what the answer reads.
    Answer,
    /// Also the route, if the answer reads it, to tell where another best answer may differ.
    Comparison,
    /// Also a best route or, where there is no goal, the arrival at each cell.
    Route,
    /// The same, but any route will do.
    AnyRoute,
}

impl Detail {
    pub fn request(self, model: &Model, engine: Engine) -> Request {
        let (game, is_shown) = (model.game, matches!(self, Self::Route | Self::AnyRoute));
        let is_compared =
            self == Self::Comparison && model.world.rules.answer.first_route_fragment.is_some();
        Request {
            is_text_alone: self == Self::Text,
            takes_any: self == Self::AnyRoute,
            route: (is_shown || is_compared) && game.goal.is_some(),
            arrival: is_shown && game.goal.is_none() && game.start.is_some(),
            ..Request::for_answer(engine)
        }
    }
}

impl<'a> Solved<'a> {
    pub fn find(model: &'a Model<'a>, engine: Engine, detail: Detail) -> Fallible<Self> {
        let mut outcome = search::solve(model, &detail.request(model, engine))?;
        let answer = outcome.answer.take().unwrap_or_default();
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
