//! From a puzzle's text to typed rules, or to all of its errors. Knows nothing of any input.

mod answer;
mod broken;
mod builtin;
mod call;
mod checker;
mod definition;
mod effect;
mod expression;
mod field;
mod game;
mod generator;
mod index;
mod input;
mod limit_function;
mod limits;
mod list_function;
mod mismatch;
mod move_record;
mod movement;
mod name;
mod operator;
mod outline;
mod property;
mod ranking;
mod refusal;
mod scope;
mod show;
mod subset;
mod summary;
mod symbol;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod types;
mod variable;
mod wanted;
mod warning;

use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::rules::{RecordType, Rules, Type};
use crate::syntax::tree::{Statement, StatementKind};
use crate::syntax::{self, MOST_ERRORS, Parse};
pub use builtin::{PREDEFINED, Predefined};
use checker::Checker;
pub use outline::Meaning;
use outline::Outline;
pub use property::properties;

/// What stands between a puzzle's own text and the limits added to it.
pub const ADDED_LIMITS: &str = "\nlimits {\n";

#[derive(Debug)]
pub struct Checked {
    /// `None` exactly when there is an error.
    pub rules: Option<Rules>,
    /// Errors, or else warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn check(source: &str) -> Checked {
    check_extended(source, source.len())
}

/// Checks a puzzle as if its `limits` ended with more lines. Spans lie in the text returned, which
/// starts with `source`.
pub fn check_with_limits(source: &str, limits: &[String]) -> (String, Checked) {
    let alone = check(source);
    if limits.is_empty() || alone.rules.is_none() {
        return (source.to_owned(), alone);
    }
    let text = format!("{source}{ADDED_LIMITS}{}\n}}\n", limits.join("\n"));
    let checked = check_extended(&text, source.len());
    (text, checked)
}

/// What an editor learns of a puzzle, faulty or not.
#[derive(Default)]
pub struct Findings {
    /// Each name that the puzzle declares outside any expression, and where.
    pub declared: Vec<(Meaning, Span)>,
    /// Of each expression and declared name. In a function, one place may have several.
    pub types: Vec<(Span, Type)>,
    pub records: Vec<RecordType>,
}

pub fn examine(source: &str, parse: &Parse) -> (Checked, Findings) {
    check_parsed(source, source.len(), parse, true)
}

fn check_extended(text: &str, own_length: usize) -> Checked {
    check_parsed(text, own_length, &syntax::parse(text), false).0
}

/// What follows `own_length` is one more `limits` block.
fn check_parsed(
    text: &str,
    own_length: usize,
    parse: &Parse,
    keeps_types: bool,
) -> (Checked, Findings) {
    let (statements, mut errors) = (&parse.statements, parse.errors.clone());
    if parse.gave_up {
        return (conclude(None, errors), Findings::default());
    }
    let own = statements.partition_point(|statement| statement.span.start < own_length);
    let (own, added) = statements.split_at(own);

    let mut outline = Outline::new(own, &mut errors);
    match added {
        _ if !parse.errors.is_empty() => {}
        [] => {}
        [
            Statement {
                kind: StatementKind::Limits(lines),
                span,
                ..
            },
        ] => {
            outline.limits.push((*span, lines));
        }
        [.., last] => errors.push(Diagnostic::error("this is not a limit").at(last.span, "")),
    }
    let mut checker = Checker::new(text, &outline, errors);
    checker.types = keeps_types.then(Vec::new);
    let (rules, diagnostics, types) = checker.run();
    let findings = Findings {
        declared: outline.names.values().copied().collect(),
        types,
        records: rules.records.clone(),
    };
    (conclude(Some(rules), diagnostics), findings)
}

fn conclude(rules: Option<Rules>, mut diagnostics: Vec<Diagnostic>) -> Checked {
    let failed = diagnostics.iter().any(|d| d.severity == Severity::Error);
    diagnostics.sort_by_key(|diagnostic| place(diagnostic).map(|span| span.start));
    if diagnostics.len() > MOST_ERRORS {
        diagnostics.truncate(MOST_ERRORS);
        diagnostics.push(if failed {
            Diagnostic::error(format!("stopped after {MOST_ERRORS} errors"))
        } else {
            Diagnostic::warning(format!("stopped after {MOST_ERRORS} warnings"))
        });
    }
    let rules = rules.filter(|_| !failed);
    Checked { rules, diagnostics }
}

fn place(diagnostic: &Diagnostic) -> Option<Span> {
    diagnostic.labels.first().map(|label| label.span)
}

fn twice(what: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} twice"))
        .at(again, "again here")
        .at(first, "first here")
}

/// An error for each name that an earlier one in the list already has.
fn repeats<'t>(
    names: impl IntoIterator<Item = (&'t str, Span)>,
    what: impl Fn(&str) -> String,
) -> Vec<Diagnostic> {
    let mut seen = hashbrown::HashMap::new();
    let errors = names.into_iter().filter_map(|(name, span)| {
        let first = *seen.entry(name).or_insert(span);
        (first != span).then(|| twice(&what(name), span, first))
    });
    errors.collect()
}
