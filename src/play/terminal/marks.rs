//! The text and the style of each cell on the screen.

use hashbrown::{HashMap, HashSet};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::model::{Step, Value};
use crate::play::menu::{Entry, Pick};
use crate::play::session::Session;
use crate::play::shown::Shown;
use crate::position::Position;
use crate::render::appearance::{Ground, Snapshot};
use crate::render::escape::escape;
use crate::render::hue::Hue;
use crate::render::piece_style::PieceStyle;
use crate::render::words::listed_variables;
use crate::rules::VariableKind;

type Mark = (String, Style);

pub struct Marks<'a> {
    session: &'a Session<'a>,
    shown: &'a Shown,
    snapshot: &'a Snapshot,
    pitch: usize,
    has_brackets: bool,
    cursor: Option<Position>,
    /// The pieces, and the cells where the numbered and the marked moves end.
    figures: HashMap<Position, Mark>,
    /// The cells that are in some subset.
    collected: HashSet<Position>,
    /// The cells that can be chosen, unless that is all of them.
    offered: HashSet<Position>,
}

pub fn colour(hue: Hue) -> Color {
    Color::Indexed(hue.terminal_index())
}

/// Text on a field of this hue.
fn filled(hue: Hue) -> Style {
    let text = if hue == Hue::Black { 231 } else { 16 };
    Style::new().bg(colour(hue)).fg(Color::Indexed(text)).bold()
}

impl<'a> Marks<'a> {
    pub fn new(
        session: &'a Session<'a>,
        shown: &'a Shown,
        snapshot: &'a Snapshot,
        pitch: usize,
        has_brackets: bool,
    ) -> Self {
        let mut offered: HashSet<_> = session.menu().iter().filter_map(Entry::cell).collect();
        if offered.len() == snapshot.board.shape.cells() || session.is_mid_turn() {
            offered.clear();
        }
        let mut marks = Self {
            session,
            shown,
            snapshot,
            pitch,
            has_brackets,
            cursor: session.cursor(),
            figures: HashMap::new(),
            collected: collected(session, shown),
            offered,
        };
        marks.place_figures();
        marks
    }

    /// The cell that must be in sight, if that is not the piece's.
    pub fn focus(&self) -> Option<Position> {
        let picked = self
            .session
            .picked()
            .iter()
            .rev()
            .find_map(|pick| match pick {
                Pick::Cell(cell) => Some(*cell),
                _ => None,
            });
        (self.session.marked().and_then(target))
            .or(self.cursor)
            .or(picked)
    }

