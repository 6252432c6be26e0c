//! Small boards that tell, in a still picture, a route whose lines would be a tangle, or whose
//! cells change.

use std::ops::Range;

use super::board::BoardDrawing;
use super::frames::Frames;
use super::layout::SIDE;
use super::lines;
use super::markup::{Block, Short, clipped, faint, line_colour, put, text};
use super::trail::{self, Leg};
use crate::diagnostic::Fallible;
use crate::model::Step;
use crate::render::words::{has_named_choices, short_move_name};

const MAX_PANELS: usize = 30;
/// In all panels together.
const MAX_REDRAWN_CELLS: usize = 6_000;
const GUTTER: f64 = 14.0;
const CAPTION: f64 = 18.0;
/// In pixels.
const SMALLEST_SQUARE: f64 = 13.0;
/// Cells that change have no other still picture, and their colours can be read small.
const SMALLEST_CHANGING_SQUARE: f64 = 6.0;

pub fn draw(
    board: &BoardDrawing,
    frames: &Frames,
    legs: &[Vec<Leg>],
    width: f64,
) -> Fallible<Option<Block>> {
    let layout = &board.layout;
    let side = layout.columns.max(layout.rows) as f64;
    let is_squeezed = board.changes.count() > 0 && 2.0 * side * SMALLEST_SQUARE + GUTTER > width;
    let narrowest = side
        * if is_squeezed {
            SMALLEST_CHANGING_SQUARE
        } else {
            SMALLEST_SQUARE
        };
    let across = (((width + GUTTER) / (narrowest + GUTTER)) as usize)
        .min(if board.model.pieces.len() <= 1 { 4 } else { 6 });
    let most = MAX_PANELS
        .min(across * 5)
        .min(MAX_REDRAWN_CELLS / board.changes.count().max(1));
    let Some(panels) = panels(board, frames, most).filter(|_| across > 1) else {
        return Ok(None);
    };
    let across = panels
        .len()
        .div_ceil(panels.len().div_ceil(across))
        .max(across.min(4));
    let pitch = (width + GUTTER) / across as f64;
    let square = (pitch - GUTTER) / layout.columns.max(layout.rows) as f64;
    let row_height = (layout.rows as f64 * square + CAPTION + GUTTER).round();
    let indent = (width + GUTTER - pitch * panels.len().min(across) as f64) / 2.0;
    let has_choices = has_named_choices(board.model.game);
    let mut markup = String::new();
    for (index, moves) in panels.iter().enumerate() {
        let x = indent + (index % across) as f64 * pitch;
        let y = (index / across) as f64 * row_height;
        let caption = match moves.len() {
            1 if has_choices => {
                let action = &frames.route.steps[moves.start].action;
                format!("{} {}", moves.end, short_move_name(board.model, action))
            }
            1 => moves.end.to_string(),
            _ => format!("{}–{}", moves.start + 1, moves.end),
        };
        markup += &text(
            "muted",
            (x + 1.0, y + 11.0),
            11.0,
            &clipped(&caption, 11.0, pitch - 4.0),
        );
        let (x, y, scale) = (Short(x), y + CAPTION, square / SIDE as f64);
        let panel = panel(board, frames, legs, moves.clone())?;
        put!(
            markup,
            "<g transform=\"translate({x} {y})scale({scale:.4})\">{panel}</g>\n"
        );
    }
    let height = panels.len().div_ceil(across) as f64 * row_height - GUTTER;
    Ok(Some(Block { markup, height }))
}

/// The moves of each panel, unless one board tells the route well.
fn panels(board: &BoardDrawing, frames: &Frames, most: usize) -> Option<Vec<Range<usize>>> {
    let steps = &frames.route.steps;
    let mut ends: Vec<usize> = (1..=steps.len()).collect();
    let mut most = most;
    let cells_last = board.changes.count() == 0;
    if board.model.pieces.is_empty() && cells_last {
        return None;
    } else if board.model.pieces.len() == 1 && cells_last {
        if !trail::is_crowded(board.model, &board.layout, frames.route) {
            return None;
        }
        most = most.min(steps.len() / 2).min(12);
    } else if steps.iter().any(|step| !step.action.pushed.is_empty()) {
        ends.retain(|&end| ends_a_push(&steps[end - 1], steps.get(end)));
    }
    let kept = ends.len().min(most);
    let ends = (1..=kept).map(|panel| ends[panel * ends.len() / kept - 1]);
    let panels = ends.scan(0, |first, end| Some(std::mem::replace(first, end)..end));
    (kept > usize::from(cells_last)).then(|| panels.collect())
}

fn ends_a_push(step: &Step, next: Option<&Step>) -> bool {
    let pushed = &step.action.pushed;
    next.is_none_or(|next| !pushed.is_empty() && next.action.pushed != *pushed)
}

/// The board after `moves`, with the pieces that stood still dimmed.
fn panel(
    board: &BoardDrawing,
    frames: &Frames,
    legs: &[Vec<Leg>],
    moves: Range<usize>,
) -> Fallible<String> {
    let state = &frames.after(moves.end).state;
    let positions = &state.pieces;
    let (mut still, mut lines, mut moved) = (String::new(), Vec::new(), String::new());
    for (piece, &position) in positions.iter().enumerate() {
        let own = legs[moves.clone()]
            .iter()
            .flatten()
            .filter(|leg| leg.piece == piece);
        let paint = line_colour(board.styles()[piece].hue);
        match own.clone().next_back() {
            None => still += &board.piece(piece, position, ""),
            Some(Leg { from, to, .. }) if from != to && moves.len() == 1 => {
                moved += &board.arrived(piece, position, (to.0 - from.0, to.1 - from.1));
            }
            Some(_) => moved += &board.piece(piece, position, ""),
        }
        lines.extend(own.map(|leg| {
            leg.plain(if positions.len() == 1 {
                leg.colour
            } else {
                paint
            })
        }));
    }
    let (id, still) = (&board.id, faint(&still, 0.28));
    let lines = lines::draw(&lines, 12, positions.len() == 1);
    let mut cells = board.changed_cells(state)?;
    if let [step] = &frames.route.steps[moves] {
        cells += &board.chosen_cells(&step.action);
    }
    Ok(format!(
        r##"<use href="#{id}-ground"/>{cells}{still}<g class="trail">{lines}</g><use href="#{id}-glyphs"/>{moved}"##
    ))
}
