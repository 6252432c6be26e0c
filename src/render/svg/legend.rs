//! What the colours and marks on a card stand for.

use super::markup::{Block, INK, clipped, fill, rect, text, text_width};

const FONT: f64 = 13.0;
const LINE: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Swatch {
    Line(&'static str),
    Square(&'static str),
    Tint(&'static str),
    Disc(&'static str),
    Ring(&'static str),
}

#[derive(PartialEq)]
pub struct Key {
    swatch: Swatch,
    name: String,
}

impl Key {
    pub fn new(swatch: Swatch, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { swatch, name }
    }
}

impl Swatch {
    fn draw(self, x: f64, y: f64) -> String {
        let shape = |radius, paint: &str| rect((x + 2.0, y), (14.0, 14.0), radius, paint);
        let rimmed = |colour| format!(r#"fill="{colour}" stroke="{INK}" stroke-opacity=".25""#);
        match self {
            Self::Line(colour) => rect((x, y + 4.5), (18.0, 5.0), 2.5, &fill(colour, 1.0)),
            Self::Square(colour) => shape(3.5, &rimmed(colour)),
            Self::Tint(colour) => shape(3.5, &fill(colour, 0.35)),
            Self::Disc(colour) => shape(7.0, &rimmed(colour)),
            Self::Ring(colour) => {
                let paint = format!(
                    r#"{} stroke="{colour}" stroke-width="2""#,
                    fill(colour, 0.16)
                );
                shape(7.0, &paint)
            }
        }
    }
}

/// Centred, on as many lines as it takes.
pub fn draw(keys: &[Key], width: f64) -> Block {
    const SWATCH: f64 = 24.0;
    const SPACE: f64 = 18.0;
    let mut lines: Vec<(String, f64)> = Vec::new();
    let keys = keys
        .iter()
        .enumerate()
        .filter(|&(index, key)| !keys[..index].contains(key));
    for (_, key) in keys {
        let name = clipped(&key.name, FONT, width / 2.0);
        let extent = SWATCH + text_width(&name, FONT);
        let unfilled = lines.pop_if(|(_, used)| *used + extent <= width);
        let (mut markup, x) = unfilled.unwrap_or_default();
        markup += &key.swatch.draw(x, 0.0);
        markup += &text("ink", (x + SWATCH, 11.5), FONT, &name);
        lines.push((markup, x + extent + SPACE));
    }
    let mut block = Block::default();
    for (markup, used) in lines {
        let (x, y) = (((width - used + SPACE) / 2.0).round(), block.height);
        block.markup += &format!("<g transform=\"translate({x} {y})\">{markup}</g>\n");
        block.height += LINE;
    }
    block.height = (block.height - 10.0).max(0.0);
    block
}
