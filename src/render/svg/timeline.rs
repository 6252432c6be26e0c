//! A lane for the moves and for each total and variable, with its present value beside it.

use super::animation::{Animation, shifted};
use super::frames::Frames;
use super::markup::{
    Block, INK, MUTED, Short, clipped, colour, fill, move_colour, put, rect, text, text_width,
};
use crate::diagnostic::Fallible;
use crate::model::{Model, Node, Value};
use crate::render::hue::Hue;
use crate::render::words;

const LANE: f64 = 22.0;
const PITCH: f64 = 28.0;
const FONT: f64 = 13.0;
const SMALL_FONT: f64 = 11.0;

struct Lane {
    name: String,
    /// One for each frame.
    cells: Vec<Cell>,
}

#[derive(Clone, PartialEq)]
struct Cell {
    /// What the readout says.
    reading: String,
    /// What the lane says; equal neighbours are joined.
    label: String,
    colour: &'static str,
    strength: f64,
}

pub fn draw(
    model: &Model,
    frames: &Frames,
    animation: &mut Animation,
    width: f64,
) -> Fallible<Block> {
    let lanes = lanes(model, frames)?;
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        let widths = texts.map(|text| text_width(text, FONT));
        widths.fold(30.0, f64::max).min(width / 3.0).ceil()
    };
    let names = widest(&mut lanes.iter().map(|lane| &lane.name));
    let cells = lanes.iter().flat_map(|lane| &lane.cells);
    let readings = widest(&mut cells.map(|cell| &cell.reading)) + 4.0;
    let (left, length) = (names + 12.0, width - names - readings - 24.0);
    let mut block = Block::default();
    for lane in &lanes {
        let y = block.height;
        block.markup += &text(
            "muted",
            (0.0, y + 15.5),
            FONT,
            &clipped(&lane.name, FONT, names),
        );
        block.markup += &lane.strip((left, y), length);
        block.markup += &lane.readout(animation, (width - readings, y), readings);
        block.height += PITCH;
    }
    block.height -= PITCH - LANE;
    let ticks = frames.ticks().len() as f64;
    let half = length / (ticks + 1.0) / 2.0;
    let sweep = [
        (0.0, shifted(half, 0.0)),
        (ticks, shifted(length - half, 0.0)),
    ];
    let paint = format!(r#"class="{}" fill="{INK}""#, animation.glide(&sweep));
    block.markup += &rect((left - 1.0, -4.0), (2.0, block.height + 8.0), 1.0, &paint);
    Ok(block)
}

fn lanes(model: &Model, frames: &Frames) -> Fallible<Vec<Lane>> {
    let nodes: Vec<_> = frames
        .moves_made()
        .map(|moves| frames.after(moves))
        .collect();
    let mut lanes = vec![moves(model, frames)];
    let ranked = nodes.iter().map(|node| model.ranked(node));
    let ranked = ranked.collect::<Fallible<Vec<_>>>()?;
    let variables: Vec<_> = words::listed_variables(model.world.rules).collect();
    for (index, total) in model.game.totals.iter().enumerate() {
        let totals = ranked
            .iter()
            .map(|all| model.game.total_value(index, all[index]));
        let counts_moves =
            (totals.clone()).eq(frames.moves_made().map(|made| Value::Number(made as i64)));
        if !counts_moves && variables.iter().all(|&(_, name)| name != total.name) {
            let values = totals.map(|value| (value.clone(), value.show(model.world.rules)));
            lanes.push(Lane::new(&total.name, values.collect()));
        }
    }
    for (index, name) in variables {
        let values = nodes.iter().map(|Node { state, .. }| {
            let value = model.domains[index].read(&state.slots);
            (value, words::variable(model, index, state))
        });
        lanes.push(Lane::new(name, values.collect()));
    }
    Ok(lanes)
}

