//! Standard output for results, and standard error for everything else.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};

use super::status::{Done, Status};
use super::{progress, reported};
use crate::budget::Exhausted;
use crate::diagnostic::{Diagnostic, Failure};
use crate::render::diagnostic::{Sources, render};
use crate::render::escape::escape;

/// Standard output is a terminal that takes colour, and NO_COLOR is not set.
pub fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Writes a result in which users' text has been escaped.
pub fn print(text: &str) -> Done {
    progress::clear();
    let mut stdout = AutoStream::always(io::stdout().lock());
    check_written(
        stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush()),
    )
}

/// Reports a failed write to standard output. A closed pipe ends the command quietly.
pub fn check_written(written: io::Result<()>) -> Done {
    match written {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            reported::closed_pipe();
            Err(Status::Finished)
        }
        Err(error) => Err(refuse(Diagnostic::error(format!(
            "cannot write the output: {}",
            reason(&error)
        )))),
    }
}

/// Writes users' text: exactly to a file or a pipe, and with controls spelled out to a terminal.
pub fn print_verbatim(text: &str) -> Done {
    if !io::stdout().is_terminal() {
        return print(text);
    }
    let line = |line: &str| line.split('\t').map(escape).collect::<Vec<_>>().join("\t");
    print(&text.split('\n').map(line).collect::<Vec<_>>().join("\n"))
}

/// Writes to standard error, where a failure has nowhere to be reported.
pub fn note(text: &str) {
    progress::clear();
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

pub fn report(diagnostic: &Diagnostic, sources: &Sources) {
    let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    note(&render(diagnostic, sources, colour));
}

/// Reports a fault that points into no text.
pub fn refuse(diagnostic: Diagnostic) -> Status {
    report(&diagnostic, &Sources::default());
    Status::Fault
}

/// Reports a failure. `subject`, such as a case or a file, says what it stopped.
pub fn fail(failure: Failure, subject: Option<&str>, sources: &Sources) -> Status {
    let (mut diagnostic, status) = match failure {
        Failure::Fault(diagnostic) => {
            reported::fault();
            (*diagnostic, Status::Fault)
        }
        Failure::Exhausted(limit) => {
            reported::limit(limit);
            (describe(limit), Status::Exhausted)
        }
    };
    if let Some(subject) = subject {
        diagnostic.message = format!("{}: {}", escape(subject), diagnostic.message);
    }
    report(&diagnostic, sources);
    status
}

fn describe(limit: Exhausted) -> Diagnostic {
    let error = Diagnostic::error(limit.to_string());
    match limit {
        Exhausted::Time(_) => error.hint("`--time-limit` allows more"),
        Exhausted::TotalTime(_) => error.hint("`--total-time-limit` allows more"),
        Exhausted::Memory(_) => error.hint("`--memory-limit` allows more"),
        Exhausted::SystemMemory => {
            error.hint("the machine, a container or `ulimit` allows no more")
        }
        Exhausted::Cancelled => error,
    }
}

/// The system's words for an error, less its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
