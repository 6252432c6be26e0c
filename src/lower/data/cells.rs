//! Places: going through their cells.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{List, Part, Place, PlaceKind, Position, Sequence, Value, Visit};
use crate::diagnostic::Span;
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::Lowering;
use crate::rules::Type;

type VisitCell<'v, 'a> = &'v dyn Fn(Position<'a>);

/// The cells of a fixed place, and the stage that lists them.
#[derive(Clone)]
pub struct Listing<'a> {
    cells: Array<'a>,
    stage: Routine<'a>,
    /// For each cell of the board, its index among them plus one, or 0.
    ranks: Rc<OnceCell<(Array<'a>, Routine<'a>)>>,
    /// For each cell of the board, how many of them come before it.
    earlier: Rc<OnceCell<(Array<'a>, Routine<'a>)>>,
}

/// A place's cells, ready to be indexed.
pub struct CellList<'a> {
    form: Form<'a>,
}

enum Form<'a> {
    /// The whole board needs no list.
    All,
    Fixed(Listing<'a>),
    Passing(Array<'a>),
}

impl<'a> CellList<'a> {
    /// -1 for a position that is not one of them. The place is fixed.
    pub fn index_of(&self, lowering: &Lowering<'a>, position: Position<'a>) -> Int<'a> {
        let (b, geometry) = (lowering.b, &lowering.geometry);
        let Form::Fixed(listing) = &self.form else {
            let index = |inside: Position<'a>| {
                let ([floor, row, col], [_, height, width]) =
                    (inside.coordinates, geometry.extents);
                ((floor * height + row) * width + col).within(Interval::SIZE)
            };
            return lowering.if_inside(position, index, || b.int(-1));
        };
        let &(ranks, stage) = listing.ranks.get_or_init(|| {
            let (ranks, cells) = (b.array("ranks", Width::U32), listing.cells);
            let stage = b.stage("rank_cells", || {
                listing.stage.ensure();
                ranks.reset(geometry.size);
                b.count(0, cells.len(), |index| {
                    ranks.set(cells.get(index), index + 1)
                });
            });
            (ranks, stage)
        });
        stage.ensure();
        let rank = |inside| ranks.get(geometry.cell(inside));
        let rank = match position.cell {
            Some(_) => rank(position),
            None => lowering.if_inside(position, rank, || b.int(0)),
        };
        rank - 1
    }

    /// The cells of a fixed place, and for each cell of the board, how many of them come before it.
    pub fn counted(&self, lowering: &Lowering<'a>) -> (Array<'a>, Array<'a>) {
        let (b, Form::Fixed(listing)) = (lowering.b, &self.form) else {
            unreachable!("the place is fixed")
        };
        let &(earlier, stage) = listing.earlier.get_or_init(|| {
            let earlier = b.array("earlier_cells", Width::U32);
            let stage = b.stage("count_cells", || {
                listing.stage.ensure();
                earlier.reset(lowering.geometry.size);
                listing.cells.each(|cell| earlier.set(cell + 1, 1));
                b.count(1, earlier.len(), |at| {
                    earlier.set(at, earlier.get(at) + earlier.get(at - 1))
                });
            });
            (earlier, stage)
        });
        stage.ensure();
        (listing.cells, earlier)
    }

    fn cells(&self) -> Option<Array<'a>> {
        match &self.form {
            Form::All => None,
            Form::Fixed(listing) => Some(listing.cells),
            Form::Passing(cells) => Some(*cells),
        }
    }
}

impl<'a> Sequence<'a> for CellList<'a> {
    fn item(&self) -> Type {
        Type::Position
    }

    fn each(&self, lowering: &Lowering<'a>, visit: Visit<'_, 'a>) {
        let geometry = &lowering.geometry;
        match self.cells() {
            Some(cells) => cells.each(|cell| visit(geometry.at(cell, 0).into())),
            None => geometry.each_cell(|cell| visit(cell.into())),
        }
    }

    fn len(&self, lowering: &Lowering<'a>) -> Option<Int<'a>> {
        let [floors, height, width] = lowering.geometry.extents;
        let all = || (floors * height * width).within(Interval::SIZE);
        Some(self.cells().map_or_else(all, Array::len))
    }

    fn get(&self, lowering: &Lowering<'a>, index: Int<'a>) -> Option<Value<'a>> {
        let geometry = &lowering.geometry;
        if let Some(cells) = self.cells() {
            return Some(geometry.at(cells.get(index), 0).into());
        }
        let [_, height, width] = geometry.extents;
        let line = index / width;
        let (floor, row) = match geometry.has_floors {
            true => (line / height, line % height),
            false => (lowering.int(0), line),
        };
        let position = Position::free([floor, row, index - line * width]);
        Some(geometry.inside(position).into())
    }

    fn is_place(&self) -> bool {
        true
    }
}

