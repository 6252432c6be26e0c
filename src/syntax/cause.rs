//! Recognises the usual causes of a syntax error.

use super::Rule;
use super::explain::{CLAUSES, Stuck};
use super::idiom::{foreign_form, missing_feature};
use super::scan::{self, STATEMENTS};
use super::wording::suggest;
use crate::diagnostic::{Diagnostic, Span};

pub const RESERVED: [&str; 16] = [
    "and", "any", "at", "else", "false", "for", "if", "in", "not", "of", "on", "or", "then",
    "touches", "true", "where",
];

pub fn known_cause(stuck: &Stuck) -> Option<Diagnostic> {
    let causes = [
        foreign_character,
        quotes,
        unclosed_bracket,
        capitals,
        misplaced_word,
        foreign_sign,
        broken_line,
        foreign_form,
        missing_feature,
    ];
    causes.into_iter().find_map(|cause| cause(stuck))
}

fn error(stuck: &Stuck, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message)
        .at(stuck.span(), "here")
        .hint(hint)
}

fn foreign_character(stuck: &Stuck) -> Option<Diagnostic> {
    let first = stuck.found.chars().next()?;
    let (what, hint) = match first {
        '‘' | '’' | '´' | '`' => (
            "a curly or slanted quote",
            "chars take straight quotes: `'#'`",
        ),
        '“' | '”' | '„' => ("a curly quote", "strings take straight quotes: `\"text\"`"),
        '–' | '—' | '−' => ("a dash, not a minus", "type a plain `-`"),
        '…' => ("an ellipsis", "a range is written with two dots: `1..3`"),
        '≤' | '≥' | '≠' | '×' => ("not an operator", "write `<=`, `>=`, `!=` or `*`"),
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", "type its plain form"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("invisible", "delete it"),
        _ if first.is_whitespace() => ("an unusual space", "replace it with a plain space"),
        _ if first.is_control() => ("a control character", "delete it"),
        _ => return None,
    };
    let message = format!("this character, U+{:04X}, is {what}", u32::from(first));
    Some(error(stuck, message, hint))
}

fn quotes(stuck: &Stuck) -> Option<Diagnostic> {
    let (message, hint) = match stuck.found {
        "" if stuck.expects(Rule::close_quote) => (
            "this string is not closed",
            "end it with `\"`; `\\n` starts a new line",
        ),
        "\"" if stuck.expects(Rule::close_brace) && stuck.follows_value() => (
            "a `{` in this string is not closed",
            "end the value with `}`, or write `\\{` for a brace",
        ),
        "\"" => (
            "this string is not closed",
            "end it with `\"` on the same line",
        ),
        "'" => (
            "this char is not closed",
            r"end it with `'`; a backslash is `'\\'` and a quote is `'\''`",
        ),
        "\"\"\"" if stuck.expects_value() => {
            ("only a level takes `\"\"\"`", "write `\\n` for a new line")
        }
        "}" if stuck.expects_value()
            && stuck.before().ends_with('{')
            && !stuck.expects(Rule::close_brace) =>
        {
            ("these braces hold no value", "write `\\{` for a brace")
        }
        "\"\"\"" if stuck.expects(Rule::raw_string) => (
            "this `\"\"\"` is never closed",
            "end the text with `\"\"\"` on a line of its own",
        ),
        _ => return None,
    };
    Some(error(stuck, message, hint))
}

/// The parser runs on past an open bracket, and stops only at a later statement.
fn unclosed_bracket(stuck: &Stuck) -> Option<Diagnostic> {
    let open = stuck.start + scan::open_bracket(stuck.before())?;
    let bracket = &stuck.source[open..=open];
    let starts_statement = |line: &str| {
        let word = scan::first_word(line.trim_start_matches(scan::is_space));
        STATEMENTS.contains(&word) && !(bracket == "{" && matches!(word, "board" | "input"))
    };
    let line = stuck.source[..stuck.at].rfind('\n').map_or(0, |at| at + 1);
    let ran_on = line > open && starts_statement(&stuck.source[line..]);
    let never_closed = scan::open_bracket(&stuck.source[open..]).is_some();
    let stopped = stuck.at == stuck.source.len() || ran_on;
    (stopped && never_closed).then(|| {
        let closing = match bracket {
            "(" => ')',
            "[" => ']',
            _ => '}',
        };
        Diagnostic::error(format!("this `{bracket}` is never closed"))
            .at(Span::new(open, open + 1), "opened here")
            .hint(format!("add the `{closing}`"))
    })
}

