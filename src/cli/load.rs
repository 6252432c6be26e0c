//! A puzzle file, and the inputs that a command works on.

use std::path::Path;

use super::console;
use super::files::Document;
use super::status::{Done, Status};
use crate::budget::Budget;
use crate::check::{ADDED_LIMITS, check_with_limits};
use crate::diagnostic::{Diagnostic, Failure, Origin};
use crate::input::lone_returns;
use crate::judge::Limits;
use crate::render::diagnostic::Sources;
use crate::rules::{Level, Rules};
use crate::search::Engine;

pub struct PuzzleFile {
    pub document: Document,
    pub rules: Rules,
    /// Where the file's own text ends, and any limits from the command line begin.
    pub own_end: usize,
}

/// An input file, or the input of a level.
pub struct Input {
    pub document: Document,
    /// The level's name.
    pub level: Option<String>,
}

impl Input {
    pub fn read(path: &Path, budget: &Budget) -> Done<Self> {
        Document::read(path, Origin::Input, budget).map(Self::from)
    }

    pub fn of_level(level: &Level) -> Self {
        Self {
            document: Document::new(format!("level \"{}\"", level.name), level.input.clone()),
            level: Some(level.name.clone()),
        }
    }
}

impl From<Document> for Input {
    fn from(document: Document) -> Self {
        Self {
            document,
            level: None,
        }
    }
}

fn sources_of(puzzle: &Document, own_end: usize) -> Sources<'_> {
    Sources {
        puzzle: Some(puzzle.source()),
        added_limits: (own_end < puzzle.text().len()).then_some(own_end + ADDED_LIMITS.len()),
        ..Sources::default()
    }
}

impl PuzzleFile {
    /// Reads and checks a puzzle, and reports its errors and warnings.
    pub fn load(path: &Path) -> Done<Self> {
        Self::load_with_limits(path, &[])
    }

    /// As if the puzzle's `limits` ended with more lines.
    pub fn load_with_limits(path: &Path, limits: &[String]) -> Done<Self> {
        let own = Document::read(path, Origin::Puzzle, &Budget::default())?;
        let (text, checked) = check_with_limits(own.text(), limits);
        let own_end = own.text().len();
        let document = Document::new(own.name, text);
        let sources = sources_of(&document, own_end);
        if let Some(fault) = lone_returns(document.text(), Origin::Puzzle) {
            return Err(console::fail(fault.into(), None, &sources));
        }
        for diagnostic in &checked.diagnostics {
            console::report(diagnostic, &sources);
        }
        Ok(Self {
            rules: checked.rules.ok_or(Status::Fault)?,
            document,
            own_end,
        })
    }

    pub fn limits<'a>(&'a self, budget: &'a Budget, engine: Engine) -> Done<Limits<'a>> {
        Limits::new(&self.rules, self.own_end, budget, engine).map_err(|failure| self.fail(failure))
    }

    pub fn sources<'a>(&'a self, input: Option<&'a Input>) -> Sources<'a> {
        Sources {
            input: input.map(|input| input.document.source()),
            ..sources_of(&self.document, self.own_end)
        }
    }

    /// Reports a failure that no input has a part in.
    pub fn fail(&self, failure: impl Into<Failure>) -> Status {
        console::fail(failure.into(), None, &self.sources(None))
    }

    pub fn reads_input(&self) -> bool {
        !self.rules.input.header.is_empty() || self.rules.input.cases.is_some()
    }

    /// The file at `path` if there is one, or else the level of that name, or else every level.
    pub fn inputs(
        &self,
        path: Option<&Path>,
        level: Option<&str>,
        budget: &Budget,
    ) -> Done<Vec<Input>> {
        let levels = &self.rules.levels;
        match (path, level) {
            (Some(path), _) => Ok(vec![Input::read(path, budget)?]),
            (None, Some(name)) => Ok(vec![Input::of_level(self.level(name)?)]),
            (None, None) if !levels.is_empty() => Ok(levels.iter().map(Input::of_level).collect()),
            (None, None) if !self.reads_input() => Ok(vec![self.no_input()]),
            (None, None) => {
                let message = format!("{} has no levels", self.document.name);
                let hint = "name an input file after the puzzle, or `-` for standard input";
                Err(self.fail(Diagnostic::error(message).hint(hint)))
            }
        }
    }

    /// For a puzzle that reads nothing.
    pub fn no_input(&self) -> Input {
        Document::new("the input", String::new()).into()
    }

    /// By its name or, failing that, by its number from 1.
    fn level(&self, name: &str) -> Done<&Level> {
        let levels = &self.rules.levels;
        levels
            .iter()
            .find(|level| level.name == name)
            .or_else(|| levels.get(name.parse::<usize>().ok()?.checked_sub(1)?))
            .ok_or_else(|| {
                let fault =
                    Diagnostic::error(format!("{} has no level \"{name}\"", self.document.name));
                let names: Vec<_> = levels
                    .iter()
                    .map(|level| format!("\"{}\"", level.name))
                    .collect();
                self.fail(match names.as_slice() {
                    [] => fault,
                    names => fault.hint(format!("its levels are {}", names.join(", "))),
                })
            })
    }
}
