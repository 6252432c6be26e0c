//! Sets a puzzle up for a unit test.

use crate::budget::Budget;
use crate::check::check;
use crate::diagnostic::Fallible;
use crate::input::Reader;
use crate::model::{Model, World};
use crate::rules::Rules;
use crate::search::Engine;

/// Works on the input's first case, with `engine` for its fields.
pub fn try_with_model<T>(
    rules: &Rules,
    input: &str,
    engine: Engine,
    work: impl FnOnce(&Model) -> Fallible<T>,
) -> Fallible<T> {
    let (budget, solver) = (Budget::default(), engine.solver());
    let case = Reader::new(rules, input, &budget, solver).next().unwrap()?;
    work(&Model::new(&World::new(rules, case, &budget, solver))?)
}

/// For a puzzle and an input that have no fault.
pub fn with_model<T>(source: &str, input: &str, work: impl FnOnce(&Model) -> T) -> T {
    let checked = check(source);
    let Some(rules) = &checked.rules else {
        panic!("{source}\n{:?}", checked.diagnostics);
    };
    try_with_model(rules, input, Engine::Auto, |model| Ok(work(model))).unwrap()
}
