//! The text of `show` lines, as it changes.

use super::animation::Animation;
use super::markup::{Block, clipped, text, text_width};
use crate::diagnostic::Fallible;
use crate::model::{Model, State};

const LARGEST_FONT: f64 = 17.0;
const SMALLEST_FONT: f64 = 9.0;
const MAX_LINES: usize = 60;

pub fn draw(
    model: &Model,
    moments: &[(f64, &State)],
    animation: &mut Animation,
    width: f64,
) -> Fallible<Block> {
    let mut texts = Vec::new();
    for &(time, state) in moments {
        texts.push((time, model.captions(state)?.join("\n")));
    }
    texts.dedup_by(|next, last| next.1 == last.1);
    let lines = |index: usize| texts[index].1.lines().take(MAX_LINES);
    let widths = (0..texts.len())
        .flat_map(lines)
        .map(|line| text_width(line, 1.05));
    let widest = widths.fold(0.0, f64::max);
    let font = (width / widest).clamp(SMALLEST_FONT, LARGEST_FONT).floor();
    let (left, pitch) = ((width - widest * font).max(0.0) / 2.0, (font * 1.3).round());
    let mut block = Block::default();
    for index in (0..texts.len()).filter(|&index| !texts[index].1.is_empty()) {
        let line = |(line, number): (&str, u32)| {
            let at = (left, font + f64::from(number) * pitch);
            text("caption ink", at, font, &clipped(line, font, width))
        };
        let markup: String = lines(index).zip(0..).map(line).collect();
        let from = (index > 0).then(|| texts[index].0);
        let until = texts.get(index + 1).map(|next| next.0);
        block.markup += &animation.between(from, until, &markup);
        block.height = block.height.max(lines(index).count() as f64 * pitch);
    }
    Ok(block)
}
