//! The words of one line of a move list, and how values are spelled in them.

use crate::diagnostic::Span;
use crate::model::{List, Model, Value};
use crate::position::Position;
use crate::render::{self, words::DIRECTIONS};

#[derive(Clone, Copy)]
pub struct Word<'t> {
    pub text: &'t str,
    pub span: Span,
}

/// Splits at spaces and commas, but not within quotes or brackets, and up to a comment. `=`, `:`
/// and whatever is in round brackets are words of their own. The line starts at byte `offset`.
pub fn words(line: &str, offset: usize) -> Vec<Word<'_>> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let (mut words, mut rest) = (Vec::new(), line.trim_start_matches(is_gap));
    while !rest.is_empty() && !rest.starts_with('#') && !rest.starts_with("//") {
        let (text, start) = (&rest[..word_length(rest)], offset + line.len() - rest.len());
        words.push(Word {
            text,
            span: Span::new(start, start + text.len()),
        });
        rest = rest[text.len()..].trim_start_matches(is_gap);
    }
    words
}

fn word_length(text: &str) -> usize {
    let (mut depth, mut quote, mut chars) = (0usize, None, text.char_indices());
    while let Some((at, c)) = chars.next() {
        let is_outside = depth == 0 && quote.is_none();
        match c {
            '=' | ':' if is_outside => return at.max(1),
            _ if is_outside
                && at > 0
                && (c.is_whitespace() || ",#(".contains(c) || text[at..].starts_with("//")) =>
            {
                return at;
            }
            '\\' if quote.is_some() => drop(chars.next()),
            _ if quote.is_some() => quote = quote.filter(|&opening| opening != c),
            '\'' | '"' => quote = Some(c),
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    text.len()
}

pub fn direction_names() -> impl Iterator<Item = &'static str> {
    DIRECTIONS.into_iter().map(|(name, _)| name)
}

pub fn direction(word: &str) -> Option<Position> {
    DIRECTIONS
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
        .map(|(_, direction)| direction)
}

/// `(row, col)`, or `(floor, row, col)` on a board with floors.
pub fn position(word: &str, has_floors: bool) -> Option<Position> {
    let inside = word.strip_prefix('(')?.strip_suffix(')')?;
    let parts = inside
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|part| !part.is_empty());
    match (
        has_floors,
        &parts.map(str::parse).collect::<Result<Vec<_>, _>>().ok()?[..],
    ) {
        (false, &[row, col]) => Some(Position::flat(row, col)),
        (true, &[floor, row, col]) => Some(Position::new(floor, row, col)),
        _ => None,
    }
}

/// A value in full, as one word. `is_direction` is said of the positions in it.
pub fn spell(model: &Model, value: &Value, is_direction: bool) -> String {
    let all = |items: &mut dyn Iterator<Item = Value>| {
        let items: Vec<_> = items
            .map(|item| spell(model, &item, is_direction))
            .collect();
        format!("[{}]", items.join(", "))
    };
    match value {
        Value::List(List::Text(_)) => value.show(model.world.rules),
        Value::List(list) => all(&mut list.iter()),
        Value::Record(fields) => all(&mut fields.iter().cloned()),
        other => render::words::value(model, other, is_direction),
    }
}

/// Whether a word is one of the ways to write a value.
pub fn spells(model: &Model, word: &str, value: &Value) -> bool {
    match value {
        Value::Position(wanted) => {
            direction(word).or(position(word, model.world.rules.has_floors)) == Some(*wanted)
        }
        Value::Char(letter) if word.chars().eq([*letter]) => true,
        Value::Record(fields) => spells(model, word, &Value::list(fields.iter().cloned())),
        Value::List(List::Text(text)) => {
            word.chars().eq(text.iter().copied()) || spell(model, value, false) == word
        }
        Value::List(list) => word
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|inside| {
                let items = words(inside, 0);
                items.len() == list.len()
                    && items
                        .iter()
                        .zip(list.iter())
                        .all(|(item, value)| spells(model, item.text, &value))
            }),
        other => spell(model, other, false) == word,
    }
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn brackets_and_quotes_hold_a_word_together() {
        let texts = |line| {
            words(line, 0)
                .iter()
                .map(|word| word.text)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            texts(" go cars[1] to(1, 2), key='#'// why\r"),
            ["go", "cars[1]", "to", "(1, 2)", "key", "=", "'#'"]
        );
        assert_eq!(texts("case 2: # (two"), ["case", "2", ":"]);
        assert_eq!(texts(r"k = '\'' (1"), ["k", "=", r"'\''", "(1"]);
    }
}
