//! The route of a puzzle with no piece: its states, linked by their moves.

use super::animation::Animation;
use super::frames::Frames;
use super::markup::{
    Block, FLOOR, INK, clipped, colour, fill, move_colour, put, rect, text, text_width,
};
use crate::model::Model;
use crate::render::piece_style::Hue;
use crate::render::words;

const FONT: f64 = 17.0;
const HEIGHT: f64 = 44.0;
const PITCH: f64 = 64.0;
const LINK: f64 = 44.0;

pub fn draw(model: &Model, frames: &Frames, animation: &mut Animation, width: f64) -> Block {
    let made: Vec<_> = frames.moves_made().collect();
    let labels: Vec<_> = made
        .iter()
        .map(|&moves| clipped(&label(model, frames, moves), FONT, width / 2.0))
        .collect();
    let widths = labels.iter().map(|label| text_width(label, FONT) + 24.0);
    let extent = widths.fold(HEIGHT, f64::max).ceil();
    let across = (((width + LINK) / (extent + LINK)) as usize).clamp(1, made.len());
    let indent = ((width + LINK - across as f64 * (extent + LINK)) / 2.0).round();
    // Rows run to and fro, so that each state lies next to the one before.
    let corner = |frame: usize| {
        let (row, column) = (frame / across, frame % across);
        let column = if row % 2 == 0 {
            column
        } else {
            across - 1 - column
        };
        (
            indent + column as f64 * (extent + LINK),
            row as f64 * (PITCH + 16.0),
        )
    };
    let mut markup = String::new();
    for (frame, label) in labels.iter().enumerate() {
        let (x, y) = corner(frame);
        let pill = |paint: &str| rect((x, y), (extent, HEIGHT), HEIGHT / 2.0, paint);
        let caption = |class| text(class, (x + extent / 2.0, y + 28.0), FONT, label);
        let Some(tick) = frame.checked_sub(1) else {
            markup += &(pill(&fill(INK, 1.0)) + &caption("middle bold light"));
            continue;
        };
        let paint = move_colour(frames.route.steps[made[frame] - 1].action.rule);
        let is_last = frame + 1 == made.len();
        let rim = if is_last { colour(Hue::Green) } else { paint };
        let lit = pill(&format!(
            r#"{} stroke="{rim}" stroke-width="2.5""#,
            fill(rim, 0.14)
        ));
        let link = link(corner(tick), (x, y), extent, paint);
        markup += &pill(&fill(FLOOR, 1.0));
        put!(
            markup,
            "<g class=\"{}\">{link}{lit}</g>",
            animation.reveal(tick)
        );
        markup += &(caption("middle bold ink") + "\n");
    }
    let height = corner(made.len() - 1).1 + HEIGHT;
    Block { markup, height }
}

fn label(model: &Model, frames: &Frames, moves: usize) -> String {
    let state = &frames.after(moves).state;
    let values = (0..model.domains.len()).map(|variable| words::variable(model, variable, state));
    values.collect::<Vec<_>>().join(", ")
}

/// An arrow halfway between two states.
fn link(from: (f64, f64), to: (f64, f64), extent: f64, paint: &str) -> String {
    let (x, y) = (
        (from.0 + to.0 + extent) / 2.0,
        (from.1 + to.1 + HEIGHT) / 2.0,
    );
    let angle = libm::atan2(to.1 - from.1, to.0 - from.0)
        .to_degrees()
        .round();
    format!(
        r#"<path class="trail" transform="translate({x} {y})rotate({angle})" d="M-11 0h22m-7-7 7 7-7 7" stroke="{paint}" stroke-width="3" pathLength="1"/>"#
    )
}
