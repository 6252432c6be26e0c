//! Why the move that a player wants is not legal.

use super::session::{Reply, Session};
use crate::diagnostic::Fallible;
use crate::model::{Action, Attempt, Reason};
use crate::render::words;
use crate::rules::Always;

/// Of the moves that an `always ... else` forbids, no more are listed.
const MAX_FORBIDDEN: usize = 64;

impl Session<'_> {
    /// The moves that the menu would offer but for an `always ... else`, each with that text.
    pub fn forbidden(&self) -> impl Iterator<Item = &(Action, String)> {
        (self.forbidden.iter()).filter(|(action, _)| self.is_offered(action))
    }

    pub(super) fn find_forbidden(&self) -> Fallible<Vec<(Action, String)>> {
        let has_text = |always: &Always| {
            let (Always::Holds { message, .. } | Always::Deadline { message, .. }) = always;
            message.is_some()
        };
        let mut forbidden = Vec::new();
        if let Some(turn) = self.turns.last()
            && self.model.game.always.iter().any(has_text)
        {
            for (action, _) in self.rejected(|_, reason| is_always(reason), MAX_FORBIDDEN)? {
                let text = self.model.objection(&turn.node, &action)?;
                forbidden.extend(text.map(|text| (action, text)));
            }
        }
        Ok(forbidden)
    }

    /// Replies with what stops the moves that were meant, by an arrow or by choosing a cell.
    pub(super) fn refuse(
        &mut self,
        is_cell: bool,
        is_meant: impl Fn(&Action) -> bool,
    ) -> Fallible<()> {
        let (Some(turn), false) = (self.turns.last(), self.solved) else {
            return Ok(());
        };
        let meant = |action: &Action| self.is_offered(action) && is_meant(action);
        // A move that only an `always` stops came nearer to being made than any other.
        let mut nearest = self.rejected(|action, reason| is_always(reason) && meant(action), 1)?;
        if nearest.is_empty() {
            nearest = self.rejected(|action, _| meant(action), 1)?;
        }
        let opening = if is_cell { "Not there" } else { "Not that way" };
        self.reply = Reply::Refused(match nearest.pop() {
            Some((action, _)) if let Some(text) = self.model.objection(&turn.node, &action)? => {
                text
            }
            Some((_, reason)) => format!("{opening}: {}.", words::reason(self.model, reason)),
            None if is_cell => "No move chooses this cell.".into(),
            None => "No move goes that way.".into(),
        });
        Ok(())
    }

    /// The first few attempts from here that are not legal and pass `test`.
    fn rejected(
        &self,
        test: impl Fn(&Action, Reason) -> bool,
        most: usize,
    ) -> Fallible<Vec<(Action, Reason)>> {
        let mut found = Vec::new();
        if let Some(turn) = self.turns.last() {
            self.model.attempts(&turn.node, &mut |attempt| {
                if let Attempt::Rejected(action, rejection) = attempt
                    && found.len() < most
                    && test(&action, rejection.reason)
                {
                    found.push((action, rejection.reason));
                }
                Ok(())
            })?;
        }
        Ok(found)
    }
}

fn is_always(reason: Reason) -> bool {
    matches!(reason, Reason::Always | Reason::Deadline)
}
