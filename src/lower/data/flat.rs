//! Any value as a fixed number of integers, so that it can be stored, passed or chosen.

use super::{List, Piece, Place, PlaceKind, Position, Stored, Value};
use crate::ir::{Int, Interval};
use crate::lower::inputs::CHARS;
use crate::lower::{FINITE, Lowering};
use crate::rules::{Rules, Type};

/// One of the things that a place, or a group of pieces, is made of.
#[derive(Clone)]
pub enum Part<'a> {
    /// The cells that hold a value from the first to the second.
    Values(Int<'a>, Int<'a>),
    Position(Position<'a>),
    Piece(Piece<'a>),
    Place(std::rc::Rc<Place<'a>>),
}

/// A `Value::Mixed` has four integers for each part: one of these, and its numbers.
const VALUES: i64 = 0;
const POSITION: i64 = 1;
const PIECE: i64 = 2;
const OUTSIDE: i64 = 3;

/// A list is its first place on the heap and its length. A move's record ends with its rule's index.
pub fn flat_width(rules: &Rules, ty: &Type) -> usize {
    match ty {
        Type::Position => 2 + usize::from(rules.has_floors),
        Type::String | Type::List(_) | Type::Mixed(_) => 2,
        Type::Grid(_) => 4,
        Type::Record(record) => field_types(rules, *record)
            .map(|ty| flat_width(rules, ty))
            .sum(),
        _ => 1,
    }
}

pub(super) fn field_types(rules: &Rules, record: usize) -> impl Iterator<Item = &Type> {
    let rule = (record == Rules::MOVE_RECORD).then_some(&Type::Symbol);
    let fields = rules.records[record].fields.iter();
    fields.map(|field| &field.ty).chain(rule)
}

fn is_constant(value: &Value) -> bool {
    match value {
        Value::Scalar(scalar) => scalar.constant().is_some(),
        Value::Position(position) => position
            .coordinates
            .iter()
            .all(|it| it.constant().is_some()),
        Value::List(List::Items(items)) => items.iter().all(is_constant),
        _ => false,
    }
}

impl<'a> Lowering<'a> {
    pub fn flatten(&self, value: &Value<'a>, ty: &Type) -> Vec<Int<'a>> {
        match (ty, value) {
            (Type::Any, _) => vec![self.int(0)],
            (Type::Position, _) => value.position().coordinates[self.geometry.axes()].to_vec(),
            (Type::Piece, _) => vec![value.piece().number],
            (Type::Grid(_), _) => (0..4).map(|index| value.field(index).scalar()).collect(),
            (Type::Record(record), _) => (field_types(self.rules, *record).enumerate())
                .flat_map(|(index, ty)| self.flatten(&value.field(index), ty))
                .collect(),
            (Type::Mixed(_), Value::Mixed(parts)) => vec![parts.start, parts.len],
            (Type::Mixed(_), _) => self.flatten_parts(value),
            (Type::List(item), Value::List(list)) => self.flatten_list(list, item),
            (Type::String, Value::List(list)) => self.flatten_list(list, &Type::Char),
            (Type::List(_) | Type::String, _) => vec![self.int(0); 2],
            _ => vec![value.scalar()],
        }
    }

    fn flatten_list(&self, list: &List<'a>, ty: &Type) -> Vec<Int<'a>> {
        if let (List::Items(items), true) = (list, self.b.repeats())
            && !items.is_empty()
            && items.iter().all(is_constant)
        {
            let keep = || {
                Vec::from_iter(
                    self.flatten_list(list, ty)
                        .into_iter()
                        .map(|it| it.kept("list")),
                )
            };
            let (stage, flat) = self.staged("list", keep);
            stage.ensure();
            return flat;
        }
        let (stored, heap) = (self.stored(list, ty), self.heap.items);
        if stored.array.id == heap.id || stored.len.range().high <= 0 {
            return vec![stored.start, stored.len];
        }
        let (start, width) = (heap.len(), flat_width(self.rules, &stored.item) as i64);
        self.b.count(0, stored.len * width, |index| {
            heap.push(stored.array.get(stored.start + index));
        });
        vec![start, stored.len]
    }

    fn flatten_parts(&self, value: &Value<'a>) -> Vec<Int<'a>> {
        let zero = self.int(0);
        let numbers = self.collect("parts", &Type::Number, |add| {
            let add = |kind: i64, numbers: [Int<'a>; 3]| {
                add(self.int(kind).into());
                numbers.into_iter().for_each(|number| add(number.into()));
            };
            self.each_part(value, &|part| match part {
                Part::Values(low, high) => add(VALUES, [low, high, zero]),
                Part::Position(position) => add(POSITION, position.coordinates),
                Part::Piece(piece) => add(PIECE, [piece.number, zero, zero]),
                Part::Place(place) => {
                    self.each_inner_cell(&place, &|cell| add(POSITION, cell.coordinates));
                    self.b
                        .when(self.has_outside(&place), || add(OUTSIDE, [zero; 3]));
                }
            });
        });
        self.flatten_list(&List::Stored(numbers), &Type::Number)
    }

    pub fn restore(&self, flat: &[Int<'a>], ty: &Type) -> Value<'a> {
        let on_heap = |item: &Type, least: i64| Stored {
            array: self.heap.items,
            start: flat[0].within(Interval::SIZE),
            len: flat[1].within(Interval::new(least, Interval::SIZE.high)),
            item: item.clone(),
        };
        match ty {
            Type::Any | Type::Number => flat[0].into(),
            Type::Char => flat[0].within(CHARS).into(),
            Type::Truth => flat[0].within(Interval::TRUTH).into(),
            Type::Symbol => flat[0].within(Interval::SIZE).into(),
            Type::Position => {
                let mut coordinates = [self.int(0); 3];
                coordinates[self.geometry.axes()].copy_from_slice(flat);
                Position::free(coordinates.map(|it| it.within(FINITE))).into()
            }
            Type::Piece => Value::Piece(Piece::unnamed(flat[0].within(Interval::SIZE))),
            Type::Grid(_) => {
                Value::Fields((flat.iter().map(|it| it.within(Interval::SIZE).into())).collect())
            }
            Type::Record(record) => {
                let fields = self.restore_all(flat, field_types(self.rules, *record));
                Value::Fields(fields.into())
            }
            Type::String => List::Stored(on_heap(&Type::Char, -1)).into(),
            Type::List(item) => List::Stored(on_heap(item, 0)).into(),
            Type::Mixed(_) => Value::Mixed(on_heap(&Type::Number, 0)),
        }
    }

    pub fn flatten_all(&self, values: &[Value<'a>], types: &[Type]) -> Vec<Int<'a>> {
        let pairs = values.iter().zip(types);
        pairs
            .flat_map(|(value, ty)| self.flatten(value, ty))
            .collect()
    }

    pub fn restore_all<'t>(
        &self,
        mut flat: &[Int<'a>],
        types: impl IntoIterator<Item = &'t Type>,
    ) -> Vec<Value<'a>> {
        let next = |ty| {
            let own = flat.split_off(..flat_width(self.rules, ty));
            self.restore(own.expect("there are enough integers"), ty)
        };
        types.into_iter().map(next).collect()
    }

    /// Some value of the type, for a place that a fault makes unreachable.
    pub fn blank(&self, ty: &Type) -> Value<'a> {
        self.restore(&vec![self.int(0); flat_width(self.rules, ty)], ty)
    }

    /// The value of whichever side the condition picks.
    pub fn choose(
        &self,
        condition: Int<'a>,
        ty: &Type,
        then: impl FnOnce() -> Value<'a>,
        otherwise: impl FnOnce() -> Value<'a>,
    ) -> Value<'a> {
        if let Some(known) = condition.constant() {
            return if known != 0 { then() } else { otherwise() };
        }
        let b = self.b;
        let ((mut first, a), (mut second, c)) = (b.capture(then), b.capture(otherwise));
        let cells = match (&a, &c) {
            (Value::Position(a), Value::Position(c)) if *ty == Type::Position => a
                .cell
                .zip(c.cell)
                .map(|cells| (cells, a.slack.max(c.slack))),
            _ => None,
        };
        let (more, mut firsts) = b.capture(|| self.flatten(&a, ty));
        first.extend(more);
        let (more, mut seconds) = b.capture(|| self.flatten(&c, ty));
        second.extend(more);
        if let Some(((a, c), _)) = cells {
            firsts.push(a);
            seconds.push(c);
        }
        let mut flat = b.join(condition, (first, firsts), (second, seconds));
        let Some((_, slack)) = cells else {
            return self.restore(&flat, ty);
        };
        let cell = flat.pop();
        let position = self.restore(&flat, ty).position();
        Value::Position(Position {
            cell,
            slack,
            ..position
        })
    }

    /// Opens up a place or a group of pieces, lists within lists included.
    pub fn each_part(&self, value: &Value<'a>, visit: &dyn Fn(Part<'a>)) {
        let open = |list, ty: &Type| self.each(list, ty, &|item| self.each_part(&item, visit));
        match value {
            Value::Scalar(held) => visit(Part::Values(*held, *held)),
            Value::Position(position) => visit(Part::Position(*position)),
            Value::Piece(piece) => visit(Part::Piece(*piece)),
            Value::Fields(_) => unreachable!("checked to be a place"),
            Value::List(List::Range(low, high)) => visit(Part::Values(*low, *high)),
            Value::List(List::Place(place)) => visit(Part::Place(place.clone())),
            Value::List(List::Items(items)) => {
                items.iter().for_each(|item| self.each_part(item, visit));
            }
            Value::List(list @ List::Stored(stored)) => open(list, &stored.item),
            Value::List(list @ List::Computed(sequence)) => open(list, &sequence.item()),
            Value::Mixed(parts) => self.b.count(0, parts.len / 4, |index| {
                let [kind, a, b, c] =
                    [0, 1, 2, 3].map(|at| parts.array.get(parts.start + index * 4 + at));
                let position = self.restore(&[a, b, c][self.geometry.axes()], &Type::Position);
                let piece = self.restore(&[a], &Type::Piece).piece();
                let when = |wanted: i64, part| self.b.when(kind.is(wanted), || visit(part));
                when(VALUES, Part::Values(a, b));
                when(POSITION, Part::Position(position.position()));
                if !self.rules.game.groups.is_empty() {
                    when(PIECE, Part::Piece(piece));
                }
                when(
                    OUTSIDE,
                    Part::Place(Place::fixed("outside", PlaceKind::Outside)),
                );
            }),
        }
    }

    /// The same value, for any function to read for the rest of the run.
    pub fn keep(&self, value: &Value<'a>, ty: &Type, name: &str) -> Value<'a> {
        let keep = |int: Int<'a>| int.kept(name.to_owned());
        let keep_stored = |stored: &Stored<'a>| Stored {
            start: keep(stored.start),
            len: keep(stored.len),
            ..stored.clone()
        };
        let item = ty.item().unwrap_or(ty);
        match value {
            Value::Scalar(scalar) => keep(*scalar).into(),
            Value::Position(position) => Value::Position(Position {
                coordinates: position.coordinates.map(keep),
                cell: position.cell.map(keep),
                ..*position
            }),
            Value::Piece(piece) => Value::Piece(Piece {
                number: keep(piece.number),
                ..*piece
            }),
            Value::Fields(_) => {
                let flat: Vec<_> = self.flatten(value, ty).into_iter().map(keep).collect();
                self.restore(&flat, ty)
            }
            Value::Mixed(parts) => Value::Mixed(keep_stored(parts)),
            Value::List(List::Items(items)) => {
                Value::items(items.iter().map(|it| self.keep(it, item, name)))
            }
            Value::List(List::Range(low, high)) => List::Range(keep(*low), keep(*high)).into(),
            Value::List(List::Stored(stored)) => List::Stored(keep_stored(stored)).into(),
            Value::List(List::Place(place)) => List::Place(self.keep_place(place, name)).into(),
            Value::List(List::Computed(sequence)) if sequence.is_lasting() => value.clone(),
            Value::List(list @ List::Computed(sequence)) => {
                let settled = self.settled(list, &sequence.item());
                self.keep(&settled.into(), ty, name)
            }
        }
    }
}
