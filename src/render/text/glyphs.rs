//! What cells and pieces look like, in the input's own notation.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use unicode_width::UnicodeWidthChar;

use super::grid::{Look, Mark};
use crate::board::{Board, Place};
use crate::diagnostic::Fallible;
use crate::model::{Model, State, Value};
use crate::position::Position;
use crate::render::appearance::{Appearance, Glyph, Snapshot, paints_cells};
use crate::render::escape::is_control;
use crate::render::piece_style::{PieceStyle, piece_styles};
use crate::rules::BoardSource;

/// The cells that are looked at to find the commonest floor.
const SAMPLE: usize = 1 << 16;
pub const OPEN: &str = "·";

pub struct Glyphs<'a> {
    pub model: &'a Model<'a>,
    pub board: &'a Board,
    /// One for each piece.
    pub styles: Vec<PieceStyle>,
    /// Of the state that is being drawn, where the board as it was input does not tell all.
    snapshot: Option<Snapshot>,
    solid: Option<&'a Rc<Place>>,
    /// Each tile that is a set of values, as a truth for each code.
    tiles: Vec<&'a [bool]>,
    /// The codes that make each group's pieces.
    group_codes: Vec<Vec<usize>>,
    /// Cells whose value stands for a piece that began there.
    vacated: HashSet<usize>,
    /// The codes that no piece began on: the usual blanks first, and then the commonest.
    grounds: Vec<usize>,
}

impl<'a> Glyphs<'a> {
    /// A tile that the search never needed may fail, and is then left out.
    pub fn new(model: &'a Model<'a>) -> Fallible<Self> {
        let world = model.world;
        let board = world.board()?;
        let tiles =
            (0..world.rules.tiles.len()).filter_map(|tile| world.tile(tile).ok()?.by_code());
        let codes_of = |place: Rc<Place>| {
            let codes = place.by_code().unwrap_or_default().iter().enumerate();
            codes
                .filter_map(|(code, &member)| member.then_some(code))
                .collect()
        };
        let groups = model.game.groups.iter();
        let group_codes: Vec<Vec<usize>> = groups
            .map(|group| world.evaluator().place(&group.place).map(codes_of))
            .collect::<Fallible<_>>()?;
        let is_labelled =
            |group: Option<usize>| group.is_some_and(|group| !group_codes[group].is_empty());
        let labelled = model.pieces.iter().filter(|piece| is_labelled(piece.group));
        let cells = labelled.flat_map(|piece| piece.cells(piece.start));
        let vacated = cells.filter_map(|cell| board.shape.cell(cell)).collect();
        let is_redrawn = model.game.board_changes || paints_cells(world.rules);
        let appearance = if is_redrawn {
            Appearance::new(model)?
        } else {
            None
        };
        Ok(Self {
            model,
            board,
            styles: piece_styles(model),
            snapshot: appearance.map(|appearance| Snapshot::of_input(&appearance, model)),
            solid: world.solid().ok(),
            tiles: tiles.collect(),
            grounds: grounds(board, &vacated),
            group_codes,
            vacated,
        })
    }

    /// From now on, the cells are those of this state.
    pub fn follow(&mut self, state: &State) -> Fallible<()> {
        if let Some(snapshot) = &mut self.snapshot {
            *snapshot = Snapshot::new(&snapshot.appearance, self.model, state)?;
        }
        Ok(())
    }

    pub fn has_floors(&self) -> bool {
        self.model.world.rules.has_floors
    }

    /// The board's values say something: they are input, written by moves, or shown.
    pub fn has_values(&self) -> bool {
        matches!(self.model.world.rules.board, BoardSource::Input) || self.snapshot.is_some()
    }

    pub fn is_solid(&self, position: Position) -> bool {
        match (&self.snapshot, self.board.shape.cell(position)) {
            (Some(snapshot), Some(cell)) => snapshot.is_solid(cell),
            _ => self.solid.is_some_and(|solid| solid.contains(position)),
        }
    }

    /// Only whether the cell is solid.
    pub fn outline(&self, position: Position) -> Mark {
        Mark::new(if self.is_solid(position) { "#" } else { OPEN }, Look::Dim)
    }

    /// The cell as the input has it.
    pub fn written(&self, position: Position) -> Mark {
        match self.board.shape.cell(position) {
            Some(cell) if self.vacated.contains(&cell) => {
                Mark::new(self.spell(self.board.code(cell)), Look::Strong)
            }
            _ => self.ground(position),
        }
    }

