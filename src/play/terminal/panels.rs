//! The panels beside the board: the counters, and the legal moves.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, List, ListState, Padding, Paragraph};

use super::marks::colour;
use crate::play::menu::Entry;
use crate::play::session::Session;
use crate::render::escape::escape;
use crate::render::hue::Hue;
use crate::render::words;

const WIDEST: u16 = 56;

pub fn panel() -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded);
    block.padding(Padding::horizontal(1))
}

pub fn draw_side(session: &Session, frame: &mut Frame, area: Rect) {
    let area = Rect {
        width: area.width.min(WIDEST),
        ..area
    };
    let values = values(session);
    let entries = session.menu().len() + session.forbidden().count();
    let heights = [values.len() + 2, entries.max(1) + 2];
    let heights = heights.map(|height| Constraint::Max(height.min(area.height.into()) as u16));
    let [above, below] = area.layout(&Layout::vertical(heights));
    frame.render_widget(Paragraph::new(values).block(panel()), above);
    draw_menu(session, frame, below);
}

fn values(session: &Session) -> Vec<Line<'static>> {
    let line = |(name, value): (&str, String)| {
        Line::from(vec![
            format!("{name:8} ").dim(),
            escape(&value).into_owned().bold(),
        ])
    };
    session.values().into_iter().map(line).collect()
}

/// Only the entries in sight are worded, as there may be very many.
fn draw_menu(session: &Session, frame: &mut Frame, area: Rect) {
    let room = usize::from(area.height.saturating_sub(2)).max(1);
    let (menu, mark) = (session.menu(), session.mark());
    let first = mark.map_or(0, |mark| (mark + 1).saturating_sub(room));
    let forbidden = session.forbidden().map(|(action, why)| {
        let text = format!("✗ {}: {why}", session.describe_action(action));
        Line::from(escape(&text).into_owned().dim())
    });
    let lines = menu[first..].iter().map(|entry| entry_line(session, entry));
    let title = match session
        .piece
        .map(|piece| words::piece_name(session.model, piece))
    {
        Some(name) if !name.is_empty() => format!("moves of {name}"),
        _ => "moves".into(),
    };
    let more = match menu.len().saturating_sub(first + room) {
        0 => String::new(),
        hidden => format!("{hidden} more"),
    };
    let list = List::new(lines.chain(forbidden).take(room))
        .block(panel().title(title).title_bottom(more))
        .highlight_symbol("> ")
        .highlight_style(Style::new().reversed());
    let mut state = ListState::default().with_selected(mark.map(|mark| mark - first));
    frame.render_stateful_widget(list, area, &mut state);
}

fn entry_line(session: &Session, entry: &Entry) -> Line<'static> {
    let hue = colour(Hue::nth(session.moves[entry.step].action.rule));
    Line::from(vec![
        entry.key.unwrap_or(' ').to_string().fg(hue).bold(),
        " ".into(),
        escape(&session.describe_entry(entry)).into_owned().into(),
    ])
}