/// A word in capitals may have been taken for a name, which stops the parser one word later.
fn capitals(stuck: &Stuck) -> Option<Diagnostic> {
    let keywords = stuck.keywords();
    let before = stuck.before();
    let last_word = before.trim_end_matches(scan::is_letter).len();
    let suspects = [
        (stuck.found, stuck.at),
        (&before[last_word..], stuck.start + last_word),
    ];
    suspects.into_iter().find_map(|(word, at)| {
        let lower = word.to_lowercase();
        let is_keyword = RESERVED.contains(&&*lower) || at == stuck.at && keywords.contains(&lower);
        (is_keyword && lower != word).then(|| {
            Diagnostic::error("keywords are written in lower case")
                .at(Span::new(at, at + word.len()), "here")
                .hint(suggest(&lower))
        })
    })
}

fn misplaced_word(stuck: &Stuck) -> Option<Diagnostic> {
    let word = stuck.found;
    if word == "any" && stuck.expects_value() {
        let hint = "to test a list, use `in` or `some(... for x in LIST)`";
        return Some(error(
            stuck,
            "`any` stands only directly after a plain `=`",
            hint,
        ));
    }
    let wants_name = stuck.expects(Rule::name) && !stuck.expects_value();
    (wants_name && RESERVED.contains(&word)).then(|| {
        let message = format!("`{word}` is a reserved word, and cannot be a name");
        error(
            stuck,
            message,
            format!("these are reserved: {}", RESERVED.join(" ")),
        )
    })
}

/// Signs from other languages.
fn foreign_sign(stuck: &Stuck) -> Option<Diagnostic> {
    let hint = match stuck.found {
        "#" if stuck.expects_value() && !stuck.starts_line() => {
            "a char is written in quotes: `'#'`"
        }
        "#" | "/*" => "a comment starts with `//`",
        "&&" => "write `and`",
        "&" => "write `and`; `bit(n, k)` tests one bit of a number",
        "||" | "|" => "write `or`",
        "!" => "write `not`",
        ";" => "a statement ends with its line, and commas separate its clauses",
        "?" => "write `if CONDITION then A else B`",
        "^" => "write `pow(a, b)` for a power, or `xor(a, b)`",
        "*" if stuck.before().ends_with('*') => "write `pow(a, b)`",
        "*" if stuck.before().ends_with('/') => "a comment starts with `//`",
        ">" if stuck.before().ends_with('<') => "write `!=`",
        "<" | ">" if stuck.before().ends_with(stuck.found) => {
            "there are no shifts: write `n * pow(2, k)` or `n / pow(2, k)`"
        }
        "=<" => "write `<=`",
        "=>" => "write `>=`",
        "=" if stuck.expects(Rule::comparison) => "to compare, write `==`",
        "==" | ":=" | ":" if stuck.expects(Rule::equals) => "to give a value, write `=`",
        "*=" | "/=" | "%=" | "++" | "--" if stuck.expects(Rule::change) => {
            "write it out, as in `set x = x * 2` or `set x += 1`"
        }
        _ => return None,
    };
    Some(stuck.mismatch().hint(hint))
}

/// A statement that was meant to go on, or to end.
fn broken_line(stuck: &Stuck) -> Option<Diagnostic> {
    let is_clause = CLAUSES.contains(&stuck.found)
        || matches!(
            stuck.found,
            "solid" | "sink" | "wraps" | "capped" | "overlapping"
        );
    let goes_on = matches!(
        stuck.found,
        "and" | "or" | "else" | "for" | "where" | "+" | "-"
    );
    let ends_early = stuck.found.is_empty() && (stuck.expects_value() || stuck.expects_clause());
    let hint = if is_clause && stuck.expects_statement() {
        "to go on with the statement above, end its line with a comma"
    } else if is_clause && stuck.expects(Rule::comma) && stuck.expects(Rule::line_end) {
        "put a comma before it"
    } else if STATEMENTS.contains(&stuck.found) && stuck.expects_clause() && stuck.starts_line() {
        "the line above ends with a comma or a colon, so its statement goes on here"
    } else if ends_early || goes_on && stuck.expects_statement() {
        "a statement ends with its line, unless the line ends in a comma or a colon, or a bracket is open"
    } else {
        return None;
    };
    Some(stuck.mismatch().hint(hint))
}
