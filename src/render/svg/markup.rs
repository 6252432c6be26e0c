//! Text, colours and numbers as SVG spells them.

use std::fmt;

use unicode_width::UnicodeWidthChar;

use crate::render::hue::Hue;

pub const PAPER: &str = "#fffdf9";
pub const FLOOR: &str = "#f1ede4";
pub const RULE: &str = "#e2dccf";
pub const MUTED: &str = "#6f7482";
pub const INK: &str = "#252b3b";
pub const WALLS: [&str; 3] = ["#394157", "#7d6655", "#5d7a8c"];

pub const PALE_WALLS: [&str; 3] = ["#a9adb9", "#bfae9f", "#9fb7c4"];

/// A column of text is about this share of the font's size.
const COLUMN_WIDTH: f64 = 0.58;
/// A bold digit of a wide font, such as DejaVu Sans. A number must never lose a digit.
const DIGIT_WIDTH: f64 = 0.7;

/// Appends formatted text to a `String`.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {
        $out.push_str(&format!($($format)*))
    };
}
pub(super) use put;

pub fn colour(hue: Hue) -> &'static str {
    match hue {
        Hue::Blue => "#2f7be5",
        Hue::Orange => "#f2762e",
        Hue::Purple => "#8b5cd6",
        Hue::Teal => "#12a5a5",
        Hue::Pink => "#e2559c",
        Hue::Yellow => "#e0a815",
        Hue::Green => "#3aa655",
        Hue::Red => "#e23b3b",
        Hue::Cyan => "#22b5e0",
        Hue::Brown => "#9a6a3c",
        Hue::Grey => "#868c99",
        Hue::White => "#ffffff",
        Hue::Black => "#16181f",
    }
}

/// The attributes of a shape filled with a hue. One that is as light as the floor gets a rim.
pub fn solid_fill(hue: Hue) -> String {
    let rim = hue
        .is_light()
        .then(|| format!(r#" stroke="{MUTED}" stroke-width="3""#));
    format!(r#"fill="{}"{}"#, colour(hue), rim.unwrap_or_default())
}

/// For lines, which cannot have a rim.
pub fn line_colour(hue: Hue) -> &'static str {
    if hue.is_light() {
        "#c4beb0"
    } else {
        colour(hue)
    }
}

/// The class of a label on a shape of this hue.
pub fn text_on(hue: Hue) -> &'static str {
    if hue.is_light() {
        "middle bold ink"
    } else {
        "middle bold light"
    }
}

pub fn faint(markup: &str, opacity: f64) -> String {
    format!(r#"<g opacity="{}">{markup}</g>"#, Short(opacity))
}

pub fn move_colour(rule: usize) -> &'static str {
    colour(Hue::nth(rule))
}

/// A user's text as character data. What XML forbids becomes U+FFFD.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '\t' | '\n' => out.write_str(" "),
            '\u{fffe}' | '\u{ffff}' => out.write_str("\u{fffd}"),
            _ if letter.is_control() => out.write_str("\u{fffd}"),
            _ => write!(out, "{letter}"),
        })
    }
}

/// A number with at most two decimals.
#[derive(Clone, Copy)]
pub struct Short(pub f64);

impl fmt::Display for Short {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", (self.0 * 100.0).round() / 100.0)
    }
}

/// An estimate: the font is the viewer's.
pub fn text_width(text: &str, size: f64) -> f64 {
    let share = |letter: char| match letter {
        '0'..='9' => DIGIT_WIDTH,
        _ => letter.width().unwrap_or(1) as f64 * COLUMN_WIDTH,
    };
    text.chars().map(share).sum::<f64>() * size
}

/// `text`, cut short if it is wider than `room`.
pub fn clipped(text: &str, size: f64, room: f64) -> String {
    if text_width(text, size) <= room {
        return text.into();
    }
    let mut kept = String::new();
    for letter in text.chars() {
        if text_width(&format!("{kept}{letter}…"), size) > room {
            break;
        }
        kept.push(letter);
    }
    kept + "…"
}

/// `class` is of the picture's style sheet, and `y` the baseline.
pub fn text(class: &str, (x, y): (f64, f64), size: f64, text: &str) -> String {
    let (x, y, size, text) = (Short(x), Short(y), Short(size), Escaped(text));
    format!(r#"<text class="{class}" x="{x}" y="{y}" font-size="{size}">{text}</text>"#)
}

pub fn rect((x, y): (f64, f64), (width, height): (f64, f64), radius: f64, paint: &str) -> String {
    let [x, y, width, height, radius] = [x, y, width, height, radius].map(Short);
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#)
}

pub fn fill(colour: &str, opacity: f64) -> String {
    format!(r#"fill="{colour}" fill-opacity="{}""#, Short(opacity))
}

/// A part of a card, drawn from its own top left corner.
#[derive(Default)]
pub struct Block {
    pub markup: String,
    pub height: f64,
}
