//! A checked puzzle, and what the page lists of it.

use serde::Serialize;

use super::ENGINE;
use super::refusal::{Answer, Refusal, report};
use crate::budget::Budget;
use crate::check::check;
use crate::diagnostic::{Diagnostic, Failure, Fallible, Severity};
use crate::input::{Layout, Reader};
use crate::model::{Case, World};
use crate::rules::{Level, Rules};

pub struct Puzzle {
    pub source: String,
    pub rules: Rules,
}

/// One case of an input.
pub struct Picked {
    pub case: Case,
    pub layout: Layout,
    /// How many the input has.
    pub cases: usize,
}

#[derive(Serialize)]
struct Outline<'a> {
    title: Option<&'a str>,
    about: String,
    levels: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    input: &'a str,
    expect: Option<&'a str>,
}

impl Puzzle {
    pub fn check(source: &str) -> Answer<Self> {
        let checked = check(source);
        let Some(rules) = checked.rules else {
            let errors = checked
                .diagnostics
                .iter()
                .filter(|found| found.severity == Severity::Error);
            let reports = errors.map(|error| report(error, source, ""));
            return Err(Refusal::plain(reports.collect::<String>()));
        };
        let source = source.to_owned();
        Ok(Self { source, rules })
    }

    pub fn outline(&self) -> impl Serialize {
        let (rules, format) = (&self.rules, &self.rules.input);
        let listed = rules.levels.iter().map(|level| Listed {
            name: &level.name,
            input: &level.input,
            expect: level.expect.as_ref().map(|(text, _)| text.as_str()),
        });
        let mut levels: Vec<_> = listed.collect();
        if levels.is_empty() && format.header.is_empty() && format.cases.is_none() {
            levels.push(Listed {
                name: "The puzzle",
                input: "",
                expect: None,
            });
        }
        let comment = self
            .source
            .lines()
            .map_while(|line| line.strip_prefix("//"));
        Outline {
            title: rules.title.as_deref(),
            about: comment.map(str::trim).collect::<Vec<_>>().join(" "),
            levels,
        }
    }

    pub fn level(&self, index: usize) -> Answer<&Level> {
        let level = self.rules.levels.get(index);
        level.ok_or(Refusal::plain(
            "Only a level that is written in the puzzle can be changed.",
        ))
    }

    pub fn reader<'a>(&'a self, input: &'a str, budget: &'a Budget) -> Reader<'a> {
        Reader::new(&self.rules, input, budget, ENGINE.solver())
    }

    pub fn world<'a>(&'a self, case: Case, budget: &'a Budget) -> World<'a> {
        World::new(&self.rules, case, budget, ENGINE.solver())
    }

    /// The case at `index`, or the last.
    pub fn pick(&self, input: &str, index: usize, budget: &Budget) -> Fallible<Picked> {
        let (mut reader, mut found, mut cases) = (self.reader(input, budget), None, 0);
        while let Some(case) = reader.next().transpose()? {
            if cases <= index {
                found = Some((case, reader.layout().clone()));
            }
            cases += 1;
        }
        let (case, layout) = found.ok_or(Diagnostic::error("the input has no case"))?;
        Ok(Picked {
            case,
            layout,
            cases,
        })
    }

    /// Words a failure on this input.
    pub fn refuse(&self, input: &str) -> impl Fn(Failure) -> Refusal {
        move |failure| Refusal::new(failure, &self.source, input)
    }
}
