//! The board on the screen: the part of one floor around the cursor or the piece in hand.

use std::ops::Range;

use ratatui::layout::Size;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::marks::Marks;
use crate::model::Model;
use crate::play::session::Session;
use crate::play::shown::Shown;
use crate::position::Position;
use crate::render::appearance::Snapshot;
use crate::render::escape::escape;
use crate::rules::{Move, Type};

pub struct BoardView {
    /// Of the labels, and of the glyphs at the start.
    widest: usize,
    /// Each cell has a column on both sides, for the cursor's brackets.
    has_brackets: bool,
    /// There is a piece or a cursor for the window to follow.
    can_scroll: bool,
}

/// What is in sight.
pub struct Window {
    pub lines: Vec<Line<'static>>,
    /// Says which part this is, unless it is the whole.
    pub caption: String,
}

impl BoardView {
    pub fn new(model: &Model, start: &Snapshot) -> Self {
        let labels = (start.appearance.styles.iter()).filter_map(|style| style.label.as_ref());
        let widest = widest_glyph(start, 0..start.board.shape.cells());
        let has_brackets = (model.game.moves.iter()).any(|rule| chooses_a_cell(model, rule));
        Self {
            widest: labels.map(|label| label.width()).fold(widest, usize::max),
            has_brackets,
            can_scroll: has_brackets || !model.pieces.is_empty(),
        }
    }

    /// Terminal columns to a cell. A board that can neither fit nor scroll loses its gaps.
    fn pitch(&self, snapshot: &Snapshot, room: u16) -> usize {
        let widest = (self.widest).max(widest_glyph(snapshot, snapshot.changeable_cells()));
        let spaced = widest + 1 + usize::from(self.has_brackets);
        let is_cut = snapshot.board.shape.width * spaced > room.into();
        if is_cut && !self.can_scroll && widest == 1 {
            widest
        } else {
            spaced
        }
    }

    pub fn size(&self, snapshot: &Snapshot, room: u16) -> (usize, usize) {
        let shape = snapshot.board.shape;
        (shape.width * self.pitch(snapshot, room), shape.height)
    }

    pub fn window(
        &self,
        session: &Session,
        shown: &Shown,
        snapshot: &Snapshot,
        room: Size,
    ) -> Window {
        let (shape, pitch) = (snapshot.board.shape, self.pitch(snapshot, room.width));
        let marks = Marks::new(session, shown, snapshot, pitch, self.has_brackets);
        let held = shown.node.state.pieces.get(session.piece.unwrap_or(0));
        let focus = marks.focus().or(held.copied()).unwrap_or_default();
        let floor = focus.floor.clamp(0, shape.floors as i64 - 1);
        let rows = around(focus.row, room.height.into(), shape.height);
        let cols = around(focus.col, usize::from(room.width) / pitch, shape.width);
        let line = |row| {
            Line::from_iter((cols.clone()).map(|col| marks.span(Position::new(floor, row, col))))
        };
        let part = |name, seen: &Range<i64>, all: usize| {
            (seen.end - seen.start < all as i64)
                .then(|| format!("{name} {}..{}", seen.start, seen.end - 1))
        };
        let parts = [
            (shape.floors > 1).then(|| format!("floor {floor}")),
            part("rows", &rows, shape.height),
            part("cols", &cols, shape.width),
        ];
        Window {
            caption: parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            lines: rows.map(line).collect(),
        }
    }
}

fn widest_glyph(snapshot: &Snapshot, cells: impl Iterator<Item = usize>) -> usize {
    let glyphs = cells.filter_map(|cell| snapshot.cell(cell).glyph);
    let widths = glyphs.map(|glyph| escape(&glyph.to_string()).width());
    widths.fold(1, usize::max)
}

fn chooses_a_cell(model: &Model, rule: &Move) -> bool {
    let mut choices = rule
        .choices
        .iter()
        .zip(model.world.rules.chosen_directions(rule));
    choices.any(|(choice, is_direction)| choice.ty == Type::Position && !is_direction)
}

/// As many of `0..all` as there is `room` for, with `focus` near the middle.
fn around(focus: i64, room: usize, all: usize) -> Range<i64> {
    let (shown, all) = (room.min(all) as i64, all as i64);
    let first = focus.saturating_sub(shown / 2).clamp(0, all - shown);
    first..first + shown
}
