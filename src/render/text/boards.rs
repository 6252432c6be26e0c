//! Several pieces: the board after each move.

use hashbrown::HashMap;

use super::glyphs::Glyphs;
use super::grid::{Block, Look, Mark, Painter, flow};
use super::window::{TOO_LARGE, Window};
use crate::model::State;
use crate::position::Position;
use crate::render::words::direction;
use crate::search::Route;

/// The cells of all frames together. Beyond it, frames are left out evenly.
const MOST_MARKS: usize = 40_000;

/// `None` if there is no piece to show.
pub fn route(glyphs: &Glyphs, route: &Route, painter: Painter) -> Option<String> {
    let (shape, pieces) = (glyphs.board.shape, &glyphs.model.pieces);
    pieces.first()?;
    let states = (0..=route.steps.len()).map(|number| state(route, number));
    let corners = states
        .flat_map(|state| pieces.iter().zip(&state.pieces))
        .flat_map(|(piece, &at)| [at, at + Position::flat(piece.height - 1, piece.width - 1)]);
    let window = Window::showing(shape, corners);
    if !window.fits() {
        return Some(TOO_LARGE.into());
    }
    let last = route.steps.len();
    let stride = last
        .div_ceil((MOST_MARKS / (window.width() * window.height())).max(1))
        .max(1);
    let numbers = (0..last).step_by(stride).chain([last]);
    let frames: Vec<_> = numbers
        .map(|number| frame(glyphs, route, number, &window, painter))
        .collect();
    let mut drawn = flow(&frames) + &window.legend(shape);
    if stride > 1 {
        drawn += &format!("One board in {stride} is shown.\n");
    }
    Some(drawn)
}

/// After that many moves.
fn state(route: &Route, moves: usize) -> &State {
    let last = moves.checked_sub(1);
    last.map_or(&route.start.state, |last| &route.steps[last].node.state)
}

fn frame(
    glyphs: &Glyphs,
    route: &Route,
    number: usize,
    window: &Window,
    painter: Painter,
) -> Block {
    let (before, now) = (state(route, number.saturating_sub(1)), state(route, number));
    let (caption, look) = caption(glyphs, route, number);
    let mut marks = HashMap::new();
    for (index, piece) in glyphs.model.pieces.iter().enumerate() {
        let has_moved = before.pieces[index] != now.pieces[index];
        for cell in piece.cells(now.pieces[index]) {
            let mark = Mark::new(
                glyphs.piece(index, cell),
                if has_moved { look } else { Look::Strong },
            );
            // Pieces share a cell only on a sink, where the newcomer is the one to see.
            if has_moved || !marks.contains_key(&cell) {
                marks.insert(cell, mark);
            }
        }
    }
    let mark = |cell| {
        marks
            .get(&cell)
            .cloned()
            .unwrap_or_else(|| glyphs.ground(cell))
    };
    Block::captioned(&caption, look, painter).with_grid(window, glyphs.has_floors(), painter, mark)
}

fn caption(glyphs: &Glyphs, route: &Route, number: usize) -> (String, Look) {
    let Some(step) = number.checked_sub(1).map(|last| &route.steps[last]) else {
        return ("start".into(), Look::Strong);
    };
    let action = &step.action;
    let mover = action.mover.map(|mover| {
        let cell = glyphs.model.pieces[mover].cells(action.from).next();
        glyphs.piece(mover, cell.unwrap_or(action.from)) + " "
    });
    let way = match action.dir {
        Position::ZERO => glyphs.model.game.moves[action.rule].name.clone(),
        dir => direction(dir, glyphs.has_floors()),
    };
    (
        format!("{number}: {}{way}", mover.unwrap_or_default()),
        Look::Move(action.rule),
    )
}