impl<'a> Lowering<'a> {
    /// `produce` gives distinct cells of the board in reading order.
    pub fn collect_cells(&self, produce: impl FnOnce(VisitCell<'_, 'a>)) -> List<'a> {
        let cells = self.b.array("cells", Width::U32);
        cells.clear();
        produce(&|cell| cells.push(self.geometry.cell(cell)));
        List::Place(Place::passing(PlaceKind::Listed(cells)))
    }

    pub fn listing(&self, place: &Place<'a>) -> CellList<'a> {
        let list = || {
            if let PlaceKind::Listed(cells) = place.kind {
                return cells;
            }
            let cells = self.b.array(format!("{}_cells", place.name), Width::U32);
            cells.clear();
            self.scan(place, &|cell| cells.push(self.geometry.cell(cell)));
            cells
        };
        let form = match (&place.kind, &place.listing) {
            (PlaceKind::All, _) => Form::All,
            (_, None) => Form::Passing(list()),
            (_, Some(known)) => {
                let listing = known.get_or_init(|| {
                    let mut cells = None;
                    let name = format!("list_{}", place.name);
                    let stage = self.b.stage(name, || cells = Some(list()));
                    Listing {
                        cells: cells.expect("the stage has been written"),
                        stage,
                        ranks: Rc::default(),
                        earlier: Rc::default(),
                    }
                });
                listing.stage.ensure();
                Form::Fixed(listing.clone())
            }
        };
        CellList { form }
    }

    /// `None` if counting takes a pass over the board each time.
    pub(super) fn place_len(&self, place: &Place<'a>) -> Option<Int<'a>> {
        let is_listed = matches!(place.kind, PlaceKind::All | PlaceKind::Listed(_));
        let is_quick = is_listed || place.is_fixed() && self.b.repeats();
        is_quick.then(|| self.listing(place).len(self)).flatten()
    }

    /// Goes through a place in reading order. It is a fault if it includes `outside`.
    pub fn each_cell(&self, place: &Place<'a>, visit: VisitCell<'_, 'a>) {
        let reason = "`outside` has no end, so it cannot be listed";
        (self.b).fault_if(self.has_outside(place), reason, Span::default());
        self.each_inner_cell(place, visit);
    }

    /// Goes through those of a place's cells that are on the board, in reading order.
    pub fn each_inner_cell(&self, place: &Place<'a>, visit: VisitCell<'_, 'a>) {
        if place.is_fixed() && self.b.repeats() {
            (self.listing(place)).each(self, &|cell| visit(cell.position()));
        } else {
            self.scan(place, visit);
        }
    }

    fn scan(&self, place: &Place<'a>, visit: VisitCell<'_, 'a>) {
        let (b, geometry) = (self.b, &self.geometry);
        match &place.kind {
            PlaceKind::Outside => {}
            PlaceKind::Listed(cells) => cells.each(|cell| visit(geometry.at(cell, 0))),
            PlaceKind::Edge(_) => {
                self.each_edge_cell(&|cell| b.when(self.has_cell(place, cell), || visit(cell)));
            }
            PlaceKind::Of(Value::Position(only), _) => {
                b.when(self.is_inside(*only), || visit(geometry.inside(*only)));
            }
            PlaceKind::Of(Value::Scalar(held), scope)
                if b.repeats() && scope.moment == crate::rules::Moment::Input =>
            {
                self.each_cell_holding(*held, |cell| visit(geometry.at(cell, 0)));
            }
            PlaceKind::Of(Value::List(list), _) if list.is_place() => {
                self.each(list, &Type::Position, &|cell| visit(cell.position()));
            }
            PlaceKind::Of(value, _) if self.is_enumerated(value) => {
                let (cells, last) = (b.array("cells", Width::U32), b.variable("last", 0));
                cells.clear();
                self.each_covered(place, &|position| {
                    b.when(self.is_inside(position), || {
                        cells.push(geometry.cell(position))
                    });
                });
                cells.sort();
                cells.each(|cell| {
                    b.when(cell.is_not(last), || {
                        last.set(cell);
                        visit(geometry.at(cell, 0));
                    });
                });
            }
            _ => geometry.each_cell(|cell| b.when(self.has_cell(place, cell), || visit(cell))),
        }
    }

    fn each_edge_cell(&self, visit: VisitCell<'_, 'a>) {
        let (b, [floors, height, width]) = (self.b, self.geometry.extents);
        b.count(0, floors, |floor| {
            b.count(0, height, |row| {
                let is_whole = row.is(0) | row.is(height - 1);
                b.count(0, is_whole.select(width, width.min(2)), |index| {
                    let col = is_whole.select(index, index * (width - 1));
                    visit(self.geometry.inside(Position::free([floor, row, col])));
                });
            });
        });
    }

    /// It names its cells one by one, and not by what they hold.
    fn is_enumerated(&self, value: &Value<'a>) -> bool {
        let names_cells = |ty: &Type| matches!(ty.core().0, Type::Position | Type::Piece);
        match value {
            Value::Position(_) | Value::Piece(_) => true,
            Value::List(List::Items(items)) => items.iter().all(|it| self.is_enumerated(it)),
            Value::List(List::Stored(stored)) => names_cells(&stored.item),
            Value::List(List::Computed(sequence)) => names_cells(&sequence.item()),
            _ => false,
        }
    }

    /// Goes through a place in any order, perhaps with repeats and positions off the board.
    pub(super) fn each_covered(&self, place: &Place<'a>, visit: VisitCell<'_, 'a>) {
        match &place.kind {
            PlaceKind::Of(value, scope) if self.is_enumerated(value) => {
                self.each_position(value, scope, visit);
            }
            PlaceKind::Of(Value::List(List::Items(items)), scope) => {
                for item in items.iter() {
                    self.each_covered(&self.as_place(item.clone(), scope), visit);
                }
            }
            _ => self.scan(place, visit),
        }
    }

    /// Goes through the positions of the left side of `on`, which need not be on the board.
    pub fn each_position(
        &self,
        subject: &Value<'a>,
        scope: &crate::lower::Scope<'a>,
        visit: VisitCell<'_, 'a>,
    ) {
        self.each_part(subject, &|part| match part {
            Part::Position(position) => visit(position),
            Part::Piece(piece) => self.each_piece_cell(scope.state(), piece, visit),
            Part::Place(place) => self.each_cell(&place, visit),
            Part::Values(low, high) => {
                self.scan(&self.as_place(List::Range(low, high).into(), scope), visit);
            }
        });
    }
}
