//! Changes the levels in a puzzle's text, and leaves the rest as it was written.

use std::ops::Range;

use super::outline::Puzzle;
use crate::diagnostic::Span;
use crate::syntax::literal::{block, quoted};
use crate::syntax::parse;
use crate::syntax::tree::StatementKind;

/// The text with another input for a level. Its `expect`, which was of the old one, goes.
pub fn with_input(source: &str, level: usize, input: &str) -> Option<String> {
    let statements = parse(source).statements;
    let mut levels = statements
        .iter()
        .filter_map(|statement| match &statement.kind {
            StatementKind::Level(level) => Some(level),
            _ => None,
        });
    let mut edited = source.to_owned();
    for line in levels.nth(level)?.lines.iter().rev() {
        if line.keyword.text == "input" {
            edited.replace_range(line.span.start..line.span.end, &block(input));
        } else {
            edited.replace_range(with_its_line(source, line.keyword.span.to(line.span)), "");
        }
    }
    Some(edited)
}

/// Its whole line, unless it shares that.
fn with_its_line(source: &str, Span { start, end }: Span) -> Range<usize> {
    let before = source[..start].trim_end_matches([' ', '\t']);
    match before.ends_with('\n') && source[end..].starts_with('\n') {
        true => before.len()..end + 1,
        false => start..end,
    }
}

/// The text with one more level at its end, named after `name`.
pub fn with_level(puzzle: &Puzzle, name: &str, input: &str) -> String {
    let stem = name
        .trim_end_matches(|letter: char| letter.is_ascii_digit())
        .trim_end();
    let is_free = |name: &String| puzzle.rules.levels.iter().all(|level| level.name != *name);
    let name = (2..)
        .map(|number| format!("{stem} {number}").trim_start().to_owned())
        .find(is_free);
    let (source, name) = (puzzle.source.trim_end(), quoted(&name.unwrap_or_default()));
    format!(
        "{source}\n\nlevel {name} {{\n  input {}\n}}\n",
        block(input)
    )
}
