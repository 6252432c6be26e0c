//! Notices a level that is solved at the start only because its pieces were not recognised.

use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Model, World};

/// A fault is left for the search to report.
pub fn missing_pieces(world: &World) -> Option<Diagnostic> {
    let mut groups = world.rules.game.groups.iter().enumerate();
    let (_, group) = groups.find(|&(index, _)| world.group(index).is_ok_and(<[_]>::is_empty))?;
    starts_solved(world).ok()?.then(|| {
        let name = &group.name;
        Diagnostic::warning(format!(
            "the board has no `{name}`, and is solved before any move"
        ))
        .at(group.place.span, "no cell matches this")
        .hint("see that the input draws them as the puzzle expects")
    })
}

fn starts_solved(world: &World) -> Fallible<bool> {
    let model = Model::new(world)?;
    for start in model.starts()? {
        if model.is_goal(&start.state)? {
            return Ok(true);
        }
    }
    Ok(false)
}
