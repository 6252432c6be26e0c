//! From a puzzle's text to a tree with spans. Knows nothing of names or types.

mod attempt;
mod block;
mod cause;
mod clause;
mod expectation;
mod explain;
mod expression;
mod idiom;
pub mod literal;
mod node;
mod scan;
mod statement;
mod text;
mod token;
pub mod tree;
pub mod wording;

use crate::diagnostic::{Diagnostic, Span};
use attempt::Attempt;
pub use expectation::expectation;
pub use explain::CLAUSES;
pub use scan::{STATEMENTS, is_letter};
pub use token::{Token, TokenKind, tokens};
use tree::{Statement, StatementKind};

/// The size of a puzzle, its levels included.
pub const MOST_BYTES: usize = 1 << 20;
/// Brackets and `if`s inside one another.
pub const MOST_NESTING: usize = 40;
/// Operators in one expression, counting those of the expressions that it lies in.
pub const MOST_OPERATORS: usize = 200;
/// Clauses in one statement; also names in one line of input, one record or one list of parameters.
pub const MOST_PARTS: usize = 200;
/// Errors reported for one puzzle; the same goes for warnings.
pub const MOST_ERRORS: usize = 20;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/puzzle.pest"]
struct Grammar;

type Parsed<T> = Result<T, Box<Diagnostic>>;

#[derive(Default)]
pub struct Parse<'s> {
    /// One that has an error is `StatementKind::Broken`.
    pub statements: Vec<Statement<'s>>,
    /// The first error of each broken statement.
    pub errors: Vec<Diagnostic>,
    /// The text was too large, or had too many errors, to be read to its end.
    pub gave_up: bool,
}

pub fn parse(source: &str) -> Parse<'_> {
    let mut parse = Parse::default();
    if let Some(error) = too_large(source) {
        return Parse {
            errors: vec![error],
            gave_up: true,
            ..parse
        };
    }
    for attempt in attempt::each_statement(source) {
        let (span, error) = match attempt {
            Attempt::Parsed(node) => match statement::statement(&node) {
                Ok(statement) => {
                    parse.statements.push(statement);
                    continue;
                }
                Err(error) => (node.span(), *error),
            },
            Attempt::Failed(span, error) => (span, *error),
        };
        parse.statements.push(broken(source, span));
        parse.errors.push(error);
        if parse.errors.len() > MOST_ERRORS {
            return Parse {
                gave_up: true,
                ..parse
            };
        }
    }
    parse
}

pub fn is_name(text: &str) -> bool {
    let name = <Grammar as pest::Parser<Rule>>::parse(Rule::name, text);
    name.is_ok_and(|name| name.as_str() == text)
}

fn too_large(source: &str) -> Option<Diagnostic> {
    if source.len() > MOST_BYTES {
        let message = format!("this puzzle is larger than {} MB", MOST_BYTES >> 20);
        let hint = "keep large levels in input files of their own";
        return Some(Diagnostic::error(message).hint(hint));
    }
    scan::nested_too_deeply(source).map(|bracket| too_deep(Span::new(bracket, bracket + 1)))
}

fn broken(source: &str, span: Span) -> Statement<'_> {
    let words = token::rough_tokens(source, span)
        .filter(|it| matches!(it.kind, TokenKind::Name | TokenKind::Keyword));
    let mut words = words.map(|Token { span, .. }| tree::Name {
        text: &source[span.start..span.end],
        span,
    });
    Statement {
        keyword: words.next().unwrap_or(tree::Name { text: "", span }),
        span,
        kind: StatementKind::Broken(words.collect()),
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is nested more than {MOST_NESTING} deep"))
        .at(span, "too deep")
        .hint("name the inner parts with `let`")
}
