//! Words a syntax error in the language's terms: what was found, and what could stand there.

use super::scan::{self, STATEMENTS};
use super::wording::{did_you_mean, one_of};
use super::{Rule, cause};
use crate::diagnostic::{Diagnostic, Span};

pub const CLAUSES: [&str; 14] = [
    "step", "knight", "slider", "goto", "stay", "onto", "length", "until", "while", "pushing",
    "if", "cost", "set", "spend",
];

const TWO_SIGNS: [&str; 18] = [
    "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&&", "||", "=<", "=>", "..", "++", "--",
    ":=", "/*",
];

/// Where the parser could go no further.
pub struct Stuck<'s> {
    pub source: &'s str,
    /// Where this attempt to parse began.
    pub start: usize,
    pub at: usize,
    /// The token at `at`; empty at the end of a line or of the file.
    pub found: &'s str,
    expected: Vec<Rule>,
}

impl<'s> Stuck<'s> {
    pub fn new(source: &'s str, start: usize, at: usize, expected: Vec<Rule>) -> Self {
        Self {
            source,
            start,
            at,
            found: token(&source[at..]),
            expected: expected.into_iter().flat_map(first_words).collect(),
        }
    }

    pub fn explain(&self) -> Diagnostic {
        cause::known_cause(self).unwrap_or_else(|| Diagnostic {
            hint: self.spelling().or_else(|| self.menu()),
            ..self.mismatch()
        })
    }

    pub fn span(&self) -> Span {
        Span::new(self.at, self.at + self.found.len())
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    pub fn expects_statement(&self) -> bool {
        self.expects(Rule::kw_tile) || self.expects(Rule::EOI)
    }

    pub fn expects_clause(&self) -> bool {
        self.expects(Rule::kw_step)
    }

    pub fn expects_value(&self) -> bool {
        use Rule::{choice, expr, first_choice, first_value, number};
        let values = [expr, number, choice, first_choice, first_value];
        values.into_iter().any(|rule| self.expects(rule))
    }

    pub fn follows_value(&self) -> bool {
        self.expects(Rule::additive)
    }

    /// The text before the error, less the blank space that ends it.
    pub fn before(&self) -> &'s str {
        self.source[self.start..self.at].trim_end()
    }

    pub fn starts_line(&self) -> bool {
        let before = self.source[..self.at].trim_end_matches(scan::is_space);
        before.is_empty() || before.ends_with('\n')
    }

    pub fn keywords(&self) -> Vec<String> {
        self.expected.iter().copied().filter_map(keyword).collect()
    }

    /// "expected this, found that".
    pub fn mismatch(&self) -> Diagnostic {
        let found = match self.found {
            "" if self.at == self.source.len() => "the end of the file".into(),
            "" => "the end of the line".into(),
            token => format!("`{token}`"),
        };
        let options = self.options();
        let message = if options.is_empty() {
            format!("did not expect {found}")
        } else {
            format!("expected {}, found {found}", one_of(&options))
        };
        Diagnostic::error(message).at(self.span(), "here")
    }

    fn options(&self) -> Vec<String> {
        if self.expects_statement() {
            return vec!["a statement".into()];
        }
        if self.expects_clause() {
            return vec!["a clause".into()];
        }
        let value = self.expects_value().then(|| "a value".to_owned());
        let mut options = Vec::from_iter(value);
        let described = self.expected.iter().filter_map(|&rule| self.describe(rule));
        for option in described {
            if !options.contains(&option) {
                options.push(option);
            }
        }
        // Phrases come first, then words, then signs, then the end of the line.
        options.sort_by_key(|it| {
            (
                it.starts_with("the end"),
                it.len() <= 3,
                it.starts_with('`'),
            )
        });
        options
    }

    /// Leaves out what would only go on with an expression, or start one.
    fn describe(&self, rule: Rule) -> Option<String> {
        let in_expression = self.expects_value() || self.follows_value();
        let phrase = match rule {
            Rule::kw_ignoring => None,
            Rule::string if self.expects(Rule::kw_ignoring) => Some("a quoted text"),
            Rule::kw_and | Rule::kw_or | Rule::kw_not | Rule::kw_true | Rule::kw_false => None,
            Rule::kw_if | Rule::kw_at | Rule::kw_for | Rule::name if in_expression => None,
            Rule::open_paren if !in_expression => Some("`(`"),
            Rule::name | Rule::numbers => Some("a name"),
            Rule::open_bracket | Rule::domain if !in_expression => Some("`[`"),
            Rule::string | Rule::raw_string => Some("a string"),
            Rule::integer => Some("a number"),
            Rule::sizes => Some("a size, such as `H by W`"),
            Rule::membership if !self.follows_value() => Some("`in`, `on` or `touches`"),
            Rule::close_paren => Some("`)`"),
            Rule::close_bracket => Some("`]`"),
            Rule::open_brace => Some("`{`"),
            Rule::close_brace => Some("`}`"),
            Rule::comma => Some("`,`"),
            Rule::colon => Some("`:`"),
            Rule::equals if !self.expects(Rule::kw_digits) => Some("`=`"),
            Rule::change => Some("`+=`, `-=`"),
            Rule::additive
                if !self.found.is_empty() && !self.found.starts_with(scan::is_letter) =>
            {
                Some("an operator")
            }
            Rule::line_end => Some("the end of the line"),
            _ => return keyword(rule).map(|keyword| format!("`{keyword}`")),
        };
        phrase.map(str::to_owned)
    }

    pub fn spelling(&self) -> Option<String> {
        did_you_mean(self.found, self.keywords().iter().map(String::as_str))
    }

    fn menu(&self) -> Option<String> {
        let (what, words) = if self.expects_statement() {
            ("statement", &STATEMENTS[..])
        } else if self.expects_clause() {
            ("clause", &CLAUSES[..])
        } else {
            return None;
        };
        Some(format!("a {what} starts with one of: {}", words.join(" ")))
    }
}

/// Where a rule has several ways to start, pest names the rule in place of them.
fn first_words(rule: Rule) -> Vec<Rule> {
    use Rule::*;
    match rule {
        move_statement => vec![kw_move, kw_then, kw_settle],
        ranking => vec![kw_minimize, kw_maximize],
        group => vec![kw_piece, kw_pieces],
        grid => vec![kw_numbers, kw_digits, kw_chars, kw_lines, kw_brackets],
        run => vec![kw_numbers, kw_digits, kw_chars, kw_words],
        _ => vec![rule],
    }
}

fn keyword(rule: Rule) -> Option<String> {
    format!("{rule:?}").strip_prefix("kw_").map(str::to_owned)
}

fn token(text: &str) -> &str {
    let Some(first) = text.chars().next().filter(|&c| c != '\n' && c != '\r') else {
        return "";
    };
    let length = match first {
        '"' if text.starts_with("\"\"\"") => 3,
        '"' | '\'' => scan::quoted_length(text.as_bytes()).unwrap_or(1),
        _ if scan::is_letter(first) => scan::first_word(text).len(),
        _ if TWO_SIGNS.iter().any(|signs| text.starts_with(signs)) => 2,
        _ => first.len_utf8(),
    };
    &text[..length]
}
