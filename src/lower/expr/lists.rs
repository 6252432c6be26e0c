//! The built-in functions of lists and places.

use super::item_type;
use crate::ir::{Array, Binary, Int, Interval, Width};
use crate::lower::data::{Dictionary, List, Sequence, Stored, Value, Visit};
use crate::lower::{FINITE, Lowering, NEVER, Scope};
use crate::rules::{Expr, Primitive, Type};

/// Where at least one cell in so many is marked, reading the marks is quicker than sorting.
const DENSE: i64 = 24;

/// The cells that a flood has reached, and a mark on each.
struct Patch<'a> {
    cells: Array<'a>,
    marks: Array<'a>,
    is_sorted: Int<'a>,
}

impl<'a> Sequence<'a> for Patch<'a> {
    fn item(&self) -> Type {
        Type::Position
    }

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let (cells, b) = (self.cells, lowering.b);
        b.unless(self.is_sorted, || {
            self.is_sorted.set(1);
            let (first, last) = (b.variable("first", NEVER), b.variable("last", 0));
            cells.each(|cell| {
                first.set(first.min(cell));
                last.set(last.max(cell));
            });
            let read_marks = || {
                cells.clear();
                b.count(first.now(), last + 1, |cell| {
                    b.when(self.marks.get(cell), || cells.push(cell))
                });
            };
            b.branch((last - first).lt(cells.len() * DENSE), read_marks, || {
                cells.sort()
            });
        });
        cells.each(|cell| visit(lowering.geometry.at(cell, 0).into()));
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        Some(self.cells.len())
    }

    fn contains(&self, lowering: &Lowering<'a>, item: &Value<'a>) -> Option<Int<'a>> {
        let marked = |cell| self.marks.get(lowering.geometry.cell(cell));
        Some(lowering.if_inside(item.position(), marked, || lowering.int(0)))
    }

    fn is_place(&self) -> bool {
        true
    }

    fn is_lasting(&self) -> bool {
        true
    }
}

impl<'a> Lowering<'a> {
    /// Joins, sorts, reverses or thins out lists whose items have the type `ty`.
    pub(super) fn rearranged(
        &self,
        primitive: Primitive,
        lists: &[List<'a>],
        ty: &Type,
    ) -> List<'a> {
        let all = |add: Visit<'_, 'a>| lists.iter().for_each(|list| self.each(list, ty, add));
        List::Stored(match primitive {
            Primitive::Reversed => {
                let list = self.indexable(&lists[0], ty);
                let len = self.len(&list);
                self.collect("reversed", ty, |add| {
                    (self.b).count(0, len, |index| add(self.item(&list, ty, len - 1 - index)));
                })
            }
            Primitive::Distinct if *ty == Type::Char || *ty == Type::Number => {
                self.distinct_scalars(ty, &all)
            }
            Primitive::Distinct => {
                let seen = Dictionary::new(self, "distinct", vec![ty.clone()]);
                seen.clear();
                all(&|item| _ = seen.add(self, &[item], || {}));
                Stored {
                    array: seen.keys,
                    start: self.int(0),
                    len: seen.len(),
                    item: ty.clone(),
                }
            }
            _ => {
                let stored = self.collect("items", ty, all);
                if primitive == Primitive::Sorted {
                    stored.array.sort();
                }
                stored
            }
        })
    }

