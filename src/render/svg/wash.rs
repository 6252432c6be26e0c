//! Colour laid over whole regions: what was reached, when, and what a deadline has closed.

use super::legend::{Key, Swatch};
use super::markup::{colour, put};
use super::reel::Reel;
use super::script::Script;
use super::stage::Stage;
use super::terrain::{circles, faint, glyphs};
use crate::board::Distances;
use crate::explain::Reached;
use crate::render::costume::Hue;

/// The steps in which arrival spreads.
pub const WAVES: usize = 16;

/// The first group's reach is a tint, and each later one's is dots, smaller than the last.
pub fn reach(stage: &Stage, reached: &[Reached], keys: &mut Vec<Key>) -> String {
    let mut markup = String::new();
    for (reached, layer) in reached.iter().zip(0..) {
        let mut pieces = stage.model.pieces.iter();
        let piece = pieces.position(|piece| piece.group == reached.group);
        let paint = colour(piece.map_or(Hue::Blue, |piece| stage.costumes[piece].hue));
        let has = |cell| reached.cells.binary_search(&(cell as u32)).ok().map(drop);
        for squares in stage.plan.regions(has).values() {
            markup += &match layer {
                _ if !stage.plan.is_detailed() => faint(&stage.plan.paint(squares, paint, 0), 0.75),
                0 => faint(&stage.plan.paint(squares, paint, 5), 0.3),
                _ => format!(
                    r#"<g fill="{paint}">{}</g>"#,
                    circles(squares, (18 - 5 * layer).max(4))
                ),
            };
        }
        let name = reached.group.map_or("reached".into(), |group| {
            format!("reached by {}", stage.model.game.groups[group].name)
        });
        let swatch = if layer == 0 {
            Swatch::Tint
        } else {
            Swatch::Disc
        };
        keys.push(Key::new(swatch(paint), name));
    }
    markup
}

/// From warm to cool as the cost of arrival grows. The costs replace the cells' own values.
pub fn arrival(
    stage: &mut Stage,
    costs: &Distances,
    reel: &mut Reel,
    keys: &mut Vec<Key>,
) -> String {
    let cells = 0..stage.plan.shape.cells();
    let latest = cells.filter_map(|cell| costs.get(cell)).max().unwrap_or(0);
    let wave =
        |cell| Some(i128::from(costs.get(cell)?) * (WAVES as i128 - 1) / i128::from(latest.max(1)));
    let mut markup = String::new();
    for (wave, squares) in stage.plan.regions(wave) {
        let region = stage.plan.paint(&squares, RAMP[wave as usize], 0);
        put!(
            markup,
            "<g class=\"{}\">{region}</g>\n",
            reel.reveal(wave as usize)
        );
    }
    let cost = |cell| costs.get(cell).map(|cost| cost.to_string());
    stage.terrain.glyphs = glyphs(&stage.scenery, &stage.plan, cost);
    keys.push(Key::new(Swatch::Square(RAMP[0]), "reached at 0"));
    if latest > 0 {
        keys.push(Key::new(
            Swatch::Square(RAMP[WAVES - 1]),
            format!("at {latest}"),
        ));
    }
    markup
}

const RAMP: [&str; WAVES] = [
    "#fbd45c", "#fbc35a", "#fab25b", "#f8a160", "#f59168", "#ef8372", "#e7767e", "#db6d8b",
    "#cc6798", "#ba66a5", "#a667b0", "#9069b9", "#7a6cbf", "#656ec1", "#5270c0", "#4371bc",
];

/// The cells that a deadline closes, beat by beat; the earlier, the stronger.
pub fn hazard(stage: &Stage, script: &Script, reel: &mut Reel, keys: &mut Vec<Key>) -> String {
    let costs: Vec<_> = script
        .frames()
        .map(|moves| script.after(moves).totals[0])
        .collect();
    let frame = |cell| {
        let closes = stage.scenery.closes_at(cell)?;
        Some(costs.partition_point(|&cost| cost < closes)).filter(|&frame| frame < costs.len())
    };
    let (mut markup, red) = (String::new(), colour(Hue::Red));
    for (frame, squares) in stage.plan.regions(frame) {
        let strength = 0.55 - 0.42 * frame as f64 / costs.len() as f64;
        let region = faint(&stage.plan.paint(&squares, red, 0), strength);
        let class = frame.checked_sub(1).map(|beat| reel.reveal(beat));
        put!(
            markup,
            "<g class=\"{}\">{region}</g>\n",
            class.unwrap_or_default()
        );
    }
    if !markup.is_empty() {
        keys.push(Key::new(Swatch::Tint(red), "past its deadline"));
    }
    markup
}
