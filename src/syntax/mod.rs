//! From a puzzle's text to a tree with spans. Knows nothing of names or types.

mod block;
mod cause;
mod clause;
mod explain;
mod expression;
mod idiom;
mod node;
mod scan;
mod statement;
mod text;
pub mod tree;
pub mod wording;

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use crate::diagnostic::{Diagnostic, Span};
use explain::Stuck;
use node::Node;
use tree::Statement;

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

/// Fails with the first error of each faulty statement.
pub fn parse(source: &str) -> Result<Vec<Statement<'_>>, Vec<Diagnostic>> {
    if source.len() > MOST_BYTES {
        let message = format!("this puzzle is larger than {} MB", MOST_BYTES >> 20);
        let hint = "keep large levels in input files of their own";
        return Err(vec![Diagnostic::error(message).hint(hint)]);
    }
    if let Some(bracket) = scan::nested_too_deeply(source) {
        return Err(vec![too_deep(Span::new(bracket, bracket + 1))]);
    }
    let pairs = Grammar::parse(Rule::file, source).map_err(|first| all_errors(source, first))?;

    let (mut statements, mut errors) = (Vec::new(), Vec::new());
    for pair in pairs.filter(|pair| !matches!(pair.as_rule(), Rule::line_end | Rule::EOI)) {
        match statement::statement(&Node::from(pair)) {
            Ok(statement) => statements.push(statement),
            Err(error) => errors.push(*error),
        }
    }
    if errors.is_empty() {
        Ok(statements)
    } else {
        Err(errors)
    }
}

/// Explains an error, then parses on from the next statement to find more.
fn all_errors(source: &str, first: Error<Rule>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let (mut start, mut error) = (0, first);
    while errors.len() <= MOST_ERRORS {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        let at = start + offset;
        let ErrorVariant::ParsingError { positives, .. } = error.variant else {
            errors.push(too_deep(Span::new(at, at)));
            break;
        };
        errors.push(Stuck::new(source, start, at, positives).explain());

        let Some(next) = scan::next_statement(source, start, at) else {
            break;
        };
        match Grammar::parse(Rule::file, &source[next..]) {
            Ok(_) => break,
            Err(later) => (start, error) = (next, later),
        }
    }
    errors
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is nested more than {MOST_NESTING} deep"))
        .at(span, "too deep")
        .hint("name the inner parts with `let`")
}