fn moves(model: &Model, frames: &Frames) -> Lane {
    let steps = &frames.route.steps;
    let uses = frames.uses(model);
    let cell = |tick: std::ops::Range<usize>| {
        let made = tick.end;
        // Of a tick's several moves, the rarest is the news.
        let actions = steps[tick].iter().map(|step| &step.action);
        let action = actions.min_by_key(|action| uses[action.rule]);
        let rule = action.map(|action| action.rule);
        Cell {
            reading: format!("{made} / {}", steps.len()),
            label: rule.map_or(String::new(), |rule| model.game.moves[rule].name.clone()),
            colour: rule.map_or(MUTED, move_colour),
            strength: if rule.is_some() { 1.0 } else { 0.15 },
        }
    };
    Lane {
        name: "move".into(),
        cells: std::iter::once(0..0)
            .chain(frames.ticks())
            .map(cell)
            .collect(),
    }
}

impl Lane {
    /// Numbers and subsets darken as they grow, and other values get a hue each.
    fn new(name: &str, values: Vec<(Value, String)>) -> Self {
        let size = |value: &Value| match value {
            Value::Number(number) => Some(*number as f64),
            Value::List(members) => Some(members.len() as f64),
            _ => None,
        };
        let sizes = || values.iter().filter_map(|(value, _)| size(value));
        let (low, high) = (
            sizes().fold(f64::MAX, f64::min),
            sizes().fold(f64::MIN, f64::max),
        );
        let mut seen = Vec::new();
        let cell = |(value, label): &(Value, String)| {
            if !seen.contains(value) {
                seen.push(value.clone());
            }
            let index = seen.iter().take_while(|other| *other != value).count();
            let (colour, strength) = match size(value) {
                Some(size) => (MUTED, 0.1 + 0.32 * (size - low) / (high - low).max(1.0)),
                None => (colour(Hue::nth(index)), 0.22),
            };
            Cell {
                reading: label.clone(),
                label: label.clone(),
                colour,
                strength,
            }
        };
        Self {
            name: name.into(),
            cells: values.iter().map(cell).collect(),
        }
    }

    fn strip(&self, (mut x, y): (f64, f64), length: f64) -> String {
        let frame = length / self.cells.len() as f64;
        let gap = if frame > 6.0 { 1.5 } else { 0.0 };
        let mut markup = String::new();
        for run in self.cells.chunk_by(|a, b| a.label == b.label) {
            let (cell, extent) = (&run[0], run.len() as f64 * frame);
            let paint = fill(cell.colour, cell.strength);
            markup += &rect((x, y), (extent - gap, LANE), gap * 2.5, &paint);
            if !cell.label.is_empty() && text_width(&cell.label, SMALL_FONT) + 4.0 < extent {
                let class = if cell.strength < 1.0 {
                    "middle ink"
                } else {
                    "middle bold light"
                };
                let at = (x + (extent - gap) / 2.0, y + 15.0);
                markup += &text(class, at, SMALL_FONT, &cell.label);
            }
            x += extent;
        }
        markup + "\n"
    }

    /// The readings stand in a column, which moves behind a window one line high.
    fn readout(&self, animation: &mut Animation, (x, y): (f64, f64), width: f64) -> String {
        let (mut column, mut stops, mut frame) = (String::new(), Vec::new(), 0);
        for run in self.cells.chunk_by(|a, b| a.reading == b.reading) {
            let drop = stops.len() as f64 * PITCH;
            let reading = clipped(&run[0].reading, FONT, width);
            column += &text("end bold ink", (width, drop + 15.5), FONT, &reading);
            stops.push((Frames::switch_time(frame), shifted(0.0, -drop)));
            frame += run.len();
        }
        let (x, class) = (Short(x), animation.switch(&stops));
        let mut markup = format!(r#"<svg x="{x}" y="{y}" width="{width}" height="{LANE}">"#);
        put!(markup, "<g class=\"{class}\">{column}</g></svg>\n");
        markup
    }
}
