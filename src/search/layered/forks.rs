//! Games in which entering some cells spends one of a counter, as breaking a wall does.
//!
//! Such a cell is tagged in the low bit of its mark, and its mark counts the rank before the
//! spending. One comparison then serves both kinds of cell, and the classes are never read.

use super::plan::{Landing, Pass, PassKind, Plan};
use crate::compile::table::ClassSet;

/// What a tag adds to a mark: one rank, and the bit itself.
pub const TAGGED: u8 = 3;

/// Joins each layer's passes into one fork, if that fits every layer. Gives the classes left untagged.
pub fn join(plan: &mut Plan) -> Option<ClassSet> {
    let untagged = plan
        .layers
        .iter()
        .find(|layer| layer.passes.len() == 2)?
        .passes[0]
        .landing
        .filter?;
    let tagged = plan
        .table
        .classes
        .set(|class| plan.live[class] && !plan.filters[untagged][class]);
    let lands_on = |pass: &Pass, classes: &ClassSet| {
        pass.kind == PassKind::Steps
            && pass
                .landing
                .filter
                .is_some_and(|row| plan.filters[row] == *classes)
    };
    let place = |landing: Landing| {
        (
            plan.layers[landing.target as usize].plane,
            plan.layers[landing.target as usize].mark,
        )
    };
    let is_fork = |passes: &[Pass]| match passes {
        [] => true,
        // With no rank below, what it leaves on a tagged site stands for no layer.
        [last] => lands_on(last, &plan.filters[untagged]) && place(last.landing).1 == 2,
        [upper, lower] => {
            let (plane, mark) = place(lower.landing);
            lands_on(upper, &plan.filters[untagged])
                && lands_on(lower, &tagged)
                && upper.ways == lower.ways
                && place(upper.landing) == (plane, mark + 2)
        }
        _ => false,
    };
    if !plan.may_mark_walls() || !plan.layers.iter().all(|layer| is_fork(&layer.passes)) {
        return None;
    }
    for layer in plan
        .layers
        .iter_mut()
        .filter(|layer| !layer.passes.is_empty())
    {
        let below = layer
            .passes
            .drain(1..)
            .next()
            .map(|lower| lower.landing.target);
        layer.passes[0].kind = PassKind::Forks(below);
    }
    Some(tagged.map(|is_tagged| !is_tagged))
}
