//! Built-in values and functions.

use super::fault;
use super::operators::{finite, overflow};
use crate::board::Place;
use crate::diagnostic::{Fallible, Span};
use crate::model::{Value, World, arithmetic};
use crate::position::Position;
use crate::rules::{Builtin, Primitive};

fn positions(positions: impl IntoIterator<Item = Position>) -> Value {
    Value::list(positions.into_iter().map(Value::Position))
}

/// Every reflection of each step, in reading order.
fn symmetries(steps: &[(i64, i64)]) -> Value {
    let signs = |(a, b): (i64, i64)| [(a, b), (a, -b), (-a, b), (-a, -b)];
    let both_ways = steps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let mut all: Vec<_> = both_ways
        .flat_map(signs)
        .map(|(row, col)| Position::flat(row, col))
        .collect();
    all.sort_unstable();
    all.dedup();
    positions(all)
}

pub(super) fn value(world: &World, builtin: Builtin) -> Fallible<Value> {
    use Position as P;
    let corner = |bottom: bool, right: bool| -> Fallible<Value> {
        let shape = world.board()?.shape;
        let last = |far: bool, extent: usize| if far { extent as i64 - 1 } else { 0 };
        Ok(Value::Position(P::flat(
            last(bottom, shape.height),
            last(right, shape.width),
        )))
    };
    match builtin {
        Builtin::Orthogonal => {
            let count = if world.rules.has_floors { 6 } else { 4 };
            Ok(positions(
                [P::NORTH, P::EAST, P::SOUTH, P::WEST, P::UP, P::DOWN]
                    .into_iter()
                    .take(count),
            ))
        }
        Builtin::Diagonal => Ok(symmetries(&[(1, 1)])),
        Builtin::Around => Ok(symmetries(&[(0, 1), (1, 1)])),
        Builtin::Cells => Ok(Value::place(Place::holding(world.board()?, |_| true))),
        Builtin::Open => world.open().cloned().map(Value::place),
        Builtin::Outside => Ok(Value::place(Place::outside(world.board()?))),
        Builtin::Edge => edges(world, &[P::NORTH, P::EAST, P::SOUTH, P::WEST]),
        Builtin::TopEdge => edges(world, &[P::NORTH]),
        Builtin::BottomEdge => edges(world, &[P::SOUTH]),
        Builtin::LeftEdge => edges(world, &[P::WEST]),
        Builtin::RightEdge => edges(world, &[P::EAST]),
        Builtin::TopLeft => corner(false, false),
        Builtin::TopRight => corner(false, true),
        Builtin::BottomLeft => corner(true, false),
        Builtin::BottomRight => corner(true, true),
        Builtin::Extent(axis) => Ok(Value::Number(world.board()?.shape.extent(axis) as i64)),
        Builtin::Case => Ok(Value::Number(world.case.number as i64)),
    }
}

fn edges(world: &World, sides: &[Position]) -> Fallible<Value> {
    let board = world.board()?;
    let (height, width) = (board.shape.height as u32, board.shape.width as u32);
    world
        .budget
        .reserve(4 * (height + width) as usize * size_of::<u32>())?;
    world.budget.tick((height + width) as usize)?;
    let side = |side: &Position| {
        let (first, stride, count) = match *side {
            Position::NORTH => (0, 1, width),
            Position::SOUTH => ((height - 1) * width, 1, width),
            Position::WEST => (0, width, height),
            _ => (width - 1, width, height),
        };
        (0..count).map(move |index| first + index * stride)
    };
    Ok(Value::place(Place::of_cells(
        board,
        sides.iter().flat_map(side).collect(),
    )))
}

pub(super) fn apply(primitive: Primitive, arguments: &[Value], span: Span) -> Fallible<Value> {
    let number = |index: usize| finite(&arguments[index], span);
    let natural = |name: &str, index: usize| match number(index)? {
        negative @ ..0 => {
            let place = if index == 0 {
                ""
            } else {
                " as its second argument"
            };
            let message = format!("`{name}` takes no negative number{place}");
            Err(fault(message, span, format!("this is given {negative}")))
        }
        number => Ok(number as u64),
    };
    let turned = |sign: i64| {
        let Position { floor, row, col } = arguments[0].position();
        Some(Value::Position(Position::new(
            floor,
            col.checked_mul(sign)?,
            row.checked_mul(-sign)?,
        )))
    };
    let result = match (primitive, &arguments[0]) {
        (Primitive::Abs, _) => number(0)?.checked_abs().map(Value::Number),
        (Primitive::Gcd, _) => arithmetic::gcd(number(0)?, number(1)?).map(Value::Number),
        (Primitive::Lcm, _) => arithmetic::lcm(number(0)?, number(1)?).map(Value::Number),
        (Primitive::Popcount, _) => {
            Some(Value::Number(natural("popcount", 0)?.count_ones().into()))
        }
        (Primitive::Lower, Value::Char(letter)) => Some(Value::Char(letter.to_ascii_lowercase())),
        (Primitive::Upper, Value::Char(letter)) => Some(Value::Char(letter.to_ascii_uppercase())),
        (Primitive::Lower | Primitive::Upper, _) => unreachable!("checked to be a char"),
        (Primitive::Left, _) => turned(-1),
        (Primitive::Right, _) => turned(1),
        (Primitive::Leaps, _) => number(0)?
            .checked_abs()
            .zip(number(1)?.checked_abs())
            .map(|step| symmetries(&[step])),
        (Primitive::Sign, _) => Some(Value::Number(number(0)?.signum())),
        (Primitive::Pow, _) => arithmetic::pow(number(0)?, natural("pow", 1)?).map(Value::Number),
        (Primitive::Bit, _) => Some(Value::Truth(
            number(0)? >> natural("bit", 1)?.min(63) & 1 == 1,
        )),
        (Primitive::Xor, _) => Some(Value::Number(number(0)? ^ number(1)?)),
        (Primitive::Manhattan, from) => {
            arithmetic::manhattan(from.position(), arguments[1].position()).map(Value::Number)
        }
        _ => unreachable!("`Evaluator::apply` has the others"),
    };
    result.ok_or_else(|| overflow(span))
}
