//! The one thing that the player most needs to be told.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::outlook::Outlook;
use super::panels::describe;
use super::session::{Reply, Session, Turn};
use crate::model::Totals;
use crate::plural::counted;
use crate::render::words;

pub fn notice(session: &Session) -> Span<'static> {
    let (Some(first), Some(turn)) = (session.turns.first(), session.turns.last()) else {
        return "This level has no legal start.".red();
    };
    let model = session.model;
    match (&turn.outlook, session.reply) {
        _ if session.solved => verdict(session, first, turn).green().bold(),
        (_, Reply::Blocked(Some(reason))) => {
            format!("Not that way: {}.", words::reason(model, reason)).into()
        }
        (_, Reply::Thinking) => "Searching for a hint…".dim(),
        (_, Reply::Blocked(None)) => "No move goes that way.".into(),
        (Outlook::Lost, _) if session.turns.len() == 1 => {
            "The goal cannot be reached from this start.".red()
        }
        (Outlook::Lost, _) => "The goal can no longer be reached. Undo or restart."
            .red()
            .bold(),
        (Outlook::Unknown, Reply::Hint) => {
            let seconds = session.hint_time.as_secs_f64();
            format!(
                "No hint: a search of up to {seconds} s did not finish. --time-limit allows more."
            )
            .yellow()
        }
        (Outlook::Unknown, _) => "It is not known whether the goal can still be reached.".dim(),
        (outlook, Reply::Hint) if let [next, ..] = outlook.ahead() => {
            let (hint, left) = (
                describe(session, next),
                counted(outlook.ahead().len(), "move"),
            );
            format!("Hint: {hint}, with {left} to the goal. Enter plays it.").cyan()
        }
        _ if session.moves.is_empty() => "No move is left.".into(),
        _ if model.game.goal.is_none() => "This puzzle has no goal: go where you like.".dim(),
        _ => "".into(),
    }
}

fn verdict(session: &Session, first: &Turn, last: &Turn) -> String {
    let show = |totals: &Totals| {
        let named = session.model.game.totals.iter().zip(totals);
        let named: Vec<_> = named
            .map(|(name, total)| format!("{} {total}", name.name))
            .collect();
        named.join(", ")
    };
    let solved = format!("Solved, at {}.", show(&last.node.totals));
    let scope = if session.starts.len() > 1 {
        " from this start"
    } else {
        ""
    };
    match first.outlook.ahead().last().map(|end| &end.node.totals) {
        Some(best) if *best == last.node.totals => format!("{solved} That is the best{scope}."),
        Some(best) => format!("{solved} The best{scope} is {}.", show(best)),
        None => solved,
    }
}
