//! The values that a puzzle's levels have on their boards, and how each is drawn.

use std::collections::BTreeMap;

use serde::Serialize;

use super::outline::Puzzle;
use super::scene::{Look, Piece, Scene, Sketch};
use crate::board::Shape;
use crate::budget::Budget;
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::position::Position;
use crate::render::appearance::{Appearance, Glyph, Ground, Snapshot};

const MOST_BRUSHES: usize = 40;
const MOST_LEVELS: usize = 24;

#[derive(Serialize)]
pub struct Brush {
    value: String,
    name: String,
    scene: Scene,
    /// None for a value that marks a piece.
    #[serde(skip)]
    pub look: Option<Look>,
}

impl Brush {
    /// It marks a piece or a goal, of which a level has just so many.
    pub fn is_marker(&self) -> bool {
        self.look.is_none_or(|look| look.goal.is_some())
    }
}

pub type Brushes = BTreeMap<Glyph, Brush>;

/// A level that is at fault gives none.
pub fn find(puzzle: &Puzzle, budget: &Budget) -> Brushes {
    let mut brushes = Brushes::new();
    for level in puzzle.rules.levels.iter().take(MOST_LEVELS) {
        let _ = (puzzle.pick(&level.input, 0, budget)).and_then(|picked| {
            add(
                &mut brushes,
                &Model::new(&puzzle.world(picked.case, budget))?,
            )
        });
    }
    brushes
}

fn add(brushes: &mut Brushes, model: &Model) -> Fallible<()> {
    let Some(appearance) = Appearance::new(model)? else {
        return Ok(());
    };
    let snapshot = Snapshot::of_input(&appearance, model);
    let board = &appearance.input;
    // The middle first: starts and goals that are not marked by a value are mostly in corners.
    let cells = board.shape.cells();
    for cell in (0..cells).map(|cell| (cell + cells / 2) % cells) {
        let glyph = Glyph::on(board, cell);
        if brushes.len() < MOST_BRUSHES && !brushes.contains_key(&glyph) {
            brushes.insert(glyph, brush(model, &snapshot, cell, glyph)?);
        }
    }
    Ok(())
}

fn brush(model: &Model, snapshot: &Snapshot, cell: usize, glyph: Glyph) -> Fallible<Brush> {
    let (rules, appearance) = (model.world.rules, &snapshot.appearance);
    let piece = marked_piece(model, appearance, cell)?;
    let look = Look::of(rules, snapshot, cell).visible();
    let pieces =
        Vec::from_iter(piece.map(|piece| Piece::new(appearance, piece, &[Position::ZERO])));
    let at = vec![Position::ZERO; pieces.len()];
    let mut sketch = Sketch::new(Shape::new(&[1, 1]).ok(), pieces);
    sketch.add_cells(&at, |_| look);
    let seen = snapshot.cell(cell);
    let meaning = match (piece.map(|piece| model.pieces[piece].group), seen.ground) {
        (Some(Some(group)), _) => &model.game.groups[group].name,
        (Some(None), _) => "start",
        (None, Ground::Tile(tile) | Ground::Sink(tile) | Ground::Solid(tile)) => {
            &rules.tiles[tile].name
        }
        (None, _) if seen.goal.is_some() && snapshot.board.holds_chars => "goal",
        (None, _) => "floor",
    };
    Ok(Brush {
        value: glyph.to_string(),
        name: format!("{meaning} {glyph}").trim_end().to_owned(),
        scene: sketch.finish(),
        look: piece.is_none().then_some(look),
    })
}

/// The piece that begins on this cell, if one begins on every cell with its value.
fn marked_piece(model: &Model, appearance: &Appearance, cell: usize) -> Fallible<Option<usize>> {
    let board = &appearance.input;
    let starts = model
        .game
        .start
        .as_ref()
        .map(|_| model.start_cells())
        .transpose()?;
    let piece_on = |cell| match &starts {
        Some(starts) => starts.has_cell(cell).then_some(0),
        None => {
            let at = board.shape.position(cell);
            let mut pieces = model.pieces.iter();
            pieces.position(|piece| piece.cells(piece.start).any(|own| own == at))
        }
    };
    let mut alike =
        (0..board.shape.cells()).filter(|&other| board.value(other) == board.value(cell));
    Ok(piece_on(cell).filter(|_| alike.all(|other| piece_on(other).is_some())))
}
