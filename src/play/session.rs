//! One level in play: the moves made, the moves on offer, and what is known of the goal.

use std::time::Duration;

use super::keys::Command;
use super::outlook::Outlook;
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Node, Reason, Step};
use crate::search::Engine;

pub(super) struct Turn {
    /// What led here; none for the start.
    pub action: Option<Action>,
    pub node: Node,
    pub outlook: Outlook,
}

/// The reply to the last command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    None,
    Blocked(Option<Reason>),
    /// A hint is asked for, and `search` will find it.
    Thinking,
    Hint,
}

pub struct Session<'m> {
    pub(super) model: &'m Model<'m>,
    pub(super) engine: Engine,
    pub(super) hint_time: Duration,
    pub(super) starts: Vec<Node>,
    pub(super) start: usize,
    /// Empty if there is no start.
    pub(super) turns: Vec<Turn>,
    /// Every legal move from here, of any piece.
    pub(super) moves: Vec<Step>,
    pub(super) piece: Option<usize>,
    /// An index into `listed`.
    pub(super) mark: Option<usize>,
    pub(super) solved: bool,
    pub(super) reply: Reply,
}

impl<'m> Session<'m> {
    pub fn new(model: &'m Model<'m>, engine: Engine, hint_time: Duration) -> Fallible<Self> {
        let mut session = Self {
            model,
            engine,
            hint_time,
            starts: model.starts()?,
            start: 0,
            turns: Vec::new(),
            moves: Vec::new(),
            piece: None,
            mark: None,
            solved: false,
            reply: Reply::None,
        };
        session.begin(0)?;
        Ok(session)
    }

    pub fn obey(&mut self, command: Command) -> Fallible<()> {
        self.model.world.budget.restart();
        self.reply = Reply::None;
        match command {
            _ if self.turns.is_empty() => {}
            Command::Go(way) if self.model.pieces.is_empty() => {
                self.shift_mark(way.row + way.col > 0)
            }
            Command::Go(way) => self.go(way)?,
            Command::Numbered(digit) => self.play(self.numbered().get(digit).copied().cloned())?,
            Command::Mark(forwards) => self.shift_mark(forwards),
            Command::PlayMarked => self.play(self.marked().cloned())?,
            Command::Piece(forwards) => self.shift_piece(forwards),
            Command::NextStart if self.starts.len() == 1 => {}
            Command::NextStart => self.begin((self.start + 1) % self.starts.len())?,
            Command::Undo => self.rewind(self.turns.len() - 1)?,
            Command::Restart => self.rewind(1)?,
            Command::Hint if self.solved || self.model.game.goal.is_none() => {}
            Command::Hint => self.reply = Reply::Thinking,
        }
        Ok(())
    }

    /// The moves of the piece in hand, and those of no one piece.
    pub(super) fn listed(&self) -> impl Iterator<Item = &Step> {
        let moves = self.moves.iter();
        moves.filter(|step| step.action.mover.is_none() || step.action.mover == self.piece)
    }

    pub(super) fn marked(&self) -> Option<&Step> {
        self.listed().nth(self.mark?)
    }

    /// The pieces that can move now, ascending.
    pub(super) fn movers(&self) -> Vec<usize> {
        let mut movers: Vec<_> = self
            .moves
            .iter()
            .filter_map(|step| step.action.mover)
            .collect();
        movers.sort_unstable();
        movers.dedup();
        movers
    }

    pub(super) fn begin(&mut self, start: usize) -> Fallible<()> {
        self.start = start;
        self.turns = Vec::from_iter(self.starts.get(start).map(|node| Turn {
            action: None,
            node: node.clone(),
            outlook: Outlook::Pending,
        }));
        self.list_moves()
    }

    fn rewind(&mut self, turns: usize) -> Fallible<()> {
        let undone = self.turns.drain(turns.max(1)..).next();
        self.piece = undone.and_then(|turn| turn.action?.mover).or(self.piece);
        self.list_moves()
    }

    pub(super) fn play(&mut self, step: Option<Step>) -> Fallible<()> {
        let Some((step, last)) = step.zip(self.turns.last()) else {
            return Ok(());
        };
        self.piece = step.action.mover.or(self.piece);
        self.turns.push(Turn {
            outlook: last.outlook.after(&step.node),
            action: Some(step.action),
            node: step.node,
        });
        self.list_moves()
    }

    /// Works out what can be done from the last turn.
    fn list_moves(&mut self) -> Fallible<()> {
        let Some(Turn { node, .. }) = self.turns.last() else {
            return Ok(());
        };
        self.solved = self.model.is_goal(&node.state)?;
        self.moves = if self.solved {
            Vec::new()
        } else {
            self.model.successors(node)?
        };
        let movers = self.movers();
        if !self.piece.is_some_and(|piece| movers.contains(&piece)) {
            self.piece = movers.first().copied().or(self.piece);
        }
        self.mark = None;
        Ok(())
    }

    fn shift_mark(&mut self, forwards: bool) {
        self.mark = next_of(self.mark, self.listed().count(), forwards);
    }

    fn shift_piece(&mut self, forwards: bool) {
        let movers = self.movers();
        let held = movers.iter().position(|&mover| Some(mover) == self.piece);
        let next = next_of(held, movers.len(), forwards);
        self.piece = next.map(|next| movers[next]).or(self.piece);
        self.mark = None;
    }
}

/// The index after or before `index` in a ring of `count`.
fn next_of(index: Option<usize>, count: usize, forwards: bool) -> Option<usize> {
    let last = count.checked_sub(1)?;
    Some(match (index, forwards) {
        (None, true) => 0,
        (None, false) => last,
        (Some(index), true) => (index + 1) % count,
        (Some(index), false) => (index + last) % count,
    })
}
