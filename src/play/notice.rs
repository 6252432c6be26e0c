//! The one thing that the player most needs to be told.

use serde::Serialize;

use super::outlook::Outlook;
use super::session::{Reply, Session, Turn};
use crate::plural::counted;
use crate::render::words::totals_in_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Quiet,
    Won,
    Lost,
    Hint,
    /// The search for a hint did not finish.
    NoHint,
}

impl Session<'_> {
    pub fn notice(&self) -> (Tone, String) {
        let (Some(first), Some(turn)) = (self.turns.first(), self.turns.last()) else {
            return (Tone::Lost, "This level has no legal start.".into());
        };
        let (tone, text) = match (&turn.outlook, &self.reply) {
            _ if self.is_mid_turn() => (Tone::Plain, ""),
            (_, Reply::Refused(why)) => (Tone::Plain, why.as_str()),
            _ if self.solved => return (Tone::Won, self.verdict(first, turn)),
            (_, Reply::Thinking) => (Tone::Quiet, "Searching for a hint…"),
            (Outlook::Lost, _) if self.turns.len() == 1 => {
                (Tone::Lost, "The goal cannot be reached from this start.")
            }
            (Outlook::Lost, _) => (
                Tone::Lost,
                "The goal can no longer be reached. Undo or restart.",
            ),
            (Outlook::Unbounded, Reply::Hint) => (
                Tone::Plain,
                "No hint: the total has no bound, so no move is best.",
            ),
            (Outlook::Unknown, Reply::Hint) => {
                let seconds = self.hint_time.as_secs_f64();
                let text = format!("No hint: a search of up to {seconds} s did not finish.");
                return (Tone::NoHint, text);
            }
            (outlook, Reply::Hint) if let [next, ..] = outlook.ahead() => {
                let (hint, left) = (self.describe(next), counted(outlook.ahead().len(), "move"));
                return (
                    Tone::Hint,
                    format!("Hint: {hint}, with {left} to the goal."),
                );
            }
            _ if self.model.game.moves.is_empty() => (
                Tone::Plain,
                "This puzzle has no moves, so there is nothing to play.",
            ),
            _ if self.moves.is_empty() => (Tone::Plain, "No move is left."),
            (Outlook::Unknown, _) => (
                Tone::Quiet,
                "It is not known whether the goal can still be reached.",
            ),
            _ if self.model.game.goal.is_none() => {
                (Tone::Quiet, "This puzzle has no goal: go where you like.")
            }
            _ => (Tone::Plain, ""),
        };
        (tone, text.into())
    }

    fn verdict(&self, first: &Turn, last: &Turn) -> String {
        let model = self.model;
        let Ok(ranked) = model.ranked(&last.node) else {
            return "Solved.".into();
        };
        let solved = format!(
            "Solved, at {}.",
            totals_in_words(model.world.rules, &ranked)
        );
        let scope = if self.starts.len() > 1 {
            " from this start"
        } else {
            ""
        };
        let end = first.outlook.ahead().last();
        match end.and_then(|end| model.ranked(&end.node).ok()) {
            Some(best) if best == ranked => format!("{solved} That is the best{scope}."),
            Some(best) => format!(
                "{solved} The best{scope} is {}.",
                totals_in_words(model.world.rules, &best)
            ),
            None => solved,
        }
    }
}
