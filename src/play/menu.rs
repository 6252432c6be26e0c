//! The legal moves as a menu. A move with named choices is made one choice at a time.

use hashbrown::HashMap;

use super::arrows::arrow_sign;
use super::session::Session;
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Value};
use crate::position::Position;

/// One named choice of a move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pick {
    /// These two are shared by all moves that choose them, since the board offers each only once.
    Cell(Position),
    Way(Position),
    /// With an index into `Game::moves`.
    Value(usize, Value),
}

pub struct Entry {
    /// An arrow or a digit.
    pub key: Option<char>,
    /// The choice that it makes, if any is left to make.
    pub pick: Option<Pick>,
    /// The first of the moves that it leads to, by its index in `Session::moves`.
    pub step: usize,
    /// It plays that move, and asks nothing more.
    pub is_final: bool,
}

/// Empty for a move that an arrow can stand for.
pub fn picks(model: &Model, action: &Action) -> Vec<Pick> {
    if action.named.is_empty() || action.dir != Position::ZERO {
        return Vec::new();
    }
    let are_directions = model.world.rules.chosen_directions(model.rule(action));
    if are_directions == [true] {
        return Vec::new();
    }
    let is_cell = |at| (model.world.board()).is_ok_and(|board| board.shape.cell(at).is_some());
    let choices = action.named.iter().zip(are_directions);
    let picks = choices.map(|(chosen, is_direction)| match chosen.value {
        Value::Position(way) if is_direction => Pick::Way(way),
        Value::Position(cell) if is_cell(cell) => Pick::Cell(cell),
        ref other => Pick::Value(action.rule, other.clone()),
    });
    picks.collect()
}

impl Session<'_> {
    pub fn menu(&self) -> &[Entry] {
        &self.menu
    }

    /// An index into the menu.
    pub fn mark(&self) -> Option<usize> {
        self.mark
    }

    /// The choices made so far of the next move.
    pub fn picked(&self) -> &[Pick] {
        &self.picked
    }

    /// The action is of the piece in hand or of no one piece, and begins with the choices made.
    pub(super) fn is_offered(&self, action: &Action) -> bool {
        (action.mover.is_none() || action.mover == self.piece)
            && (self.picked.is_empty() || picks(self.model, action).starts_with(&self.picked))
    }

    pub(super) fn build_menu(&mut self) {
        let (mut menu, mut places) = (Vec::<Entry>::new(), HashMap::new());
        let moves = self.moves.iter().enumerate();
        for (index, step) in moves.filter(|(_, step)| self.is_offered(&step.action)) {
            let mut rest = picks(self.model, &step.action)
                .into_iter()
                .skip(self.picked.len());
            let pick = rest.next();
            let place = pick
                .clone()
                .map(|pick| *places.entry(pick).or_insert(menu.len()));
            match place.and_then(|place| menu.get_mut(place)) {
                Some(entry) => entry.is_final = false,
                None => menu.push(Entry {
                    key: None,
                    pick,
                    step: index,
                    is_final: rest.next().is_none(),
                }),
            }
        }
        self.menu = menu;
        self.assign_keys();
        self.mark_cursor();
    }

    /// Arrows where they fit, and digits for the first of the rest. Cells have the cursor.
    fn assign_keys(&mut self) {
        let arrows = self.arrow_moves();
        let mut others = Vec::new();
        for entry in &mut self.menu {
            entry.key = match entry.pick {
                Some(Pick::Cell(_)) => continue,
                Some(Pick::Way(way)) => arrow_sign(way),
                _ => (arrows.iter().find(|arrow| arrow.1 == entry.step)).map(|arrow| arrow.0),
            };
            others.extend(entry.key.is_none().then_some(entry));
        }
        let keys = own_digits(&others).unwrap_or_else(|| ('1'..='9').collect());
        for (entry, key) in others.into_iter().zip(keys) {
            entry.key = Some(key);
        }
    }

    /// Plays the entry's move, or goes on to its next choice.
    pub fn choose(&mut self, entry: usize) -> Fallible<()> {
        match self.menu.get(entry) {
            Some(entry) if entry.is_final => return self.play(entry.step),
            Some(entry) => self.picked.extend(entry.pick.clone()),
            None => {}
        }
        self.build_menu();
        Ok(())
    }

    /// Makes all but the last choice of a move, and marks that one.
    pub(super) fn lead_to(&mut self, step: usize) {
        let action = &self.moves[step].action;
        self.piece = action.mover.or(self.piece);
        let picks = picks(self.model, action);
        for made in 0..=picks.len() {
            self.picked = picks[..made].into();
            self.build_menu();
            let plays = |entry: &Entry| entry.is_final && entry.step == step;
            if let Some(mark) = self.menu.iter().position(plays) {
                return self.set_mark(Some(mark));
            }
        }
    }
}

/// Where all the entries choose a digit for one move, that digit is the key to press.
fn own_digits(entries: &[&mut Entry]) -> Option<Vec<char>> {
    let Some(Pick::Value(first_rule, _)) = entries.first()?.pick else {
        return None;
    };
    let digit = |entry: &&mut Entry| match entry.pick {
        Some(Pick::Value(rule, Value::Number(number))) if rule == first_rule => {
            char::from_digit(number.try_into().ok()?, 10)
        }
        _ => None,
    };
    entries.iter().map(digit).collect()
}
