//! A state, as a message about a list shows it.

use crate::diagnostic::Fallible;
use crate::model::{Model, State};
use crate::render::appearance::{Appearance, Glyph, Snapshot, cells_change};
use crate::render::words;

const SHOWN_PARTS: usize = 24;
/// A larger board is left out.
const SHOWN_SIDE: usize = 40;

/// Where the pieces are and what the variables hold, and then the captions and any cells that change.
pub fn state_words(model: &Model, state: &State) -> Fallible<String> {
    let rules = model.world.rules;
    let pieces = state.pieces.iter().enumerate().map(|(piece, cell)| {
        let words = format!(
            "{} at {}",
            model.piece_name(piece),
            cell.show(rules.has_floors)
        );
        words.trim_start().to_owned()
    });
    let variables = words::listed_variables(rules)
        .map(|(index, name)| format!("{name}={}", words::variable(model, index, state)));
    let parts: Vec<_> = pieces.chain(variables).take(SHOWN_PARTS).collect();
    let lines = [
        vec![parts.join(", ")],
        model.captions(state)?,
        rows(model, state)?,
    ];
    Ok(lines.concat().join("\n"))
}

fn rows(model: &Model, state: &State) -> Fallible<Vec<String>> {
    if !cells_change(model.world.rules) {
        return Ok(Vec::new());
    }
    let shape = model.world.board()?.shape;
    let (height, width) = (shape.floors * shape.height, shape.width);
    let appearance = if height.max(width) <= SHOWN_SIDE {
        Appearance::new(model)?
    } else {
        None
    };
    let Some(appearance) = appearance else {
        return Ok(Vec::new());
    };
    let snapshot = Snapshot::new(&appearance, model, state)?;
    let glyph = |cell| match snapshot.painted(cell) {
        Some((letter, _)) => letter.to_string(),
        None => Glyph::on(&snapshot.board, cell).to_string(),
    };
    let gap = if snapshot.board.holds_chars { "" } else { " " };
    let row = |row| Vec::from_iter((row * width..(row + 1) * width).map(glyph)).join(gap);
    Ok((0..height).map(row).collect())
}
