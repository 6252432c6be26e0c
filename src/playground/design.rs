//! Painting a level. The puzzle's text is all the state that there is.

use serde::Serialize;

use super::brushes::{self, Brush, Brushes};
use super::outline::{Picked, Puzzle};
use super::refusal::{Answer, Refusal};
use super::scene::{Look, Scene, Sketch};
use super::solve::start_scene;
use super::{brief_budget, level_text};
use crate::board::Board;
use crate::budget::Budget;
use crate::model::Model;
use crate::render::appearance::Glyph;

#[derive(Serialize)]
pub struct Canvas {
    scene: Scene,
    cases: usize,
    brushes: Vec<Brush>,
}

const NO_BOARD: &str = "This puzzle reads no board, so its levels have no cells to paint.";

pub fn canvas(puzzle: &Puzzle, level: usize, case: usize) -> Answer<Canvas> {
    let (input, budget) = (&puzzle.level(level)?.input, brief_budget());
    let picked = puzzle
        .pick(input, case, &budget)
        .map_err(puzzle.refuse(input))?;
    let board = picked
        .case
        .board
        .clone()
        .filter(|_| picked.layout.board.is_some());
    let board = board.ok_or(Refusal::plain(NO_BOARD))?;
    let brushes = brushes::find(puzzle, &budget);
    let world = puzzle.world(picked.case, &budget);
    let scene = Model::new(&world).and_then(|model| start_scene(&model));
    Ok(Canvas {
        scene: scene.unwrap_or_else(|_| bare_scene(&board, &brushes)),
        cases: picked.cases,
        brushes: brushes.into_values().collect(),
    })
}

/// A level that breaks the rules is still drawn, so that it can be mended.
fn bare_scene(board: &Board, brushes: &Brushes) -> Scene {
    let mut sketch = Sketch::new(Some(board.shape), Vec::new());
    sketch.add_cells(&[], |cell| {
        let glyph = Glyph::on(board, cell);
        let known = brushes.get(&glyph).and_then(|brush| brush.look);
        known.unwrap_or(Look::floor(Some(glyph)))
    });
    sketch.finish()
}

/// The puzzle's text with one cell changed. Where the rules allow no second cell with that value,
/// as of a lone piece, the two cells change places.
pub fn paint(
    puzzle: &Puzzle,
    level: usize,
    case: usize,
    cell: usize,
    value: &str,
) -> Answer<String> {
    let (input, budget) = (&puzzle.level(level)?.input, brief_budget());
    let easel = Easel {
        puzzle,
        case,
        budget: &budget,
    };
    let board = easel
        .pick(input)?
        .case
        .board
        .ok_or(Refusal::plain(NO_BOARD))?;
    let (cells, text_at) = (0..board.shape.cells(), |cell| {
        Glyph::on(&board, cell).to_string()
    });
    if !cells.contains(&cell) || text_at(cell) == value {
        return Ok(puzzle.source.clone());
    }
    let mut painted = easel.put(input, cell, value)?;
    if let [twin] = cells
        .filter(|&other| text_at(other) == value)
        .collect::<Vec<_>>()[..]
        && !easel.is_sound(&painted)
    {
        let swapped = easel.put(&painted, twin, &text_at(cell))?;
        painted = if easel.is_sound(&swapped) {
            swapped
        } else {
            painted
        };
    }
    level_text::with_input(&puzzle.source, level, &painted).ok_or(Refusal::plain(NO_BOARD))
}

pub fn copy_level(puzzle: &Puzzle, level: usize) -> Answer<String> {
    let level = puzzle.level(level)?;
    Ok(level_text::with_level(puzzle, &level.name, &level.input))
}

/// One case of whichever input is being painted.
struct Easel<'a> {
    puzzle: &'a Puzzle,
    case: usize,
    budget: &'a Budget,
}

impl Easel<'_> {
    fn pick(&self, input: &str) -> Answer<Picked> {
        let picked = self.puzzle.pick(input, self.case, self.budget);
        picked.map_err(self.puzzle.refuse(input))
    }

    fn is_sound(&self, input: &str) -> bool {
        let has_model =
            |picked: Picked| Model::new(&self.puzzle.world(picked.case, self.budget)).is_ok();
        self.pick(input).is_ok_and(has_model)
    }

    /// Refuses a value that would not be read back from that cell.
    fn put(&self, input: &str, cell: usize, value: &str) -> Answer<String> {
        let before = self.pick(input)?;
        let (Some(board), Some(layout)) = (&before.case.board, &before.layout.board) else {
            return Err(Refusal::plain(NO_BOARD));
        };
        let span = layout.cell(input, cell);
        // A short row is first padded out to the cell.
        let row = cell - cell % board.shape.width..cell;
        let padding = row
            .rev()
            .take_while(|&left| layout.cell(input, left) == span)
            .count();
        let mut painted = input.to_owned();
        painted.replace_range(span.start..span.end, &(" ".repeat(padding) + value));
        let is_read_back = self.pick(&painted).is_ok_and(|after| {
            let holds =
                |new: &Board| new.shape == board.shape && Glyph::on(new, cell).to_string() == value;
            after.cases == before.cases && after.case.board.as_deref().is_some_and(holds)
        });
        let refusal = format!("That cell cannot hold `{value}` in this puzzle's input.");
        is_read_back
            .then_some(painted)
            .ok_or(Refusal::plain(refusal))
    }
}
