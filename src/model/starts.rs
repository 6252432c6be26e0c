//! The states in which a search begins.

use std::rc::Rc;

use smallvec::smallvec;

use super::forced::Turn;
use super::{List, Model, Node, Slots, Stages, State, Value};
use crate::board::Place;
use crate::diagnostic::Fallible;
use crate::rules::VariableKind;

impl Model<'_> {
    /// Every start that does not fail, one for each choice, in written order.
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
            Some(_) => self
                .start_cells()?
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

    /// Starts in written order, among which are all that come to `state`.
    pub fn starts_like(&self, state: &State) -> Fallible<Vec<Node>> {
        if !self.game.settle_rules.is_empty() {
            return self.starts();
        }
        let mut starts = Vec::new();
        for slots in self.first_layers()? {
            let pieces = state.pieces.clone();
            starts.extend(self.begin(State { pieces, slots })?);
        }
        Ok(starts)
    }

    /// The cells on which a piece may start.
    pub fn start_cells(&self) -> Fallible<Rc<Place>> {
        if let Some(place) = &self.game.start {
            return self
                .world
                .evaluator()
                .with_locals(self.arguments.clone())
                .cells(place);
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

    /// The slots before any `on enter`: one layer for each choice of first values.
    pub fn first_layers(&self) -> Fallible<Vec<Slots>> {
        let options: Vec<_> = (0..self.domains.len())
            .map(|variable| self.first_values(variable))
            .collect::<Fallible<_>>()?;
        self.world
            .budget
            .reserve(2 * self.slot_count() * size_of::<i64>())?;
        let mut blank: Slots = smallvec![0; self.slot_count()];
        for (cell, slot) in self.board_slots().enumerate() {
            blank[slot] = self.world.board()?.value(cell);
        }
        let mut layers = Vec::new();
        self.each_combination(&options, &mut Vec::new(), &mut |values| -> Fallible<()> {
            self.world.budget.tick(blank.len())?;
            let mut slots = blank.clone();
            let mut writes = self.domains.iter().zip(values);
            if writes.all(|(domain, value)| domain.write(&mut slots, value)) {
                self.world.budget.grow(&mut layers, 1)?;
                layers.push(slots);
            }
            Ok(())
        })?;
        Ok(layers)
    }

    fn first_values(&self, variable: usize) -> Fallible<List> {
        let (world, mut values) = (self.world, Vec::new());
        match &self.game.variables[variable].kind {
            VariableKind::Counter { first, .. } | VariableKind::Mode { first, .. } => {
                return self.choices(&mut world.evaluator(), variable, first);
            }
            VariableKind::Subset { first: None, .. } => {}
            VariableKind::Subset {
                first: Some(first), ..
            } => return Ok(List::single(Value::List(world.evaluator().list(first)?))),
            VariableKind::Array { first, .. } => {
                for index in self.domains[variable].indices().list.iter() {
                    world.budget.tick(16)?;
                    values.push(world.evaluator().with_locals(vec![index]).value(first)?);
                }
            }
        }
        Ok(List::single(Value::list(values)))
    }

    /// Runs `on enter`, `settle` and `always` on a first state; `None` if the start fails.
    pub fn begin(&self, state: State) -> Fallible<Option<Node>> {
        self.world.budget.tick(16)?;
        let mut node = Node {
            state: state.clone(),
            totals: self.game.first_totals(),
        };
        let begun = || {
            if self.run_triggers(&mut node, None, false)?.is_err() {
                return Ok(None);
            }
            let Ok(Turn { node, .. }) = self.force(Turn::new(node, 0, Stages::Dropped), None)?
            else {
                return Ok(None);
            };
            Ok(self.broken_always(&node)?.is_none().then_some(node))
        };
        begun().map_err(|failure| self.showing(&state, failure))
    }
}
