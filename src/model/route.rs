//! A solution's turns, and moves as the records that `route` and `played` give.

use super::{Action, Findings, Model, Node, Step, Value};
use crate::diagnostic::Fallible;
use crate::rules::MovePart;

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

impl Model<'_> {
    /// The record of a player's move. It has a cost once the turn is over.
    pub(super) fn move_record(&self, action: &Action, cost: Option<i64>) -> Value {
        let rule = self.rule(action);
        let field = |part: &Option<MovePart>| {
            Some(match (*part)? {
                MovePart::Name => Value::text(&rule.name),
                MovePart::From => Value::Position(action.from),
                MovePart::To => Value::Position(action.to),
                MovePart::Dir => Value::Position(action.dir),
                MovePart::Pushed => Value::list(action.pushed.iter().copied().map(Value::Piece)),
                MovePart::Cost => Value::Number(cost?),
                MovePart::Choice(index) => action.named[index].value.clone(),
            })
        };
        let fields = rule.record.iter().map(field);
        Value::Record(
            fields
                .map(|field| field.unwrap_or(Value::Lacking(action.rule)))
                .collect(),
        )
    }

    /// Fills in `route` and `route_cells`, if the answer reads them.
    pub fn note_route(&self, route: &Route, findings: &mut Findings) -> Fallible<()> {
        if self.world.rules.answer.first_route_fragment.is_none() {
            return Ok(());
        }
        self.fill_route(route, findings)
    }

    pub fn fill_route(&self, route: &Route, findings: &mut Findings) -> Fallible<()> {
        let record = |step: &Step| self.move_record(&step.action, Some(step.cost));
        let records = self.world.budget.collect(route.steps.iter().map(record))?;
        findings.route = Some(Value::list(records));
        let nodes = std::iter::once(&route.start).chain(route.steps.iter().map(|step| &step.node));
        let cells = nodes.filter_map(|node| node.state.pieces.first().copied());
        findings.route_cells = Some(Value::list(cells.map(Value::Position)));
        Ok(())
    }

    /// A move in a few words, for a message.
    pub fn describe(&self, action: &Action) -> String {
        let (rules, rule) = (self.world.rules, self.rule(action));
        let mut words = vec![rule.name.clone()];
        words.extend(action.mover.map(|piece| self.piece_name(piece)));
        for (choice, chosen) in rule.choices.iter().zip(&action.named) {
            words.push(match &chosen.value {
                Value::Record(_) => format!("{}={}", choice.name, chosen.index),
                value => format!("{}={}", choice.name, value.show(rules)),
            });
        }
        if action.mover.is_some() && action.steps > 0 {
            words.push(format!("to {}", action.to.show(rules.has_floors)));
        } else if action.steps > 0 {
            words.push(format!("by {}", action.dir.show(rules.has_floors)));
        }
        for (variable, value) in &action.choices {
            let name = &self.game.variables[*variable].name;
            words.push(format!("{name}={}", value.show(rules)));
        }
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}
