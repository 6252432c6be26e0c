//! Compiles emitted programs, and compares what they print with what the library answers. Random
//! rules are tried beside their generators, in `search::tests`.

mod cases;
pub mod compiler;
mod gallery;
mod reading;
mod text;

use compiler::{Build, Compiled};

use crate::api::{Options, Puzzle};

/// What `puzzle run` prints; `None` for a fault.
fn expected(puzzle: &Puzzle, input: &str) -> Option<String> {
    let outcomes = puzzle.solve(input, &Options::default()).ok()?;
    Some(
        outcomes
            .iter()
            .map(|it| format!("{}\n", it.answer()))
            .collect(),
    )
}

/// Gives how many of the inputs have an answer; `None` where there is no compiler.
fn agree(
    source: &str,
    build: Build,
    inputs: impl IntoIterator<Item = impl AsRef<str>>,
) -> Option<usize> {
    let puzzle = Puzzle::parse(source).unwrap_or_else(|error| panic!("{error}"));
    let (program, mut answered) = (Compiled::new(source, build)?, 0);
    for input in inputs {
        let (input, found) = (input.as_ref(), program.run(input.as_ref()));
        let expected = expected(&puzzle, input);
        assert_eq!(
            found.as_ref().ok(),
            expected.as_ref(),
            "{found:?}\n{source}\non {input:?}"
        );
        answered += usize::from(expected.is_some());
    }
    Some(answered)
}

/// For inputs that all have an answer.
fn agree_on_all(source: &str, inputs: &[&str]) {
    let answered = agree(source, Build::Sanitized, inputs);
    assert!(answered.is_none_or(|it| it == inputs.len()), "{source}");
}

fn text_of(source: &str) -> String {
    let checked = crate::check::check(source);
    let rules = checked
        .rules
        .as_ref()
        .unwrap_or_else(|| panic!("{:?}", checked.diagnostics));
    super::emit(source, rules).unwrap().text
}
