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

/// The path and the text of every puzzle under a folder of the project.
pub fn puzzles_under(folder: impl AsRef<std::path::Path>) -> Vec<(std::path::PathBuf, String)> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut puzzles = Vec::new();
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            puzzles.extend(puzzles_under(path));
        } else if path.extension().is_some_and(|it| it == "puzzle") {
            let text = std::fs::read_to_string(&path).unwrap();
            puzzles.push((path, text));
        }
    }
    puzzles.sort();
    puzzles
}
