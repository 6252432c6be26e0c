//! Reads what stands between quotes.

use super::Parsed;
use super::node::Node;
use super::scan::is_space;
use super::wording::too_large;
use crate::diagnostic::{Diagnostic, Span};

const RAW_QUOTES: &str = "\"\"\"";

pub fn integer(node: &Node) -> Parsed<i64> {
    let number = node.text().parse();
    number.map_err(|_| too_large(node.span()).into())
}

pub fn character(node: &Node) -> Parsed<char> {
    let text = string(node)?;
    let mut chars = text.chars();
    let (Some(only), None) = (chars.next(), chars.next()) else {
        let hint = if text.is_empty() {
            "a space is `' '`, and a quote is `'\\''`"
        } else {
            "several chars are a list, such as `['a', 'b']`; a word to print takes double quotes"
        };
        return Err(Diagnostic::error("a char is exactly one character")
            .at(node.span(), format!("this has {}", text.chars().count()))
            .hint(hint)
            .into());
    };
    Ok(only)
}

pub fn string(node: &Node) -> Parsed<String> {
    let quoted = node.text();
    unescape(&quoted[1..quoted.len() - 1], node.span().start + 1)
}

/// `start` is where the text lies in the puzzle.
pub fn unescape(text: &str, start: usize) -> Parsed<String> {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        plain.push(match c {
            '\\' => match chars.next().map(|(_, escaped)| escaped) {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(literal @ ('\\' | '\'' | '"' | '{' | '}')) => literal,
                _ => return Err(unknown_escape(start + at, start + chars.offset())),
            },
            '\u{a0}' => ' ',
            '\r' => continue,
            _ => c,
        });
    }
    Ok(plain)
}

fn unknown_escape(start: usize, end: usize) -> Box<Diagnostic> {
    Diagnostic::error("unknown escape")
        .at(Span::new(start, end), "")
        .hint(r#"the escapes are \n \t \\ \' \" \{ and \}; a backslash is written `\\`"#)
        .into()
}

/// The lines between the quotes, each with its newline, less the indent of the closing quotes.
pub fn raw_string(node: &Node) -> Parsed<String> {
    let Span { start, end } = node.span();
    let quotes = RAW_QUOTES.len();
    let text = &node.text()[quotes..end - start - quotes];
    let Some((opening, rest)) = text.split_once('\n') else {
        return Ok(clean(text));
    };
    let beside = opening.trim_start_matches(is_space);
    if !beside.is_empty() && !beside.starts_with("//") {
        return Err(shares_a_line(start, "start the text on the next line"));
    }
    let (body, indent) = rest.split_at(rest.rfind('\n').map_or(0, |newline| newline + 1));
    if !indent.chars().all(is_space) {
        let hint = "move the closing quotes to the next line";
        return Err(shares_a_line(end - quotes, hint));
    }

    let indent = clean(indent);
    let mut lines = String::with_capacity(body.len());
    let mut at = start + quotes + opening.len() + 1;
    for line in body.split_terminator('\n') {
        match clean(line).strip_prefix(&indent) {
            Some(kept) => lines.push_str(kept),
            None if line.chars().all(is_space) => {}
            None => return Err(outdented(Span::new(at, at + line.len()), end - quotes)),
        }
        lines.push('\n');
        at += line.len() + 1;
    }
    Ok(lines)
}

fn clean(text: &str) -> String {
    let kept = text.chars().filter(|&c| c != '\r');
    kept.map(|c| if c == '\u{a0}' { ' ' } else { c }).collect()
}

fn shares_a_line(quotes: usize, hint: &str) -> Box<Diagnostic> {
    Diagnostic::error("`\"\"\"` cannot share a line with the text between them")
        .at(Span::new(quotes, quotes + RAW_QUOTES.len()), "")
        .hint(hint)
        .into()
}

fn outdented(line: Span, closing: usize) -> Box<Diagnostic> {
    let closing = Span::new(closing, closing + RAW_QUOTES.len());
    Diagnostic::error("this line is indented less than the closing quotes")
        .at(line, "")
        .at(closing, "their indent is taken off every line")
        .hint("line them up, with the same spaces or tabs")
        .into()
}
