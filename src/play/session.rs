//! One level in play: the moves made, the moves on offer, and what is known of the goal.

use std::rc::Rc;
use std::time::Duration;

use super::command::Command;
use super::menu::{Entry, Pick};
use super::outlook::Outlook;
use super::shown::{Shown, stages_to_show};
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Node, Step};
use crate::position::Position;
use crate::render::appearance::Appearance;
use crate::search::Engine;

pub struct Turn {
    /// What led here; none for the start.
    pub step: Option<Step>,
    pub node: Node,
    pub(super) outlook: Outlook,
}

/// The reply to the last command.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Reply {
    None,
    Refused(String),
    /// A hint is asked for, and `search` will find it.
    Thinking,
    Hint,
}

/// A front end reads the public fields, and changes them only through the methods.
pub struct Session<'m> {
    pub model: &'m Model<'m>,
    /// `None` for a puzzle with no board.
    pub appearance: Option<Rc<Appearance>>,
    pub starts: Vec<Node>,
    /// Empty if there is no start.
    pub turns: Vec<Turn>,
    /// Every legal move from here, of any piece.
    pub moves: Vec<Step>,
    /// The one in hand.
    pub piece: Option<usize>,
    pub solved: bool,
    pub(super) engine: Engine,
    pub(super) hint_time: Duration,
    pub(super) start: usize,
    pub(super) forbidden: Vec<(Action, String)>,
    pub(super) picked: Vec<Pick>,
    pub(super) menu: Vec<Entry>,
    pub(super) mark: Option<usize>,
    pub(super) cursor: Option<Position>,
    pub(super) wants_cursor: bool,
    pub(super) shown: Option<Shown>,
    /// The stages of the last turn that are yet to be shown, the last first.
    pub(super) coming: Vec<Node>,
    pub(super) reply: Reply,
}

impl<'m> Session<'m> {
    pub fn new(model: &'m Model<'m>, engine: Engine, hint_time: Duration) -> Fallible<Self> {
        let mut session = Self {
            model,
            appearance: Appearance::new(model)?,
            starts: model.starts()?,
            turns: Vec::new(),
            moves: Vec::new(),
            piece: None,
            solved: false,
            engine,
            hint_time,
            start: 0,
            forbidden: Vec::new(),
            picked: Vec::new(),
            menu: Vec::new(),
            mark: None,
            cursor: None,
            wants_cursor: false,
            shown: None,
            coming: Vec::new(),
            reply: Reply::None,
        };
        session.begin(0)?;
        Ok(session)
    }

    pub fn obey(&mut self, command: Command) -> Fallible<()> {
        self.model.world.budget.restart();
        self.reply = Reply::None;
        self.coming.truncate(1);
        self.show_next_stage()?;
        match command {
            _ if self.turns.is_empty() => {}
            Command::Go(way) => self.arrow(way)?,
            Command::Digit(digit) => {
                let entry = self.menu.iter().position(|entry| entry.key == Some(digit));
                entry.map_or(Ok(()), |entry| self.choose(entry))?;
            }
            Command::Mark(forwards) => self.shift_mark(forwards),
            Command::Confirm => self.confirm()?,
            // With no piece to take, the space bar is a second Enter.
            Command::Piece(true) if self.movers().len() < 2 => self.confirm()?,
            Command::Piece(forwards) => self.shift_piece(forwards),
            Command::SwitchArrows => {
                self.wants_cursor = !self.wants_cursor;
                self.mark_cursor();
            }
            Command::NextStart if self.starts.len() == 1 => {}
            Command::NextStart => self.begin((self.start + 1) % self.starts.len())?,
            Command::Undo if self.picked.pop().is_some() => self.build_menu(),
            Command::Undo => self.rewind(self.turns.len() - 1)?,
            Command::Restart => self.rewind(1)?,
            Command::Hint if self.solved || self.model.game.goal.is_none() => {}
            Command::Hint => self.reply = Reply::Thinking,
        }
        Ok(())
    }

    /// The move that the marked entry plays, such as a hint.
    pub fn marked(&self) -> Option<&Step> {
        let entry = &self.menu[self.mark?];
        entry.is_final.then(|| &self.moves[entry.step])
    }

    /// The pieces that can move now, ascending.
    pub fn movers(&self) -> Vec<usize> {
        let movers = self.moves.iter().filter_map(|step| step.action.mover);
        let mut movers: Vec<_> = movers.collect();
        movers.sort_unstable();
        movers.dedup();
        movers
    }

    pub fn take(&mut self, piece: usize) {
        self.piece = Some(piece);
        self.picked.clear();
        self.build_menu();
    }

    /// By its index in `moves`.
    pub fn play(&mut self, step: usize) -> Fallible<()> {
        let step = self.moves.get(step).cloned();
        step.map_or(Ok(()), |step| self.make(step))
    }

    pub(super) fn make(&mut self, step: Step) -> Fallible<()> {
        let Some(last) = self.turns.last() else {
            return Ok(());
        };
        self.piece = step.action.mover.or(self.piece);
        self.reply = Reply::None;
        let stages = stages_to_show(&step);
        self.turns.push(Turn {
            outlook: last.outlook.after(&step.node),
            node: step.node.clone(),
            step: Some(step),
        });
        self.arrive(stages)
    }

    pub(super) fn begin(&mut self, start: usize) -> Fallible<()> {
        self.start = start;
        self.turns = Vec::from_iter(self.starts.get(start).map(|node| Turn {
            step: None,
            node: node.clone(),
            outlook: Outlook::Pending,
        }));
        self.rewind(1)
    }

    fn rewind(&mut self, turns: usize) -> Fallible<()> {
        let kept = turns.max(1).min(self.turns.len());
        let undone = self.turns.drain(kept..).next();
        self.piece = undone
            .and_then(|turn| turn.step?.action.mover)
            .or(self.piece);
        self.arrive(Vec::from_iter(
            self.turns.last().map(|turn| turn.node.clone()),
        ))
    }

    /// Begins to show these states, the last first, and works out what can be done from the last turn.
    fn arrive(&mut self, coming: Vec<Node>) -> Fallible<()> {
        let Some(Turn { node, .. }) = self.turns.last() else {
            return Ok(());
        };
        self.model.world.budget.restart();
        self.solved = self.model.is_goal(&node.state)?;
        (self.moves, self.forbidden) = if self.solved && !self.model.game.passes_goals() {
            (Vec::new(), Vec::new())
        } else {
            (self.model.successors(node)?, self.find_forbidden()?)
        };
        let movers = self.movers();
        if !self.piece.is_some_and(|piece| movers.contains(&piece)) {
            self.piece = movers.first().copied().or(self.piece);
        }
        self.picked.clear();
        self.build_menu();
        self.coming = coming;
        self.show_next_stage()
    }

    fn confirm(&mut self) -> Fallible<()> {
        match (self.mark, self.cursor()) {
            (Some(mark), _) => self.choose(mark),
            (None, Some(cell)) => self.pick(Pick::Cell(cell)),
            (None, None) if self.menu.len() == 1 && !self.picked.is_empty() => self.choose(0),
            (None, None) => Ok(()),
        }
    }

    pub(super) fn shift_mark(&mut self, forwards: bool) {
        self.set_mark(next_of(self.mark, self.menu.len(), forwards));
    }

    fn shift_piece(&mut self, forwards: bool) {
        let movers = self.movers();
        let held = movers.iter().position(|&mover| Some(mover) == self.piece);
        if let Some(next) = next_of(held, movers.len(), forwards) {
            self.take(movers[next]);
        }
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
