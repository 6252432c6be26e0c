//! The cells of one state.

use std::rc::Rc;

use hashbrown::HashMap;

use super::goals::Goals;
use super::tiles::Tiles;
use super::{Appearance, Cell, Glyph, Ground};
use crate::board::Board;
use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::render::hue::Hue;

/// Cheap to make, unless the board changes or `show` lines paint many cells.
#[derive(Clone)]
pub struct Snapshot {
    pub appearance: Rc<Appearance>,
    /// As it is in this state.
    pub board: Rc<Board>,
    board_changes: bool,
    tiles: Rc<Tiles>,
    goals: Rc<Goals>,
    painted: HashMap<usize, (char, Option<Hue>)>,
}

impl Snapshot {
    /// The board as it was input, for where there is no state to draw.
    pub fn of_input(appearance: &Rc<Appearance>, model: &Model) -> Self {
        Self {
            appearance: appearance.clone(),
            board: appearance.input.clone(),
            board_changes: model.game.board_changes,
            tiles: appearance.tiles.clone(),
            goals: appearance.goals.clone(),
            painted: HashMap::new(),
        }
    }

    pub fn new(appearance: &Rc<Appearance>, model: &Model, state: &State) -> Fallible<Self> {
        let mut snapshot = Self::of_input(appearance, model);
        if model.game.board_changes {
            snapshot.board = model.layout(state)?.board().clone();
            snapshot.tiles = Rc::new(Tiles::of_state(model, state));
            snapshot.goals = Rc::new(Goals::find(model, state, &appearance.styles));
        }
        let painted = model.painted(state)?.into_iter();
        let painted =
            painted.map(|paint| (paint.cell, (paint.letter, paint.colour.map(Hue::from))));
        snapshot.painted.extend(painted);
        Ok(snapshot)
    }

    pub fn cell(&self, cell: usize) -> Cell {
        let (ground, glyph, chosen_hue) = match self.painted(cell) {
            Some((letter, Some(hue))) => (self.tiles.ground(cell), Glyph::Char(letter), Some(hue)),
            Some((letter, None)) => (self.tiles.ground_of(letter), Glyph::Char(letter), None),
            None => (self.tiles.ground(cell), Glyph::on(&self.board, cell), None),
        };
        let (values, is_painted) = (&self.appearance.values, self.painted.contains_key(&cell));
        let is_vacated = !is_painted && self.appearance.vacated.contains(&cell);
        let is_hidden = is_vacated && !self.has_changed(cell);
        let is_gap = values.has_dotted_floor || self.appearance.margin.contains(&cell);
        if is_gap && (ground, glyph, chosen_hue) == (Ground::Floor, Glyph::SPACE, None) {
            return Cell::VOID;
        }
        let is_open = !matches!(ground, Ground::Solid(_));
        let goal = self.goals.hue(cell).filter(|_| is_open);
        let glyph = Some(glyph);
        let glyph =
            glyph.filter(|&it| chosen_hue.is_some() || (!is_hidden && values.is_telling(it)));
        let may_go =
            (is_painted || self.board_changes) && matches!(ground, Ground::Floor | Ground::Tile(_));
        let own_hue = glyph.filter(|_| may_go).and_then(|glyph| values.hue(glyph));
        // A tile of such things names them, and is nothing that they lie on.
        let is_thing = chosen_hue.is_none() && own_hue.is_some();
        Cell {
            ground: if is_thing { Ground::Floor } else { ground },
            glyph,
            hue: chosen_hue.or(own_hue),
            goal,
        }
    }

    /// What a `show` line draws there.
    pub fn painted(&self, cell: usize) -> Option<(char, Option<Hue>)> {
        self.painted.get(&cell).copied()
    }

    /// The cell holds another value than it did in the input.
    pub fn has_changed(&self, cell: usize) -> bool {
        self.board_changes && self.board.value(cell) != self.appearance.input.value(cell)
    }

    /// The cells that may differ from those of another state, some perhaps twice.
    pub fn changeable_cells(&self) -> impl Iterator<Item = usize> {
        let all = (0..self.board.shape.cells()).take_while(|_| self.board_changes);
        all.chain(self.painted.keys().copied())
    }

    pub fn is_solid(&self, cell: usize) -> bool {
        matches!(self.tiles.ground(cell), Ground::Solid(_))
    }

    /// The goal wants this piece, or any piece, on the cell.
    pub fn wants(&self, piece: usize, cell: usize) -> bool {
        self.goals.wants(piece, cell)
    }

    /// The label of the piece that the goal wants there, if the goal's hue does not tell.
    pub fn goal_label(&self, cell: usize) -> Option<&str> {
        self.goals.label(cell)
    }
}
