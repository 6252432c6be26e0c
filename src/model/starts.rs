//! The states in which a search begins.

use std::rc::Rc;

use smallvec::smallvec;

use super::{Model, Node, Slots, State};
use crate::board::Place;
use crate::diagnostic::Fallible;
use crate::rules::VariableKind;

impl Model<'_> {
    /// Every start that does not fail, one for each choice.
    pub fn starts(&self) -> Fallible<Vec<Node>> {
        let layers = self.first_layers()?;
        let mut starts = Vec::new();
        let mut begin = |pieces: &[_]| -> Fallible<()> {
            for slots in &layers {
                self.world.budget.grow(&mut starts, 1)?;
                starts.extend(self.begin(State {
                    pieces: pieces.into(),
                    slots: slots.clone(),
                })?);
            }
            Ok(())
        };
        match &self.game.start {
            Some(place) => self
                .world
                .evaluator()
                .cells(place)?
                .positions()
                .try_for_each(|cell| begin(&[cell]))?,
            None => begin(
                &self
                    .pieces
                    .iter()
                    .map(|piece| piece.start)
                    .collect::<Vec<_>>(),
            )?,
        }
        Ok(starts)
    }

    /// The cells on which a piece may start.
    pub fn start_cells(&self) -> Fallible<Rc<Place>> {
        if let Some(place) = &self.game.start {
            return self.world.evaluator().cells(place);
        }
        let board = self.world.board()?;
        let cells = self
            .pieces
            .iter()
            .filter_map(|piece| board.shape.cell(piece.start));
        Ok(Rc::new(Place::of_cells(
            board,
            cells.map(|cell| cell as u32).collect(),
        )))
    }

    /// The variables' first values, before any `on enter`: one layer for each choice.
    pub fn first_layers(&self) -> Fallible<Vec<Slots>> {
        let (mut variables, mut options) = (Vec::new(), Vec::new());
        for (index, variable) in self.game.variables.iter().enumerate() {
            if let VariableKind::Counter { first, .. } | VariableKind::Mode { first, .. } =
                &variable.kind
            {
                variables.push(&self.domains[index]);
                options.push(self.choices(&mut self.world.evaluator(), index, first)?);
            }
        }
        let mut layers = Vec::new();
        self.each_combination(&options, &mut Vec::new(), &mut |values| {
            let mut slots = smallvec![0; self.slot_count()];
            if variables
                .iter()
                .zip(values)
                .all(|(domain, value)| domain.write(&mut slots, value))
            {
                self.world.budget.grow(&mut layers, 1)?;
                layers.push(slots);
            }
            Ok(())
        })?;
        Ok(layers)
    }

    /// Runs `on enter` and `always` on a first state; `None` if the start fails.
    pub fn begin(&self, state: State) -> Fallible<Option<Node>> {
        self.world.budget.tick(16)?;
        let mut node = Node {
            state,
            totals: smallvec![0; self.game.totals.len()],
        };
        let legal = self
            .run_triggers(&mut node, None)
            .and_then(|entered| Ok(entered.is_ok() && self.check_always(&node)?.is_ok()));
        match legal {
            Ok(legal) => Ok(legal.then_some(node)),
            Err(failure) => Err(self.showing(&node.state, failure)),
        }
    }
}
