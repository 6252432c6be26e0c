//! A harder level of the same size as one that is given.

use std::collections::BTreeMap;
use std::time::Duration;

use super::outline::{Picked, Puzzle};
use super::refusal::{Answer, Refusal};
use super::{ENGINE, MEMORY_LIMIT, brief_budget, brushes, level_text};
use crate::board::Board;
use crate::budget::Budget;
use crate::check::check_with_limits;
use crate::diagnostic::{Diagnostic, Fallible};
use crate::judge::Limits;
use crate::judge::design::{Effort, Hardness, Search};
use crate::model::Value;
use crate::render::appearance::Glyph;
use crate::rules::Rules;

/// The puzzle's text with the new level at its end, if one was found.
pub fn harder(puzzle: &Puzzle, level: usize, seed: u64, time: Duration) -> Answer<Option<String>> {
    let (level, budget) = (puzzle.level(level)?, brief_budget());
    let input = level.input.as_str();
    let picked = puzzle
        .pick(input, 0, &budget)
        .map_err(puzzle.refuse(input))?;
    let (text, rules) = limited(puzzle, &picked, input, &budget);
    let found = rules.and_then(|rules| {
        let search = Search {
            from: Some(input),
            memory: Some(MEMORY_LIMIT),
            ..Search::new(&rules, Hardness::Cost, Effort::Time(time), seed)
        };
        search.run(&drop)
    });
    let found = found
        .map_err(|failure| Refusal::new(failure, &text, input))?
        .input;
    let rows =
        |text: &str| Vec::from_iter(text.trim_end().lines().map(|row| row.trim_end().to_owned()));
    Ok((rows(&found) != rows(input)).then(|| level_text::with_level(puzzle, &level.name, &found)))
}

/// The rules under the puzzle's own limits, if the level keeps them, and else under limits that are
/// read off the level. Either way they hold it to its size.
fn limited(
    puzzle: &Puzzle,
    picked: &Picked,
    input: &str,
    budget: &Budget,
) -> (String, Fallible<Rules>) {
    let board = picked
        .case
        .board
        .as_ref()
        .filter(|_| picked.layout.board.is_some());
    let Some(board) = board.filter(|_| picked.cases == 1) else {
        return (puzzle.source.clone(), Ok(puzzle.rules.clone()));
    };
    let mut lines = sizes(&puzzle.rules, picked, board);
    let is_kept = Limits::new(&puzzle.rules, usize::MAX, budget, ENGINE)
        .and_then(|limits| limits.validate_unsolved(input))
        .is_ok_and(|breaches| breaches.is_none());
    if !is_kept {
        lines.extend(contents(puzzle, board, budget));
    }
    let (text, checked) = check_with_limits(&puzzle.source, &lines);
    let Some(mut rules) = checked.rules else {
        let fault = Diagnostic::error("a harder level needs a `limits` block that this one keeps");
        return (text, Err(fault.into()));
    };
    if let Some(limits) = rules.limits.as_mut().filter(|_| !is_kept) {
        limits
            .lines
            .retain(|line| line.span.start >= puzzle.source.len());
    }
    (text, Ok(rules))
}

/// Each input number stays, and so does the board's shape.
fn sizes(rules: &Rules, picked: &Picked, board: &Board) -> Vec<String> {
    let inputs = rules.input.names.iter().zip(&picked.case.inputs);
    let numbers = inputs.filter_map(|(input, value)| match value {
        Value::Number(number) => Some(format!("{} in {number}..{number}", input.name)),
        _ => None,
    });
    let extents = [("height", board.shape.height), ("width", board.shape.width)];
    let extents = extents.map(|(extent, size)| format!("board.{extent} in {size}..{size}"));
    numbers.chain(extents).collect()
}

/// Pieces and goals keep their number. Any number of cells may hold another of the level's values.
fn contents(puzzle: &Puzzle, board: &Board, budget: &Budget) -> Vec<String> {
    let brushes = brushes::find(puzzle, budget);
    let mut counts = BTreeMap::<Glyph, usize>::new();
    for cell in 0..board.shape.cells() {
        *counts.entry(Glyph::on(board, cell)).or_default() += 1;
    }
    let line = |(glyph, count): (Glyph, usize)| {
        let value = match glyph {
            Glyph::Char(letter) => format!("'{}'", letter.escape_debug()),
            Glyph::Number(number) => format!("[{number}]"),
        };
        match brushes.get(&glyph).is_some_and(brushes::Brush::is_marker) {
            true => format!("board holds {value} {count} times"),
            false => format!("board holds {value}"),
        }
    };
    counts.into_iter().map(line).collect()
}
