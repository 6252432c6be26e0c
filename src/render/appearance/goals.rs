//! The cells on which the goal wants something, and which pieces it wants there.

use std::rc::Rc;

use hashbrown::HashSet;

use super::goal_conditions::{Wanted, wanted_places};
use crate::board::Place;
use crate::model::{Model, State};
use crate::render::hue::Hue;
use crate::render::piece_style::PieceStyle;

pub struct Goals(Vec<Goal>);

struct Goal {
    place: Rc<Place>,
    /// Empty if it is not pieces that are wanted.
    pieces: Vec<usize>,
    hue: Hue,
    label: Option<String>,
}

impl Goals {
    /// Only the board is read of `state`.
    pub fn find(model: &Model, state: &State, styles: &[PieceStyle]) -> Self {
        let goal = |Wanted { place, pieces }| {
            let own = || pieces.iter().map(|&piece: &usize| &styles[piece]);
            Goal {
                hue: shared(own().map(|style| style.hue)).unwrap_or(Hue::Green),
                label: shared(own().map(|style| style.label.clone())).flatten(),
                place,
                pieces,
            }
        };
        let mut goals: Vec<_> = wanted_places(model, state).into_iter().map(goal).collect();
        let hues: HashSet<_> = goals.iter().map(|goal| goal.hue).collect();
        let looks = goals.iter().map(|goal| (goal.hue, &goal.label));
        let needs_labels = looks.collect::<HashSet<_>>().len() > hues.len();
        for goal in &mut goals {
            goal.label.take_if(|_| !needs_labels);
            if hues.len() == 1 {
                goal.hue = Hue::Green;
            }
        }
        Self(goals)
    }

    fn at(&self, cell: usize) -> impl Iterator<Item = &Goal> {
        self.0.iter().filter(move |goal| goal.place.has_cell(cell))
    }

    pub fn has(&self, cell: usize) -> bool {
        self.at(cell).next().is_some()
    }

    pub fn hue(&self, cell: usize) -> Option<Hue> {
        let hues = self.at(cell).map(|goal| goal.hue);
        hues.reduce(|one, other| if one == other { one } else { Hue::Green })
    }

    pub fn label(&self, cell: usize) -> Option<&str> {
        shared(self.at(cell).map(|goal| goal.label.as_deref())).flatten()
    }

    pub fn wants(&self, piece: usize, cell: usize) -> bool {
        let mut goals = self.at(cell);
        goals.any(|goal| goal.pieces.is_empty() || goal.pieces.contains(&piece))
    }
}

/// The one value that all the items have.
fn shared<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}
