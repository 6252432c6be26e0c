//! Expressions. Each is lowered to statements that fault exactly where the reference reports an error.

mod areas;
mod arithmetic;
mod builtins;
mod calls;
mod conditions;
mod definitions;
mod fields;
mod folds;
mod generators;
mod lists;
mod memo;
mod narrow;
mod per_state;
mod results;
mod tables;
mod text;

pub use areas::Rectangle;
pub use definitions::Definitions;
pub use fields::{CellValues, FieldSearch};
pub use generators::Manner;
pub use narrow::{Condition, Filtered, Subject};
pub use results::Results;

use std::rc::Rc;

use super::data::{List, Place, Position, Sequence, Value, Visit};
use super::{Lowering, NEVER, Scope, TOO_LARGE};
use crate::ir::{Int, Interval};
use crate::rules::{BinaryOp, Context, Expr, ExprKind, Grid, Property, Rules, Type};

/// The cells after each of so many steps.
struct Path<'a> {
    from: Position<'a>,
    dir: Position<'a>,
    steps: Int<'a>,
}

impl<'a> Sequence<'a> for Path<'a> {
    fn item(&self) -> Type {
        Type::Position
    }

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>) {
        (lowering.b).count(0, self.steps, |index| visit(self.cell(lowering, index)));
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        Some(self.steps)
    }

    fn get(&self, lowering: &Lowering<'a>, index: Int<'a>) -> Option<Value<'a>> {
        Some(self.cell(lowering, index))
    }
}

impl<'a> Path<'a> {
    fn cell(&self, lowering: &Lowering<'a>, index: Int<'a>) -> Value<'a> {
        let step = Position::free(self.dir.coordinates.map(|along| along * (index + 1)));
        let cell = lowering.geometry.moved(self.from, step);
        match lowering.may_leave_board() {
            true => cell.into(),
            false => lowering.geometry.inside(cell).into(),
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn value(&self, expr: &'a Expr, scope: &Scope<'a>) -> Value<'a> {
        if self.is_vast() {
            return self.blank(&expr.ty);
        }
        if let Some((_, value)) = scope.given.iter().find(|it| std::ptr::eq(it.0, expr)) {
            return value.clone();
        }
        if self.b.repeats() && self.reader.of(expr).loops {
            if self.is_closed(expr, scope) {
                return self.hoisted(expr, scope, "value");
            }
            if let Some(value) = self.remembered(expr, scope) {
                return value;
            }
        }
        self.compute(expr, scope)
    }

    pub fn scalar(&self, expr: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        self.value(expr, scope).scalar()
    }

    /// A number that is not `never`.
    pub fn number(&self, expr: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        self.finite(self.scalar(expr, scope), expr.span)
    }

