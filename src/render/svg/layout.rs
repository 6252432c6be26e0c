//! Where each cell lies in the picture. Floors stand side by side on one grid of squares.

use std::collections::BTreeMap;

use super::markup::put;
use super::outline::{Square, outline};
use crate::board::Shape;
use crate::position::Position;

/// The side of a square in the board's own units, which keep coordinates whole.
pub const SIDE: i64 = 100;
/// A larger board is drawn from a sample of its cells.
const MAX_SAMPLES: f64 = 1_000_000.0;
/// In pixels.
const USUAL_EXTENT: (f64, f64) = (656.0, 560.0);
const LARGEST_EXTENT: f64 = 1400.0;
const SMALLEST_SQUARE: f64 = 5.0;
const LARGEST_SQUARE: f64 = 80.0;
const SMALLEST_ROUNDED_SQUARE: f64 = 11.0;

pub type Point = (i64, i64);

pub struct Layout {
    pub shape: Shape,
    floors_across: i64,
    /// Squares between floors.
    gap: i64,
    /// Squares left of and above the first floor.
    origin: Square,
    pub columns: i64,
    pub rows: i64,
    /// Pixels to a square.
    pub square: f64,
    stride: i64,
}

impl Layout {
    /// With `margin`, there is room for pieces that have left the board.
    pub fn new(shape: Shape, margin: bool) -> Self {
        let [floors, height, width] = [shape.floors, shape.height, shape.width].map(|n| n as i64);
        let margin = i64::from(margin);
        let gap = 1 + margin + width.max(height) / 12;
        let origin = (margin, if floors > 1 { gap } else { margin });
        let extent = |across: i64| {
            let down = (floors + across - 1) / across;
            let columns = across * (width + gap) - gap + 2 * margin;
            (columns, down * (height + gap) - gap + origin.1 + margin)
        };
        let fit = |(columns, rows): Square| {
            (USUAL_EXTENT.0 / columns as f64).min(USUAL_EXTENT.1 / rows as f64)
        };
        let roomiest = |a: &i64, b: &i64| fit(extent(*a)).total_cmp(&fit(extent(*b)));
        let floors_across = (1..=floors).max_by(roomiest).unwrap_or(1);
        let (columns, rows) = extent(floors_across);
        let square = fit((columns, rows)).clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
        Self {
            shape,
            floors_across,
            gap,
            origin,
            columns,
            rows,
            square: square
                .floor()
                .min(LARGEST_EXTENT / columns.max(rows) as f64),
            stride: (shape.cells() as f64 / MAX_SAMPLES).sqrt().ceil() as i64,
        }
    }

    /// Squares are large enough for rounded corners, grid lines and glyphs.
    pub fn is_detailed(&self) -> bool {
        self.square >= SMALLEST_ROUNDED_SQUARE
    }

    /// `units` of the board, or as many as make `pixels` if that is more.
    pub fn at_least(&self, units: i64, pixels: f64) -> i64 {
        units.max((pixels * SIDE as f64 / self.square) as i64)
    }

    /// A position off the board lies just beyond its border.
    pub fn square_of(&self, position: Position) -> Square {
        let (height, width) = (self.shape.height as i64, self.shape.width as i64);
        let floor = position.floor.clamp(0, self.shape.floors as i64 - 1);
        let (across, down) = (floor % self.floors_across, floor / self.floors_across);
        (
            self.origin.0 + across * (width + self.gap) + position.col.clamp(-1, width),
            self.origin.1 + down * (height + self.gap) + position.row.clamp(-1, height),
        )
    }

    pub fn centre(&self, position: Position) -> Point {
        let (x, y) = self.square_of(position);
        (x * SIDE + SIDE / 2, y * SIDE + SIDE / 2)
    }

    /// The squares of each class of cells, row by row.
    pub fn regions<K: Ord>(&self, class: impl Fn(usize) -> Option<K>) -> BTreeMap<K, Vec<Square>> {
        let mut regions = BTreeMap::<K, Vec<Square>>::new();
        let sample = |size: usize| (0..size).step_by(self.stride as usize);
        let Shape { height, width, .. } = self.shape;
        for floor in 0..self.shape.floors {
            for (row, col) in sample(height).flat_map(|row| sample(width).map(move |c| (row, c))) {
                let cell = (floor * height + row) * width + col;
                if let Some(class) = class(cell) {
                    let square = self.square_of(self.shape.position(cell));
                    regions.entry(class).or_default().push(square);
                }
            }
        }
        regions
    }

    /// As `regions`, for these cells alone, which are in reading order.
    pub fn regions_among<T: Copy, K: Ord>(
        &self,
        cells: &[(usize, T)],
        class: impl Fn(T) -> Option<K>,
    ) -> BTreeMap<K, Vec<Square>> {
        let mut regions = BTreeMap::<K, Vec<Square>>::new();
        for &(cell, item) in cells {
            if let Some(class) = class(item) {
                let square = self.square_of(self.shape.position(cell));
                regions.entry(class).or_default().push(square);
            }
        }
        regions
    }

    /// Colours a region. Where squares are large it is drawn `inset`, with rounded corners.
    pub fn paint(&self, squares: &[Square], colour: &str, inset: i64) -> String {
        if self.is_detailed() {
            let path = outline(squares, inset, 16);
            return format!(r#"<path d="{path}" fill="{colour}"/>"#);
        }
        // A stroke along each run of squares takes the fewest bytes.
        let (mut path, mut pen) = (String::from("M0 0"), (0, 0));
        for run in squares.chunk_by(|a, b| (a.0 + self.stride, a.1) == *b) {
            let ((x, y), length) = (run[0], run.len() as i64 * self.stride);
            put!(path, "m{} {}h{length}", x - pen.0, y - pen.1);
            pen = (x + length, y);
        }
        format!(
            r#"<path transform="translate(0 {})scale({SIDE})" d="{path}" fill="none" stroke="{colour}" stroke-width="{}" shape-rendering="crispEdges"/>"#,
            self.stride * SIDE / 2,
            self.stride,
        )
    }
}
