//! Turns an engine's states into moves, by the reference rules. So no route shown can be illegal.

use super::Request;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Model, Node, State, Step};

#[derive(Clone)]
pub struct Route {
    pub start: Node,
    pub steps: Vec<Step>,
}

impl Route {
    pub fn end(&self) -> &Node {
        self.steps.last().map_or(&self.start, |step| &step.node)
    }
}

pub(super) fn replay(model: &Model, request: &Request, states: &[State]) -> Fallible<Route> {
    let illegal = || {
        Diagnostic::error("the search found a route that the rules do not allow")
            .hint("this is a bug in puzzle; `--engine reference` avoids it")
    };
    let mut starts = Vec::from_iter(request.from.clone());
    if starts.is_empty() {
        for slots in model.first_layers()? {
            starts.extend(model.begin(State {
                pieces: states[0].pieces.clone(),
                slots,
            })?);
        }
    }
    let start = starts
        .into_iter()
        .filter(|node| node.state == states[0])
        .min_by(|a, b| a.totals.cmp(&b.totals));
    let mut route = Route {
        start: start.ok_or_else(illegal)?,
        steps: Vec::new(),
    };
    model
        .world
        .budget
        .grow(&mut route.steps, states.len() - 1)?;
    for state in &states[1..] {
        let steps = model
            .successors(route.end())?
            .into_iter()
            .filter(|step| step.node.state == *state);
        route.steps.push(
            steps
                .min_by(|a, b| a.node.totals.cmp(&b.node.totals))
                .ok_or_else(illegal)?,
        );
    }
    Ok(route)
}
