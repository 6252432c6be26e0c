//! The board and the captions after each stage of a route.

use hashbrown::HashMap;

use super::glyphs::Glyphs;
use super::grid::{Block, Look, Mark, Painter, flow};
use super::window::{TOO_LARGE, Window};
use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::position::Position;
use crate::render::directions::unit;
use crate::render::stages::{Stage, main_stages};
use crate::render::words::{direction_name, short_move_name};
use crate::search::Route;

/// The cells of all boards together. Beyond it, boards are left out evenly.
const MOST_MARKS: usize = 40_000;
/// What a frame with no board counts as.
const CAPTION_MARKS: usize = 100;

struct Frame<'r> {
    /// The turn's, from 1; 0 for the start.
    number: usize,
    stage: Option<Stage<'r>>,
    before: &'r State,
    now: &'r State,
}

/// `glyphs` is `None` for a puzzle with no board.
pub fn route(
    model: &Model,
    glyphs: Option<Glyphs>,
    route: &Route,
    painter: Painter,
) -> Fallible<String> {
    let frames = frames(model, route);
    let mut board = glyphs.map(|glyphs| (window(&glyphs, &frames), glyphs));
    let marks = match &board {
        Some((window, _)) if !window.fits() => return Ok(TOO_LARGE.into()),
        Some((window, _)) => window.width() * window.height(),
        None => CAPTION_MARKS,
    };
    let last = frames.len() - 1;
    let stride = last.div_ceil((MOST_MARKS / marks).max(1)).max(1);
    let mut blocks = Vec::new();
    for frame in (0..last)
        .step_by(stride)
        .chain([last])
        .map(|at| &frames[at])
    {
        let (heading, look) = heading(model, board.as_ref().map(|board| &board.1), frame);
        let mut block = Block::captioned(&heading, look, painter);
        if let Some((window, glyphs)) = &mut board {
            glyphs.follow(frame.now)?;
            block = with_board(block, glyphs, frame, window, painter);
        }
        blocks.push(block.with_text(&model.captions(frame.now)?));
    }
    let mut drawn = flow(&blocks);
    drawn.extend(board.map(|(window, glyphs)| window.legend(glyphs.board.shape)));
    if stride > 1 {
        drawn += &format!("One board in {stride} is shown.\n");
    }
    Ok(drawn)
}

fn frames<'r>(model: &Model, route: &'r Route) -> Vec<Frame<'r>> {
    let mut before = &route.start.state;
    let mut frames = vec![Frame {
        number: 0,
        stage: None,
        before,
        now: before,
    }];
    for (step, number) in route.steps.iter().zip(1..) {
        frames.extend(main_stages(model, step).into_iter().map(|stage| Frame {
            number,
            stage: Some(stage),
            before: std::mem::replace(&mut before, &stage.node.state),
            now: &stage.node.state,
        }));
    }
    frames
}

fn window(glyphs: &Glyphs, frames: &[Frame]) -> Window {
    let (shape, pieces) = (glyphs.board.shape, &glyphs.model.pieces);
    if pieces.is_empty() {
        return Window::whole(shape);
    }
    let corners = frames
        .iter()
        .flat_map(|frame| pieces.iter().zip(&frame.now.pieces))
        .flat_map(|(piece, &at)| [at, at + Position::flat(piece.height - 1, piece.width - 1)]);
    Window::showing(shape, corners)
}

fn with_board(
    block: Block,
    glyphs: &Glyphs,
    frame: &Frame,
    window: &Window,
    painter: Painter,
) -> Block {
    let mut marks = HashMap::new();
    for (index, piece) in glyphs.model.pieces.iter().enumerate() {
        let has_moved = frame.before.pieces[index] != frame.now.pieces[index];
        let look = if has_moved { Look::Moved } else { Look::Hue };
        for cell in piece.cells(frame.now.pieces[index]) {
            // Where pieces share a cell, the newcomer is the one to see.
            if has_moved || !marks.contains_key(&cell) {
                let hue = glyphs.styles[index].hue;
                marks.insert(cell, Mark::new(glyphs.piece(index, cell), look(hue)));
            }
        }
    }
    let mark = |cell| (marks.get(&cell).cloned()).unwrap_or_else(|| glyphs.ground(cell));
    block.with_grid(window, glyphs.has_floors(), painter, mark)
}

fn heading(model: &Model, glyphs: Option<&Glyphs>, frame: &Frame) -> (String, Look) {
    let Some(Stage {
        action, is_forced, ..
    }) = frame.stage
    else {
        return ("start".into(), Look::Strong);
    };
    let mover = action.mover.filter(|_| model.game.start.is_none());
    let mover = mover.zip(glyphs).map(|(mover, glyphs)| {
        let cell = model.pieces[mover].cells(action.from).next();
        glyphs.piece(mover, cell.unwrap_or(action.from)) + " "
    });
    let (number, mover) = (frame.number, mover.unwrap_or_default());
    if is_forced {
        let name = &model.rule(action).name;
        return (format!("then {mover}{name}"), Look::Dim);
    }
    let what = match direction_name(unit(action.dir)) {
        Some(name) if action.named.is_empty() => name.into(),
        _ => short_move_name(model, action),
    };
    (format!("{number}: {mover}{what}"), Look::Move(action.rule))
}
