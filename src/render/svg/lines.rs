//! Legs as lines, arrowheads and stops.

use std::collections::BTreeMap;

use super::layout::Point;
use super::markup::put;
use super::trail::Leg;

/// The path data of one colour.
#[derive(Default)]
struct Paths {
    line: String,
    pen: Option<Point>,
    heads: String,
    landings: String,
    pauses: String,
}

impl Paths {
    fn add(&mut self, leg: &Leg) {
        let [from, to] = leg.ends;
        if from == to {
            return put!(self.pauses, "M{} {}h0", to.0, to.1);
        }
        let first = leg.join.unwrap_or(from);
        if self.pen.replace(to) != Some(first) {
            put!(self.line, "M{} {}", first.0, first.1);
        }
        if first != from {
            put!(self.line, "L{} {}", from.0, from.1);
        }
        match (leg.bend, to.0 - from.0, to.1 - from.1) {
            (Some((x, y)), ..) => put!(self.line, "Q{x} {y} {} {}", to.0, to.1),
            (None, across, 0) => put!(self.line, "h{across}"),
            (None, 0, down) => put!(self.line, "v{down}"),
            (None, across, down) => put!(self.line, "l{across} {down}"),
        }
    }

    fn decorate(&mut self, leg: &Leg, width: i64) {
        if leg.from != leg.to {
            self.heads += &leg.arrowhead(width as f64 * 1.3);
        }
        if leg.bend.is_some() {
            for (x, y) in leg.ends {
                put!(self.landings, "M{x} {y}h0");
            }
        }
    }

    fn markup(&self, colour: &str, width: i64, dotted: bool) -> String {
        let path = |data: &str, paint: String| match data {
            "" => String::new(),
            _ => format!(r#"<path d="{data}" {paint}/>"#),
        };
        let stroke = |width| format!(r#"stroke="{colour}" stroke-width="{width}""#);
        let dots = |width| stroke(width) + r#" stroke-dasharray="none""#;
        let line = if dotted {
            format!(
                r#"{} stroke-dasharray="0 {}""#,
                stroke(width * 4 / 5),
                width * 3 / 2
            )
        } else {
            stroke(width) + r#" pathLength="1""#
        };
        [
            path(&self.pauses, dots(width * 6) + r#" opacity=".45""#),
            path(&self.line, line),
            path(&self.heads, format!(r#"fill="{colour}""#)),
            path(&self.landings, dots(width * 5 / 2)),
        ]
        .concat()
    }
}

/// Lines `width` wide, for a group of class `trail`.
pub fn draw<'a>(legs: impl IntoIterator<Item = &'a Leg>, width: i64, decorated: bool) -> String {
    let mut by_colour = BTreeMap::<_, Paths>::new();
    for leg in legs {
        let paths = by_colour
            .entry((leg.colour, leg.changes_floor))
            .or_default();
        paths.add(leg);
        if decorated {
            paths.decorate(leg, width);
        }
    }
    let by_colour = by_colour.iter();
    by_colour
        .map(|(&(colour, dotted), paths)| paths.markup(colour, width, dotted))
        .collect()
}
