//! The state on the screen. After a move it passes through the stages of the turn.

use std::rc::Rc;

use super::session::Session;
use crate::diagnostic::Fallible;
use crate::model::{Model, Node, Step, Totals};
use crate::render::appearance::{Appearance, Snapshot};

/// Of a turn with more, stages are left out evenly.
const MAX_STAGES: usize = 16;

pub struct Shown {
    pub node: Node,
    /// `None` for a puzzle with no board.
    pub snapshot: Option<Snapshot>,
    pub captions: Vec<String>,
    pub ranked: Totals,
}

impl Shown {
    pub(super) fn new(
        model: &Model,
        appearance: Option<&Rc<Appearance>>,
        node: Node,
    ) -> Fallible<Self> {
        let snapshot = appearance.map(|appearance| Snapshot::new(appearance, model, &node.state));
        Ok(Self {
            snapshot: snapshot.transpose()?,
            captions: model.captions(&node.state)?,
            ranked: model.ranked(&node)?,
            node,
        })
    }
}

/// The states to show of a turn, the last first.
pub(super) fn stages_to_show(step: &Step) -> Vec<Node> {
    let stride = step.stages.len().div_ceil(MAX_STAGES).max(1);
    let passing = step
        .stages
        .iter()
        .step_by(stride)
        .map(|stage| &stage.before);
    passing.chain([&step.node]).rev().cloned().collect()
}

impl Session<'_> {
    /// `None` if the level has no start.
    pub fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    /// The last turn's forced moves are not all shown yet. Any command skips the rest.
    pub fn is_mid_turn(&self) -> bool {
        !self.coming.is_empty()
    }

    pub fn show_next_stage(&mut self) -> Fallible<()> {
        if let Some(node) = self.coming.pop() {
            self.shown = Some(Shown::new(self.model, self.appearance.as_ref(), node)?);
        }
        Ok(())
    }
}
