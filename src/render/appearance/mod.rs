//! What is on each cell of a board in a given state, judged from the rules. Every view draws from it.
//!
//! An [`Appearance`] holds what stays the same throughout a case, and gives a [`Snapshot`] of any
//! state, which gives a [`Cell`] for each cell.

mod cell;
mod deadline;
mod goal_conditions;
mod goals;
mod margin;
mod snapshot;
#[cfg(test)]
mod tests;
mod tiles;
mod values;

use std::rc::Rc;

use hashbrown::HashSet;

pub use cell::{Cell, Glyph, Ground};
use deadline::Deadline;
use goals::Goals;
pub use snapshot::Snapshot;
use tiles::Tiles;
use values::ValueStyles;

use super::piece_style::{PieceStyle, piece_styles};
use crate::board::Board;
use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::rules::{ExprKind, Rules, Show};

pub struct Appearance {
    /// The board as it was input.
    pub input: Rc<Board>,
    /// One for each piece.
    pub styles: Vec<PieceStyle>,
    pub deadline: Option<Deadline>,
    /// Those of the board as it was input, as are the goals.
    tiles: Rc<Tiles>,
    goals: Rc<Goals>,
    /// Cells whose value only says that a piece begins there.
    vacated: HashSet<usize>,
    /// The blank cells around the walls of a ragged board.
    margin: HashSet<usize>,
    values: ValueStyles,
}

impl Appearance {
    /// `None` for a puzzle with no board.
    pub fn new(model: &Model) -> Fallible<Option<Rc<Self>>> {
        if !model.world.has_board() {
            return Ok(None);
        }
        let input = model.world.board()?.clone();
        let (styles, vacated) = (piece_styles(model), vacated(model, &input));
        let tiles = Tiles::of_input(model);
        let goals = Goals::find(model, &input_state(model, &input), &styles);
        Ok(Some(Rc::new(Self {
            deadline: Deadline::find(model),
            margin: margin::blank_margin(&input, &tiles, &vacated),
            values: ValueStyles::new(model, &input, &tiles, &goals, &vacated),
            tiles: Rc::new(tiles),
            goals: Rc::new(goals),
            input,
            styles,
            vacated,
        })))
    }
}

/// Whether some `show` line draws on the board.
pub fn paints_cells(rules: &Rules) -> bool {
    rules.shows.iter().any(Show::paints_cells)
}

/// Whether two states can differ in what their cells show, pieces apart.
pub fn cells_change(rules: &Rules) -> bool {
    let paints = rules.shows.iter().filter(|show| show.paints_cells());
    rules.game.board_changes
        || !paints
            .flat_map(Show::parts)
            .all(|part| part.is_fixed(rules))
}

/// The state to draw where there is no route, if the board as it was input will not do.
pub fn first_state(model: &Model) -> Fallible<Option<State>> {
    let (rules, game) = (model.world.rules, model.game);
    if rules.shows.is_empty() && !game.board_changes && game.settle_rules.is_empty() {
        return Ok(None);
    }
    Ok(model.starts()?.into_iter().next().map(|node| node.state))
}

/// The pieces and the board as they were input. Its variables mean nothing.
fn input_state(model: &Model, input: &Board) -> State {
    let mut slots = smallvec::smallvec![0; model.slot_count()];
    for (cell, slot) in model.board_slots().enumerate() {
        slots[slot] = input.value(cell);
    }
    let pieces = model.pieces.iter().map(|piece| piece.start).collect();
    State { pieces, slots }
}

fn vacated(model: &Model, board: &Board) -> HashSet<usize> {
    match &model.game.start {
        Some(start) if matches!(start.kind, ExprKind::Char(_)) => {
            let place = model.world.evaluator().place(start);
            let cells = place.iter().flat_map(|place| place.cells());
            cells.map(|&cell| cell as usize).collect()
        }
        Some(_) => HashSet::new(),
        None => {
            let pieces = model.pieces.iter();
            let cells = pieces.flat_map(|piece| piece.cells(piece.start));
            cells.filter_map(|cell| board.shape.cell(cell)).collect()
        }
    }
}
