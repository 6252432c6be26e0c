//! Which tile a cell is drawn as.

use std::rc::Rc;

use super::{Glyph, Ground};
use crate::board::Place;
use crate::diagnostic::Fallible;
use crate::model::{Model, State};

/// Solid tiles first, then sinks.
pub struct Tiles(Vec<(Ground, Rc<Place>)>);

impl Tiles {
    pub fn of_input(model: &Model) -> Self {
        Self::new(model, |tile| model.world.tile(tile).cloned())
    }

    pub fn of_state(model: &Model, state: &State) -> Self {
        Self::new(model, |tile| model.tile(state, tile))
    }

    /// A tile that the search never needed may fail, and is then left out.
    fn new(model: &Model, place: impl Fn(usize) -> Fallible<Rc<Place>>) -> Self {
        let declared = model.world.rules.tiles.iter().enumerate();
        let mut tiles: Vec<_> = declared
            .filter_map(|(index, tile)| {
                let (rank, ground) = match (tile.solid, tile.sink) {
                    (true, _) => (0, Ground::Solid(index)),
                    (_, true) => (1, Ground::Sink(index)),
                    _ => (2, Ground::Tile(index)),
                };
                Some((rank, (ground, place(index).ok()?)))
            })
            .collect();
        tiles.sort_by_key(|&(rank, _)| rank);
        Self(tiles.into_iter().map(|(_, tile)| tile).collect())
    }

    pub fn ground(&self, cell: usize) -> Ground {
        self.first(|place| place.has_cell(cell))
    }

    /// The ground of a cell that would hold this char.
    pub fn ground_of(&self, letter: char) -> Ground {
        self.first(|place| {
            let board = place.board();
            let has = |codes: &[bool]| {
                let code = board.code_of(Glyph::Char(letter).value());
                code.is_some_and(|code| codes[code])
            };
            board.holds_chars && place.by_code().is_some_and(has)
        })
    }

    fn first(&self, test: impl Fn(&Place) -> bool) -> Ground {
        let tile = self.0.iter().find(|(_, place)| test(place));
        tile.map_or(Ground::Floor, |&(ground, _)| ground)
    }
}
