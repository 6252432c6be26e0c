//! Lays out a session: the heading, the board, the counters, the moves, a notice and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::BoardView;
use super::notice::notice;
use super::panels::{draw_side, panel};
use super::session::Session;
use crate::diagnostic::Fallible;
use crate::model::Node;
use crate::render::appearance::Appearance;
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
            board: Appearance::new(session.model)?
                .map(|appearance| BoardView::new(appearance, session)),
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
        let title = session.model.world.rules.heading();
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
