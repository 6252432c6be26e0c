//! The pieces, as they are drawn.

use std::collections::BTreeMap;

use super::board::BoardDrawing;
use super::layout::{Point, SIDE};
use super::legend::{Key, Swatch};
use super::markup::{INK, PAPER, colour, solid_fill, text, text_on};
use super::outline::outline;
use super::trail;
use crate::position::Position;
use crate::render::piece_style::PieceStyle;

const DISC: &str = "M16 50a34 34 0 0 1 68 0 34 34 0 0 1-68 0";

const MAX_KEYS_OF_A_GROUP: usize = 4;
const NUDGES: [(i64, i64); 4] = [(6, 6), (-6, -6), (6, -6), (-6, 6)];

impl BoardDrawing<'_> {
    pub fn piece_keys(&self) -> Vec<Key> {
        let mut rest = self.styles();
        let groups = self.model.pieces.chunk_by(|a, b| a.group == b.group);
        let keys = groups.flat_map(|members| {
            let styles = rest.split_off(..members.len()).unwrap_or_default();
            match members[0].group {
                Some(group) => self.group_keys(group, styles),
                None => vec![Key::new(Swatch::Disc(INK), "start")],
            }
        });
        keys.collect()
    }

    /// One for each hue in the group, if they are few.
    fn group_keys(&self, group: usize, styles: &[PieceStyle]) -> Vec<Key> {
        let name = &self.model.game.groups[group].name;
        let swatch = if self.is_round(group) {
            Swatch::Disc
        } else {
            Swatch::Square
        };
        let kinds: BTreeMap<_, _> = styles
            .iter()
            .map(|style| (style.hue, &style.label))
            .collect();
        if !(2..=MAX_KEYS_OF_A_GROUP).contains(&kinds.len()) {
            return vec![Key::new(swatch(colour(styles[0].hue)), name)];
        }
        let key = |(hue, label): (_, &Option<String>)| {
            Key::new(
                swatch(colour(hue)),
                format!("{name} {}", label.as_deref().unwrap_or("")),
            )
        };
        kinds.into_iter().map(key).collect()
    }

    /// A piece that stands still, unless `class` animates it.
    pub fn piece(&self, piece: usize, position: Position, class: &str) -> String {
        let style = &self.styles()[piece];
        let label = style.label.as_ref().map(|label| {
            let size = (95.0 / label.chars().count() as f64).min(36.0);
            text(text_on(style.hue), (0.0, size * 0.35), size, label)
        });
        self.with_badge(piece, position, class, &label.unwrap_or_default())
    }

    /// A piece that points the way that it has just come.
    pub fn arrived(&self, piece: usize, position: Position, (x, y): Point) -> String {
        let angle = libm::atan2(y as f64, x as f64).to_degrees().round();
        let paint = if self.styles()[piece].hue.is_light() {
            INK
        } else {
            PAPER
        };
        let arrow = format!(
            r#"<path class="trail" transform="rotate({angle})" d="M-19 0h38m-17-19 19 19-19 19" stroke="{paint}" stroke-width="11"/>"#
        );
        self.with_badge(piece, position, "", &arrow)
    }

    /// Drawn around the middle of its bounding box, with `badge` on a cell of its own.
    fn with_badge(&self, piece: usize, position: Position, class: &str, badge: &str) -> String {
        let (x, y) = trail::middle(&self.layout, &self.model.pieces[piece], position);
        let body = match self.model.pieces[piece].group {
            Some(group) => self.body(piece, group, badge),
            None => {
                let (radius, rim) = (self.layout.at_least(25, 6.5), self.layout.at_least(7, 2.0));
                format!(
                    r#"<circle r="{radius}" fill="{INK}" stroke="{PAPER}" stroke-width="{rim}"/>"#
                )
            }
        };
        format!("<g class=\"{class}\" transform=\"translate({x} {y})\">{body}</g>\n")
    }

    fn body(&self, piece: usize, group: usize, badge: &str) -> String {
        let body = &self.model.pieces[piece];
        let origin = self.layout.square_of(body.start);
        let squares = body
            .cells(body.start)
            .map(|cell| self.layout.square_of(cell));
        let squares: Vec<_> = squares.map(|(x, y)| (x - origin.0, y - origin.1)).collect();
        let shape = if self.is_round(group) {
            DISC.into()
        } else {
            outline(&squares, 9, 20)
        };
        let (x, y) = (body.width * SIDE / 2, body.height * SIDE / 2);
        let (badge_x, badge_y) = if squares.len() as i64 == body.width * body.height {
            (x, y)
        } else {
            (
                squares[0].0 * SIDE + SIDE / 2,
                squares[0].1 * SIDE + SIDE / 2,
            )
        };
        let paint = solid_fill(self.styles()[piece].hue);
        // Pieces that may share a cell stand a little apart, so that none hides another.
        let is_nudged = self.model.game.groups[group].overlapping;
        let (dx, dy) = NUDGES[piece % NUDGES.len()];
        let (x, y) = if is_nudged { (x + dx, y + dy) } else { (x, y) };
        format!(
            "<g transform=\"translate(-{x} -{y})\">\
             <path d=\"{shape}\" transform=\"translate(0 4)\" opacity=\".22\"/>\
             <path d=\"{shape}\" {paint}/>\
             <g transform=\"translate({badge_x} {badge_y})\">{badge}</g></g>"
        )
    }

    fn is_round(&self, group: usize) -> bool {
        let group = &self.model.game.groups[group];
        group.single && !group.shaped
    }
}
