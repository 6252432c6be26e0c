//! Built-in values, and the built-in functions of chars and positions.

use std::rc::Rc;

use crate::diagnostic::Span;
use crate::ir::Int;
use crate::lower::data::{List, Place, PlaceKind, Position, Value};
use crate::lower::inputs::CHARS;
use crate::lower::{Lowering, Scope};
use crate::position::Position as Constant;
use crate::rules::{Builtin, Expr, Primitive, Type};

impl<'a> Lowering<'a> {
    pub(super) fn orthogonal(&self) -> Vec<Position<'a>> {
        use Constant as C;
        let all = [C::NORTH, C::EAST, C::SOUTH, C::WEST, C::UP, C::DOWN];
        let own = &all[..if self.rules.has_floors { 6 } else { 4 }];
        own.iter().map(|&it| self.constant_position(it)).collect()
    }

    pub(super) fn builtin(&self, builtin: Builtin, scope: &Scope<'a>) -> Value<'a> {
        let place = |name, kind| {
            let make = || Place::fixed(name, kind);
            List::Place(self.definitions.builtin_place(builtin, make)).into()
        };
        let edge = |sides| place("edge", PlaceKind::Edge(sides));
        let corner = |bottom: bool, right: bool| {
            let [_, height, width] = self.geometry.extents;
            let [row, col] =
                [(height, bottom), (width, right)].map(|(it, far)| (it - 1) * i64::from(far));
            let corner = Position::free([self.int(0), row, col]);
            self.geometry.inside(corner).into()
        };
        let constants = |steps: &[(i64, i64)]| {
            let steps = steps.iter().map(|&(row, col)| Constant::flat(row, col));
            Value::items(steps.map(|step| self.constant_position(step).into()))
        };
        match builtin {
            Builtin::Orthogonal => Value::items(self.orthogonal().into_iter().map(Value::from)),
            Builtin::Diagonal => constants(&reflections(1, 1)),
            Builtin::Around => {
                let mut steps = [reflections(0, 1), reflections(1, 1)].concat();
                steps.sort_unstable();
                constants(&steps)
            }
            Builtin::Cells => place("cells", PlaceKind::All),
            Builtin::Open => List::Place(self.open(scope)).into(),
            Builtin::Outside => place("outside", PlaceKind::Outside),
            Builtin::Edge => edge(&[(1, false), (1, true), (2, false), (2, true)]),
            Builtin::TopEdge => edge(&[(1, false)]),
            Builtin::BottomEdge => edge(&[(1, true)]),
            Builtin::LeftEdge => edge(&[(2, false)]),
            Builtin::RightEdge => edge(&[(2, true)]),
            Builtin::TopLeft => corner(false, false),
            Builtin::TopRight => corner(false, true),
            Builtin::BottomLeft => corner(true, false),
            Builtin::BottomRight => corner(true, true),
            Builtin::Extent(axis) => self.geometry.extents[axis as usize].into(),
            Builtin::Case => self.inputs.case.into(),
        }
    }

    /// The solid tiles, or the sinks.
    pub fn terrain(&self, is_solid: bool, scope: &Scope<'a>) -> Rc<Place<'a>> {
        let tiles = self.rules.tiles.iter().enumerate();
        let chosen = tiles.filter(|(_, tile)| if is_solid { tile.solid } else { tile.sink });
        let parts = chosen.map(|(index, _)| List::Place(self.tile(index, scope)).into());
        self.as_place(Value::items(parts), scope)
    }

    fn open(&self, scope: &Scope<'a>) -> Rc<Place<'a>> {
        let solid = self.terrain(true, scope);
        let PlaceKind::Of(parts @ Value::List(List::Items(tiles)), _) = &solid.kind else {
            unreachable!("the terrain is a list of tiles")
        };
        let is_fixed = |tile: &Value| matches!(tile, Value::List(List::Place(it)) if it.is_fixed());
        if !tiles.iter().all(is_fixed) {
            return Place::passing(PlaceKind::Besides(solid));
        }
        self.definitions.builtin_place(Builtin::Open, || {
            let solid = PlaceKind::Of(parts.clone(), Box::new(self.fixed_scope()));
            Place::fixed("open", PlaceKind::Besides(Place::fixed("solid", solid)))
        })
    }

    pub(super) fn apply(
        &self,
        primitive: Primitive,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
        expr: &'a Expr,
    ) -> Value<'a> {
        use Primitive::*;
        let values = || self.values(arguments, scope);
        let recased = |first: char, last: char, change: i64| {
            let letter = self.scalar(&arguments[0], scope);
            let changed = letter + letter.between(first as i64, last as i64) * change;
            changed.within(CHARS).into()
        };
        let turned = |is_left: bool| {
            let [floor, row, col] = values()[0].position().coordinates;
            let negated = |along: Int<'a>| self.negate(&along.into(), expr.span).scalar();
            Value::Position(Position::free(match is_left {
                true => [floor, negated(col), row],
                false => [floor, col, negated(row)],
            }))
        };
        match primitive {
            Abs | Gcd | Lcm | Popcount | Sign | Pow | Bit | Xor | Manhattan => {
                (self.function_of_numbers(primitive, &values(), expr.span)).into()
            }
            Lower => recased('A', 'Z', 32),
            Upper => recased('a', 'z', -32),
            Left => turned(true),
            Right => turned(false),
            Leaps => self.leaps(&values(), expr.span),
            Join | Drawing => self.string(expr, scope),
            Number => self.spelled_number(&arguments[0], scope).into(),
            IndexOf => self.index_of(&arguments[0], &arguments[1], scope).into(),
            Connected => self.connected(&arguments[0], &arguments[1], scope).into(),
            CellsOf => List::Place(self.place(&arguments[0], scope)).into(),
            Concat | Sorted | Reversed | Distinct => {
                let lists: Vec<_> = arguments.iter().map(|it| self.list(it, scope)).collect();
                (self.rearranged(primitive, &lists, super::item_type(expr))).into()
            }
        }
    }

    fn leaps(&self, arguments: &[Value<'a>], span: Span) -> Value<'a> {
        let [a, b] = [0, 1].map(|at| self.abs(self.finite(arguments[at].scalar(), span), span));
        if let Some((a, b)) = a.constant().zip(b.constant()) {
            let steps = reflections(a, b).into_iter();
            let steps = steps.map(|(row, col)| self.constant_position(Constant::flat(row, col)));
            return Value::items(steps.map(Value::from));
        }
        let (short, long) = (a.min(b), a.max(b));
        let ascending = [(-long, short), (-short, long), (short, long), (long, short)];
        let steps = ascending
            .into_iter()
            .flat_map(|(row, col)| [(row, -col), (row, col)]);
        let steps = steps.map(|(row, col)| Position::free([self.int(0), row, col]).into());
        let steps = [List::Items(steps.collect())];
        (self.rearranged(Primitive::Distinct, &steps, &Type::Position)).into()
    }
}

/// Every reflection and rotation of a step, in reading order.
fn reflections(a: i64, b: i64) -> Vec<(i64, i64)> {
    let signs = |(a, b): (i64, i64)| [(a, b), (a, -b), (-a, b), (-a, -b)];
    let mut steps: Vec<_> = [(a, b), (b, a)].into_iter().flat_map(signs).collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}
