//! Colour laid over whole regions: what was reached, when, and what a deadline has closed.

use super::animation::Animation;
use super::board::BoardDrawing;
use super::cells::circles;
use super::frames::Frames;
use super::legend::{Key, Swatch};
use super::markup::{colour, faint, line_colour, put};
use super::terrain::glyphs;
use crate::board::Distances;
use crate::explain::Reached;
use crate::render::appearance::{Cell, Glyph};
use crate::render::hue::Hue;

/// The steps in which arrival spreads.
pub const ARRIVAL_BANDS: usize = 16;

/// The first group's reach is a tint, and each later one's is dots, smaller than the last.
pub fn reach(board: &BoardDrawing, reached: &[Reached], keys: &mut Vec<Key>) -> String {
    let mut markup = String::new();
    for (reached, layer) in reached.iter().zip(0..) {
        let mut pieces = board.model.pieces.iter();
        let piece = pieces.position(|piece| piece.group == reached.group);
        let paint = line_colour(piece.map_or(Hue::Blue, |piece| board.styles()[piece].hue));
        let has = |cell| reached.cells.binary_search(&(cell as u32)).ok().map(drop);
        for squares in board.layout.regions(has).values() {
            markup += &match layer {
                _ if !board.layout.is_detailed() => {
                    faint(&board.layout.paint(squares, paint, 0), 0.75)
                }
                0 => faint(&board.layout.paint(squares, paint, 5), 0.3),
                _ => format!(
                    r#"<g fill="{paint}">{}</g>"#,
                    circles(squares, (18 - 5 * layer).max(4))
                ),
            };
        }
        let name = reached.group.map_or("reached".into(), |group| {
            format!("reached by {}", board.model.game.groups[group].name)
        });
        let swatch = if layer == 0 {
            Swatch::Tint
        } else {
            Swatch::Disc
        };
        keys.push(Key::new(swatch(paint), name));
    }
    markup
}

/// From warm to cool as the cost of arrival grows. The costs replace the cells' own values.
pub fn arrival(
    board: &mut BoardDrawing,
    costs: &Distances,
    animation: &mut Animation,
    keys: &mut Vec<Key>,
) -> String {
    let reached = (0..board.layout.shape.cells()).filter_map(|cell| costs.get(cell));
    // A maximized total may be below 0.
    let least = reached.clone().min().unwrap_or(0);
    let latest = reached.max().unwrap_or(0);
    let band = |cell| {
        let above = u128::from(costs.get(cell)?.abs_diff(least));
        Some(above * (ARRIVAL_BANDS as u128 - 1) / u128::from(latest.abs_diff(least).max(1)))
    };
    let mut markup = String::new();
    for (band, squares) in board.layout.regions(band) {
        let region = board.layout.paint(&squares, RAMP[band as usize], 0);
        put!(
            markup,
            "<g class=\"{}\">{region}</g>\n",
            animation.reveal(band as usize)
        );
    }
    let cost = |cell| Cell {
        glyph: costs.get(cell).map(Glyph::Number),
        ..board.start.cell(cell)
    };
    board.terrain.glyphs = glyphs(&board.layout, &cost);
    keys.push(Key::new(
        Swatch::Square(RAMP[0]),
        format!("reached at {least}"),
    ));
    if latest > least {
        keys.push(Key::new(
            Swatch::Square(RAMP[ARRIVAL_BANDS - 1]),
            format!("at {latest}"),
        ));
    }
    markup
}

const RAMP: [&str; ARRIVAL_BANDS] = [
    "#fbd45c", "#fbc35a", "#fab25b", "#f8a160", "#f59168", "#ef8372", "#e7767e", "#db6d8b",
    "#cc6798", "#ba66a5", "#a667b0", "#9069b9", "#7a6cbf", "#656ec1", "#5270c0", "#4371bc",
];

/// The cells that a deadline closes, tick by tick; the earlier, the stronger.
pub fn deadline(
    board: &BoardDrawing,
    frames: &Frames,
    animation: &mut Animation,
    keys: &mut Vec<Key>,
) -> String {
    let Some(deadline) = &board.start.appearance.deadline else {
        return String::new();
    };
    let nodes: Vec<_> = frames.moves_made().map(|made| frames.after(made)).collect();
    let frame = |cell| {
        let open = nodes.partition_point(|node| !deadline.has_closed(cell, node));
        Some(open).filter(|&frame| frame < nodes.len())
    };
    let (mut markup, red) = (String::new(), colour(Hue::Red));
    for (frame, squares) in board.layout.regions(frame) {
        let strength = 0.55 - 0.42 * frame as f64 / nodes.len() as f64;
        let region = faint(&board.layout.paint(&squares, red, 0), strength);
        let class = frame.checked_sub(1).map(|tick| animation.reveal(tick));
        put!(
            markup,
            "<g class=\"{}\">{region}</g>\n",
            class.unwrap_or_default()
        );
    }
    if !markup.is_empty() {
        keys.push(Key::new(Swatch::Tint(red), "past its deadline"));
    }
    markup
}
