//! Places: testing whether a position lies in one.

use std::cell::OnceCell;
use std::rc::Rc;

use super::cells::Listing;
use super::{List, Part, Position, Value};
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::{InputGrid, Lowering, Scope};
use crate::rules::{Moment, Parts, Type};

pub struct Place<'a> {
    pub name: String,
    pub kind: PlaceKind<'a>,
    /// Only a place that is the same for the rest of the run has this. It is made when first needed.
    pub(super) listing: Option<OnceCell<Listing<'a>>>,
}

#[derive(Clone)]
pub enum PlaceKind<'a> {
    All,
    Outside,
    /// For each side that it takes in, the axis, and whether that is the far end.
    Edge(&'static [(usize, bool)]),
    /// The cells of the board that are not in this place.
    Besides(Rc<Place<'a>>),
    /// Any value, read as a place where this scope stands.
    Of(Value<'a>, Box<Scope<'a>>),
    /// Not 0 for each of its cells; and whether it has the outside.
    Marked(Array<'a>, Int<'a>),
    /// Its cells, in reading order.
    Listed(Array<'a>),
}

impl<'a> Place<'a> {
    /// One that any function can read for the rest of the run.
    pub fn fixed(name: &str, kind: PlaceKind<'a>) -> Rc<Self> {
        let (name, listing) = (name.to_owned(), Some(OnceCell::new()));
        Rc::new(Self {
            name,
            kind,
            listing,
        })
    }

    pub fn passing(kind: PlaceKind<'a>) -> Rc<Self> {
        Rc::new(Self {
            name: "place".into(),
            kind,
            listing: None,
        })
    }

    pub fn is_fixed(&self) -> bool {
        self.listing.is_some()
    }
}

/// Testing it takes a few comparisons.
fn is_simple(value: &Value) -> bool {
    match value {
        Value::Scalar(_) | Value::Position(_) => true,
        Value::List(List::Range(..)) => true,
        Value::List(List::Place(place)) => {
            place.is_fixed() && !matches!(place.kind, PlaceKind::Listed(_))
        }
        Value::List(List::Items(items)) => items.len() <= 6 && items.iter().all(is_simple),
        _ => false,
    }
}

impl<'a> Lowering<'a> {
    /// The board that a scope sees.
    pub fn board(&self, scope: &Scope<'a>) -> InputGrid<'a> {
        match scope.moment {
            Moment::Input => self.inputs.board,
            Moment::Now => scope.state().layout.board(),
        }
    }

    pub fn as_place(&self, value: Value<'a>, scope: &Scope<'a>) -> Rc<Place<'a>> {
        match value {
            Value::List(List::Place(place)) => place,
            other => Place::passing(PlaceKind::Of(other, Box::new(scope.clone()))),
        }
    }

    /// The same place, which reads no state, for any function to test quickly.
    pub fn keep_place(&self, place: &Rc<Place<'a>>, name: &str) -> Rc<Place<'a>> {
        let kind = match &place.kind {
            _ if place.is_fixed() => return place.clone(),
            PlaceKind::Of(value, _) if is_simple(value) => {
                let value = self.keep(value, &Type::Mixed(Parts::NONE), name);
                PlaceKind::Of(value, Box::new(self.fixed_scope()))
            }
            PlaceKind::Listed(_) => place.kind.clone(),
            PlaceKind::Besides(other) => PlaceKind::Besides(self.keep_place(other, name)),
            _ => {
                let outside = self.has_outside(place).kept(format!("{name}_outside"));
                let marks = self.marks(name, |mark| self.each_covered(place, mark));
                PlaceKind::Marked(marks, outside)
            }
        };
        Place::fixed(name, kind)
    }

    /// A buffer that is 1 for each position that `produce` gives, of those on the board.
    pub fn marks(&self, name: &str, produce: impl FnOnce(&dyn Fn(Position<'a>))) -> Array<'a> {
        let marks = self.b.array(name.to_owned(), Width::U8);
        marks.reset(self.geometry.size);
        produce(&|position| {
            let mark = || marks.set(self.geometry.cell(position), 1);
            self.b.when(self.is_inside(position), mark);
        });
        marks.holding(Interval::TRUTH)
    }

    pub fn has_outside(&self, place: &Place<'a>) -> Int<'a> {
        match &place.kind {
            PlaceKind::Outside => self.int(1),
            PlaceKind::Marked(_, outside) => *outside,
            PlaceKind::Of(value, _) => self.includes_outside(value),
            _ => self.int(0),
        }
    }

    fn includes_outside(&self, value: &Value<'a>) -> Int<'a> {
        match value {
            Value::List(List::Place(place)) => self.has_outside(place),
            Value::List(List::Items(items)) => {
                (items.iter()).fold(self.int(0), |some, it| some | self.includes_outside(it))
            }
            Value::List(List::Stored(stored)) if !stored.item.is_mixed() => self.int(0),
            Value::List(List::Computed(sequence)) if !sequence.item().is_mixed() => self.int(0),
            Value::List(List::Stored(_) | List::Computed(_)) | Value::Mixed(_) => {
                self.b.exits(|found| {
                    self.each_part(value, &|part| {
                        if let Part::Place(place) = part {
                            found.when(self.has_outside(&place));
                        }
                    });
                })
            }
            _ => self.int(0),
        }
    }

    /// Whether a position, on the board or not, is in a place.
    pub fn has_position(&self, place: &Place<'a>, position: Position<'a>) -> Int<'a> {
        let outside = self.has_outside(place);
        match (&place.kind, position.cell) {
            // The margin is never marked.
            (PlaceKind::Marked(marks, _), Some(cell)) if outside.constant() == Some(0) => {
                marks.get(cell)
            }
            _ => self.if_inside(position, |cell| self.has_cell(place, cell), || outside),
        }
    }

    /// The position lies on the board.
    pub fn has_cell(&self, place: &Place<'a>, position: Position<'a>) -> Int<'a> {
        let cell = self.geometry.cell(position);
        match &place.kind {
            PlaceKind::All => self.int(1),
            PlaceKind::Outside => self.int(0),
            PlaceKind::Edge(sides) => sides.iter().fold(self.int(0), |some, &(axis, is_far)| {
                let end = (self.geometry.extents[axis] - 1) * i64::from(is_far);
                some | position.coordinates[axis].is(end)
            }),
            PlaceKind::Besides(other) => !self.has_cell(other, position),
            PlaceKind::Of(value, scope) => self.value_has_cell(value, position, scope),
            PlaceKind::Marked(marks, _) => marks.get(cell),
            PlaceKind::Listed(_) if place.is_fixed() => {
                self.listing(place).index_of(self, position).ge(0)
            }
            PlaceKind::Listed(cells) => {
                (self.b).exits(|found| cells.each(|other| found.when(other.is(cell))))
            }
        }
    }

    fn value_has_cell(&self, value: &Value<'a>, at: Position<'a>, scope: &Scope<'a>) -> Int<'a> {
        let held = || self.board(scope).get(self.geometry.cell(at));
        let in_part = |part| match part {
            Part::Values(low, high) if low.is_same(high) => {
                let board = self.board(scope);
                board.cells.get(self.geometry.cell(at)).is(low - board.base)
            }
            Part::Values(low, high) => held().between(low, high),
            Part::Position(other) => self.geometry.same(at, other),
            Part::Piece(piece) => self.piece_has_cell(scope.state(), piece, at),
            Part::Place(place) => self.has_cell(&place, at),
        };
        let item = match value {
            Value::Scalar(held) => return in_part(Part::Values(*held, *held)),
            Value::Position(other) => return in_part(Part::Position(*other)),
            Value::Piece(piece) => return in_part(Part::Piece(*piece)),
            Value::List(List::Range(low, high)) => return in_part(Part::Values(*low, *high)),
            Value::List(List::Place(place)) => return self.has_cell(place, at),
            Value::List(List::Items(items)) => {
                let either = |some: Int<'a>, it| some.or(|| self.value_has_cell(it, at, scope));
                return items.iter().fold(self.int(0), either);
            }
            Value::List(List::Computed(sequence)) => {
                match sequence.covers(scope, self.geometry.cell(at)) {
                    Some(is_covered) => return is_covered,
                    None => sequence.item(),
                }
            }
            _ => Type::Any,
        };
        match (value, &item) {
            (Value::List(list), Type::Position) => self.contains(list, &item, &at.into()),
            (Value::List(list), Type::Number | Type::Char) => {
                self.contains(list, &item, &held().into())
            }
            _ => (self.b).exits(|found| self.each_part(value, &|part| found.when(in_part(part)))),
        }
    }
}
