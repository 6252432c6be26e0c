//! Cells as shapes and text: tiles, coloured things, goals and glyphs.

use super::layout::{Layout, SIDE};
use super::legend::{Key, Swatch};
use super::markup::{
    INK, PALE_WALLS, PAPER, WALLS, colour, faint, line_colour, solid_fill, text, text_on,
};
use super::outline::{Square, outline};
use crate::model::Model;
use crate::render::appearance::{Cell, Ground, Snapshot};
use crate::render::hue::Hue;

/// In a square of this many pixels, a value stands in the corner, clear of the route.
const ROOMY_SQUARE: f64 = 48.0;
const MAX_RINGS: usize = 24;
/// A glyph's size times its length, at most.
const GLYPH_ROOM: f64 = 115.0;

/// How one board's cells are drawn, in whatever state.
pub struct CellStyle {
    /// Scattered goals are rings, and a whole side, or an area for a large piece, is a tint.
    has_rings: bool,
    /// The tiles that are just the goal, and so need no tint of their own.
    goal_tiles: Vec<Ground>,
}

impl CellStyle {
    pub fn new(model: &Model, layout: &Layout, start: &Snapshot) -> Self {
        let goals = layout.regions(|cell| start.cell(cell).goal.map(drop));
        let goals = goals.into_values().next().unwrap_or_default();
        let is_side = |along: fn(&Square) -> i64, length| {
            let mut lines = goals.chunk_by(|a, b| along(a) == along(b));
            length > 2 && lines.any(|line| line.len() == length)
        };
        let is_area = goals.len() > MAX_RINGS
            || has_large_pieces(model)
            || is_side(|square| square.0, layout.shape.height)
            || is_side(|square| square.1, layout.shape.width);
        let tile = |cell| Some(start.cell(cell).ground).filter(|it| matches!(it, Ground::Tile(_)));
        let tiles = layout.regions(tile).into_iter();
        let goal_tiles = tiles.filter(|(_, squares)| *squares == goals);
        Self {
            has_rings: !is_area,
            goal_tiles: goal_tiles.map(|(ground, _)| ground).collect(),
        }
    }

    /// What is drawn over the floor and under all else.
    pub fn ground_of(&self, cell: Cell) -> Option<Ground> {
        match cell.ground {
            Ground::Floor => None,
            Ground::Tile(_) if self.goal_tiles.contains(&cell.ground) => None,
            ground => Some(ground),
        }
    }

    pub fn goals(&self, layout: &Layout, hue: Hue, squares: &[Square]) -> (Key, String) {
        let paint = colour(hue);
        if !self.has_rings && hue == Hue::Green {
            let tint = faint(&layout.paint(squares, paint, 0), 0.22);
            return (Key::new(Swatch::Tint(paint), "goal"), tint);
        }
        // A goal of a piece's own must show around that piece.
        let shapes = match hue {
            Hue::Green => circles(squares, layout.at_least(39, 9.0)),
            _ => format!(r#"<path d="{}"/>"#, outline(squares, 4, 18)),
        };
        let (rim, width) = (line_colour(hue), layout.at_least(8, 3.0));
        let markup = format!(
            r#"<g fill="{paint}" fill-opacity=".16" stroke="{rim}" stroke-width="{width}">{shapes}</g>"#
        );
        (Key::new(Swatch::Ring(rim), "goal"), markup)
    }
}

pub fn has_large_pieces(model: &Model) -> bool {
    model.pieces.iter().any(|piece| piece.offsets.len() > 1)
}

/// Drawn over the floor. A tile has a key.
pub fn ground(
    model: &Model,
    layout: &Layout,
    ground: Ground,
    squares: &[Square],
) -> (Option<Key>, String) {
    let rules = model.world.rules;
    let (tile, swatch, markup) = match ground {
        Ground::Floor => return (None, String::new()),
        Ground::Void => return (None, layout.paint(squares, PAPER, -1)),
        Ground::Tile(tile) => {
            let colour = colour(Hue::of_tile(rules, tile));
            let tint = faint(&layout.paint(squares, colour, 5), 0.3);
            (tile, Swatch::Tint(colour), tint)
        }
        Ground::Sink(tile) => (tile, Swatch::Disc(INK), holes(layout, squares)),
        Ground::Solid(tile) => {
            // Dark specks would drown a thin route.
            let walls = if layout.is_detailed() {
                WALLS
            } else {
                PALE_WALLS
            };
            let earlier = rules.tiles[..tile].iter().filter(|tile| tile.solid).count();
            let colour = walls[earlier % walls.len()];
            (
                tile,
                Swatch::Square(colour),
                layout.paint(squares, colour, 0),
            )
        }
    };
    (Some(Key::new(swatch, &rules.tiles[tile].name)), markup)
}

/// The things that come and go, each on a square of its own.
pub fn things(layout: &Layout, hue: Hue, squares: &[Square]) -> String {
    if !layout.is_detailed() {
        return layout.paint(squares, colour(hue), 0);
    }
    let shapes = squares.iter().map(|&square| outline(&[square], 7, 18));
    format!(
        r#"<path d="{}" {}/>"#,
        shapes.collect::<String>(),
        solid_fill(hue)
    )
}

pub fn circles(squares: &[Square], radius: i64) -> String {
    let centres = squares
        .iter()
        .map(|(x, y)| (x * SIDE + SIDE / 2, y * SIDE + SIDE / 2));
    centres
        .map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#))
        .collect()
}

fn holes(layout: &Layout, squares: &[Square]) -> String {
    if !layout.is_detailed() {
        return layout.paint(squares, "#000", 0);
    }
    format!(r#"<g fill="{INK}">{}</g>"#, circles(squares, 34))
}

/// Nothing where there is no room for it.
pub fn glyph(layout: &Layout, index: usize, cell: Cell) -> String {
    let Some(glyph) = cell.glyph.filter(|_| layout.is_detailed()) else {
        return String::new();
    };
    let (glyph, (x, y)) = (glyph.to_string(), centre(layout, index));
    let least = if cell.hue.is_some() { 36 } else { 22 };
    let widest = GLYPH_ROOM / glyph.chars().count() as f64;
    let size = (layout.at_least(least, 13.0).min(62) as f64).min(widest);
    let middle = (x, y + size * 0.35);
    let (class, at) = match (cell.hue, cell.ground) {
        (Some(hue), _) => (text_on(hue), middle),
        (_, Ground::Solid(_) | Ground::Sink(_)) => ("middle light", middle),
        _ if layout.square >= ROOMY_SQUARE => ("bold halo", (x - 39.0, y - 42.0 + size)),
        _ => ("middle halo", middle),
    };
    text(class, at, size, &glyph)
}

/// The label of the piece that the goal wants on a cell, in a corner that the piece leaves clear.
pub fn goal_label(layout: &Layout, index: usize, label: &str) -> String {
    let (x, y) = centre(layout, index);
    text("end bold halo", (x + 44.0, y + 44.0), 17.0, label)
}

fn centre(layout: &Layout, index: usize) -> (f64, f64) {
    let (x, y) = layout.centre(layout.shape.position(index));
    (x as f64, y as f64)
}
