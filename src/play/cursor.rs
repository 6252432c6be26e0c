//! The cursor, with which a player chooses a cell, and the mark in the menu that goes with it.

use super::menu::{Entry, Pick, picks};
use super::session::Session;
use crate::diagnostic::Fallible;
use crate::position::Position;

impl Entry {
    pub fn cell(&self) -> Option<Position> {
        match self.pick {
            Some(Pick::Cell(cell)) => Some(cell),
            _ => None,
        }
    }
}

impl Session<'_> {
    /// Where it stands, while the arrows move it.
    pub fn cursor(&self) -> Option<Position> {
        let first = self.menu.iter().find_map(Entry::cell)?;
        let is_wanted = self.wants_cursor || !self.can_switch_arrows();
        is_wanted.then(|| self.cursor.unwrap_or(first))
    }

    /// There are both cells to choose and moves for the arrows.
    pub fn can_switch_arrows(&self) -> bool {
        self.menu.iter().any(|entry| entry.cell().is_some()) && !self.arrow_moves().is_empty()
    }

    pub(super) fn move_cursor(&mut self, to: Position) -> Fallible<()> {
        if self.model.world.board()?.shape.cell(to).is_some() {
            self.cursor = Some(to);
        }
        self.mark_cursor();
        Ok(())
    }

    pub(super) fn mark_cursor(&mut self) {
        let cursor = self.cursor();
        self.cursor = cursor.or(self.cursor);
        self.mark = cursor.and_then(|cell| self.entry_that_picks(&Pick::Cell(cell)));
    }

    pub(super) fn set_mark(&mut self, mark: Option<usize>) {
        self.mark = mark;
        if let Some(cell) = mark.and_then(|mark| self.menu[mark].cell()) {
            self.cursor = Some(cell);
        }
    }

    fn entry_that_picks(&self, pick: &Pick) -> Option<usize> {
        (self.menu.iter()).position(|entry| entry.pick.as_ref() == Some(pick))
    }

    /// Makes the next choice of a move, or says why it cannot be this one. A cell that has just been
    /// chosen is put back.
    pub fn pick(&mut self, pick: Pick) -> Fallible<()> {
        if let Some(entry) = self.entry_that_picks(&pick) {
            return self.choose(entry);
        }
        if self
            .picked
            .pop_if(|last| matches!(last, Pick::Cell(_)) && *last == pick)
            .is_some()
        {
            self.build_menu();
            return Ok(());
        }
        let (model, made) = (self.model, self.picked.len());
        let is_cell = matches!(pick, Pick::Cell(_));
        self.refuse(is_cell, |action| {
            picks(model, action).get(made) == Some(&pick)
        })
    }
}
