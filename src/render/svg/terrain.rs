//! The part of a board that never moves: floors, tiles, goals and values.

use super::legend::{Key, Swatch};
use super::markup::{FLOOR, INK, PALE_WALLS, RULE, Short, WALLS, colour, put, text};
use super::outline::Square;
use super::plan::{Plan, SIDE};
use crate::model::Model;
use crate::position::Position;
use crate::render::costume::Hue;
use crate::render::scenery::{Ground, Scenery};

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

pub fn draw(model: &Model, scenery: &Scenery, plan: &Plan) -> Terrain {
    let mut terrain = Terrain {
        ground: floors(scenery, plan) + &shading(model, scenery, plan),
        glyphs: glyphs(scenery, plan, |cell| scenery.glyph(cell)),
        keys: Vec::new(),
    };
    let goal_regions = plan.regions(|cell| scenery.is_goal(cell).then_some(()));
    let goal_squares = goal_regions.values().next();
    // Dark specks would drown a thin route.
    let mut walls = if plan.is_detailed() {
        WALLS
    } else {
        PALE_WALLS
    }
    .into_iter()
    .cycle();
    for (ground, squares) in plan.regions(|cell| Some(scenery.ground(cell))) {
        let (tile, swatch, markup) = match ground {
            Ground::Void | Ground::Floor => continue,
            Ground::Tile(_) if goal_squares == Some(&squares) => continue,
            Ground::Tile(tile) => {
                let colour = colour(Hue::of_tile(model, tile));
                let tint = faint(&plan.paint(&squares, colour, 5), 0.3);
                (tile, Swatch::Tint(colour), tint)
            }
            Ground::Sink(tile) => (tile, Swatch::Disc(INK), holes(plan, &squares)),
            Ground::Solid(tile) => {
                let colour = walls.next().unwrap_or(INK);
                (
                    tile,
                    Swatch::Square(colour),
                    plan.paint(&squares, colour, 0),
                )
            }
        };
        terrain.ground += &markup;
        let name = &model.world.rules.tiles[tile].name;
        terrain.keys.push(Key::new(swatch, name));
    }
    if let Some(squares) = goal_squares {
        let (swatch, markup) = goals(model, plan, squares);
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

fn floors(scenery: &Scenery, plan: &Plan) -> String {
    let mut markup = String::new();
    let regions = plan.regions(|cell| (scenery.ground(cell) != Ground::Void).then_some(()));
    for squares in regions.values() {
        markup += &plan.paint(squares, FLOOR, 0);
        if plan.is_detailed() {
            markup += &grid(plan, squares);
        }
    }
    if (2..=MAX_FLOOR_LABELS).contains(&plan.shape.floors) {
        let size = plan.at_least(0, (plan.square * 0.9).clamp(9.0, 13.0)) as f64;
        for floor in 0..plan.shape.floors as i64 {
            let (x, y) = plan.square_of(Position::new(floor, 0, 0));
            let at = ((x * SIDE) as f64, (y * SIDE) as f64 - size * 0.5);
            markup += &text("muted", at, size, &format!("floor {floor}"));
        }
    }
    markup
}

/// The lines between squares that lie side by side.
fn grid(plan: &Plan, squares: &[Square]) -> String {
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
    let width = plan.at_least(2, 1.0);
    format!(r#"<path d="{path}" fill="none" stroke="{RULE}" stroke-width="{width}"/>"#)
}

/// Heights and tolls read better as shades than as figures alone.
fn shading(model: &Model, scenery: &Scenery, plan: &Plan) -> String {
    let value = |cell| {
        scenery
            .value(cell)
            .filter(|_| scenery.ground(cell) == Ground::Floor)
    };
    let values: Vec<_> = plan.regions(value).into_keys().map(i128::from).collect();
    let is_scale = !scenery.board.holds_chars || values.len() > FEW_VALUES;
    let (Some(low), Some(high)) = (values.first(), values.last()) else {
        return String::new();
    };
    let are_labels = values.len() == plan.shape.cells();
    if !is_scale || are_labels || !model.game.groups.is_empty() {
        return String::new();
    }
    let shade = |cell| Some((i128::from(value(cell)?) - low) * SHADES / (high - low).max(1));
    let shades = plan.regions(shade).into_iter();
    shades
        .filter(|&(shade, _)| shade > 0)
        .map(|(shade, squares)| faint(&plan.paint(&squares, "#a8844a", 0), shade as f64 * 0.045))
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

fn holes(plan: &Plan, squares: &[Square]) -> String {
    if !plan.is_detailed() {
        return plan.paint(squares, "#000", 0);
    }
    format!(r#"<g fill="{INK}">{}</g>"#, circles(squares, 34))
}

/// Scattered goals are rings, and a whole side, or an area for a large piece, is a tint.
fn goals(model: &Model, plan: &Plan, squares: &[Square]) -> (Swatch, String) {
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
        || is_side(|square| square.0, plan.shape.height)
        || is_side(|square| square.1, plan.shape.width)
    {
        let tint = faint(&plan.paint(squares, green, 0), 0.22);
        return (Swatch::Tint(green), tint);
    }
    let (rings, width) = (
        circles(squares, plan.at_least(39, 9.0)),
        plan.at_least(8, 3.0),
    );
    let paint = format!(r#"fill="{green}" fill-opacity=".16" stroke="{green}""#);
    let markup = format!(r#"<g {paint} stroke-width="{width}">{rings}</g>"#);
    (Swatch::Ring(green), markup)
}

/// The text that `glyph` gives for each cell, where there is room for it.
pub fn glyphs(scenery: &Scenery, plan: &Plan, glyph: impl Fn(usize) -> Option<String>) -> String {
    let mut markup = String::new();
    let cells = (0..plan.shape.cells()).take_while(|_| plan.is_detailed());
    for (cell, glyph) in cells.filter_map(|cell| Some((cell, glyph(cell)?))) {
        let (x, y) = plan.centre(plan.shape.position(cell));
        let (x, y, widest) = (x as f64, y as f64, 140.0 / glyph.chars().count() as f64);
        let size = (plan.at_least(22, 13.0).min(62) as f64).min(widest);
        let middle = (x, y + size * 0.35);
        let (class, at) = match scenery.ground(cell) {
            Ground::Solid(_) | Ground::Sink(_) => ("middle light", middle),
            _ if plan.square >= ROOMY_SQUARE => ("bold halo", (x - 39.0, y - 42.0 + size)),
            _ => ("middle halo", middle),
        };
        markup += &text(class, at, size, &glyph);
    }
    markup
}
