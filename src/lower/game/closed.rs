//! A search's marks of the cells that no turn can improve, which also stand in for the terrain: a
//! step then looks at one byte, before anything else.

use std::cell::Cell;

use super::placement::Placement;
use super::turns::Turns;
use crate::ir::{Array, Exit, Int};
use crate::lower::data::MARGIN;

pub struct ClosedCells<'a> {
    marks: Array<'a>,
    /// The least mark of a closed cell.
    closed: i64,
    /// The solid cells are closed, and not only the margin.
    has_solids: bool,
    is_used: Cell<bool>,
}

impl<'a> ClosedCells<'a> {
    /// `None` unless a state is a cell, and a turn ends where its move lands.
    pub fn new(turns: &Turns<'_, 'a>, marks: Array<'a>, closed: i64) -> Option<Self> {
        let (game, layout) = (turns.game, &turns.layout);
        let is_possible = !layout.has_layers()
            && layout.pieces.placement == Placement::Inside
            && game.all_moves().count() == game.moves.len();
        is_possible.then(|| Self {
            marks,
            closed,
            has_solids: game.moves.iter().all(|rule| rule.onto.is_none()),
            is_used: Cell::new(false),
        })
    }

    /// Past this, the cell is on the board. Says whether it is also sure not to be solid.
    pub(super) fn require_open(&self, cell: Int<'a>, blocked: Exit<'a>) -> bool {
        self.is_used.set(true);
        blocked.unless(self.marks.get(cell).lt(self.closed));
        self.has_solids
    }

    /// For after the starts, which may be solid. Every turn has been written.
    pub fn close_terrain(&self, turns: &Turns<'_, 'a>) {
        let (l, marks) = (turns.l, self.marks);
        if !self.is_used.get() {
            return;
        }
        let solid = self.has_solids.then(|| l.terrain(true, &turns.base));
        l.b.count(0, l.geometry.size, |cell| {
            let is_solid = |cell| {
                solid
                    .as_ref()
                    .map_or(l.int(0), |solid| l.has_cell(solid, cell))
            };
            let is_closed = l.if_inside(l.geometry.at(cell, MARGIN), is_solid, || l.int(1));
            marks.set(cell, marks.get(cell).max(is_closed * self.closed));
        });
    }
}
