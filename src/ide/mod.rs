//! What an editor shows and does, as plain functions of a puzzle's text. Knows nothing of files,
//! threads or protocols. Every offset and span is in bytes; `Lines` converts them.

mod colours;
mod completion;
mod format;
mod hover;
mod kind;
mod levels;
mod lines;
mod manual;
mod names;
mod navigation;
mod outline;
mod problems;
mod resolve;
#[cfg(test)]
mod tests;

pub use completion::Completion;
pub use format::format;
pub use kind::Kind;
pub use levels::LevelAnswer;
pub use lines::{Lines, Point};
pub use outline::Heading;
pub use problems::Problem;

use crate::check::{self, Checked, Findings};
use crate::diagnostic::Span;
use crate::rules::Type;
use crate::syntax::{self, Token};
use names::Names;

/// One version of a puzzle's text, with all that is known of it. The text may have any faults.
pub struct Document {
    text: String,
    checked: Checked,
    findings: Findings,
    tokens: Vec<Token>,
    statements: Vec<Span>,
    names: Names,
    headings: Vec<Heading>,
}

/// Puts a text in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Document {
    pub fn new(text: String) -> Self {
        let parse = syntax::parse(&text);
        let (checked, findings) = check::examine(&text, &parse);
        let names = resolve::resolve(&text, &parse.statements, &findings);
        Self {
            tokens: syntax::tokens(&text),
            statements: parse.statements.iter().map(|it| it.span).collect(),
            headings: outline::headings(&parse.statements, &names),
            checked,
            findings,
            names,
            text,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn slice(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    /// The last statement that begins at or before an offset.
    fn statement_at(&self, offset: usize) -> Option<Span> {
        let begun = self.statements.partition_point(|it| it.start <= offset);
        self.statements[..begun].last().copied()
    }

    /// The type of the innermost expression that ends at an offset. In a function it has one for
    /// each kind of call.
    fn types_ending_at(&self, end: usize) -> Vec<&Type> {
        let ending = self.findings.types.iter().filter(|it| it.0.end == end);
        let innermost = ending.clone().map(|it| it.0.start).max();
        let mut types = Vec::new();
        for (span, ty) in ending {
            if Some(span.start) == innermost && *ty != Type::Any && !types.contains(&ty) {
                types.push(ty);
            }
        }
        types
    }
}

/// The text after edits that are in order and do not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        edited.extend([&text[done..edit.span.start], &edit.text]);
        done = edit.span.end;
    }
    edited + &text[done..]
}
