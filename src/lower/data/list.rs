//! Lists: going through them, measuring, indexing, searching and storing them.

use std::rc::Rc;

use super::{Place, Value, flat_width};
use crate::diagnostic::Span;
use crate::ir::{Array, Binary, Int, Interval, Name, Width, size};
use crate::lower::{Lowering, Rectangle, TOO_LARGE};
use crate::rules::Type;

/// The most statements that going through a list item by item may take, in place of a loop.
const MOST_UNROLLED: usize = 400;
const MOST_UNROLLED_ITEMS: usize = 8;

/// Writes what is done with one item. It may be called once for a loop, or once for each item.
pub type Visit<'v, 'a> = &'v dyn Fn(Value<'a>);

#[derive(Clone)]
pub enum List<'a> {
    Items(Rc<[Value<'a>]>),
    /// Of numbers or chars, with both its ends.
    Range(Int<'a>, Int<'a>),
    Stored(Stored<'a>),
    Place(Rc<Place<'a>>),
    Computed(Rc<dyn Sequence<'a> + 'a>),
}

/// Items that lie flattened in a buffer.
#[derive(Clone)]
pub struct Stored<'a> {
    pub array: Array<'a>,
    pub start: Int<'a>,
    /// -1 for a string that is `never`.
    pub len: Int<'a>,
    pub item: Type,
}

/// A list that is worked out as it is read, which cannot fault. It has shortcuts where it gives `Some`.
pub trait Sequence<'a> {
    fn item(&self) -> Type;

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>);

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        None
    }

    /// The index is in range.
    fn get(&self, _: &Lowering<'a>, _index: Int<'a>) -> Option<Value<'a>> {
        None
    }

    fn contains(&self, _: &Lowering<'a>, _item: &Value<'a>) -> Option<Int<'a>> {
        None
    }

    /// Whether, as a place, it has this cell of the board.
    fn covers(&self, _: &crate::lower::Scope<'a>, _cell: Int<'a>) -> Option<Int<'a>> {
        None
    }

    /// Its items are distinct cells of the board, in reading order.
    fn is_place(&self) -> bool {
        false
    }

    fn rectangle(&self) -> Option<Rectangle<'a>> {
        None
    }

    /// It holds no local variable, so any function can read it.
    fn is_lasting(&self) -> bool {
        false
    }
}

impl<'a> List<'a> {
    pub fn empty() -> Self {
        Self::Items(Rc::new([]))
    }

    pub fn computed(sequence: impl Sequence<'a> + 'a) -> Self {
        Self::Computed(Rc::new(sequence))
    }

    pub fn rectangle(&self) -> Option<Rectangle<'a>> {
        match self {
            Self::Computed(sequence) => sequence.rectangle(),
            _ => None,
        }
    }

    pub fn is_place(&self) -> bool {
        match self {
            Self::Place(_) => true,
            Self::Computed(sequence) => sequence.is_place(),
            _ => false,
        }
    }
}

impl<'a> Lowering<'a> {
    /// `ty` is the type of the items.
    pub fn each(&self, list: &List<'a>, ty: &Type, visit: Visit<'_, 'a>) {
        match list {
            List::Items(items) => self.each_item(items, ty, visit),
            List::Range(low, high) => self.b.count(*low, *high + 1, |item| visit(item.into())),
            List::Stored(stored) if stored.item == Type::Any => {}
            List::Stored(stored) => {
                (self.b).count(0, stored.len, |index| {
                    visit(self.stored_item(stored, index))
                });
            }
            List::Place(place) => self.each_cell(place, &|cell| visit(cell.into())),
            List::Computed(sequence) => sequence.each(self, visit),
        }
    }

    fn each_item(&self, items: &Rc<[Value<'a>]>, ty: &Type, visit: Visit<'_, 'a>) {
        let [first, rest @ ..] = &items[..] else {
            return;
        };
        let may_unroll = items.len() <= MOST_UNROLLED_ITEMS && self.may_try_twice();
        if rest.is_empty() || may_unroll {
            let (trial, ()) = self.b.capture(|| visit(first.clone()));
            let most = if self.is_plain { 24 } else { MOST_UNROLLED };
            if rest.is_empty() || size(&trial) * items.len() <= most {
                self.b.append(trial);
                return rest.iter().cloned().for_each(visit);
            }
        }
        let stored = self.stored(&List::Items(items.clone()), ty);
        self.each(&List::Stored(stored), ty, visit);
    }

    pub fn stored_item(&self, stored: &Stored<'a>, index: Int<'a>) -> Value<'a> {
        let width = flat_width(self.rules, &stored.item) as i64;
        let first = stored.start + index * width;
        let flat: Vec<_> = (0..width).map(|at| stored.array.get(first + at)).collect();
        self.restore(&flat, &stored.item)
    }

