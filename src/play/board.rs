//! The board on the screen: the part of one floor around the piece in hand.

use hashbrown::HashMap;
use ratatui::layout::Size;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::session::Session;
use crate::model::{Node, Step, Value};
use crate::position::Position;
use crate::render::appearance::{Appearance, Ground};
use crate::render::escape::escape;
use crate::render::piece_style::{Hue, PieceStyle, piece_styles};

pub struct BoardView {
    appearance: Appearance,
    styles: Vec<PieceStyle>,
    /// Terminal columns to a cell.
    pitch: usize,
}

/// What is in sight.
pub struct Window {
    pub lines: Vec<Line<'static>>,
    /// Says which part this is, unless it is the whole.
    pub caption: String,
}

pub fn colour(hue: Hue) -> Color {
    Color::Indexed(match hue {
        Hue::Blue => 33,
        Hue::Orange => 208,
        Hue::Purple => 135,
        Hue::Teal => 37,
        Hue::Pink => 205,
        Hue::Yellow => 178,
        Hue::Green => 71,
        Hue::Red => 196,
    })
}

impl BoardView {
    pub fn new(appearance: Appearance, session: &Session) -> Self {
        let styles = piece_styles(session.model);
        let glyphs = (0..appearance.board.shape.cells()).filter_map(|cell| appearance.glyph(cell));
        let labels = styles.iter().filter_map(|style| style.label.clone());
        let widest = glyphs
            .chain(labels)
            .map(|glyph| escape(&glyph).width())
            .max();
        Self {
            appearance,
            styles,
            pitch: widest.unwrap_or(1).max(1) + 1,
        }
    }

    pub fn size(&self) -> (usize, usize) {
        let shape = self.appearance.board.shape;
        (shape.width * self.pitch, shape.height)
    }

    pub fn window(&self, session: &Session, node: &Node, room: Size) -> Window {
        let shape = self.appearance.board.shape;
        let held = node.state.pieces.get(session.piece.unwrap_or(0)).copied();
        let focus = session
            .marked()
            .and_then(target)
            .or(held)
            .unwrap_or_default();
        let floor = focus.floor.clamp(0, shape.floors as i64 - 1);
        let rows = around(focus.row, room.height.into(), shape.height);
        let cols = around(focus.col, usize::from(room.width) / self.pitch, shape.width);
        let figures = self.figures(session, node);
        let collected = collected(session, node);
        let span = |position| {
            let cell = shape.cell(position).expect("the window lies on the board");
            let (text, style) = figures.get(&position).cloned().unwrap_or_else(|| {
                let (text, style) = self.ground(session, node, cell);
                (
                    text,
                    if collected.contains(&position) {
                        Style::new().dim().crossed_out()
                    } else {
                        style
                    },
                )
            });
            let padding = " ".repeat(self.pitch.saturating_sub(text.width()));
            Span::styled(text + &padding, style)
        };
        let line =
            |row| Line::from_iter(cols.clone().map(|col| span(Position::new(floor, row, col))));
        let parts = [
            ("floor", floor..floor + 1, shape.floors),
            ("rows", rows.clone(), shape.height),
            ("cols", cols.clone(), shape.width),
        ];
        let partial = parts
            .iter()
            .filter(|(_, shown, all)| shown.end - shown.start < *all as i64);
        let partial = partial.map(|(name, shown, _)| match *name {
            "floor" => format!("floor {floor}"),
            _ => format!("{name} {}..{}", shown.start, shown.end - 1),
        });
        Window {
            caption: partial.collect::<Vec<_>>().join(", "),
            lines: rows.map(line).collect(),
        }
    }

    /// The pieces, and the cells where the numbered and the marked moves end.
    fn figures(&self, session: &Session, node: &Node) -> HashMap<Position, (String, Style)> {
        let mut figures = HashMap::new();
        let numbered = session.numbered().into_iter().enumerate().rev();
        for (index, step) in numbered {
            let style = Style::new().fg(colour(Hue::nth(step.action.rule))).bold();
            figures.extend(target(step).map(|to| (to, (superscript(index).into(), style))));
        }
        let pieces = session.model.pieces.iter().zip(&node.state.pieces);
        let has_choice = session.movers().len() > 1;
        for (index, (piece, &position)) in pieces.enumerate() {
            let is_held = has_choice && session.piece == Some(index);
            figures.extend(
                piece
                    .cells(position)
                    .map(|cell| (cell, self.piece(index, cell, is_held))),
            );
        }
        if let Some(to) = session.marked().and_then(target) {
            figures.insert(to, ("×".into(), Style::new().bold().reversed()));
        }
        figures
    }

    fn piece(&self, piece: usize, position: Position, is_held: bool) -> (String, Style) {
        let PieceStyle {
            hue,
            label,
            leading,
        } = &self.styles[piece];
        let cell = self.appearance.board.shape.cell(position);
        let on_goal = cell.is_some_and(|cell| self.appearance.is_goal(cell));
        let style = Style::new().fg(colour(*hue)).bold();
        let (text, style) = match label {
            Some(label) => (label.clone(), style.reversed()),
            None if *leading => ("@".into(), style),
            None if on_goal => ("◆".into(), style.fg(colour(Hue::Green))),
            None => ("■".into(), style),
        };
        (if is_held { text + "*" } else { text }, style)
    }

    fn ground(&self, session: &Session, node: &Node, cell: usize) -> (String, Style) {
        let appearance = &self.appearance;
        let glyph = appearance
            .glyph(cell)
            .map(|glyph| escape(&glyph).into_owned());
        let hued = |hue| Style::new().fg(colour(hue));
        let is_closed = appearance
            .closes_at(cell)
            .is_some_and(|cost| cost <= node.totals[0]);
        let (plain, style) = match appearance.ground(cell) {
            Ground::Void => (String::new(), Style::new()),
            Ground::Solid(_) if glyph.is_some() => (String::new(), Style::new().reversed()),
            Ground::Solid(_) => ("█".repeat(self.pitch), Style::new().fg(Color::Indexed(243))),
            _ if is_closed => return ("▒".repeat(self.pitch), hued(Hue::Red)),
            Ground::Sink(_) => ("◯".into(), Style::new().bold()),
            _ if appearance.is_goal(cell) => ("◇".into(), hued(Hue::Green).bold()),
            Ground::Tile(tile) => (
                "░".repeat(self.pitch),
                hued(Hue::of_tile(session.model, tile)),
            ),
            Ground::Floor if glyph.is_some() => (String::new(), Style::new()),
            Ground::Floor => ("·".into(), Style::new().dim()),
        };
        (glyph.unwrap_or(plain), style)
    }
}

/// Raised, to tell a move's digit from a value on the board.
fn superscript(index: usize) -> &'static str {
    ["¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"][index]
}

fn target(step: &Step) -> Option<Position> {
    let action = &step.action;
    (action.mover.is_some() && action.from != action.to).then_some(action.to)
}

/// The cells that are in some subset.
fn collected(session: &Session, node: &Node) -> Vec<Position> {
    let mut cells = Vec::new();
    for (_, value) in session.model.variables(&node.state) {
        if let Value::List(members) = value {
            cells.extend(members.iter().filter_map(|member| match member {
                Value::Position(cell) => Some(cell),
                _ => None,
            }));
        }
    }
    cells
}

/// As many of `0..all` as there is `room` for, with `focus` near the middle.
fn around(focus: i64, room: usize, all: usize) -> std::ops::Range<i64> {
    let (shown, all) = (room.min(all) as i64, all as i64);
    let first = focus.saturating_sub(shown / 2).clamp(0, all - shown);
    first..first + shown
}