    /// Small values are told apart without hashing.
    fn distinct_scalars(&self, ty: &Type, all: &dyn Fn(Visit<'_, 'a>)) -> Stored<'a> {
        const SMALL: i64 = 256;
        let (b, others) = (self.b, Dictionary::new(self, "distinct", vec![ty.clone()]));
        let (last_seen, now) = (
            b.array("last_seen", Width::I64),
            b.global("lists", Interval::SIZE),
        );
        self.staged("room", || last_seen.reset(SMALL)).0.ensure();
        now.increase(1);
        let has_others = b.variable("has_others", 0);
        self.collect("distinct", ty, |add| {
            all(&|item| {
                let value = item.scalar();
                let small = || {
                    b.unless(last_seen.get(value).is(now), || add(item.clone()));
                    last_seen.set(value, now);
                };
                b.branch(value.below(SMALL), small, || {
                    b.unless(has_others, || others.clear());
                    has_others.set(1);
                    others.add(self, std::slice::from_ref(&item), || add(item.clone()));
                });
            });
        })
    }

    pub(super) fn index_of(&self, list: &'a Expr, item: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let index = match self.first_places(list, scope) {
            Some(places) => places.find(self, &self.value(item, scope)),
            None => match (self.list(list, scope), self.value(item, scope)) {
                _ if item.ty == Type::Any => self.int(-1),
                (List::Place(place), item) if place.is_fixed() => {
                    self.listing(&place).index_of(self, item.position())
                }
                (items, item) => self.find(&items, item_type(list), &item),
            },
        };
        index
            .lt(0)
            .select(NEVER, index.within(Interval::new(0, NEVER)))
    }

    pub(super) fn spelled_number(&self, spelling: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let (b, span, reason) = (self.b, spelling.span, "this does not spell a 64-bit number");
        let digit = |letter: Int<'a>| {
            let digit = letter - i64::from(b'0');
            b.fault_if(!digit.below(10), reason, span);
            digit.within(Interval::new(0, 9))
        };
        if spelling.ty == Type::Char {
            return digit(self.scalar(spelling, scope));
        }
        let letters = self.list(spelling, scope);
        let number = b.variable_in("number", FINITE, 0);
        let [sign, read, digits] =
            [("sign", 1), ("read", 0), ("digits", 0)].map(|(name, first)| b.variable(name, first));
        self.each(&letters, &Type::Char, &|letter| {
            let letter = letter.scalar();
            let is_minus = letter.is(i64::from(b'-'));
            let take_digit = || {
                let tens = self.exactly(Binary::Multiply, number, b.int(10), span);
                number.set(self.exactly(Binary::Add, tens, digit(letter) * sign, span));
                digits.increase(1);
            };
            let is_sign = read.is(0) & (is_minus | letter.is(i64::from(b'+')));
            b.branch(is_sign, || sign.set(is_minus.select(-1, 1)), take_digit);
            read.increase(1);
        });
        b.fault_if(digits.is(0), reason, span);
        number.now()
    }

    pub(super) fn connected(&self, seed: &'a Expr, place: &'a Expr, scope: &Scope<'a>) -> List<'a> {
        let (b, geometry) = (self.b, &self.geometry);
        let (seed, place) = (self.value(seed, scope).position(), self.place(place, scope));
        let cells = b.array("patch", Width::U32);
        let marks = b.array("in_patch", Width::U8).holding(Interval::TRUTH);
        self.staged("room", || marks.reset(geometry.size))
            .0
            .ensure();
        cells.each(|cell| marks.set(cell, 0));
        cells.clear();
        let reach = |position| {
            b.block(|skip| {
                skip.unless(self.is_inside(position));
                let position = geometry.inside(position);
                let cell = geometry.cell(position);
                skip.unless(self.has_cell(&place, position));
                skip.when(marks.get(cell));
                marks.set(cell, 1);
                cells.push(cell);
            });
        };
        reach(seed);
        let done = b.variable("done", 0);
        b.repeat(|all_done| {
            all_done.unless(done.lt(cells.len()));
            let from = geometry.at(cells.get(done), 0);
            done.increase(1);
            let steps = List::Items(self.orthogonal().into_iter().map(Value::from).collect());
            let step = |step: Value<'a>| reach(geometry.moved(from, step.position()));
            self.each(&steps, &Type::Position, &step);
        });
        let is_sorted = b.global("is_patch_sorted", Interval::TRUTH);
        is_sorted.set(0);
        List::computed(Patch {
            cells,
            marks,
            is_sorted,
        })
    }
}
