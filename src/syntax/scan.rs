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

/// Skips whitespace and comments.
pub fn skip_blank(source: &str, mut at: usize) -> usize {
    loop {
        let rest = source[at..].trim_start_matches(|c| is_space(c) || c == '\n');
        at = source.len() - rest.len();
        if !rest.starts_with("//") {
            return at;
        }
        at += token_length(rest.as_bytes());
    }
}

/// Where the statement after a faulty one begins: at a line that is indented no further than it.
///
/// The parser may have run on into that line, past an open bracket or a last comma.
pub fn next_statement(source: &str, start: usize, error: usize) -> Option<usize> {
    let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let (bytes, most_indent) = (source.as_bytes(), start - line_start);
    let (mut at, mut depth, mut goes_on) = (start, 0_usize, false);
    loop {
        let (byte, length) = (*bytes.get(at)?, token_length(&bytes[at..]));
        at += length;
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if byte == b'\n' {
            let line = source[at..].trim_start_matches(is_space);
            let begins = source.len() - line.len();
            let is_over = depth == 0 && !goes_on && begins > error && line.starts_with(is_letter);
            if begins - at <= most_indent && (is_over || starts_statement(line)) {
                return Some(at);
            }
        } else if !byte.is_ascii_whitespace() && !bytes[at - length..].starts_with(b"//") {
            goes_on = matches!(byte, b',' | b':');
        }
    }
}

/// By its first two words, which tell it from a name or an operator that goes on with another line.
fn starts_statement(line: &str) -> bool {
    let word = first_word(line);
    let rest = line[word.len()..].trim_start_matches(is_space);
    match word {
        // These also start lines of blocks, which need not be indented.
        "board" => false,
        "input" | "limits" => rest.starts_with('{'),
        "on" => matches!(first_word(rest), "enter" | "move"),
        "then" => rest.lines().next().is_some_and(|line| line.contains(':')),
        _ => STATEMENTS.contains(&word),
    }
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
pub fn token_length(bytes: &[u8]) -> usize {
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
