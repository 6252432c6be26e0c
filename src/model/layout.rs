//! The board as it is at one moment, and what follows from it.

use std::cell::OnceCell;
use std::rc::Rc;

use super::world::{cached, unset};
use super::{Evaluator, Model, State, Value, World};
use crate::board::{Board, Place};
use crate::diagnostic::Fallible;
use crate::rules::{Rules, Tile};

/// How many changed boards are remembered. A turn goes back and forth between a few.
const RECENT: usize = 4;

pub struct Layout {
    board: Rc<Board>,
    /// What a state holds for the board; `None` for the board as it was input.
    cells: Option<Vec<i64>>,
    constants: Vec<OnceCell<Value>>,
    tiles: Vec<OnceCell<Rc<Place>>>,
    solid: OnceCell<Rc<Place>>,
    sink: OnceCell<Rc<Place>>,
    open: OnceCell<Rc<Place>>,
}

impl Layout {
    pub(super) fn new(rules: &Rules, board: Rc<Board>, cells: Option<Vec<i64>>) -> Self {
        Self {
            board,
            cells,
            constants: unset(rules.constants.len()),
            tiles: unset(rules.tiles.len()),
            solid: OnceCell::new(),
            sink: OnceCell::new(),
            open: OnceCell::new(),
        }
    }

    pub fn board(&self) -> &Rc<Board> {
        &self.board
    }

    /// A `let` that follows the board.
    pub(super) fn constant(self: &Rc<Self>, world: &World, index: usize) -> Fallible<&Value> {
        cached(&self.constants[index], || {
            Evaluator::on_board(world, self).value(&world.rules.constants[index].value)
        })
    }

    pub(super) fn tile(self: &Rc<Self>, world: &World, index: usize) -> Fallible<&Rc<Place>> {
        let tile = &world.rules.tiles[index];
        cached(&self.tiles[index], || match self.cells {
            None => world.evaluator().place(&tile.place),
            Some(_) if tile.follows_board => Evaluator::on_board(world, self).place(&tile.place),
            Some(_) => world.tile(index).cloned(),
        })
    }

    pub(super) fn solid(self: &Rc<Self>, world: &World) -> Fallible<&Rc<Place>> {
        cached(&self.solid, || self.tiles_that(world, |tile| tile.solid))
    }

    pub(super) fn sink(self: &Rc<Self>, world: &World) -> Fallible<&Rc<Place>> {
        cached(&self.sink, || self.tiles_that(world, |tile| tile.sink))
    }

    pub(super) fn open(self: &Rc<Self>, world: &World) -> Fallible<&Rc<Place>> {
        cached(&self.open, || Ok(Rc::new(self.solid(world)?.complement())))
    }

    fn tiles_that(self: &Rc<Self>, world: &World, are: fn(&Tile) -> bool) -> Fallible<Rc<Place>> {
        let parts: Vec<_> = (0..self.tiles.len())
            .filter(|&index| are(&world.rules.tiles[index]))
            .map(|index| self.tile(world, index).cloned())
            .collect::<Fallible<_>>()?;
        Ok(Rc::new(Place::union(&self.board, &parts)))
    }
}

impl World<'_> {
    /// The board whose cells hold these values.
    pub(super) fn changed_layout(&self, cells: &[i64]) -> Fallible<Rc<Layout>> {
        self.budget.tick(cells.len())?;
        let mut recent = self.recent_layouts.borrow_mut();
        let known = recent
            .iter()
            .position(|layout| layout.cells.as_deref() == Some(cells));
        let layout = match known {
            Some(index) => recent.remove(index),
            None => {
                let input = self.board()?;
                self.budget.reserve(2 * size_of_val(cells))?;
                let board = Board::from_values(input.shape, input.holds_chars, cells);
                Rc::new(Layout::new(self.rules, board.into(), Some(cells.to_vec())))
            }
        };
        recent.insert(0, layout.clone());
        recent.truncate(RECENT);
        Ok(layout)
    }
}

impl Model<'_> {
    /// The board as it is in `state`.
    pub fn layout(&self, state: &State) -> Fallible<Rc<Layout>> {
        Evaluator::new(self.world, self.scope(state))
            .layout()
            .cloned()
    }

    pub fn tile(&self, state: &State, index: usize) -> Fallible<Rc<Place>> {
        self.layout(state)?.tile(self.world, index).cloned()
    }

    pub fn sink(&self, state: &State) -> Fallible<Rc<Place>> {
        self.layout(state)?.sink(self.world).cloned()
    }
}
