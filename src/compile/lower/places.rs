//! Values read as places, and as groups of pieces.

use std::rc::Rc;

use super::folds::Quantifier;
use super::symbolic::has_piece;
use super::{Lowerer, Lowering, Point, Segment, Symbolic};
use crate::board::Place;
use crate::compile::term::{Directory, Mapping, Operator, Term};
use crate::model::{List, Value};
use crate::position::Position;

impl Lowerer<'_> {
    /// Whether `point` is in the place that `place` stands for.
    pub fn covers(&mut self, place: &Symbolic, point: &Point) -> Lowering<Term> {
        let board = self.world.board()?;
        let held = point.cell.clone().map(Mapping::Board(board.clone()));
        place.on_each_side(&mut |place| match place {
            Symbolic::Known(value) if !has_piece(value) => Ok(point
                .cell
                .clone()
                .map(Mapping::Member(self.world.evaluator().as_place(value)?))),
            Symbolic::Known(Value::Piece(piece)) => {
                let cells = self.piece_cells(*piece)?;
                self.covers(&cells, point)
            }
            Symbolic::Point(other) => {
                Ok(self.on_board(point).and(self.same_position(point, other)?))
            }
            Symbolic::Scalar(value) => Ok(self
                .on_board(point)
                .and(held.clone().binary(Operator::EQUAL, value.clone()))),
            Symbolic::Range(low, high) => Ok(self
                .on_board(point)
                .and(held.clone().between(low.clone(), high.clone()))),
            Symbolic::Subset(variable) => match self.domains[*variable].values().get(0) {
                Some(Value::Position(_)) => Ok(self
                    .on_board(point)
                    .and(self.contains(place, &Symbolic::Point(point.clone()))?)),
                Some(Value::Number(_) | Value::Char(_)) => Ok(self
                    .on_board(point)
                    .and(self.contains(place, &Symbolic::Scalar(held.clone()))?)),
                _ => self.quantify(place, Quantifier::Some, &mut |this, part| {
                    this.covers(part, point)
                }),
            },
            list => self.quantify(list, Quantifier::Some, &mut |this, part| {
                this.covers(part, point)
            }),
        })
    }

    fn is_surely_on_board(&self, point: &Point) -> bool {
        !self.may_leave && point.cell.cell_of().is_some()
    }

    fn on_board(&self, point: &Point) -> Term {
        if self.is_surely_on_board(point) {
            true.into()
        } else {
            Term::from(0).binary(Operator::AT_MOST, point.cell.clone())
        }
    }

    pub(super) fn same_position(&self, a: &Point, b: &Point) -> Lowering<Term> {
        for (sure, other) in [(a, b), (b, a)] {
            if !self.is_surely_on_board(sure) {
                continue;
            }
            // As a place, one cell can be singled out without a pass over the board.
            return Ok(match other.cell.constant() {
                Some(cell) => {
                    let place = Place::of_cells(
                        self.world.board()?,
                        u32::try_from(cell).into_iter().collect(),
                    );
                    sure.cell.clone().map(Mapping::Member(Rc::new(place)))
                }
                None => sure
                    .cell
                    .clone()
                    .binary(Operator::EQUAL, other.cell.clone()),
            });
        }
        let pairs = a.coordinates.iter().zip(&b.coordinates);
        Ok(pairs.rfold(true.into(), |rest, (a, b)| {
            a.clone().binary(Operator::EQUAL, b.clone()).and(rest)
        }))
    }

    /// `subject on place`, or `subject touches place`.
    pub fn positions_in(
        &mut self,
        subject: &Symbolic,
        place: &Symbolic,
        quantifier: Quantifier,
    ) -> Lowering<Term> {
        subject.on_each_side(&mut |subject| {
            let parts = match subject {
                _ if subject.is_point() => return self.covers(place, &subject.point(self.shape)?),
                Symbolic::Known(Value::Piece(piece)) => self.piece_cells(*piece)?,
                Symbolic::Known(Value::List(List::Items(_) | List::Place(_)))
                | Symbolic::Range(..)
                | Symbolic::Subset(_)
                | Symbolic::List(_) => subject.clone(),
                held => Symbolic::List(self.cells(held)?),
            };
            self.quantify(&parts, quantifier, &mut |this, part| {
                this.positions_in(part, place, quantifier)
            })
        })
    }

    fn piece_cells(&self, piece: usize) -> Lowering<Symbolic> {
        self.cells_from(self.piece_point(piece), &self.world.piece(piece)?.offsets)
    }

    pub fn cells_from(&self, corner: Point, offsets: &[Position]) -> Lowering<Symbolic> {
        let corner = Symbolic::Point(corner);
        let cell = |&offset: &Position| match offset {
            Position::ZERO => Ok(corner.clone()),
            _ => self.arithmetic(
                Operator::ADD,
                &corner,
                &Symbolic::Known(Value::Position(offset)),
            ),
        };
        Ok(Symbolic::List(
            offsets
                .iter()
                .map(|offset| cell(offset).map(Segment::single))
                .collect::<Lowering<_>>()?,
        ))
    }

    /// The cells of a place, in any order and perhaps more than once.
    pub fn cells(&mut self, place: &Symbolic) -> Lowering<Vec<Segment>> {
        let parts = match place {
            Symbolic::Known(value) if !has_piece(value) => {
                return self.segments(&Symbolic::Known(Value::place(
                    self.world.evaluator().as_place(value)?,
                )));
            }
            Symbolic::Known(Value::Piece(piece)) => return self.cells(&self.piece_cells(*piece)?),
            Symbolic::Scalar(value) => return self.cells_holding(value),
            Symbolic::Point(point) => {
                return Ok(vec![
                    Segment::single(place.clone()).only_if(&self.on_board(point)),
                ]);
            }
            Symbolic::Fault => return self.segments(place),
            Symbolic::Either(condition, then, otherwise) => {
                let side = |side: &Symbolic, condition: &Term| {
                    Segment::single(side.clone()).only_if(condition)
                };
                vec![
                    side(then, condition),
                    side(otherwise, &condition.clone().negation()),
                ]
            }
            list => self.segments(list)?,
        };
        let mut cells = Vec::new();
        for part in parts {
            if part.over.is_none() {
                cells.extend(
                    self.cells(&part.item)?
                        .into_iter()
                        .map(|cell| cell.only_if(&part.guard)),
                );
            } else if part.item.is_point() {
                let on_board = self.on_board(&part.item.point(self.shape)?);
                cells.push(Segment {
                    guard: part.guard.and(on_board),
                    ..part
                });
            } else {
                return self.cells_by_trial(place);
            }
        }
        Ok(cells)
    }

    /// Loops over one stretch of the cells sorted by value.
    fn cells_holding(&mut self, value: &Term) -> Lowering<Vec<Segment>> {
        let board = self.world.board()?;
        let mut cells: Vec<i64> = (0..self.shape.cells() as i64).collect();
        cells.sort_by_key(|&cell| board.code(cell as usize));
        let ranks = || {
            cells
                .iter()
                .enumerate()
                .map(|(rank, &cell)| (board.value(cell as usize), rank as i64))
        };
        let [low, high] = [ranks().rev().collect(), ranks().collect()].map(|ends| {
            value
                .clone()
                .map(Mapping::Find(Rc::new(Directory::new(ends))))
        });
        let (over, rank) = self.counting(low.binary(Operator::Max, 0), high)?;
        Ok(vec![Segment {
            over,
            ..Segment::single(Symbolic::Point(Point::of_cell(
                self.shape,
                rank.map(Mapping::Item(cells.into())),
            )))
        }])
    }

    fn cells_by_trial(&mut self, place: &Symbolic) -> Lowering<Vec<Segment>> {
        let (over, cell) = self.counting(0.into(), (self.shape.cells() as i64 - 1).into())?;
        let point = Point::of_cell(self.shape, cell);
        Ok(vec![Segment {
            over,
            guard: self.covers(place, &point)?,
            item: Symbolic::Point(point),
        }])
    }

    /// Whether `piece` is in a piece or in nested lists of them.
    pub fn includes(&mut self, group: &Symbolic, piece: usize) -> Lowering<Term> {
        group.on_each_side(&mut |group| match group {
            Symbolic::Known(Value::Piece(other)) => Ok((*other == piece).into()),
            list if list.is_list() => self.quantify(list, Quantifier::Some, &mut |this, part| {
                this.includes(part, piece)
            }),
            _ => Err(super::Unlowered::Unsupported),
        })
    }
}
