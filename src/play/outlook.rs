//! Whether the goal can still be reached, and how.

use std::rc::Rc;
use std::time::Duration;

use crate::explain::Allowance;
use crate::model::{Model, Node, Step};
use crate::search::{self, Engine, Request, Route};

#[derive(Clone)]
pub enum Outlook {
    /// No search has been tried from here.
    Pending,
    /// A search ran out of time or memory, or met an error in the rules.
    Unknown,
    Lost,
    /// A best route, of which this many moves have been played.
    Open(Rc<Route>, usize),
}

impl Outlook {
    /// From `node`, or without one from every start.
    pub fn search(model: &Model, engine: Engine, node: Option<&Node>, time: Duration) -> Self {
        let request = Request {
            engine,
            route: true,
            from: node.cloned(),
            ..Request::default()
        };
        let outcome = Allowance::new(model.world, engine, time)
            .with_model(model.world.rules, |model| search::solve(model, &request));
        match outcome.map(|outcome| outcome.route) {
            Ok(Some(route)) => Self::Open(route.into(), 0),
            Ok(None) => Self::Lost,
            Err(_) => Self::Unknown,
        }
    }

    /// The rest of the best route; empty if none is known.
    pub fn ahead(&self) -> &[Step] {
        match self {
            Self::Open(route, played) => &route.steps[*played..],
            _ => &[],
        }
    }

    /// What is known after a move to `node`, with no new search.
    pub fn after(&self, node: &Node) -> Self {
        match self {
            Self::Lost => Self::Lost,
            Self::Open(route, played) if self.ahead().first().is_some_and(|s| s.node == *node) => {
                Self::Open(route.clone(), played + 1)
            }
            _ => Self::Pending,
        }
    }
}
