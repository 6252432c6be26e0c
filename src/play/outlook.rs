//! Whether the goal can still be reached, and how.

use std::rc::Rc;
use std::time::Duration;

use super::session::{Reply, Session, Turn};
use crate::diagnostic::Fallible;
use crate::explain::Allowance;
use crate::model::{Model, Node, Step};
use crate::search::{self, Engine, Request, Route};

/// A search after each move, short enough not to be felt.
const GLANCE: Duration = Duration::from_millis(150);

#[derive(Clone)]
pub enum Outlook {
    /// No search has been tried from here.
    Pending,
    /// A search ran out of time or memory, or met an error in the rules.
    Unknown,
    Lost,
    /// The goal can be reached, but no way there is best.
    Unbounded,
    /// A best route, of which this many moves have been played.
    Open(Rc<Route>, usize),
}

impl Outlook {
    /// From `node`, or without one from every start.
    fn search(model: &Model, engine: Engine, node: Option<&Node>, time: Duration) -> Self {
        let request = Request {
            engine,
            route: true,
            from: node.cloned(),
            ..Request::default()
        };
        let outcome = Allowance::new(model.world, engine, time)
            .with_model(model.world.rules, |model| search::solve(model, &request));
        match outcome.map(|outcome| (outcome.route, outcome.unbounded)) {
            Ok((Some(route), _)) => Self::Open(route.into(), 0),
            Ok((None, true)) => Self::Unbounded,
            Ok((None, false)) => Self::Lost,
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

impl Session<'_> {
    pub fn owes_hint(&self) -> bool {
        self.reply == Reply::Thinking
    }

    /// Searches are apart from commands, so that the screen is drawn before them.
    pub fn wants_search(&self) -> bool {
        let is_pending = |turn: &Turn| matches!(turn.outlook, Outlook::Pending);
        let turn = self.turns.get(self.turn_in_question());
        self.owes_hint() || (self.model.game.goal.is_some() && turn.is_some_and(is_pending))
    }

    pub fn search(&mut self) -> Fallible<()> {
        if self.owes_hint() {
            return self.hint();
        }
        self.look_ahead(GLANCE);
        Ok(())
    }

    /// The last turn or, once the level is solved, the first, which gives the best to compare with.
    fn turn_in_question(&self) -> usize {
        if self.solved {
            0
        } else {
            self.turns.len().saturating_sub(1)
        }
    }

    fn look_ahead(&mut self, time: Duration) {
        let turn = self.turn_in_question();
        if let Some(turn) = self.turns.get_mut(turn)
            && matches!(turn.outlook, Outlook::Pending | Outlook::Unknown)
        {
            turn.outlook = Outlook::search(self.model, self.engine, Some(&turn.node), time);
        }
    }

    fn hint(&mut self) -> Fallible<()> {
        if self.turns.len() == 1 && self.starts.len() > 1 {
            let outlook = Outlook::search(self.model, self.engine, None, self.hint_time);
            if let Outlook::Open(route, _) = &outlook {
                let best = self.starts.iter().position(|start| *start == route.start);
                self.model.world.budget.restart();
                self.begin(best.unwrap_or(self.start))?;
            }
            self.turns[0].outlook = outlook;
        } else {
            self.look_ahead(self.hint_time);
        }
        let next = self
            .turns
            .last()
            .and_then(|turn| turn.outlook.ahead().first());
        let step = |next: &Step| {
            self.moves
                .iter()
                .position(|step| step.action == next.action)
        };
        if let Some(step) = next.and_then(step) {
            self.lead_to(step);
        }
        self.reply = Reply::Hint;
        Ok(())
    }
}
