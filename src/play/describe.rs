//! Moves and values in a player's words.

use super::menu::{Entry, Pick};
use super::session::Session;
use crate::model::{Action, Step};
use crate::render::words;

impl Session<'_> {
    /// The number of moves, and the totals and variables of the state that is shown.
    pub fn values(&self) -> Vec<(&str, String)> {
        let (model, Some(shown)) = (self.model, self.shown()) else {
            return Vec::new();
        };
        let mut values = vec![("moves", (self.turns.len() - 1).to_string())];
        values.extend(words::values(model, &shown.ranked, &shown.node.state));
        if self.starts.len() > 1 {
            values.push((
                "start",
                format!("{} of {}", self.start + 1, self.starts.len()),
            ));
        }
        values
    }

    /// Its move or, where choices remain, those that it settles.
    pub fn describe_entry(&self, entry: &Entry) -> String {
        let step = &self.moves[entry.step];
        if entry.is_final {
            return self.describe(step);
        }
        let mut parts = words::named_choices(self.model, &step.action);
        parts.truncate(self.picked.len() + 1);
        let is_of_one_move = self.model.game.moves.len() == 1
            || self
                .picked
                .iter()
                .chain(&entry.pick)
                .any(|pick| matches!(pick, Pick::Value(..)));
        if is_of_one_move {
            parts.insert(0, self.model.rule(&step.action).name.clone());
        }
        parts.join(" ") + " …"
    }

    /// A move's name, where it goes, and what tells it from the others of that name.
    pub fn describe(&self, step: &Step) -> String {
        let (model, action) = (self.model, &step.action);
        let mut text = self.describe_action(action);
        // With nothing else to see, a move is told by what it leads to.
        let rules = model.world.rules;
        let is_bare = model.pieces.is_empty() && action.named.is_empty() && rules.shows.is_empty();
        for (index, variable) in model.game.variables.iter().enumerate() {
            if is_bare || action.choices.iter().any(|choice| choice.0 == index) {
                let value = words::variable(model, index, &step.node.state);
                text += &format!(", {} = {value}", variable.name);
            }
        }
        if step.cost != 1 {
            text += &format!(", cost {}", step.cost);
        }
        text
    }

    pub fn describe_action(&self, action: &Action) -> String {
        let has_floors = self.model.world.rules.has_floors;
        let name = words::move_name(self.model, action);
        if action.mover.is_some() && action.from != action.to {
            format!("{name} to {}", action.to.show(has_floors))
        } else if action.steps > 0 {
            format!("{name} {}", words::direction(action.dir, has_floors))
        } else {
            name
        }
    }
}
