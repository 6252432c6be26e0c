//! The pieces: finding them on the board, and their shapes.

mod interchange;
mod occupancy;
mod pushed;
mod shapes;
mod standing;

pub use occupancy::Occupancy;
pub use pushed::Pushed;
pub use shapes::Sought;

use std::cell::OnceCell;

use self::interchange::Interchange;
use super::layout::Parts;
use super::placement::Placement;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::data::{Dictionary, List, Piece, Position, Sequence, Value, Visit};
use crate::lower::{Lowering, Scope};
use crate::rules::{Game, Group, Type};

const NUMBERS: Interval = Interval::new(0, i32::MAX as i64);

#[derive(Clone)]
pub struct Pieces<'a> {
    pub placement: Placement,
    /// Each is named alone, and is the scalar of its number. Otherwise they are the first slots.
    pub are_scalars: bool,
    pub groups: Vec<Members<'a>>,
    pub count: Int<'a>,
    /// For each piece: its first cell, its label, its height and its width.
    pub starts: Array<'a>,
    labels: Array<'a>,
    sizes: [Array<'a>; 2],
    /// The offsets of all pieces' cells, flattened, and where each piece's begin.
    offsets: Array<'a>,
    bounds: Array<'a>,
    pub occupancy: Option<Occupancy<'a>>,
    interchange: OnceCell<Interchange<'a>>,
    corner_tables: shapes::CornerTables<'a>,
}

/// The pieces of one statement.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    index: usize,
    first: Int<'a>,
    count: Int<'a>,
    /// Of shaped pieces: for each cell, the number of the piece that starts on it, plus one.
    homes: Option<Array<'a>>,
}

impl<'a> Members<'a> {
    fn piece(self, index: Int<'a>) -> Piece<'a> {
        Piece {
            number: (self.first + index).within(NUMBERS),
            group: Some(self.index),
        }
    }

    pub fn each_piece(self, visit: impl FnOnce(Piece<'a>)) {
        let b = self.first.builder();
        match self.count.constant() {
            Some(1) => visit(self.piece(b.int(0))),
            _ => b.count(0, self.count, |index| visit(self.piece(index))),
        }
    }

    pub fn has(self, piece: Piece<'a>) -> Int<'a> {
        match piece.group {
            Some(group) => self.first.builder().int(i64::from(group == self.index)),
            None => (piece.number - self.first).below(self.count),
        }
    }
}

impl<'a> Sequence<'a> for Members<'a> {
    fn item(&self) -> Type {
        Type::Piece
    }

    fn each(&self, _: &Lowering<'a>, visit: Visit<'_, 'a>) {
        self.each_piece(|piece| visit(Value::Piece(piece)));
    }

    fn len(&self, _: &Lowering<'a>) -> Option<Int<'a>> {
        Some(self.count)
    }

    fn get(&self, _: &Lowering<'a>, index: Int<'a>) -> Option<Value<'a>> {
        Some(Value::Piece(self.piece(index)))
    }

    fn contains(&self, _: &Lowering<'a>, item: &Value<'a>) -> Option<Int<'a>> {
        Some(self.has(item.piece()))
    }

    fn covers(&self, scope: &Scope<'a>, cell: Int<'a>) -> Option<Int<'a>> {
        let layout = &scope.state().layout;
        let occupancy = layout
            .pieces
            .occupancy
            .filter(|_| !layout.game.groups[self.index].overlapping)?;
        Some(self.has(occupancy.piece_on(cell)))
    }

    fn is_lasting(&self) -> bool {
        true
    }
}

impl<'a> Pieces<'a> {
    /// With no pieces yet, or with that of `start at`.
    fn unnamed(lowering: &Lowering<'a>, game: &Game) -> Self {
        let b = lowering.b;
        let array = |name| b.array(name, Width::I64).holding(NUMBERS);
        let are_single = !game.groups.is_empty() && game.groups.iter().all(|it| it.single);
        Self {
            placement: Placement::of(lowering.rules, game),
            are_scalars: game.start.is_some() || are_single,
            groups: Vec::new(),
            count: b.int(i64::from(game.start.is_some())),
            starts: array("piece_starts"),
            labels: array("piece_labels").holding(lowering.inputs.board.range),
            sizes: [array("piece_heights"), array("piece_widths")],
            offsets: array("piece_offsets"),
            bounds: array("piece_bounds"),
            occupancy: None,
            interchange: OnceCell::new(),
            corner_tables: Default::default(),
        }
    }

    /// The puzzle's named pieces. Which there are can be asked where there is no state.
    fn named(lowering: &Lowering<'a>) -> Self {
        let find = || {
            let game = &lowering.rules.game;
            let mut pieces = Self::unnamed(lowering, game);
            let taken = lowering.b.array("is_taken", Width::U8);
            taken.reset(lowering.geometry.size);
            pieces.bounds.push(0);
            for group in &game.groups {
                pieces.add_group(lowering, group, taken);
            }
            pieces
        };
        let (stage, pieces) =
            (lowering.definitions.pieces).get((), || lowering.staged("pieces", find));
        stage.ensure();
        pieces
    }