    /// The value as a list that can be gone through; a single value is a list of one.
    pub fn list(&self, expr: &'a Expr, scope: &Scope<'a>) -> List<'a> {
        if expr.ty == Type::Any {
            self.value(expr, scope);
            return List::empty();
        }
        let kept = self.kept_list(expr, scope);
        let list = kept.unwrap_or_else(|| self.value(expr, scope)).into_list();
        if let List::Stored(stored) = &list {
            let reason = "`never` cannot be used as a string";
            self.b.fault_if(stored.len.lt(0), reason, expr.span);
        }
        list
    }

    /// The value as a place, in the form that is quickest to test.
    pub fn place(&self, expr: &'a Expr, scope: &Scope<'a>) -> Rc<Place<'a>> {
        let reads_board = scope.moment == crate::rules::Moment::Now && self.is_by_value(expr);
        if self.b.repeats() && self.is_closed(expr, scope) && !reads_board {
            return self.hoisted_place(expr, scope, "place");
        }
        self.as_place(self.value(expr, scope), scope)
    }

    fn is_by_value(&self, place: &Expr) -> bool {
        use crate::rules::Parts;
        (place.ty.parts()).is_some_and(|parts| parts.has(Parts::NUMBER.with(Parts::CHAR)))
    }

    pub fn values(&self, exprs: &'a [Expr], scope: &Scope<'a>) -> Vec<Value<'a>> {
        exprs.iter().map(|expr| self.value(expr, scope)).collect()
    }

    fn compute(&self, expr: &'a Expr, scope: &Scope<'a>) -> Value<'a> {
        use ExprKind as Kind;
        let (b, span) = (self.b, expr.span);
        match &expr.kind {
            Kind::Number(number) => {
                b.fault_if(b.int(*number).is(NEVER), TOO_LARGE, span);
                b.int(*number).into()
            }
            Kind::Never if expr.ty == Type::String => {
                self.restore(&[b.int(0), b.int(-1)], &expr.ty)
            }
            Kind::Never => b.int(NEVER).into(),
            Kind::Char(letter) => b.int(*letter as i64).into(),
            Kind::Truth(truth) => b.int(i64::from(*truth)).into(),
            Kind::Symbol(symbol) => b.int(*symbol as i64).into(),
            Kind::Direction(direction) => self.constant_position(*direction).into(),
            Kind::Position(parts) => {
                let flat: Vec<_> = parts.iter().map(|it| self.number(it, scope)).collect();
                self.restore(&flat, &Type::Position)
            }
            Kind::List(items) => Value::items(self.values(items, scope)),
            Kind::Range(low, high) => {
                List::Range(self.number(low, scope), self.number(high, scope)).into()
            }
            Kind::Text(_) => self.string(expr, scope),
            Kind::Input(name) => self.input(*name),
            Kind::Constant(index) => self.constant(*index, scope),
            Kind::Tile(index) => List::Place(self.tile(*index, scope)).into(),
            Kind::Group(index) => self.group(scope, *index),
            Kind::Variable(index) => self.variable(scope.state(), *index),
            Kind::Slot(array, key) => {
                let index = self.slot_index(*array, key, scope);
                self.slot(scope.state(), *array, index)
            }
            Kind::Table(table) => self.table(*table),
            Kind::Entry(table, key) => self.entry(*table, key, scope),
            Kind::Local(index) => scope.locals[*index].clone(),
            Kind::Builtin(builtin) => self.builtin(*builtin, scope),
            Kind::Context(name) => context(*name, scope),
            Kind::Result(name) => self.result(*name),
            Kind::WaysModulo(divisor) => self.ways_modulo(divisor, scope, span).into(),
            Kind::ArrivalOf(field, key) => self.arrival_of(*field, self.value(key, scope)).into(),
            Kind::Negate(operand) => self.negate(&self.value(operand, scope), span),
            Kind::Not(operand) => (!self.scalar(operand, scope)).into(),
            Kind::Binary(BinaryOp::Arithmetic(op), a, b) => {
                self.arithmetic(*op, &self.value(a, scope), &self.value(b, scope), span)
            }
            Kind::Binary(op, a, b) => self.test(*op, a, b, scope).into(),
            Kind::If(condition, then, otherwise) => self.choose(
                self.scalar(condition, scope),
                &expr.ty,
                || self.value(then, scope),
                || self.value(otherwise, scope),
            ),
            Kind::Index(list, index) => self.index(list, index, &expr.ty, scope),
            Kind::Lookup(grid, position) => self.lookup(*grid, position, scope).into(),
            Kind::FieldLookup(field, arguments, position) => {
                let arguments = self.values(arguments, scope);
                let position = self.value(position, scope).position();
                self.field(*field, &arguments).at(self, position).into()
            }
            Kind::Regions(field, arguments) => {
                self.regions(*field, &self.values(arguments, scope)).into()
            }
            Kind::Property(owner, property) => self.property(owner, *property, scope, expr),
            Kind::Apply(primitive, arguments) => self.apply(*primitive, arguments, scope, expr),
            Kind::Call(function, arguments) => {
                self.call(*function, self.values(arguments, scope), scope)
            }
            Kind::Comprehension(parts) => self.comprehension(parts, expr, scope).into(),
            Kind::Fold {
                fold,
                items,
                otherwise,
            } => self.fold(*fold, items, otherwise.as_deref(), scope, expr),
        }
    }

    /// The position, which is a fault off the board.
    pub fn cell_at(&self, expr: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let position = self.value(expr, scope).position();
        let reason = "this position is off the board";
        (self.b).fault_if(!self.is_inside(position), reason, expr.span);
        self.geometry.cell(position)
    }

    fn lookup(&self, grid: Grid, at: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let position = || self.value(at, scope).position();
        match grid {
            Grid::Board => self.board(scope).get(self.cell_at(at, scope)),
            Grid::Field(field) => {
                let position = position();
                self.field(field, &[]).at(self, position)
            }
            Grid::Arrival => {
                let arrival = self.results.borrow().arrival;
                arrival.expect("asked of the search").at(self, position())
            }
        }
    }

    fn index(&self, list: &'a Expr, index: &'a Expr, ty: &Type, scope: &Scope<'a>) -> Value<'a> {
        let (items, number) = if matches!(list.ty, Type::Grid(_)) {
            let grid = self.value(list, scope);
            let at = self.value(index, scope).position().coordinates;
            let number = (0..3).fold(self.int(0), |number, axis| {
                let extent = grid.field(axis + 1).scalar();
                let reason = "this position is off the grid";
                (self.b).fault_if(!at[axis].below(extent), reason, index.span);
                number * extent + at[axis]
            });
            (self.grid_cells(&grid, ty), number)
        } else {
            let items = self.indexable(&self.list(list, scope), ty);
            let number = self.scalar(index, scope);
            let reason = "there is no such item in this list";
            (self.b).fault_if(!number.below(self.len(&items)), reason, index.span);
            (items, number)
        };
        self.item(&items, ty, number.within(Interval::new(0, NEVER)))
    }

    fn property(
        &self,
        owner: &'a Expr,
        property: Property,
        scope: &Scope<'a>,
        expr: &Expr,
    ) -> Value<'a> {
        let value = self.value(owner, scope);
        match (&owner.ty, property) {
            (Type::Any, _) => self.blank(&expr.ty),
            (Type::Piece, _) => self.piece_property(scope, value.piece(), property),
            (_, Property::Coordinate(axis)) => value.position().coordinates[axis as usize].into(),
            (Type::Record(Rules::MOVE_RECORD), Property::Field(field)) => {
                self.move_field(&value, field, expr.span)
            }
            (_, Property::Field(field)) => value.field(field),
            (_, Property::Floors) => value.field(1),
            (_, Property::Height) => value.field(2),
            _ => value.field(3),
        }
    }
}

fn context<'a>(name: Context, scope: &Scope<'a>) -> Value<'a> {
    match name {
        Context::Here => scope.here.into(),
        Context::From => scope.from.into(),
        Context::To => scope.to.into(),
        Context::Dir => scope.dir.into(),
        Context::Mover => Value::Piece(scope.mover),
        Context::Pushed => scope.pushed.clone().into(),
        Context::Played => scope.played.clone(),
        Context::Path => List::computed(Path {
            from: scope.from,
            dir: scope.dir,
            steps: scope.steps,
        })
        .into(),
    }
}

/// The type of the items of `expr`, where a single value counts as a list of one.
pub fn item_type(expr: &Expr) -> &Type {
    expr.ty.item().unwrap_or(&expr.ty)
}
