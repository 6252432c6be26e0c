//! The panels beside the board: the counters, and the legal moves.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, List, ListState, Padding, Paragraph};

use super::board::colour;
use super::session::Session;
use crate::model::{Node, Step};
use crate::render::piece_style::Hue;
use crate::render::words;

const WIDEST: u16 = 48;

pub fn panel() -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded);
    block.padding(Padding::horizontal(1))
}

pub fn draw_side(session: &Session, node: &Node, frame: &mut Frame, area: Rect) {
    let area = Rect {
        width: area.width.min(WIDEST),
        ..area
    };
    let counters = counters(session, node);
    let heights = [counters.len() + 2, session.listed().count().max(1) + 2];
    let heights = heights.map(|height| Constraint::Max(height.min(area.height.into()) as u16));
    let [above, below] = area.layout(&Layout::vertical(heights));
    frame.render_widget(Paragraph::new(counters).block(panel()), above);
    // Only the moves in sight are worded, as there may be very many.
    let room = usize::from(below.height.saturating_sub(2)).max(1);
    let first = session
        .mark
        .map_or(0, |mark| (mark + 1).saturating_sub(room));
    let numbered = session.numbered();
    let lines = session.listed().skip(first).take(room);
    let lines = lines.map(|step| move_line(session, step, &numbered));
    let title = match session
        .piece
        .map(|piece| words::piece_name(session.model, piece))
    {
        Some(name) if !name.is_empty() => format!("moves of {name}"),
        _ => "moves".into(),
    };
    let hidden = session.listed().count().saturating_sub(first + room);
    let more = if hidden > 0 {
        format!("{hidden} more")
    } else {
        String::new()
    };
    let list = List::new(lines)
        .block(panel().title(title).title_bottom(more))
        .highlight_symbol("> ")
        .highlight_style(Style::new().reversed());
    let mut state = ListState::default().with_selected(session.mark.map(|mark| mark - first));
    frame.render_stateful_widget(list, below, &mut state);
}

fn counters(session: &Session, node: &Node) -> Vec<Line<'static>> {
    let model = session.model;
    let mut values = vec![("moves", (session.turns.len() - 1).to_string())];
    let totals = model.game.totals.iter().zip(&node.totals);
    values.extend(totals.map(|(name, total)| (name.name.as_str(), total.to_string())));
    for (index, variable) in model.game.variables.iter().enumerate() {
        values.push((&variable.name, words::variable(model, index, &node.state)));
    }
    if session.starts.len() > 1 {
        values.push((
            "start",
            format!("{} of {}", session.start + 1, session.starts.len()),
        ));
    }
    let line =
        |(name, value): (&str, String)| Line::from(vec![format!("{name:8} ").dim(), value.bold()]);
    values.into_iter().map(line).collect()
}

fn move_line(session: &Session, step: &Step, numbered: &[&Step]) -> Line<'static> {
    let digit = numbered
        .iter()
        .position(|other| other.action == step.action);
    let key = session.arrow_of(step).map(String::from);
    let key = key
        .or(digit.map(|digit| (digit + 1).to_string()))
        .unwrap_or(" ".into());
    let hue = colour(Hue::nth(step.action.rule));
    Line::from(vec![
        key.fg(hue).bold(),
        " ".into(),
        describe(session, step).into(),
    ])
}

/// A move's name, where it goes, and what tells it from the others of that name.
pub fn describe(session: &Session, step: &Step) -> String {
    let (model, action) = (session.model, &step.action);
    let mut text = model.game.moves[action.rule].name.clone();
    if action.mover.is_some() && action.from != action.to {
        text += &format!(" to {}", action.to.show(model.world.rules.has_floors));
    } else if action.steps > 0 {
        text += &format!(
            " {}",
            words::direction(action.dir, model.world.rules.has_floors)
        );
    }
    for (index, variable) in model.game.variables.iter().enumerate() {
        if model.pieces.is_empty() || action.choices.iter().any(|choice| choice.0 == index) {
            let value = words::variable(model, index, &step.node.state);
            text += &format!(", {} = {value}", variable.name);
        }
    }
    if step.cost != 1 {
        text += &format!(", cost {}", step.cost);
    }
    text
}
