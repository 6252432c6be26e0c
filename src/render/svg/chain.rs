//! The route of a puzzle with nothing to show on a board: its states, linked by their moves.

use super::animation::Animation;
use super::frames::Frames;
use super::markup::{
    Block, FLOOR, INK, clipped, colour, fill, move_colour, put, rect, text, text_width,
};
use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::render::hue::Hue;
use crate::render::words;

const FONT: f64 = 17.0;
const HEIGHT: f64 = 44.0;
const SMALL_FONT: f64 = 11.0;
const NAME_HEIGHT: f64 = 12.0;
const PADDING: f64 = 32.0;
const LINK: f64 = 44.0;

pub fn draw(
    model: &Model,
    frames: &Frames,
    animation: &mut Animation,
    width: f64,
) -> Fallible<Block> {
    let made: Vec<_> = frames.moves_made().collect();
    let label = |&moves: &usize| {
        let label = label(model, &frames.after(moves).state)?;
        Ok(clipped(&label, FONT, width - 2.0 * PADDING))
    };
    let labels = made.iter().map(label).collect::<Fallible<Vec<_>>>()?;
    let names = made.iter().map(|&moves| chosen_move(model, frames, moves));
    let names: Vec<_> = names
        .map(|name| clipped(&name, SMALL_FONT, width / 2.0))
        .collect();
    let widths = labels.iter().map(|label| text_width(label, FONT) + PADDING);
    let widths = widths.chain(
        names
            .iter()
            .map(|name| text_width(name, SMALL_FONT) + PADDING),
    );
    let has_names = names.iter().any(|name| !name.is_empty());
    let height = if has_names {
        HEIGHT + NAME_HEIGHT
    } else {
        HEIGHT
    };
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
            row as f64 * (height + LINK - 8.0),
        )
    };
    let mut markup = String::new();
    for (frame, label) in labels.iter().enumerate() {
        let (x, y) = corner(frame);
        let pill = |paint: &str| rect((x, y), (extent, height), HEIGHT / 2.0, paint);
        let (middle, name) = (x + extent / 2.0, &names[frame]);
        let drop = if name.is_empty() {
            height / 2.0 + 6.0
        } else {
            height - 15.0
        };
        let caption = |class| text(class, (middle, y + drop), FONT, label);
        let Some(tick) = frame.checked_sub(1) else {
            markup += &(pill(&fill(INK, 1.0)) + &caption("middle bold light"));
            continue;
        };
        let paint = move_colour(frames.route.steps[made[frame] - 1].action.rule);
        let is_last = frame + 1 == made.len();
        let rim = if is_last { colour(Hue::Green) } else { paint };
        let lit = pill(&format!(
            r#"{} stroke="{rim}" stroke-width="2.5" stroke-dasharray="none""#,
            fill(rim, 0.14)
        ));
        let link = link(corner(tick), (x, y), (extent, height), paint);
        markup += &pill(&fill(FLOOR, 1.0));
        put!(
            markup,
            "<g class=\"{}\">{link}{lit}</g>",
            animation.reveal(tick)
        );
        if !name.is_empty() {
            markup += &text("middle muted", (middle, y + 18.0), SMALL_FONT, name);
        }
        markup += &(caption("middle bold ink") + "\n");
    }
    let height = corner(made.len() - 1).1 + height;
    Ok(Block { markup, height })
}

/// The captions, if they fit on a line, or else the variables.
fn label(model: &Model, state: &State) -> Fallible<String> {
    let captions = model.captions(state)?.join(" · ");
    if !captions.is_empty() && !captions.contains('\n') {
        return Ok(captions);
    }
    let values = (0..model.domains.len()).map(|variable| words::variable(model, variable, state));
    Ok(values.collect::<Vec<_>>().join(", "))
}

/// The last of so many moves, if its colour does not say all.
fn chosen_move(model: &Model, frames: &Frames, moves: usize) -> String {
    let last = moves
        .checked_sub(1)
        .filter(|_| words::has_named_choices(model.game));
    let name = |last: usize| words::move_name(model, &frames.route.steps[last].action);
    last.map(name).unwrap_or_default()
}

/// An arrow halfway between two states.
fn link(from: (f64, f64), to: (f64, f64), (width, height): (f64, f64), paint: &str) -> String {
    let (x, y) = (
        (from.0 + to.0 + width) / 2.0,
        (from.1 + to.1 + height) / 2.0,
    );
    let angle = libm::atan2(to.1 - from.1, to.0 - from.0)
        .to_degrees()
        .round();
    format!(
        r#"<path class="trail" transform="translate({x} {y})rotate({angle})" d="M-11 0h22m-7-7 7 7-7 7" stroke="{paint}" stroke-width="3" pathLength="1"/>"#
    )
}
