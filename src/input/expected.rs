//! The wording for a value or a text that is not where the `input` block expects it.

use super::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Origin::Input, Span};

/// Chars that show a line to be data in some notation.
const NOTATION: [char; 7] = [':', '=', ',', '[', '(', '{', '"'];

/// `wanted` is not at the cursor, which has skipped whitespace.
pub fn no_number(cursor: &Cursor, wanted: &str) -> Diagnostic {
    if let Some(fault) = ends_before(cursor, wanted).or_else(|| title(cursor, wanted)) {
        return fault;
    }
    let word = cursor.slice(cursor.word());
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let odd = digits.chars().find(|c| !c.is_ascii_digit());
    let label = match odd {
        None if !digits.is_empty() => "this does not fit in 64 bits".into(),
        Some(',' | ';') => "only whitespace separates numbers, and digits are not grouped".into(),
        Some('\u{2212}' | '\u{2013}') => "a minus is written `-`".into(),
        Some(odd) if !odd.is_ascii_graphic() && !odd.is_alphabetic() => {
            format!("this holds U+{:04X}", u32::from(odd))
        }
        _ => "this is not an integer".into(),
    };
    let fault = found_instead(cursor, wanted, &label);
    match odd {
        Some('[') if word.starts_with("[[") => fault.hint(
            "`board brackets numbers` reads a board in JSON, and `ignoring \"[],\"` any other list",
        ),
        Some(odd) if odd.is_alphabetic() && word.starts_with(odd) => fault.hint(
            "in the `input` block, a quoted text reads a fixed label, and `NAME = word` any word",
        ),
        Some(odd) if odd.is_ascii_punctuation() && odd != '.' => {
            let marks = ('!'..='~').filter(|&c| c.is_ascii_punctuation() && c != '-');
            let marks: String = marks.filter(|&c| word.contains(c)).collect();
            fault.hint(format!(
                "after `ignoring {marks:?}` in the `input` block, such marks count as spaces"
            ))
        }
        _ => fault,
    }
}

/// As `no_number`, for a digit, a char, a word or a line.
pub fn no_value(cursor: &Cursor, wanted: &str) -> Diagnostic {
    ends_before(cursor, wanted).unwrap_or_else(|| {
        let found = cursor.peek().unwrap_or_default();
        let span = Span::new(cursor.at, cursor.at + found.len_utf8());
        Diagnostic::error(format!("expected {wanted}, and found {found:?}"))
            .label(Input, span, "here")
    })
}

pub fn no_text(cursor: &Cursor, text: &str) -> Diagnostic {
    let wanted = format!("`{text}`");
    ends_before(cursor, &wanted).unwrap_or_else(|| {
        let start = cursor.rest().get(..text.len());
        let label = match start.is_some_and(|start| start.eq_ignore_ascii_case(text)) {
            true => "the case of the letters differs",
            false => "here",
        };
        let length = cursor
            .words(cursor.rest_of_line())
            .take(text.split_whitespace().count());
        let end = length.last().map_or(cursor.at, |word| {
            word.as_ptr().addr() + word.len() - cursor.text.as_ptr().addr()
        });
        quoting(cursor, Span::new(cursor.at, end), &wanted, label)
    })
}

pub fn found_instead(cursor: &Cursor, wanted: &str, label: &str) -> Diagnostic {
    quoting(cursor, cursor.word(), wanted, label)
}

fn quoting(cursor: &Cursor, span: Span, wanted: &str, label: &str) -> Diagnostic {
    let found = clipped(cursor.slice(span));
    Diagnostic::error(format!("expected {wanted}, and found `{found}`")).label(Input, span, label)
}

pub fn ends_before(cursor: &Cursor, wanted: &str) -> Option<Diagnostic> {
    if cursor.text.trim().is_empty() {
        let message = format!("the input is empty, and should start with {wanted}");
        return Some(Diagnostic::error(message));
    }
    cursor.rest().is_empty().then(|| {
        let message = format!("the input ends before {wanted}");
        Diagnostic::error(message).label(Input, cursor.end(), "it ends here")
    })
}

fn clipped(word: &str) -> String {
    const LONGEST: usize = 24;
    match word.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &word[..cut]),
        None => word.into(),
    }
}

/// A first line of plain words, above a line that starts with a number.
pub fn title(cursor: &Cursor, wanted: &str) -> Option<Diagnostic> {
    let mut below = *cursor;
    let line = below.line()?;
    let text = cursor.slice(line).trim_end_matches(':');
    let is_title = cursor.is_first(line)
        && text.chars().filter(|c| c.is_alphabetic()).count() > 1
        && !text.contains(NOTATION)
        && below.skip_whitespace()
        && below.peek().is_some_and(|c| c.is_ascii_digit() || c == '-');
    is_title.then(|| {
        Diagnostic::error(format!(
            "the input starts with a title, and not with {wanted}"
        ))
        .label(Input, line, "this line is text")
        .hint("remove it; or if it is data, read it with `NAME = line` or `NAME = word`")
    })
}
