//! The part of a board that never moves: floors, tiles, goals and values.

use super::layout::{Layout, SIDE};
use super::legend::{Key, Swatch};
use super::markup::{FLOOR, INK, PALE_WALLS, RULE, Short, WALLS, colour, put, text};
use super::outline::Square;
use crate::model::Model;
use crate::position::Position;
use crate::render::appearance::{Appearance, Ground};
use crate::render::piece_style::Hue;

/// Floors with more kinds of value than this are shaded by value.
const FEW_VALUES: usize = 2;
/// In a square of this many pixels, a value stands in the corner, clear of the route.
const ROOMY_SQUARE: f64 = 48.0;
const SHADES: i128 = 8;
const MAX_FLOOR_LABELS: usize = 200;

pub struct Terrain {
    pub ground: String,
    /// Drawn over the route, which would hide them.
    pub glyphs: String,
    pub keys: Vec<Key>,
}

pub fn draw(model: &Model, appearance: &Appearance, layout: &Layout) -> Terrain {
    let mut terrain = Terrain {
        ground: floors(appearance, layout) + &shading(model, appearance, layout),
        glyphs: glyphs(appearance, layout, |cell| appearance.glyph(cell)),
        keys: Vec::new(),
    };
    let goal_regions = layout.regions(|cell| appearance.is_goal(cell).then_some(()));
    let goal_squares = goal_regions.values().next();
    // Dark specks would drown a thin route.
    let mut walls = if layout.is_detailed() {
        WALLS
    } else {
        PALE_WALLS
    }
    .into_iter()
    .cycle();
    for (ground, squares) in layout.regions(|cell| Some(appearance.ground(cell))) {
        let (tile, swatch, markup) = match ground {
            Ground::Void | Ground::Floor => continue,
            Ground::Tile(_) if goal_squares == Some(&squares) => continue,
            Ground::Tile(tile) => {
                let colour = colour(Hue::of_tile(model, tile));
                let tint = faint(&layout.paint(&squares, colour, 5), 0.3);
                (tile, Swatch::Tint(colour), tint)
            }
            Ground::Sink(tile) => (tile, Swatch::Disc(INK), holes(layout, &squares)),
            Ground::Solid(tile) => {
                let colour = walls.next().unwrap_or(INK);
                (
                    tile,
                    Swatch::Square(colour),
                    layout.paint(&squares, colour, 0),
                )
            }
        };
        terrain.ground += &markup;
        let name = &model.world.rules.tiles[tile].name;
        terrain.keys.push(Key::new(swatch, name));
    }
    if let Some(squares) = goal_squares {
        let (swatch, markup) = goals(model, layout, squares);
        terrain.ground += &markup;
        terrain.keys.push(Key::new(swatch, "goal"));
    }
    terrain
}