    pub fn span(&self, position: Position) -> Span<'static> {
        let figure = self.figures.get(&position).cloned();
        let (text, mut style) = figure.unwrap_or_else(|| self.ground(position));
        if self.offered.contains(&position) {
            style = style.underlined();
        }
        let brackets = if self.session.picked().contains(&Pick::Cell(position)) {
            Some(('(', ')'))
        } else {
            (self.cursor == Some(position)).then_some(('[', ']'))
        };
        let text = match brackets {
            Some((open, close)) => {
                style = style.not_dim().bold();
                format!(
                    "{open}{}{close}",
                    fitted(&text, self.pitch.saturating_sub(2))
                )
            }
            None if self.has_brackets && text.width() < self.pitch => format!(" {text}"),
            None => text,
        };
        Span::styled(fitted(&text, self.pitch), style)
    }

    fn place_figures(&mut self) {
        let session = self.session;
        for entry in session
            .menu()
            .iter()
            .filter(|_| !session.is_mid_turn())
            .rev()
        {
            let step = &session.moves[entry.step];
            if let (Some(digit), Some(to)) = (entry.key.and_then(superscript), target(step)) {
                let style = Style::new().fg(colour(Hue::nth(step.action.rule))).bold();
                self.figures.insert(to, (digit.into(), style));
            }
        }
        let has_choice = session.movers().len() > 1;
        let pieces = session
            .model
            .pieces
            .iter()
            .zip(&self.shown.node.state.pieces);
        let mut covered = HashSet::new();
        for (index, (piece, &position)) in pieces.enumerate() {
            for cell in piece.cells(position) {
                let (text, style) = self.piece(index, cell);
                let sign = match covered.insert(cell) {
                    _ if has_choice && session.piece == Some(index) => "*",
                    true => "",
                    false => "+",
                };
                self.figures.insert(cell, (text + sign, style));
            }
        }
        if let Some(to) = session.marked().and_then(target) {
            self.figures
                .insert(to, ("×".into(), Style::new().bold().reversed()));
        }
    }

    fn piece(&self, piece: usize, position: Position) -> Mark {
        let PieceStyle {
            hue,
            label,
            leading,
        } = &self.snapshot.appearance.styles[piece];
        let cell = self.snapshot.board.shape.cell(position);
        let on_goal = cell.is_some_and(|cell| self.snapshot.wants(piece, cell));
        let under = cell.and_then(|cell| self.snapshot.cell(cell).hue);
        let style = under.map_or(Style::new().fg(colour(*hue)).bold(), filled);
        match label {
            Some(label) => (label.clone(), filled(*hue)),
            None if *leading => ("@".into(), style),
            None if on_goal => ("◆".into(), Style::new().fg(colour(Hue::Green)).bold()),
            None => ("■".into(), style),
        }
    }

    fn ground(&self, position: Position) -> Mark {
        let Some(index) = self.snapshot.board.shape.cell(position) else {
            return Mark::default();
        };
        let cell = self.snapshot.cell(index);
        let glyph = cell
            .glyph
            .map(|glyph| escape(&glyph.to_string()).into_owned());
        let hued = |hue| Style::new().fg(colour(hue));
        let deadline = self.snapshot.appearance.deadline.as_ref();
        let is_closed = deadline.is_some_and(|it| it.has_closed(index, &self.shown.node));
        let (plain, style) = match cell.ground {
            _ if let Some(hue) = cell.hue => {
                let on_goal = cell.goal.map_or("", |_| "◇");
                return (glyph.unwrap_or_default() + on_goal, filled(hue));
            }
            Ground::Void => (String::new(), Style::new()),
            Ground::Solid(_) if glyph.is_some() => (String::new(), Style::new().reversed()),
            Ground::Solid(_) => ("█".repeat(self.pitch), Style::new().fg(Color::Indexed(243))),
            _ if is_closed => return ("▒".repeat(self.pitch), hued(Hue::Red)),
            Ground::Sink(_) => ("◯".into(), Style::new().bold()),
            _ if let Some(hue) = cell.goal => ("◇".into(), hued(hue).bold()),
            Ground::Tile(tile) => {
                // Cells that are chosen one by one must not run together.
                let width = if self.has_brackets { 1 } else { self.pitch };
                (
                    "░".repeat(width),
                    hued(Hue::of_tile(self.session.model.world.rules, tile)),
                )
            }
            Ground::Floor if glyph.is_some() => (String::new(), Style::new()),
            Ground::Floor => ("·".into(), Style::new().dim()),
        };
        let is_collected = self.collected.contains(&position);
        let style = if is_collected {
            Style::new().dim().crossed_out()
        } else {
            style
        };
        (glyph.unwrap_or(plain), style)
    }
}

/// Cut or padded to this many columns.
fn fitted(text: &str, columns: usize) -> String {
    let mut text = text.to_owned();
    while text.width() > columns {
        text.pop();
    }
    let padding = " ".repeat(columns - text.width());
    text + &padding
}

/// Raised, to tell a move's digit from a value on the board.
fn superscript(key: char) -> Option<char> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(key.to_digit(10)? as usize)
}

fn target(step: &Step) -> Option<Position> {
    let action = &step.action;
    (action.mover.is_some() && action.from != action.to).then_some(action.to)
}

fn collected(session: &Session, shown: &Shown) -> HashSet<Position> {
    let (model, mut cells) = (session.model, HashSet::new());
    for (index, _) in listed_variables(model.world.rules) {
        if let VariableKind::Subset { .. } = model.game.variables[index].kind {
            let members = model.domains[index]
                .read(&shown.node.state.slots)
                .into_list();
            cells.extend(members.iter().filter_map(|member| match member {
                Value::Position(cell) => Some(cell),
                _ => None,
            }));
        }
    }
    cells
}
