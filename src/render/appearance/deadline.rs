//! The cells that `always cost < field[here]` closes as time passes.

use std::rc::Rc;

use crate::board::Distances;
use crate::model::{Model, Node};
use crate::rules::{Always, Context, ExprKind, Grid};

pub struct Deadline {
    /// An index into `Game::totals`.
    total: usize,
    field: Rc<Distances>,
    inclusive: bool,
}

impl Deadline {
    pub(super) fn find(model: &Model) -> Option<Self> {
        model.game.always.iter().find_map(|always| {
            let Always::Deadline {
                total,
                bound,
                inclusive,
                ..
            } = always
            else {
                return None;
            };
            let ExprKind::Lookup(Grid::Field(field), cell) = &bound.kind else {
                return None;
            };
            matches!(cell.kind, ExprKind::Context(Context::Here)).then_some(Self {
                total: *total,
                field: model.world.field(*field).ok()?.clone(),
                inclusive: *inclusive,
            })
        })
    }

    pub fn has_closed(&self, cell: usize, node: &Node) -> bool {
        let time = node.totals[self.total];
        let is_past = |bound| time > bound || (time == bound && !self.inclusive);
        self.field.get(cell).is_some_and(is_past)
    }
}
