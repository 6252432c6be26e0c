//! Runs the grammar on one statement after another, and finds the next one after an error.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::explain::Stuck;
use super::node::Node;
use super::{Grammar, Rule, scan, too_deep};
use crate::diagnostic::{Diagnostic, Span};

pub enum Attempt<'s> {
    Parsed(Node<'s>),
    /// All that is skipped, and why.
    Failed(Span, Box<Diagnostic>),
}

pub fn each_statement(source: &str) -> impl Iterator<Item = Attempt<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let offset = next;
        match Grammar::parse(Rule::next_statement, &source[offset..]) {
            Ok(mut pairs) => {
                let pair = pairs.next().filter(|it| it.as_rule() != Rule::EOI)?;
                next += pairs.next().expect("a statement ends").as_span().end();
                Some(Attempt::Parsed(Node { pair, offset }))
            }
            Err(error) => {
                let start = scan::skip_blank(source, offset);
                let (at, error) = match stuck(source, start, offset, error) {
                    Ok(stuck) => (stuck.at, stuck.explain()),
                    Err(at) => (at, too_deep(Span::new(at, at))),
                };
                next = scan::next_statement(source, start, at).unwrap_or(source.len());
                let end = start + source[start..next].trim_end().len();
                Some(Attempt::Failed(Span::new(start, end), error.into()))
            }
        }
    })
}

/// The statement begins at `start`, and pest's text at `offset`. Fails with the place where pest ran
/// out of stack.
pub fn stuck(
    source: &str,
    start: usize,
    offset: usize,
    error: Error<Rule>,
) -> Result<Stuck<'_>, usize> {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let at = start.max(offset + at);
    match error.variant {
        ErrorVariant::ParsingError { positives, .. } => {
            Ok(Stuck::new(source, start, at, positives))
        }
        ErrorVariant::CustomError { .. } => Err(at),
    }
}
