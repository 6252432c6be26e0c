//! What the `show` lines draw in a state.

use super::{Evaluator, Model, State, Value};
use crate::diagnostic::Fallible;
use crate::rules::{Colour, Show};

/// A char that is drawn on a cell, whatever the board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub cell: usize,
    pub letter: char,
    pub colour: Option<Colour>,
}

impl Model<'_> {
    /// In the order of painting, so a later one covers an earlier.
    pub fn painted(&self, state: &State) -> Fallible<Vec<Paint>> {
        let mut evaluator = Evaluator::new(self.world, self.scope(state));
        let mut paints = Vec::new();
        for show in &self.world.rules.shows {
            let Show::Cells {
                generators,
                place,
                glyph,
                colour,
            } = show
            else {
                continue;
            };
            let each = evaluator.each_binding(generators, &mut |evaluator| {
                let place = evaluator.cells(place)?;
                if let Value::Char(letter) = evaluator.value(glyph)? {
                    self.world.budget.tick(place.cells().len())?;
                    self.world.budget.grow(&mut paints, place.cells().len())?;
                    paints.extend(place.cells().iter().map(|&cell| Paint {
                        cell: cell as usize,
                        letter,
                        colour: *colour,
                    }));
                }
                Ok(true)
            });
            each.map_err(|failure| self.showing(state, failure))?;
        }
        Ok(paints)
    }

    /// In the order written. One that is `never` is left out.
    pub fn captions(&self, state: &State) -> Fallible<Vec<String>> {
        let mut evaluator = Evaluator::new(self.world, self.scope(state));
        let mut captions = Vec::new();
        for show in &self.world.rules.shows {
            if let Show::Caption(caption) = show {
                let text = evaluator.text(caption);
                captions.extend(text.map_err(|failure| self.showing(state, failure))?);
            }
        }
        Ok(captions)
    }
}
