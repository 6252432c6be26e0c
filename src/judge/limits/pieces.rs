//! `board holds VALUES shaped SHAPES`: each value that is on the board covers one of the shapes.

use super::Holds;
use crate::board::Shape;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::judge::numbers::NumberSet;
use crate::model::{Value, World};
use crate::position::Position;
use crate::rules::{Expr, Type};

/// The most cells that a shape may have.
const LARGEST: i64 = 10_000;

/// Cells in reading order, relative to the first.
pub type Outline = Vec<Position>;

pub struct PieceSet {
    pub values: NumberSet,
    pub shapes: Vec<Outline>,
    /// How many of the values may be on the board.
    pub times: NumberSet,
    pub span: Span,
}

impl PieceSet {
    pub fn new(world: &World, line: &Holds, shapes: &Expr) -> Fallible<Self> {
        let listed = match world.evaluate(shapes)? {
            one if shapes.ty == Type::String => vec![one],
            some => some.into_list().iter().collect(),
        };
        let outlines = listed
            .iter()
            .map(outline)
            .collect::<Option<_>>()
            .ok_or_else(|| {
                Diagnostic::error(format!("a shape must have 1 to {LARGEST} cells"))
                    .at(shapes.span, "among these")
                    .hint("a shape is `(height, width)`, or a drawing such as \"##\\n#.\"")
            })?;
        let times = line.times.map(|times| world.evaluate(times)).transpose()?;
        Ok(Self {
            values: NumberSet::of(&world.evaluate(line.values)?),
            shapes: outlines,
            times: (times
                .as_ref()
                .map_or(NumberSet::everything(), NumberSet::of))
            .within(0, i64::MAX),
            span: line.span,
        })
    }

    /// Whether these cells, in reading order, have one of the shapes.
    pub fn allows(&self, cells: &[usize], board: Shape) -> bool {
        let offsets = || {
            cells
                .iter()
                .map(|&cell| board.position(cell) - board.position(cells[0]))
        };
        (self.shapes.iter()).any(|shape| offsets().eq(shape.iter().copied()))
    }
}

/// A rectangle's size, or a drawing in which `.` and a space are gaps.
fn outline(shape: &Value) -> Option<Outline> {
    let cells: Vec<_> = match shape {
        Value::Position(Position {
            row: height,
            col: width,
            ..
        }) => {
            height
                .checked_mul(*width)
                .filter(|&cells| cells <= LARGEST && *width > 0)?;
            let row = |row| (0..*width).map(move |col| Position::new(0, row, col));
            (0..*height).flat_map(row).collect()
        }
        drawing => {
            let chars: Vec<_> = drawing.clone().into_list().iter().collect();
            let rows = chars.split(|c| *c == Value::Char('\n')).zip(0..);
            let cells = rows.flat_map(|(line, row)| {
                let marks = line
                    .iter()
                    .zip(0..)
                    .filter(|(c, _)| !matches!(c, Value::Char('.' | ' ')));
                marks.map(move |(_, col)| Position::new(0, row, col))
            });
            cells.collect()
        }
    };
    let first = *cells.first()?;
    Some(cells.into_iter().map(|cell| cell - first).collect())
}