    /// The cell with no piece on it.
    pub fn ground(&self, position: Position) -> Mark {
        let cell = self.board.shape.cell(position);
        let Some((cell, glyph)) = cell.and_then(|cell| Some((cell, self.glyph(cell)?))) else {
            return self.outline(position);
        };
        let hue = (self.snapshot.as_ref()).and_then(|snapshot| snapshot.cell(cell).hue);
        let look = match hue {
            Some(hue) => Look::Hue(hue),
            None if self.is_solid(position) => Look::Dim,
            None => Look::Plain,
        };
        Mark::new(printable(glyph), look)
    }

    fn glyph(&self, cell: usize) -> Option<Glyph> {
        let is_input = matches!(self.model.world.rules.board, BoardSource::Input);
        match &self.snapshot {
            Some(snapshot) if let Some((letter, _)) = snapshot.painted(cell) => {
                Some(Glyph::Char(letter))
            }
            Some(snapshot) if snapshot.has_changed(cell) => Some(Glyph::on(&snapshot.board, cell)),
            _ if !is_input => None,
            _ if self.vacated.contains(&cell) => Some(self.glyph_of(self.ground_code(cell)?)),
            _ => Some(Glyph::on(self.board, cell)),
        }
    }

    /// Under a piece lies the likeliest value that is in the same tiles as the piece's own.
    fn ground_code(&self, cell: usize) -> Option<usize> {
        let own = self.board.code(cell);
        let alike = |&code: &usize| self.in_same_tiles(code, own);
        let is_bare = |code: &usize| self.group_codes.iter().all(|codes| !codes.contains(code));
        let is_open = |&code: &usize| {
            self.solid
                .and_then(|solid| solid.by_code())
                .is_none_or(|solid| !solid[code])
        };
        let in_use = self.grounds.iter().copied();
        if self.tiles.iter().any(|tile| tile[own]) {
            in_use
                .chain(0..self.board.palette().len())
                .filter(is_bare)
                .find(alike)
        } else {
            in_use
                .clone()
                .find(alike)
                .or_else(|| in_use.clone().find(is_open))
        }
    }

    /// A piece shows its label or, if its group has a value for standing on this ground, that one.
    pub fn piece(&self, piece: usize, position: Position) -> String {
        let (shape, piece) = (self.board.shape, &self.model.pieces[piece]);
        let codes = piece
            .group
            .map_or(&[][..], |group| &self.group_codes[group]);
        let start = piece.cells(piece.start).find_map(|cell| shape.cell(cell));
        let (Some(start), Some(cell), false) = (start, shape.cell(position), codes.is_empty())
        else {
            let group = piece.group.map(|group| &self.model.game.groups[group].name);
            return group
                .and_then(|name| name.chars().next())
                .unwrap_or('@')
                .into();
        };
        let ground = self.board.code(cell);
        let mut fitting = codes
            .iter()
            .filter(|&&code| self.in_same_tiles(code, ground));
        match (fitting.next(), fitting.next()) {
            (Some(&only), None) if !self.in_same_tiles(only, self.board.code(start)) => {
                self.spell(only)
            }
            _ => self.spell(self.board.code(start)),
        }
    }

    fn in_same_tiles(&self, one: usize, other: usize) -> bool {
        self.tiles.iter().all(|tile| tile[one] == tile[other])
    }

    fn glyph_of(&self, code: usize) -> Glyph {
        Glyph::of(self.board, self.board.palette()[code])
    }

    fn spell(&self, code: usize) -> String {
        printable(self.glyph_of(code))
    }
}

fn printable(glyph: Glyph) -> String {
    match glyph {
        Glyph::Char(letter) if letter.width().unwrap_or(0) == 0 || is_control(letter) => {
            char::REPLACEMENT_CHARACTER.into()
        }
        _ => glyph.to_string(),
    }
}

fn grounds(board: &Board, vacated: &HashSet<usize>) -> Vec<usize> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    let sample = if vacated.is_empty() {
        0
    } else {
        board.shape.cells().min(SAMPLE)
    };
    for cell in (0..sample).filter(|cell| !vacated.contains(cell)) {
        *counts.entry(board.code(cell)).or_default() += 1;
    }
    let mut codes: Vec<usize> = counts.keys().copied().collect();
    let blankness = |code: usize| match Value::on_board(board, board.palette()[code]) {
        Value::Char(' ') => 2,
        Value::Char('.') => 1,
        _ => 0,
    };
    codes.sort_by_key(|&code| std::cmp::Reverse((blankness(code), counts[&code], code)));
    codes
}
