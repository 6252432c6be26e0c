//! Lays out a session: the heading, the board, the counters, the moves, a notice and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::BoardView;
use super::panels::{draw_side, panel};
use crate::play::notice::Tone;
use crate::play::session::Session;
use crate::play::shown::Shown;
use crate::render::escape::escape;

const SIDE_WIDTH: u16 = 34;
const NARROWEST_BOARD: usize = 14;

pub struct Screen {
    board: Option<BoardView>,
    level: String,
    has_more_levels: bool,
}

impl Screen {
    /// `name` is of the level or the case, which is number `index` of `count`, from 0.
    pub fn new(session: &Session, name: Option<&str>, index: usize, count: usize) -> Self {
        let place = (count > 1).then(|| format!("({} of {count})", index + 1));
        let level: Vec<_> = name
            .map(|name| escape(name).into())
            .into_iter()
            .chain(place)
            .collect();
        let start = session.shown().and_then(|shown| shown.snapshot.as_ref());
        Self {
            board: start.map(|start| BoardView::new(session.model, start)),
            level: level.join(" "),
            has_more_levels: count > 1,
        }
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
        let title = session.model.world.rules.heading();
        let title = Line::from(vec![
            escape(title).bold(),
            "  ".into(),
            self.level.as_str().into(),
        ]);
        frame.render_widget(title, heading);
        if let Some(shown) = session.shown() {
            let body = draw_captions(shown, frame, body);
            let side = self.draw_board(session, shown, frame, body);
            draw_side(session, frame, side);
        }
        let wrapped = |line: Line<'static>| Paragraph::new(line).wrap(Wrap { trim: true });
        frame.render_widget(wrapped(notice(session).into()), notice_area);
        frame.render_widget(wrapped(keys), keys_area);
    }

    /// Gives the room that is left.
    fn draw_board(&self, session: &Session, shown: &Shown, frame: &mut Frame, body: Rect) -> Rect {
        let (Some(board), Some(snapshot)) = (&self.board, &shown.snapshot) else {
            return body;
        };
        let room = body.width.saturating_sub(SIDE_WIDTH).max(body.width / 2);
        let (width, height) = board.size(snapshot, room.saturating_sub(4));
        let area = Rect {
            width: (width.max(NARROWEST_BOARD) + 4).min(room.into()) as u16,
            height: (height + 2).min(body.height.into()) as u16,
            ..body
        };
        let window = board.window(session, shown, snapshot, panel().inner(area).as_size());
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
        let (has_cursor, has_pieces) = (session.cursor().is_some(), session.movers().len() > 1);
        let has_digits =
            (session.menu().iter()).any(|entry| entry.key.is_some_and(|key| key.is_ascii_digit()));
        let keys = [
            ("arrows", "direction", session.arrows_choose()),
            ("arrows", "cursor", has_cursor),
            ("arrows", "move", !has_cursor && session.arrows_play()),
            ("c", "cursor on/off", session.can_switch_arrows()),
            ("+/-", "floor", model.world.rules.has_floors),
            ("space", "piece", has_pieces),
            ("digits", "choose", has_digits),
            ("tab/enter", "pick", true),
            ("s", "start", session.starts.len() > 1),
            ("u", "undo", session.picked().is_empty()),
            ("u", "put back", !session.picked().is_empty()),
            ("r", "restart", true),
            ("h", "hint", model.game.goal.is_some()),
            ("n/p", "level", self.has_more_levels),
            ("l", "reload", true),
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

/// Gives the room that is left.
fn draw_captions(shown: &Shown, frame: &mut Frame, body: Rect) -> Rect {
    let lines = shown.captions.iter().flat_map(|caption| caption.lines());
    let lines: Vec<_> = lines.map(|line| Line::from(escape(line).bold())).collect();
    let Some(widest) = lines.iter().map(Line::width).max() else {
        return body;
    };
    let height = (lines.len() + 2).min(usize::from(body.height) * 2 / 3) as u16;
    let [mut above, rest] = body.layout(&Layout::vertical([
        Constraint::Length(height),
        Constraint::Fill(1),
    ]));
    above.width = (widest + 4).min(above.width.into()) as u16;
    frame.render_widget(Paragraph::new(lines).block(panel()), above);
    rest
}

fn notice(session: &Session) -> Span<'static> {
    let (tone, text) = session.notice();
    let text = escape(&text).into_owned();
    match tone {
        Tone::Plain => text.into(),
        Tone::Quiet => text.dim(),
        Tone::Won => text.green().bold(),
        Tone::Lost => text.red().bold(),
        Tone::Hint => format!("{text} Enter plays it.").cyan(),
        Tone::NoHint => format!("{text} --time-limit allows more.").yellow(),
    }
}
