//! A session, kept from one request to the next with all that it borrows.

use std::time::Duration;

use self_cell::self_cell;

use super::gestures::{self, Gesture};
use super::outline::Puzzle;
use super::refusal::{Answer, Refusal};
use super::turn::Turn;
use super::{ENGINE, brief_budget};
use crate::budget::Budget;
use crate::diagnostic::{Failure, Fallible};
use crate::model::{Model, World};
use crate::play::Session;

const HINT_TIME: Duration = Duration::from_secs(3);

self_cell!(
    struct OwnedWorld {
        owner: (Puzzle, Budget),
        #[covariant]
        dependent: World,
    }
);

self_cell!(
    struct OwnedModel {
        owner: OwnedWorld,
        #[covariant]
        dependent: Model,
    }
);

self_cell!(
    struct OwnedSession {
        owner: OwnedModel,
        #[not_covariant]
        dependent: Session,
    }
);

pub struct Game {
    session: OwnedSession,
    source: String,
    input: String,
    cases: usize,
}

impl Game {
    pub fn begin(puzzle: Puzzle, input: String, case: usize) -> Answer<Self> {
        let (source, budget) = (puzzle.source.clone(), brief_budget());
        let refuse = |failure| Refusal::new(failure, &source, &input);
        let picked = puzzle.pick(&input, case, &budget).map_err(refuse)?;
        let world = OwnedWorld::new((puzzle, budget), |(puzzle, budget)| {
            puzzle.world(picked.case, budget)
        });
        let session = open(world).map_err(refuse)?;
        Ok(Self {
            session,
            source,
            input,
            cases: picked.cases,
        })
    }

    pub fn obey(&mut self, gesture: Gesture) -> Answer<()> {
        let obeyed = self
            .session
            .with_dependent_mut(|_, session| gestures::obey(session, gesture));
        obeyed.map_err(|failure| self.refuse(failure))
    }

    pub fn turn(&mut self) -> Answer<Turn> {
        let turn = self
            .session
            .with_dependent_mut(|_, session| Turn::new(session, self.cases));
        turn.map_err(|failure| self.refuse(failure))
    }

    fn refuse(&self, failure: Failure) -> Refusal {
        Refusal::new(failure, &self.source, &self.input)
    }
}

fn open(world: OwnedWorld) -> Fallible<OwnedSession> {
    let model = OwnedModel::try_new(world, |world| Model::new(world.borrow_dependent()))?;
    OwnedSession::try_new(model, |model| {
        Session::new(model.borrow_dependent(), ENGINE, HINT_TIME)
    })
}
