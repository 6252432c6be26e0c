//! What the targets in `.fuzz/` do with their bytes. Each function panics only on a fault of ours.

use std::time::Duration;

use super::Puzzle;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Failure, Fallible};
use crate::input::{self, Reader, Text};
use crate::judge::moves::{self, Ending, MoveList};
use crate::model::{Model, World};
use crate::render::diagnostic::{Source, Sources, render};
use crate::search::Engine;
use crate::solved::{Detail, Solved};

/// Parses a puzzle and draws its errors.
pub fn parse(source: &str) {
    let errors = crate::syntax::parse(source).errors;
    draw(&errors, source, "", "");
}

/// Checks a puzzle and draws its errors or warnings.
pub fn check(source: &str) {
    let checked = crate::check::check(source);
    assert!(checked.rules.is_some() || !checked.diagnostics.is_empty());
    draw(&checked.diagnostics, source, "", "");
}

/// Decodes and reads an input, and draws its fault.
pub fn read_input(puzzle: &Puzzle, bytes: &[u8]) {
    let budget = brief_budget();
    let Ok(text) = Text::read(bytes, 0, input::MOST_BYTES, &budget) else {
        return;
    };
    let text = text.as_str();
    let mut reader = Reader::new(&puzzle.rules, text, &budget, Engine::Auto.solver());
    let read = reader.try_for_each(|case| case.map(drop));
    draw(reader.warning(), &puzzle.source, text, "");
    draw(&fault(read), &puzzle.source, text, "");
}

/// Reads a list of moves, replays it on the puzzle's first level, and draws what goes wrong.
pub fn replay_moves(puzzle: &Puzzle, text: &str) {
    let Some(level) = puzzle.rules.levels.first() else {
        return;
    };
    let replayed = with_first_case(puzzle, &level.input, Engine::Auto, |model| {
        let list = MoveList::read(&puzzle.rules, text)?;
        for section in list.sections_for(Some(&level.name))? {
            if let Ending::Failed(fault) = moves::replay(model, &section.lines)? {
                return Err(fault.into());
            }
        }
        Ok(())
    });
    draw(&fault(replayed), &puzzle.source, &level.input, text);
}

/// Solves a puzzle's first level, on which the engines must agree if both finish.
pub fn solve(source: &str) {
    let Ok(puzzle) = Puzzle::parse(source) else {
        return;
    };
    let Some(level) = puzzle.rules.levels.first() else {
        return;
    };
    let answer = |engine| {
        with_first_case(&puzzle, &level.input, engine, |model| {
            Ok(Solved::find(model, engine, Detail::Answer)?.answer)
        })
    };
    if let (Ok(fast), Ok(reference)) = (answer(Engine::Auto), answer(Engine::Reference)) {
        assert_eq!(fast, reference);
    }
}

/// The inputs of the puzzle's levels, as seeds.
pub fn level_inputs(puzzle: &Puzzle) -> impl Iterator<Item = &str> {
    puzzle.rules.levels.iter().map(|level| &*level.input)
}

/// A best list of moves for the puzzle's first level, as a seed.
pub fn best_moves(puzzle: &Puzzle) -> Option<String> {
    let input = level_inputs(puzzle).next()?;
    let written = with_first_case(puzzle, input, Engine::Auto, |model| {
        let solved = Solved::find(model, Engine::Auto, Detail::Route)?;
        let route = solved.outcome.route.as_ref();
        route.map(|route| moves::write(model, route)).transpose()
    });
    written.ok().flatten().flatten()
}

fn brief_budget() -> Budget {
    Budget::new(Some(Duration::from_millis(100)), Some(1 << 30))
}

fn with_first_case<T>(
    puzzle: &Puzzle,
    input: &str,
    engine: Engine,
    work: impl FnOnce(&Model) -> Fallible<T>,
) -> Fallible<Option<T>> {
    let budget = brief_budget();
    let mut cases = Reader::new(&puzzle.rules, input, &budget, engine.solver());
    let done = cases.next().map(|case| {
        let world = World::new(&puzzle.rules, case?, &budget, engine.solver());
        work(&Model::new(&world)?)
    });
    done.transpose()
}

fn fault<T>(result: Fallible<T>) -> Option<Diagnostic> {
    match result {
        Err(Failure::Fault(fault)) => Some(*fault),
        _ => None,
    }
}

fn draw<'a>(
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    puzzle: &str,
    input: &str,
    moves: &str,
) {
    let source = |name, text| Some(Source { name, text });
    let sources = Sources {
        puzzle: source("puzzle", puzzle),
        input: source("input", input),
        moves: source("moves", moves),
        added_limits: None,
    };
    for diagnostic in diagnostics {
        let drawn = render(diagnostic, &sources, false);
        let is_raw = |c: char| c.is_control() && c != '\n';
        assert!(!drawn.contains(is_raw), "{drawn:?}");
        assert!(drawn.len() < 20_000, "{drawn}");
    }
}
