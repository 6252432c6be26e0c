//! Inputs as `level` blocks.

use crate::diagnostic::Fallible;
use crate::judge::{Limits, Trial};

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
    let block = |(trial, name): (&Trial, String)| {
        let answer = trial.expected.text.strip_suffix('\n').unwrap_or_default();
        let expect = match answer.parse::<i32>() {
            Ok(number) if number.to_string() == answer => answer.into(),
            _ => quoted(answer),
        };
        let input = text(&trial.input);
        format!("\nlevel \"{name}\" {{\n  input {input}\n  expect {expect}\n}}\n")
    };
    Ok(trials.iter().zip(names).map(block).collect())
}

/// Between triple quotes, if they can hold it.
fn text(text: &str) -> String {
    if text.is_empty() || text.contains("\"\"\"") {
        return quoted(text);
    }
    let indented = |line: &str| match line {
        "" => "\n".into(),
        _ => format!("    {line}\n"),
    };
    let lines: String = text.lines().map(indented).collect();
    format!("\"\"\"\n{lines}    \"\"\"")
}

fn quoted(text: &str) -> String {
    let escapes = [
        ('\\', "\\\\"),
        ('"', "\\\""),
        ('\n', "\\n"),
        ('\t', "\\t"),
        ('{', "\\{"),
        ('}', "\\}"),
    ];
    let escaped = (escapes.iter()).fold(text.to_owned(), |text, (c, escape)| {
        text.replace(*c, escape)
    });
    format!("\"{escaped}\"")
}
