//! Values read as places, and as groups of pieces.

use std::rc::Rc;

use super::Evaluator;
use super::lists::{listable, not_never_string};
use crate::board::Place;
use crate::diagnostic::{Fallible, Span};
use crate::model::{List, Value};
use crate::position::Position;
use crate::rules::Expr;

/// A place while it is gathered from the parts of a list.
#[derive(Default)]
struct Parts {
    codes: Option<Vec<bool>>,
    cells: Vec<u32>,
    places: Vec<Rc<Place>>,
}

impl Evaluator<'_> {
    pub fn place(&mut self, expr: &Expr) -> Fallible<Rc<Place>> {
        let value = self.value(expr)?;
        not_never_string(&value, expr)?;
        self.as_place(&value)
    }

    /// The cells of a place, which must not include `outside`.
    pub fn cells(&mut self, expr: &Expr) -> Fallible<Rc<Place>> {
        let place = self.place(expr)?;
        listable(List::Place(place.clone()), expr.span)?;
        place.afford_listing(self.world.budget)?;
        Ok(place)
    }

    pub fn as_place(&self, value: &Value) -> Fallible<Rc<Place>> {
        let board = self.board()?;
        let mut parts = Parts::default();
        self.gather(value, &mut parts)?;
        let Parts {
            codes,
            cells,
            mut places,
        } = parts;
        places.extend(codes.map(|codes| Rc::new(Place::of_codes(board, codes))));
        if !cells.is_empty() {
            places.push(Rc::new(Place::of_cells(board, cells)));
        }
        Ok(match places.as_slice() {
            [only] => only.clone(),
            _ => Rc::new(Place::union(board, &places)),
        })
    }

    fn gather(&self, value: &Value, parts: &mut Parts) -> Fallible<()> {
        self.world.budget.tick(1)?;
        let board = self.board()?;
        let cell = |position| board.shape.cell(position).map(|cell| cell as u32);
        let mut hold = |low: i128, high: i128| {
            // A pass over the board for each of a few values is quicker than sorting it.
            if board.uncoded().is_some() && parts.places.len() < 16 {
                let place = Place::holding(board, |value| (low..=high).contains(&value.into()));
                return parts.places.push(Rc::new(place));
            }
            let palette = board.palette();
            let first = palette.partition_point(|&value| i128::from(value) < low);
            let count = palette[first..].partition_point(|&value| i128::from(value) <= high);
            parts
                .codes
                .get_or_insert_with(|| vec![false; palette.len()])[first..first + count]
                .fill(true);
        };
        match value {
            Value::Position(position) => parts.cells.extend(cell(*position)),
            Value::Piece(piece) => parts
                .cells
                .extend(self.piece_cells(*piece)?.filter_map(cell)),
            Value::List(List::Place(place)) => parts.places.push(place.clone()),
            Value::List(List::Numbers(low, high)) => hold((*low).into(), (*high).into()),
            Value::List(list) => list.iter().try_for_each(|item| self.gather(&item, parts))?,
            held => hold(held.order(), held.order()),
        }
        Ok(())
    }

    fn piece_cells(&self, piece: usize) -> Fallible<impl Iterator<Item = Position>> {
        Ok(self.world.piece(piece)?.cells(self.piece_position(piece)?))
    }

    /// Whether `position` is in the place that `place` stands for.
    pub fn covers(&self, place: &Value, position: Position) -> Fallible<bool> {
        self.world.budget.tick(1)?;
        let board = self.board()?;
        let cell = board.shape.cell(position);
        let held = || cell.map(|cell| Value::on_board(board, board.value(cell)));
        Ok(match place {
            Value::Position(other) => cell.is_some() && *other == position,
            Value::Piece(piece) => {
                cell.is_some() && self.piece_cells(*piece)?.any(|other| other == position)
            }
            Value::List(List::Place(place)) => place.contains(position),
            Value::List(range @ List::Numbers(..)) => {
                held().is_some_and(|held| range.contains(&held))
            }
            Value::List(list) => any(list.iter(), |item| self.covers(&item, position))?,
            value => held().as_ref() == Some(value),
        })
    }

    /// Whether some position of `subject`, on the board or not, is in `place` (or with `inside`
    /// false, is not).
    pub(super) fn some_position(
        &self,
        subject: &Value,
        span: Span,
        place: &Value,
        inside: bool,
    ) -> Fallible<bool> {
        let test = |position| Ok(self.covers(place, position)? == inside);
        match subject {
            Value::Position(position) => test(*position),
            Value::Piece(piece) => any(self.piece_cells(*piece)?, test),
            Value::List(List::Items(items)) => any(items.iter(), |item| {
                self.some_position(item, span, place, inside)
            }),
            other => {
                let cells = listable(List::Place(self.as_place(other)?), span)?;
                any(cells.iter(), |cell| test(cell.position()))
            }
        }
    }

    /// The distinct pieces in a piece or in nested lists of them.
    pub fn pieces(&mut self, expr: &Expr) -> Fallible<Vec<usize>> {
        fn flatten(value: &Value, pieces: &mut Vec<usize>) {
            match value {
                Value::Piece(piece) if !pieces.contains(piece) => pieces.push(*piece),
                Value::List(list) => list.iter().for_each(|item| flatten(&item, pieces)),
                _ => {}
            }
        }
        let mut pieces = Vec::new();
        flatten(&self.value(expr)?, &mut pieces);
        Ok(pieces)
    }
}

pub(super) fn any<T>(
    items: impl Iterator<Item = T>,
    mut test: impl FnMut(T) -> Fallible<bool>,
) -> Fallible<bool> {
    for item in items {
        if test(item)? {
            return Ok(true);
        }
    }
    Ok(false)
}
