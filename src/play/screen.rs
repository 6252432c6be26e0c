//! Lays out a session: the heading, the board, the counters, the moves, a notice and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, List, ListState, Padding, Paragraph, Wrap};

use super::board::{BoardView, colour};
use super::outlook::Outlook;
use super::session::{Reply, Session, Turn};
use crate::diagnostic::Fallible;
use crate::input::counted;
use crate::model::{Node, Step, Totals};
use crate::render::costume::Hue;
use crate::render::escape::escape;
use crate::render::scenery::Scenery;
use crate::render::words;

const SIDE_WIDTH: u16 = 34;
const NARROWEST_BOARD: usize = 14;

pub struct Screen {
    board: Option<BoardView>,
    level: String,
    has_more_levels: bool,
}

impl Screen {
    /// `name` is of the level or the case, which is number `index` of `count`, from 0.
    pub fn new(
        session: &Session,
        name: Option<&str>,
        index: usize,
        count: usize,
    ) -> Fallible<Self> {
        let place = (count > 1).then(|| format!("({} of {count})", index + 1));
        let level: Vec<_> = name
            .map(|name| escape(name).into())
            .into_iter()
            .chain(place)
            .collect();
        Ok(Self {
            board: Scenery::new(session.model)?.map(|scenery| BoardView::new(scenery, session)),
            level: level.join(" "),
            has_more_levels: count > 1,
        })
    }

    pub fn draw(&self, session: &Session, frame: &mut Frame) {
        let keys = self.keys(session);
        let key_lines = keys
            .width()
            .div_ceil(usize::from(frame.area().width).max(1))
            .min(3);
        let rows = [1, 0, 2, key_lines as u16].map(|height| match height {
            0 => Constraint::Fill(1),
            _ => Constraint::Length(height),
        });
        let [heading, body, notice_area, keys_area] = frame.area().layout(&Layout::vertical(rows));
        let title = session
            .model
            .world
            .rules
            .title
            .as_deref()
            .unwrap_or("Puzzle");
        let title = Line::from(vec![
            escape(title).bold(),
            "  ".into(),
            self.level.as_str().into(),
        ]);
        frame.render_widget(title, heading);
        if let Some(turn) = session.turns.last() {
            let side = self.draw_board(session, &turn.node, frame, body);
            draw_side(session, &turn.node, frame, side);
        }
        let wrapped = |line: Line<'static>| Paragraph::new(line).wrap(Wrap { trim: true });
        frame.render_widget(wrapped(notice(session).into()), notice_area);
        frame.render_widget(wrapped(keys), keys_area);
    }

    /// Gives the room that is left.
    fn draw_board(&self, session: &Session, node: &Node, frame: &mut Frame, body: Rect) -> Rect {
        let Some(board) = &self.board else {
            return body;
        };
        let (width, height) = board.size();
        let room = body.width.saturating_sub(SIDE_WIDTH).max(body.width / 2);
        let area = Rect {
            width: (width.max(NARROWEST_BOARD) + 4).min(room.into()) as u16,
            height: (height + 2).min(body.height.into()) as u16,
            ..body
        };
        let window = board.window(session, node, panel().inner(area).as_size());
        let lines = Paragraph::new(window.lines).centered();
        frame.render_widget(lines.block(panel().title(window.caption)), area);
        Rect {
            x: area.right(),
            width: body.width - area.width,
            ..body
        }
    }

    fn keys(&self, session: &Session) -> Line<'static> {
        let model = session.model;
        let keys = [
            ("arrows", "move", !model.pieces.is_empty()),
            ("+/-", "floor", model.world.rules.has_floors),
            ("space", "piece", session.movers().len() > 1),
            ("tab/enter", "pick", true),
            ("s", "start", session.starts.len() > 1),
            ("u", "undo", true),
            ("r", "restart", true),
            ("h", "hint", model.game.goal.is_some()),
            ("n/p", "level", self.has_more_levels),
            ("q", "quit", true),
        ];
        // A no-break space keeps a key on the line of its word.
        let spans =
            |(key, word, _): (&'static str, _, _)| [key.bold(), format!("\u{a0}{word}  ").dim()];
        keys.into_iter()
            .filter(|key| key.2)
            .flat_map(spans)
            .collect()
    }
}

fn panel() -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded);
    block.padding(Padding::horizontal(1))
}

fn draw_side(session: &Session, node: &Node, frame: &mut Frame, area: Rect) {
    let area = Rect {
        width: area.width.min(2 * SIDE_WIDTH - 20),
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
    let title = match session.piece.map(|piece| session.model.piece_name(piece)) {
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
        .highlight_style(ratatui::style::Style::new().reversed());
    let mut state = ListState::default().with_selected(session.mark.map(|mark| mark - first));
    frame.render_stateful_widget(list, below, &mut state);
}

fn counters(session: &Session, node: &Node) -> Vec<Line<'static>> {
    let model = session.model;
    let mut values = vec![("moves", (session.turns.len() - 1).to_string())];
    let totals = model.game.totals.iter().zip(&node.totals);
    values.extend(totals.map(|(name, total)| (name.as_str(), total.to_string())));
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
fn describe(session: &Session, step: &Step) -> String {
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

fn notice(session: &Session) -> Span<'static> {
    let (Some(first), Some(turn)) = (session.turns.first(), session.turns.last()) else {
        return "This level has no legal start.".red();
    };
    let model = session.model;
    match (&turn.outlook, session.reply) {
        _ if session.solved => verdict(session, first, turn).green().bold(),
        (_, Reply::Blocked(Some(reason))) => {
            format!("Not that way: {}.", words::reason(model, reason)).into()
        }
        (_, Reply::Thinking) => "Searching for a hint…".dim(),
        (_, Reply::Blocked(None)) => "No move goes that way.".into(),
        (Outlook::Lost, _) if session.turns.len() == 1 => {
            "The goal cannot be reached from this start.".red()
        }
        (Outlook::Lost, _) => "The goal can no longer be reached. Undo or restart."
            .red()
            .bold(),
        (Outlook::Unknown, Reply::Hint) => {
            let seconds = session.hint_time.as_secs_f64();
            format!(
                "No hint: a search of up to {seconds} s did not finish. --time-limit allows more."
            )
            .yellow()
        }
        (Outlook::Unknown, _) => "It is not known whether the goal can still be reached.".dim(),
        (outlook, Reply::Hint) if let [next, ..] = outlook.ahead() => {
            let (hint, left) = (
                describe(session, next),
                counted(outlook.ahead().len(), "move"),
            );
            format!("Hint: {hint}, with {left} to the goal. Enter plays it.").cyan()
        }
        _ if session.moves.is_empty() => "No move is left.".into(),
        _ if model.game.goal.is_none() => "This puzzle has no goal: go where you like.".dim(),
        _ => "".into(),
    }
}

fn verdict(session: &Session, first: &Turn, last: &Turn) -> String {
    let show = |totals: &Totals| {
        let named = session.model.game.totals.iter().zip(totals);
        let named: Vec<_> = named
            .map(|(name, total)| format!("{name} {total}"))
            .collect();
        named.join(", ")
    };
    let solved = format!("Solved, at {}.", show(&last.node.totals));
    let scope = if session.starts.len() > 1 {
        " from this start"
    } else {
        ""
    };
    match first.outlook.ahead().last().map(|end| &end.node.totals) {
        Some(best) if *best == last.node.totals => format!("{solved} That is the best{scope}."),
        Some(best) => format!("{solved} The best{scope} is {}.", show(best)),
        None => solved,
    }
}
