//! The library's public face. Whatever is here is promised for good.

mod error;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod options;
mod outcome;

pub use error::{Error, ErrorKind};
pub use options::Options;
pub use outcome::{Move, Outcome};

use crate::budget::Budget;
use crate::check::check;
use crate::diagnostic::Fallible;
use crate::input::Reader;
use crate::model::{Model, World};
use crate::rules::Rules;
use crate::search::Engine;
use crate::solved::Solved;

/// The rules of a puzzle, parsed and checked. It can solve any number of inputs, on any thread.
#[derive(Clone)]
pub struct Puzzle {
    source: String,
    rules: Rules,
}

impl Puzzle {
    /// Reads the text of a `.puzzle` file.
    ///
    /// # Errors
    ///
    /// Fails with all the errors in the text. Warnings are not reported.
    pub fn parse(source: &str) -> Result<Self, Error> {
        let source = without_mark(source);
        let checked = check(source);
        match checked.rules {
            Some(rules) => Ok(Self {
                source: source.to_owned(),
                rules,
            }),
            None => Err(Error::in_puzzle(&checked.diagnostics, source)),
        }
    }

    /// The title in its `puzzle` statement.
    pub fn title(&self) -> Option<&str> {
        self.rules.title.as_deref()
    }

    /// Solves an input in the judge's format, and gives one outcome for each of its cases.
    ///
    /// # Errors
    ///
    /// Fails if the input is faulty, if a rule fails on it, or if any case runs into a limit. A
    /// case with no solution is not an error.
    pub fn solve(&self, input: &str, options: &Options) -> Result<Vec<Outcome>, Error> {
        let input = without_mark(input);
        self.outcomes(input, options)
            .map_err(|failure| Error::in_solve(failure, &self.source, input))
    }

    fn outcomes(&self, input: &str, options: &Options) -> Fallible<Vec<Outcome>> {
        let (engine, budget) = (Engine::Auto, Budget::new(options.time, options.memory));
        let cases = Reader::new(&self.rules, input, &budget, engine.solver()).checked()?;
        let outcomes = cases.map(|case| {
            let world = World::new(&self.rules, case?, &budget, engine.solver());
            let model = Model::new(&world)?;
            let outcome = Outcome::new(&Solved::find(&model, engine, options.detail)?);
            budget.restart();
            Ok(outcome)
        });
        outcomes.collect()
    }
}

impl std::fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = out.debug_struct("Puzzle");
        fields.field("title", &self.title()).finish_non_exhaustive()
    }
}

/// `fs::read_to_string` keeps a byte-order mark.
fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
