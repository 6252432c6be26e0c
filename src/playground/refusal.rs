//! Why a question has no answer.

use serde::Serialize;

use crate::budget::Exhausted;
use crate::diagnostic::{Diagnostic, Failure};
use crate::render::diagnostic::{Source, Sources, render};

pub type Answer<T> = Result<T, Refusal>;

#[derive(Debug, Serialize)]
pub struct Refusal {
    kind: Kind,
    text: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Fault,
    Time,
    Memory,
}

impl Refusal {
    pub fn plain(text: impl ToString) -> Self {
        Self {
            kind: Kind::Fault,
            text: text.to_string(),
        }
    }

    pub fn new(failure: Failure, puzzle: &str, input: &str) -> Self {
        let (kind, error) = match failure {
            Failure::Fault(error) => (Kind::Fault, *error),
            Failure::Exhausted(limit @ (Exhausted::Memory(_) | Exhausted::SystemMemory)) => {
                let hint = "the `puzzle` command can use all of a machine's memory";
                (
                    Kind::Memory,
                    Diagnostic::error(limit.to_string()).hint(hint),
                )
            }
            Failure::Exhausted(limit) => (Kind::Time, Diagnostic::error(limit.to_string())),
        };
        let text = report(&error, puzzle, input);
        Self { kind, text }
    }
}

/// As the command line prints it.
pub fn report(diagnostic: &Diagnostic, puzzle: &str, input: &str) -> String {
    let source = |name, text| Some(Source { name, text });
    let sources = Sources {
        puzzle: source("puzzle", puzzle),
        input: source("input", input),
        ..Sources::default()
    };
    render(diagnostic, &sources, false)
}
