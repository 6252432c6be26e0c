//! Which of a board's values are worth writing, and their colours where they come and go.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashSet;

use super::goals::Goals;
use super::tiles::Tiles;
use super::{Glyph, Ground};
use crate::board::Board;
use crate::model::Model;
use crate::render::hue::{FOR_CELLS, Hue};

/// A cell's ground, and whether its char marks a goal.
type Kind = (Ground, bool);

pub struct ValueStyles {
    /// The values that say no more than their ground does.
    silent: BTreeSet<Glyph>,
    /// The floor is drawn with dots, so a space is no part of it.
    pub has_dotted_floor: bool,
    hues: BTreeMap<Glyph, Hue>,
    /// For a value that has none in `hues`. Never empty.
    spare_hues: Vec<Hue>,
}

impl ValueStyles {
    pub fn new(
        model: &Model,
        board: &Board,
        tiles: &Tiles,
        goals: &Goals,
        vacated: &HashSet<usize>,
    ) -> Self {
        let kind = |cell| (tiles.ground(cell), board.holds_chars && goals.has(cell));
        let cells = (0..board.shape.cells()).filter(|cell| !vacated.contains(cell));
        let cells = cells.map(|cell| (kind(cell), Glyph::on(board, cell)));
        let changes = model.game.board_changes;
        let movable = cells.clone().take_while(|_| changes);
        let movable = movable.filter(|&(kind, glyph)| is_plain(kind) && stands_for_a_thing(glyph));
        let hues = hues(movable.map(|(_, glyph)| glyph).collect());
        let is_spare =
            |hue: &Hue| hues.len() >= FOR_CELLS.len() || !hues.values().any(|h| h == hue);
        let dot = ((Ground::Floor, false), Glyph::DOT);
        Self {
            has_dotted_floor: board.holds_chars && cells.clone().any(|cell| cell == dot),
            silent: silent(cells, changes),
            spare_hues: FOR_CELLS.into_iter().filter(is_spare).collect(),
            hues,
        }
    }

    pub fn is_telling(&self, glyph: Glyph) -> bool {
        !glyph.is_blank() && !self.silent.contains(&glyph)
    }

    /// For a value that may come or go.
    pub fn hue(&self, glyph: Glyph) -> Option<Hue> {
        let spare = || match glyph {
            Glyph::Char('#') => Hue::Grey,
            _ => self.spare_hues[glyph.value().rem_euclid(self.spare_hues.len() as i64) as usize],
        };
        stands_for_a_thing(glyph).then(|| self.hues.get(&glyph).copied().unwrap_or_else(spare))
    }
}

fn is_plain((ground, marks_goal): Kind) -> bool {
    matches!(ground, Ground::Floor | Ground::Tile(_)) && !marks_goal
}

fn stands_for_a_thing(glyph: Glyph) -> bool {
    !glyph.is_blank() && glyph != Glyph::Number(0)
}

/// A value tells nothing if it is the only one on goals, on a wall, or on floors that never change.
fn silent(cells: impl Iterator<Item = (Kind, Glyph)> + Clone, changes: bool) -> BTreeSet<Glyph> {
    let mut only = BTreeMap::<Kind, Option<Glyph>>::new();
    for (kind, glyph) in cells.clone() {
        let always_tells = is_plain(kind) && (changes || kind.0 != Ground::Floor);
        let known = only.entry(kind).or_insert(Some(glyph));
        *known = known.filter(|&known| known == glyph && !always_tells);
    }
    let mut silent: BTreeSet<_> = only.values().flatten().copied().collect();
    if !silent.is_empty() && only.values().any(Option::is_none) {
        for (_, glyph) in cells.filter(|(kind, _)| only[kind].is_none()) {
            silent.remove(&glyph);
        }
    }
    silent
}

/// Letters that are all initials of colours get those colours.
fn hues(mut glyphs: BTreeSet<Glyph>) -> BTreeMap<Glyph, Hue> {
    glyphs.remove(&Glyph::Char('#'));
    let letter = |glyph: &Glyph| match glyph {
        Glyph::Char(letter) => Some(letter.to_ascii_lowercase()),
        Glyph::Number(_) => None,
    };
    let letters: Option<Vec<char>> = glyphs.iter().map(letter).collect();
    let initials = letters.and_then(|letters| Hue::of_initials(&letters));
    let hues = initials.unwrap_or_else(|| FOR_CELLS.into());
    glyphs.into_iter().zip(hues.into_iter().cycle()).collect()
}
