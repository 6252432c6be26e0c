//! Reading a part of something: a cell, a slot, a field of a record.

use super::{Evaluator, fault};
use crate::board::{Board, Distances};
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::model::{self, Value};
use crate::position::{Axis, Position};
use crate::rules::{Expr, Grid, Property, Rules};

impl Evaluator<'_> {
    /// The number of a cell, which must be on the board.
    pub fn cell_at(&self, position: Position, span: Span) -> Fallible<usize> {
        self.world.board()?.shape.cell(position).ok_or_else(|| {
            let label = format!("this is {}", position.show(self.world.rules.has_floors));
            Diagnostic::error("this position is off the board")
                .at(span, label)
                .hint("test `p on cells` first, or ask `p on TILE`, which is false off the board")
                .into()
        })
    }

    /// The place of `index` among those of an array.
    pub fn slot_of(&self, array: usize, index: &Value, span: Span) -> Fallible<usize> {
        let rules = self.world.rules;
        let name = &rules.game.variables[array].name;
        self.scope.domains[array]
            .indices()
            .find(index, name, span, rules)
    }

    pub(super) fn slot(&mut self, array: usize, index: &Expr) -> Fallible<Value> {
        let key = self.value(index)?;
        let place = self.slot_of(array, &key, index.span)?;
        Ok(self.scope.domains[array].read_slot(&self.state().slots, place))
    }

    pub(super) fn entry(&mut self, table: usize, index: &Expr) -> Fallible<Value> {
        self.world.entry(table, &self.value(index)?, index.span)
    }

    pub(super) fn regions(&mut self, field: usize, arguments: &[Expr]) -> Fallible<Value> {
        Ok(self
            .world
            .filled_field(field, self.values(arguments)?)?
            .parts)
    }

    pub(super) fn lookup(&mut self, grid: Grid, at: &Expr) -> Fallible<Value> {
        let position = self.value(at)?.position();
        match grid {
            Grid::Board => {
                let (cell, board) = (self.cell_at(position, at.span)?, self.board()?);
                Ok(Value::on_board(board, board.value(cell)))
            }
            Grid::Field(index) => self.distance(&*self.world.field(index)?, position),
            Grid::Arrival => {
                let arrival = self.findings().arrival.as_ref();
                self.distance(arrival.expect("asked of the search"), position)
            }
        }
    }

    pub(super) fn field_lookup(
        &mut self,
        field: usize,
        arguments: &[Expr],
        at: &Expr,
    ) -> Fallible<Value> {
        let (arguments, position) = (self.values(arguments)?, self.value(at)?.position());
        self.distance(
            &self.world.filled_field(field, arguments)?.numbers,
            position,
        )
    }

    fn distance(&self, distances: &Distances, position: Position) -> Fallible<Value> {
        let cell = self.world.board()?.shape.cell(position);
        let distance = cell.and_then(|cell| distances.get(cell));
        Ok(distance.map_or(Value::Never, Value::Number))
    }

    pub(super) fn grid_cell(&mut self, grid: &Board, at: &Expr) -> Fallible<Value> {
        let position = self.value(at)?.position();
        let Some(cell) = grid.shape.cell(position) else {
            let (height, width) = (grid.shape.height, grid.shape.width);
            let shown = position.show(self.world.rules.has_floors);
            let label = format!("this is {shown}, and the grid is {height} by {width}");
            return Err(fault("this position is off the grid", at.span, label));
        };
        Ok(Value::on_board(grid, grid.value(cell)))
    }

    pub(super) fn property(
        &mut self,
        owner: &Expr,
        property: Property,
        span: Span,
    ) -> Fallible<Value> {
        use Property::{At, Coordinate, Field, Floors, Height, Label, Width};
        let extent = |grid: model::Grid, axis| grid.0.shape.extent(axis) as i64;
        Ok(Value::Number(match (self.value(owner)?, property) {
            (Value::Position(position), Coordinate(axis)) => position.along(axis),
            (Value::Piece(piece), Coordinate(axis)) => self.piece_position(piece)?.along(axis),
            (Value::Piece(piece), At) => return self.piece_position(piece).map(Value::Position),
            (Value::Piece(piece), Label) => return Ok(self.world.piece(piece)?.label.clone()),
            (Value::Piece(piece), Height) => self.world.piece(piece)?.height,
            (Value::Piece(piece), Width) => self.world.piece(piece)?.width,
            (Value::Grid(grid), Height) => extent(grid, Axis::Row),
            (Value::Grid(grid), Width) => extent(grid, Axis::Col),
            (Value::Grid(grid), Floors) => extent(grid, Axis::Floor),
            (Value::Record(fields), Field(index)) => match &fields[index] {
                Value::Lacking(rule) => {
                    return Err(lacks(self.world.rules, *rule, index, span).into());
                }
                field => return Ok(field.clone()),
            },
            _ => unreachable!("checked to have this property"),
        }))
    }

    pub(super) fn piece_position(&self, piece: usize) -> Fallible<Position> {
        let unknown = || Diagnostic::error("the answer cannot read where a pushed piece stands");
        Ok(self.scope.state.ok_or_else(unknown)?.pieces[piece])
    }
}

fn lacks(rules: &Rules, rule: usize, field: usize, span: Span) -> Diagnostic {
    let name = &rules.game.moves[rule].name;
    let field = &rules.records[Rules::MOVE_RECORD].fields[field].name;
    Diagnostic::error(format!("the move `{name}` has no `.{field}`"))
        .at(span, "it is read here")
        .hint(format!(
            "test its `.name` first, as in `m.name != \"{name}\"`"
        ))
}
