//! What is legal, and most likely not meant. Every warning is certain without any input.

mod dead_move;
mod held;
mod known;

use hashbrown::HashSet;

use super::outline::{Meaning, Outline};
use crate::diagnostic::Diagnostic;
use crate::rules::Rules;
use crate::syntax::tree::{Name, VariableKind};

pub fn warnings(
    source: &str,
    outline: &Outline,
    mentioned: &HashSet<Meaning>,
    rules: &Rules,
) -> Vec<Diagnostic> {
    let is_unused = |name: &Name| {
        outline
            .meaning(name.text)
            .is_some_and(|it| !mentioned.contains(&it))
    };

    let tiles = outline
        .tiles
        .iter()
        .filter(|tile| !tile.solid && !tile.sink);
    let tiles = tiles.map(|tile| {
        (
            tile.name,
            "tile",
            "add `, solid` to make it block moves, or remove it",
        )
    });
    let tables = outline
        .tables
        .iter()
        .map(|table| (table.name, "table", "read an entry, or remove it"));
    let fields = outline.fields.iter();
    let fields = fields.map(|field| (field.name, "field", "read it at a position, or remove it"));
    let variables = outline
        .variables
        .iter()
        .map(|variable| match variable.kind {
            VariableKind::Counter { .. } => (
                variable.name,
                "counter",
                "`spend` or `set` it in a move, or remove it",
            ),
            VariableKind::Mode { .. } => (variable.name, "mode", "test it in a move, or remove it"),
            VariableKind::Array { .. } => (
                variable.name,
                "array",
                "`set` a slot in a move, or remove it",
            ),
            VariableKind::Subset { .. } => {
                (variable.name, "subset", "`set` it in a rule, or remove it")
            }
        });

    let declared = tiles.chain(tables).chain(fields).chain(variables);
    let unused = declared
        .filter(|(name, ..)| is_unused(name))
        .map(|(name, what, hint)| {
            Diagnostic::warning(format!("{what} `{}` is never used", name.text))
                .at(name.span, "")
                .hint(hint)
        });
    let is_idle = |name: &Name| {
        matches!(outline.meaning(name.text), Some(Meaning::Total(_)))
            && outline.effects().all(|it| it.target.text != name.text)
    };
    let idle = (outline.ranking.iter().map(|it| it.name))
        .filter(is_idle)
        .map(|name| {
            Diagnostic::warning(format!("nothing adds to `{}`, so it stays 0", name.text))
                .at(name.span, "")
                .hint(format!(
                    "moves are counted by `cost`; a total of your own needs `set {} += ...`",
                    name.text
                ))
        });
    unused
        .chain(idle)
        .chain(dead_move::dead_moves(source, rules))
        .collect()
}
