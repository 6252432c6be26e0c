//! Inputs as `level` blocks.

use crate::diagnostic::Fallible;
use crate::judge::{Limits, Trial};
use crate::syntax::literal::{block, quoted};

/// Easiest first, under names that the puzzle does not have yet. Each block follows a blank line.
pub fn render(limits: &Limits, inputs: Vec<String>) -> Fallible<String> {
    let solve = |input| {
        limits.budget.restart();
        Trial::of_text(limits, input)
    };
    let mut trials: Vec<_> = inputs.into_iter().map(solve).collect::<Fallible<_>>()?;
    trials.sort_by_key(|trial| trial.length);
    let levels = &limits.rules.levels;
    let names = (1..).map(|number| format!("Level {number}"));
    let names = names.filter(|name| levels.iter().all(|level| level.name != *name));
    let level = |(trial, name): (&Trial, String)| {
        let answer = trial.expected.text.strip_suffix('\n').unwrap_or_default();
        let expect = match answer.parse::<i32>() {
            Ok(number) if number.to_string() == answer => answer.into(),
            _ => quoted(answer),
        };
        let input = block(&trial.input);
        format!("\nlevel \"{name}\" {{\n  input {input}\n  expect {expect}\n}}\n")
    };
    Ok(trials.iter().zip(names).map(level).collect())
}