pub fn faint(markup: &str, opacity: f64) -> String {
    format!(r#"<g opacity="{}">{markup}</g>"#, Short(opacity))
}

pub fn has_large_pieces(model: &Model) -> bool {
    model.pieces.iter().any(|piece| piece.offsets.len() > 1)
}

fn floors(appearance: &Appearance, layout: &Layout) -> String {
    let mut markup = String::new();
    let regions = layout.regions(|cell| (appearance.ground(cell) != Ground::Void).then_some(()));
    for squares in regions.values() {
        markup += &layout.paint(squares, FLOOR, 0);
        if layout.is_detailed() {
            markup += &grid(layout, squares);
        }
    }
    if (2..=MAX_FLOOR_LABELS).contains(&layout.shape.floors) {
        let size = layout.at_least(0, (layout.square * 0.9).clamp(9.0, 13.0)) as f64;
        for floor in 0..layout.shape.floors as i64 {
            let (x, y) = layout.square_of(Position::new(floor, 0, 0));
            let at = ((x * SIDE) as f64, (y * SIDE) as f64 - size * 0.5);
            markup += &text("muted", at, size, &format!("floor {floor}"));
        }
    }
    markup
}

/// The lines between squares that lie side by side.
fn grid(layout: &Layout, squares: &[Square]) -> String {
    let inside: hashbrown::HashSet<_> = squares.iter().collect();
    let mut path = String::new();
    for &(x, y) in squares {
        if inside.contains(&(x - 1, y)) {
            put!(path, "M{} {}v{SIDE}", x * SIDE, y * SIDE);
        }
        if inside.contains(&(x, y - 1)) {
            put!(path, "M{} {}h{SIDE}", x * SIDE, y * SIDE);
        }
    }
    let width = layout.at_least(2, 1.0);
    format!(r#"<path d="{path}" fill="none" stroke="{RULE}" stroke-width="{width}"/>"#)
}

/// Heights and tolls read better as shades than as figures alone.
fn shading(model: &Model, appearance: &Appearance, layout: &Layout) -> String {
    let value = |cell| {
        appearance
            .value(cell)
            .filter(|_| appearance.ground(cell) == Ground::Floor)
    };
    let values: Vec<_> = layout.regions(value).into_keys().map(i128::from).collect();
    let is_scale = !appearance.board.holds_chars || values.len() > FEW_VALUES;
    let (Some(low), Some(high)) = (values.first(), values.last()) else {
        return String::new();
    };
    let are_labels = values.len() == layout.shape.cells();
    if !is_scale || are_labels || !model.game.groups.is_empty() {
        return String::new();
    }
    let shade = |cell| Some((i128::from(value(cell)?) - low) * SHADES / (high - low).max(1));
    let shades = layout.regions(shade).into_iter();
    shades
        .filter(|&(shade, _)| shade > 0)
        .map(|(shade, squares)| faint(&layout.paint(&squares, "#a8844a", 0), shade as f64 * 0.045))
        .collect()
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

/// Scattered goals are rings, and a whole side, or an area for a large piece, is a tint.
fn goals(model: &Model, layout: &Layout, squares: &[Square]) -> (Swatch, String) {
    const MAX_RINGS: usize = 24;
    let green = colour(Hue::Green);
    let is_side = |along: fn(&Square) -> i64, length| {
        length > 2
            && squares
                .chunk_by(|a, b| along(a) == along(b))
                .any(|line| line.len() == length)
    };
    if squares.len() > MAX_RINGS
        || has_large_pieces(model)
        || is_side(|square| square.0, layout.shape.height)
        || is_side(|square| square.1, layout.shape.width)
    {
        let tint = faint(&layout.paint(squares, green, 0), 0.22);
        return (Swatch::Tint(green), tint);
    }
    let (rings, width) = (
        circles(squares, layout.at_least(39, 9.0)),
        layout.at_least(8, 3.0),
    );
    let paint = format!(r#"fill="{green}" fill-opacity=".16" stroke="{green}""#);
    let markup = format!(r#"<g {paint} stroke-width="{width}">{rings}</g>"#);
    (Swatch::Ring(green), markup)
}

/// The text that `glyph` gives for each cell, where there is room for it.
pub fn glyphs(
    appearance: &Appearance,
    layout: &Layout,
    glyph: impl Fn(usize) -> Option<String>,
) -> String {
    let mut markup = String::new();
    let cells = (0..layout.shape.cells()).take_while(|_| layout.is_detailed());
    for (cell, glyph) in cells.filter_map(|cell| Some((cell, glyph(cell)?))) {
        let (x, y) = layout.centre(layout.shape.position(cell));
        let (x, y, widest) = (x as f64, y as f64, 140.0 / glyph.chars().count() as f64);
        let size = (layout.at_least(22, 13.0).min(62) as f64).min(widest);
        let middle = (x, y + size * 0.35);
        let (class, at) = match appearance.ground(cell) {
            Ground::Solid(_) | Ground::Sink(_) => ("middle light", middle),
            _ if layout.square >= ROOMY_SQUARE => ("bold halo", (x - 39.0, y - 42.0 + size)),
            _ => ("middle halo", middle),
        };
        markup += &text(class, at, size, &glyph);
    }
    markup
}