    pub(super) fn new(parts: &mut Parts<'_, 'a>, game: &'a Game) -> Self {
        let (lowering, b) = (parts.lowering, parts.lowering.b);
        let greatest = || lowering.greatest_code(Placement::of(lowering.rules, game));
        if game.start.is_some() {
            parts.add_scalar("here", b.int(0), greatest());
        }
        if game.groups.is_empty() {
            return Self::unnamed(lowering, game);
        }
        let mut pieces = Self::named(lowering);
        if pieces.are_scalars {
            for group in &game.groups {
                parts.add_scalar(&group.name, b.int(0), greatest());
            }
        } else {
            let (slots, greatest) = (parts.slots(), greatest());
            b.count(0, pieces.count, |piece| {
                slots.add(pieces.first_code(lowering, piece), greatest)
            });
            pieces.occupancy = Occupancy::new(lowering, game, &pieces);
            parts
                .slots
                .iter_mut()
                .for_each(|slots| slots.occupancy = pieces.occupancy);
        }
        pieces
    }

    pub fn first_code(&self, lowering: &Lowering<'a>, piece: Int<'a>) -> Int<'a> {
        lowering.encode(
            self.placement,
            lowering.geometry.at(self.starts.get(piece), 0),
        )
    }

    fn add_group(&mut self, lowering: &Lowering<'a>, group: &'a Group, taken: Array<'a>) {
        let (b, geometry, board) = (lowering.b, &lowering.geometry, lowering.inputs.board);
        let place = lowering.place(&group.place, &lowering.fixed_scope());
        let cells = lowering.settled(&List::Place(place), &Type::Position);
        let cells = lowering.indexable(&cells, &Type::Position);
        let each_cell = |visit: &dyn Fn(Position<'a>)| {
            lowering.each(&cells, &Type::Position, &|it| visit(it.position()))
        };
        let label = |position| board.get(geometry.cell(position));
        let homes = group
            .shaped
            .then(|| b.array(format!("{}_homes", group.name), Width::U32));
        if let Some(homes) = homes {
            homes.reset(geometry.size);
            let labels = Dictionary::new(lowering, "labels", vec![Type::Number]);
            labels.clear();
            each_cell(&|cell| {
                let body = labels.add(lowering, &[label(cell).into()], || {});
                homes.set(geometry.cell(cell), self.count + body + 1);
            });
            labels.keys.each(|own| {
                self.add_piece(lowering, own, |visit| {
                    each_cell(&|cell| b.when(label(cell).is(own), || visit(cell)))
                });
            });
        } else {
            each_cell(&|cell| self.add_piece(lowering, label(cell), |visit| visit(cell)));
        }
        if !group.overlapping {
            each_cell(&|position| {
                let cell = geometry.cell(position);
                b.fault_if(taken.get(cell), "two pieces start on one cell", group.span);
                taken.set(cell, 1);
            });
        }
        let mut count = (self.starts.len() - self.count).within(NUMBERS);
        if group.single {
            b.fault_if(
                count.is_not(1),
                "this must be exactly one piece",
                group.span,
            );
            count = b.int(1);
        }
        self.groups.push(Members {
            index: self.groups.len(),
            first: self.count,
            count: count.kept(format!("{}_count", group.name)),
            homes,
        });
        self.count = (self.count + count).within(NUMBERS).kept("piece_count");
    }

    fn add_piece(
        &self,
        lowering: &Lowering<'a>,
        label: Int<'a>,
        each_cell: impl Fn(&dyn Fn(Position<'a>)),
    ) {
        let (b, geometry) = (lowering.b, &lowering.geometry);
        let least = [(); 3].map(|()| b.variable("least", NUMBERS.high));
        let most = [(); 3].map(|()| b.variable("most", 0));
        each_cell(&|cell| {
            for (axis, along) in cell.coordinates.into_iter().enumerate() {
                least[axis].set(least[axis].min(along));
                most[axis].set(most[axis].max(along));
            }
        });
        each_cell(&|cell| {
            (geometry.axes())
                .for_each(|axis| self.offsets.push(cell.coordinates[axis] - least[axis]));
        });
        self.bounds
            .push(self.offsets.len() / geometry.axes().len() as i64);
        self.starts.push(geometry.cell(Position::free(least)));
        self.labels.push(label);
        for (sizes, axis) in self.sizes.iter().zip([1, 2]) {
            sizes.push(most[axis] - least[axis] + 1);
        }
    }

    /// Whether it is sure to be one cell.
    pub fn is_point(&self, piece: Piece<'a>) -> bool {
        let is_point = |group: &Members| group.homes.is_none();
        piece.group.map_or(self.groups.iter().all(is_point), |it| {
            is_point(&self.groups[it])
        })
    }
}
