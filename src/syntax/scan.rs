//! Rough readings of the text, for where the grammar cannot be used: before it and after an error.

use super::MOST_NESTING;

pub const STATEMENTS: [&str; 26] = [
    "puzzle", "input", "board", "let", "tile", "table", "field", "counter", "mode", "subset",
    "array", "piece", "pieces", "start", "move", "then", "settle", "on", "always", "goal",
    "minimize", "maximize", "answer", "show", "limits", "level",
];

pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\u{a0}')
}

pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The word that a text starts with, which may be empty.
pub fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_letter(c)).unwrap_or(text.len())]
}

/// The first bracket that lies inside too many others.
pub fn nested_too_deeply(source: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let too_deep = brackets(source).find(|&(_, opens)| {
        depth = if opens {
            depth + 1
        } else {
            depth.saturating_sub(1)
        };
        depth > MOST_NESTING
    });
    too_deep.map(|(at, _)| at)
}

/// The innermost bracket that is still open at the end of the text.
pub fn open_bracket(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for (at, opens) in brackets(text) {
        if opens {
            open.push(at);
        } else {
            open.pop();
        }
    }
    open.pop()
}

/// The next line after `error` that starts a statement in its first column.
pub fn next_statement(source: &str, start: usize, error: usize) -> Option<usize> {
    let lines = source[error..]
        .match_indices('\n')
        .map(|(at, _)| error + at + 1);
    let mut unindented = lines.filter(|&line| source[line..].starts_with(is_letter));
    let first = unindented.clone().next()?;
    let before = &source[start..first];
    if open_bracket(before).is_none() && !before.trim_end().ends_with([',', ':']) {
        return Some(first);
    }
    unindented.find(|&line| {
        let word = first_word(&source[line..]);
        // These two also start lines of blocks, which need not be indented.
        STATEMENTS.contains(&word) && !matches!(word, "board" | "input")
    })
}

/// Each bracket outside quotes and comments, and whether it opens.
fn brackets(text: &str) -> impl Iterator<Item = (usize, bool)> {
    let bytes = text.as_bytes();
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            next += token_length(bytes.get(at..)?);
            match bytes.get(at)? {
                b'(' | b'[' | b'{' => return Some((at, true)),
                b')' | b']' | b'}' => return Some((at, false)),
                _ => {}
            }
        }
    })
}

/// Comments and quotes are one token each, and so is any other byte.
fn token_length(bytes: &[u8]) -> usize {
    match bytes {
        [b'/', b'/', ..] => memchr::memchr(b'\n', bytes).unwrap_or(bytes.len()),
        [b'"', b'"', b'"', rest @ ..] => {
            memchr::memmem::find(rest, b"\"\"\"").map_or(bytes.len(), |length| length + 6)
        }
        [b'"' | b'\'', ..] => (template_length(bytes).ok_or(0))
            .or_else(|_| quoted_length(bytes))
            .unwrap_or_else(|line| line),
        _ => 1,
    }
}

/// From a quote through its partner; failing that, the error is the length of the line.
pub fn quoted_length(bytes: &[u8]) -> Result<usize, usize> {
    let mut escaped = false;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        match byte {
            b'\n' => return Err(at),
            _ if byte == bytes[0] && !escaped => return Ok(at + 1),
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    Err(bytes.len())
}

/// The length of a string whose braces may hold further strings, if it is whole on its line.
fn template_length(bytes: &[u8]) -> Option<usize> {
    /// Bounds the work that a line full of unclosed braces can cause.
    const LONGEST: usize = 1000;
    // Strings and braces open in turn, so an odd depth is inside a string.
    let (mut depth, mut at) = (1, 1);
    while bytes[0] == b'"' && depth > 0 && at < LONGEST {
        match (*bytes.get(at)?, depth % 2 == 1) {
            (b'\n', _) => return None,
            (b'\\', true) => at += 1,
            (b'{', true) | (b'"', false) => depth += 1,
            (b'"', true) | (b'}', false) => depth -= 1,
            (b'\'', false) => at += quoted_length(&bytes[at..]).ok()? - 1,
            _ => {}
        }
        at += 1;
    }
    (depth == 0).then_some(at)
}
