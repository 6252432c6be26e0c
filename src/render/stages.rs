//! The stages of a turn: the player's move, and then each forced move.

use crate::model::{Action, Model, Node, Step};

#[derive(Clone, Copy)]
pub struct Stage<'s> {
    pub action: &'s Action,
    /// Where the action leads.
    pub node: &'s Node,
    pub is_forced: bool,
}

/// The last one ends where the step does.
pub fn stages(step: &Step) -> impl Iterator<Item = Stage<'_>> {
    let forced = step.stages.iter();
    let actions = std::iter::once(&step.action).chain(forced.clone().map(|stage| &stage.action));
    let nodes = forced.map(|stage| &stage.before).chain([&step.node]);
    let stage = |(index, (action, node))| Stage {
        action,
        node,
        is_forced: index > 0,
    };
    actions.zip(nodes).enumerate().map(stage)
}

/// As `stages`, but a piece's run of moves by one forced rule, such as a long fall, is only its last.
pub fn main_stages<'s>(model: &Model, step: &'s Step) -> Vec<Stage<'s>> {
    let mut kept: Vec<Stage> = Vec::new();
    for stage in stages(step) {
        kept.pop_if(|last| {
            std::ptr::eq(model.rule(last.action), model.rule(stage.action))
                && last.action.mover == stage.action.mover
        });
        kept.push(stage);
    }
    kept
}
