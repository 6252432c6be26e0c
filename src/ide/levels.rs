//! The answers of a puzzle's levels, to show beside them.

use super::{Document, Edit, Kind, Problem};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Failure, Fallible, Span};
use crate::input::Reader;
use crate::model::{Model, World};
use crate::render::escape::{escape, is_control};
use crate::rules::Rules;
use crate::search::Engine;
use crate::solved::{Detail, Solved};

/// A longer answer is cut short where it is shown.
const MOST_CHARS: usize = 60;

#[derive(Clone, Debug)]
pub struct LevelAnswer {
    /// The level's name.
    pub span: Span,
    /// One short line: the answer, or why there is none.
    pub label: String,
    /// A wrong `expect`, or a fault that the level brings out.
    pub problem: Option<Problem>,
}

impl Document {
    /// How many levels can be solved: none while the puzzle has an error.
    pub fn level_count(&self) -> usize {
        self.checked.rules.as_ref().map_or(0, |it| it.levels.len())
    }

    /// This searches, for as long as the budget allows.
    pub fn solve_level(&self, index: usize, budget: &Budget) -> Option<LevelAnswer> {
        let rules = self.checked.rules.as_ref()?;
        let level = rules.levels.get(index)?;
        let span = self
            .headings
            .iter()
            .filter(|it| it.kind == Kind::Level)
            .nth(index)?
            .name_span;
        let (label, problem) = match answers(rules, &level.input, budget) {
            Ok(found) => {
                let wrong = level
                    .expect
                    .as_ref()
                    .filter(|(expected, _)| *expected != found);
                (
                    format!("= {}", shortened(&found)),
                    wrong.map(|&(_, span)| mismatch(&found, span)),
                )
            }
            Err(Failure::Fault(fault)) => ("fails".into(), Some(Problem::new(&fault, Some(span)))),
            Err(Failure::Exhausted(_)) => ("too large to solve here".into(), None),
        };
        Some(LevelAnswer {
            span,
            label,
            problem,
        })
    }
}

/// What is printed for an input, less its last newline.
fn answers(rules: &Rules, input: &str, budget: &Budget) -> Fallible<String> {
    let engine = Engine::Auto;
    let cases = Reader::new(rules, input, budget, engine.solver()).checked()?;
    let answers = cases.map(|case| {
        let world = World::new(rules, case?, budget, engine.solver());
        Ok(Solved::find(&Model::new(&world)?, engine, Detail::Answer)?.answer)
    });
    Ok(answers.collect::<Fallible<Vec<_>>>()?.join("\n"))
}

fn shortened(answer: &str) -> String {
    let start: String = answer.chars().take(MOST_CHARS).collect();
    let ellipsis = if start.len() < answer.len() {
        "…"
    } else {
        ""
    };
    format!("{}{ellipsis}", escape(&start.replace('\n', " / ")))
}

fn mismatch(found: &str, expect: Span) -> Problem {
    let error = Diagnostic::error(format!("this level's answer is {}", shortened(found)));
    let fix = literal(found).map(|text| Edit { span: expect, text });
    Problem {
        fix,
        ..Problem::new(&error, Some(expect))
    }
}

/// As an `expect` spells it, if it can.
fn literal(answer: &str) -> Option<String> {
    if answer
        .parse::<i64>()
        .is_ok_and(|it| it.to_string() == answer)
    {
        return Some(answer.into());
    }
    let mut quoted = String::from('"');
    for c in answer.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' => quoted.extend(c.escape_default()),
            _ if is_control(c) || c == '\u{a0}' => return None,
            _ => quoted.push(c),
        }
    }
    Some(quoted + "\"")
}
