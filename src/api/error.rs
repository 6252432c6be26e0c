use crate::budget::Exhausted;
use crate::diagnostic::{Diagnostic, Failure};
use crate::render::diagnostic::{Source, Sources, render};

/// Why a puzzle could not be parsed, or an input solved.
///
/// It displays as the `puzzle` command would report it, with the lines at fault and no colour.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", report.trim_end())]
pub struct Error {
    kind: ErrorKind,
    report: String,
}

/// What an [`Error`] is due to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle's text is not valid.
    Puzzle,
    /// The input does not have the puzzle's format, or a rule fails on it.
    Input,
    /// A case ran out of time.
    TimeLimit,
    /// A case ran out of memory.
    MemoryLimit,
}

impl Error {
    /// What it is due to.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn in_puzzle(errors: &[Diagnostic], puzzle: &str) -> Self {
        Self::new(ErrorKind::Puzzle, errors, puzzle, "")
    }

    pub(super) fn in_solve(failure: Failure, puzzle: &str, input: &str) -> Self {
        let (kind, error) = match failure {
            Failure::Fault(error) => (ErrorKind::Input, *error),
            Failure::Exhausted(limit) => {
                let kind = match limit {
                    Exhausted::Time(_) | Exhausted::TotalTime(_) | Exhausted::Cancelled => {
                        ErrorKind::TimeLimit
                    }
                    Exhausted::Memory(_) | Exhausted::SystemMemory => ErrorKind::MemoryLimit,
                };
                (kind, Diagnostic::error(limit.to_string()))
            }
        };
        Self::new(kind, &[error], puzzle, input)
    }

    fn new(kind: ErrorKind, errors: &[Diagnostic], puzzle: &str, input: &str) -> Self {
        let source = |name, text| Some(Source { name, text });
        let sources = Sources {
            puzzle: source("puzzle", puzzle),
            input: source("input", input),
            ..Sources::default()
        };
        let reports = errors.iter().map(|error| render(error, &sources, false));
        let report = reports.collect();
        Self { kind, report }
    }
}
