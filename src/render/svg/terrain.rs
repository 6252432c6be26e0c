//! The part of a board that stays as it is throughout a picture: floors, tiles, goals and values.

use super::cells::{self, CellStyle};
use super::layout::{Layout, SIDE};
use super::legend::Key;
use super::markup::{FLOOR, RULE, faint, put, text};
use super::outline::Square;
use crate::model::Model;
use crate::position::Position;
use crate::render::appearance::{Cell, Glyph, Ground};

/// Floors with more kinds of char than this are shaded by value.
const FEW_VALUES: usize = 2;
const SHADES: i128 = 8;
const MAX_FLOOR_LABELS: usize = 200;

pub struct Terrain {
    pub ground: String,
    /// Drawn over the route, which would hide them.
    pub glyphs: String,
    pub keys: Vec<Key>,
}

type Look<'a> = &'a dyn Fn(usize) -> Cell;

pub fn draw(model: &Model, layout: &Layout, style: &CellStyle, look: Look) -> Terrain {
    let mut ground = floors(layout, look) + &shading(model, layout, look);
    let mut keys = Vec::new();
    let tile = |cell| style.ground_of(look(cell)).filter(|&it| it != Ground::Void);
    for (kind, squares) in layout.regions(tile) {
        let (key, markup) = cells::ground(model, layout, kind, &squares);
        ground += &markup;
        keys.extend(key);
    }
    for (hue, squares) in layout.regions(|cell| look(cell).hue) {
        ground += &cells::things(layout, hue, &squares);
    }
    for (hue, squares) in layout.regions(|cell| look(cell).goal) {
        let (key, markup) = style.goals(layout, hue, &squares);
        ground += &markup;
        keys.push(key);
    }
    Terrain {
        ground,
        glyphs: glyphs(layout, look),
        keys,
    }
}

pub fn glyphs(layout: &Layout, look: Look) -> String {
    let all = (0..layout.shape.cells()).take_while(|_| layout.is_detailed());
    all.map(|cell| cells::glyph(layout, cell, look(cell)))
        .collect()
}

fn floors(layout: &Layout, look: Look) -> String {
    let mut markup = String::new();
    let regions = layout.regions(|cell| (look(cell).ground != Ground::Void).then_some(()));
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
fn shading(model: &Model, layout: &Layout, look: Look) -> String {
    let glyph = |cell| {
        let Cell {
            ground, glyph, hue, ..
        } = look(cell);
        glyph.filter(|_| ground == Ground::Floor && hue.is_none())
    };
    let value = |cell| glyph(cell).map(Glyph::value);
    let glyphs: Vec<_> = layout.regions(glyph).into_keys().collect();
    let values: Vec<_> = glyphs.iter().map(|it| i128::from(it.value())).collect();
    let is_scale = matches!(glyphs[..], [Glyph::Number(_), ..]) || values.len() > FEW_VALUES;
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