    /// Stores the items that `produce` gives in a buffer of their own, which holds them until this
    /// place in the program is reached again.
    pub fn collect(
        &self,
        name: impl Into<Name>,
        ty: &Type,
        produce: impl FnOnce(Visit<'_, 'a>),
    ) -> Stored<'a> {
        let (array, range) = (self.b.array(name, Width::I64), std::cell::Cell::new(None));
        array.clear();
        produce(&|item| {
            for part in self.flatten(&item, ty) {
                range.set(Some(
                    part.range().union(range.get().unwrap_or(part.range())),
                ));
                array.push(part);
            }
        });
        Stored {
            array: array.holding(range.get().unwrap_or(Interval::only(0))),
            start: self.int(0),
            len: array.len() / flat_width(self.rules, ty) as i64,
            item: ty.clone(),
        }
    }

    pub fn stored(&self, list: &List<'a>, ty: &Type) -> Stored<'a> {
        match list {
            List::Stored(stored) if stored.item == *ty || !ty.is_mixed() => stored.clone(),
            List::Items(items) => {
                let flat: Vec<_> = items.iter().flat_map(|it| self.flatten(it, ty)).collect();
                let array = match flat.iter().map(|part| part.constant()).collect() {
                    Some(data) => self.b.data("table", data),
                    None => {
                        let array = self.b.array("items", Width::I64);
                        array.clear();
                        flat.iter().for_each(|&part| array.push(part));
                        let ranges = flat.iter().map(|part| part.range());
                        array.holding(ranges.reduce(Interval::union).unwrap_or(Interval::ALL))
                    }
                };
                Stored {
                    array,
                    start: self.int(0),
                    len: self.int(items.len() as i64),
                    item: ty.clone(),
                }
            }
            _ => self.collect("items", ty, |add| self.each(list, ty, add)),
        }
    }

    /// The same list, in a form that later changes to the state leave alone.
    pub fn settled(&self, list: &List<'a>, ty: &Type) -> List<'a> {
        match list {
            List::Range(..) | List::Stored(_) => list.clone(),
            List::Place(place) if place.is_fixed() => list.clone(),
            _ if list.is_place() => self.collect_cells(|add| {
                self.each(list, ty, &|cell| add(cell.position()));
            }),
            _ => List::Stored(self.stored(list, ty)),
        }
    }

    pub fn len(&self, list: &List<'a>) -> Int<'a> {
        let counted = |ty: &Type| {
            let count = self.b.variable_in("count", Interval::SIZE, 0);
            self.each(list, ty, &|_| count.increase(1));
            count
        };
        match list {
            List::Items(items) => self.int(items.len() as i64),
            List::Range(low, high) => {
                let gap = || {
                    let gap = high.checked(Binary::Subtract, *low, TOO_LARGE, Span::default());
                    (self.b).fault_if(gap.ge(i64::MAX - 1), TOO_LARGE, Span::default());
                    gap.within(Interval::new(0, i64::MAX - 2)) + 1
                };
                self.b.choose(low.le(*high), gap, || self.int(0))
            }
            List::Stored(stored) => stored.len,
            List::Place(place) => {
                (self.place_len(place)).unwrap_or_else(|| counted(&Type::Position))
            }
            List::Computed(sequence) => {
                (sequence.len(self)).unwrap_or_else(|| counted(&sequence.item()))
            }
        }
    }

    /// The same list, in a form whose length and items take no loop to read.
    pub fn indexable(&self, list: &List<'a>, ty: &Type) -> List<'a> {
        match list {
            List::Place(place) => List::computed(self.listing(place)),
            List::Computed(sequence) => {
                let trial = self.b.capture(|| sequence.get(self, self.int(0))).1;
                match trial {
                    Some(_) => list.clone(),
                    None => self.indexable(&self.settled(list, ty), ty),
                }
            }
            _ => list.clone(),
        }
    }

    /// The list is `indexable`, and the index is in range.
    pub fn item(&self, list: &List<'a>, ty: &Type, index: Int<'a>) -> Value<'a> {
        match (list, index.constant()) {
            (List::Items(items), known) if known.is_some() || items.len() <= 1 => {
                let item = items.get(known.unwrap_or(0) as usize).cloned();
                item.unwrap_or_else(|| self.blank(ty))
            }
            (List::Range(low, high), _) => {
                let range = low.range().union(high.range());
                (*low + index).within(range).into()
            }
            (List::Computed(sequence), _) => sequence.get(self, index).expect("it is indexable"),
            _ => self.stored_item(&self.stored(list, ty), index),
        }
    }

    /// Whether `test` holds of some item.
    pub fn some(&self, list: &List<'a>, ty: &Type, test: &dyn Fn(Value<'a>) -> Int<'a>) -> Int<'a> {
        match list {
            List::Items(items) if items.len() <= 2 * MOST_UNROLLED_ITEMS => {
                let either = |found: Int<'a>, item: &Value<'a>| found.or(|| test(item.clone()));
                items.iter().fold(self.int(0), either)
            }
            _ => (self.b).exits(|found| self.each(list, ty, &|item| found.when(test(item)))),
        }
    }

    pub fn contains(&self, list: &List<'a>, ty: &Type, item: &Value<'a>) -> Int<'a> {
        let shortcut = match list {
            List::Range(low, high) => Some(item.scalar().between(*low, *high)),
            List::Place(place) => Some(self.has_position(place, item.position())),
            List::Computed(sequence) => sequence.contains(self, item),
            _ => None,
        };
        shortcut.unwrap_or_else(|| self.some(list, ty, &|other| self.equal(item, &other, ty)))
    }

    /// Where the item first stands, or -1.
    pub fn find(&self, list: &List<'a>, ty: &Type, item: &Value<'a>) -> Int<'a> {
        let found = Interval::new(-1, i64::MAX - 1);
        match list {
            List::Range(low, high) => {
                let index = item.scalar() - *low;
                let size = Interval::of(Binary::Subtract, high.range(), low.range()).high;
                let found = found.narrowed(Interval::new(-1, size.max(0)));
                (self.contains(list, ty, item).select(index, -1)).within(found)
            }
            List::Items(items) if items.len() <= 2 * MOST_UNROLLED_ITEMS => {
                let earlier = |later: Int<'a>, (index, other): (usize, &Value<'a>)| {
                    self.equal(item, other, ty).select(index as i64, later)
                };
                items.iter().enumerate().rfold(self.int(-1), earlier)
            }
            _ => {
                let index = self.b.variable_in("index", found, 0);
                self.b.block(|done| {
                    self.each(list, ty, &|other| {
                        done.when(self.equal(item, &other, ty));
                        index.increase(1);
                    });
                    index.set(-1);
                });
                index.now()
            }
        }
    }
}
