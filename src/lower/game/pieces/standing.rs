//! Where each piece stands in a state, and the cells that it covers.

use super::{NUMBERS, Pieces};
use crate::ir::Int;
use crate::lower::data::{List, Piece, Position, Value, flat_width};
use crate::lower::game::State;
use crate::lower::{Lowering, Scope};
use crate::rules::{Property, Type};

impl<'a> Lowering<'a> {
    /// With a state, the pieces have been found already.
    fn named_pieces(&self, scope: &Scope<'a>) -> Pieces<'a> {
        let state = scope
            .state
            .as_ref()
            .filter(|it| !it.layout.pieces.groups.is_empty());
        state.map_or_else(|| Pieces::named(self), |it| it.layout.pieces.clone())
    }

    pub fn group(&self, scope: &Scope<'a>, index: usize) -> Value<'a> {
        let members = self.named_pieces(scope).groups[index];
        match self.rules.game.groups[index].single {
            true => Value::Piece(members.piece(self.int(0))),
            false => List::computed(members).into(),
        }
    }

    pub(in crate::lower::game) fn piece_code(
        &self,
        state: &State<'a>,
        piece: Piece<'a>,
    ) -> Int<'a> {
        let layout = &state.layout;
        if let Some(slots) = layout.slots.as_ref().filter(|_| !layout.pieces.are_scalars) {
            return slots.codes.get(piece.number);
        }
        let count = layout.pieces.count.constant().unwrap_or(0) as usize;
        let codes = state.scalars[..count].iter().zip(0..);
        codes
            .fold(None, |other: Option<Int<'a>>, (code, number)| {
                Some(other.map_or_else(
                    || code.now(),
                    |it| piece.number.is(number).select(*code, it),
                ))
            })
            .unwrap_or(self.int(0))
    }

    /// Those of the state's scalars that may be this piece must be variables.
    pub(in crate::lower::game) fn put_piece(
        &self,
        state: &State<'a>,
        piece: Piece<'a>,
        position: Position<'a>,
    ) {
        let layout = &state.layout;
        let code = self.encode(layout.pieces.placement, position);
        match layout.slots.as_ref().filter(|_| !layout.pieces.are_scalars) {
            Some(slots) => slots.write(piece.number, code),
            None => {
                for number in 0..layout.pieces.count.constant().unwrap_or(0) {
                    (self.b).when(piece.number.is(number), || {
                        state.scalars[number as usize].set(code)
                    });
                }
            }
        }
    }

    pub fn piece_position(&self, state: &State<'a>, piece: Piece<'a>) -> Position<'a> {
        let placement = state.layout.pieces.placement;
        (state.here).unwrap_or_else(|| self.decode(placement, self.piece_code(state, piece)))
    }

    pub fn piece_property(
        &self,
        scope: &Scope<'a>,
        piece: Piece<'a>,
        property: Property,
    ) -> Value<'a> {
        let pieces = self.named_pieces(scope);
        match property {
            Property::Coordinate(axis) => {
                self.piece_position(scope.state(), piece).coordinates[axis as usize].into()
            }
            Property::At => self.piece_position(scope.state(), piece).into(),
            Property::Label => pieces.labels.get(piece.number).into(),
            Property::Height => pieces.sizes[0].get(piece.number).into(),
            _ => pieces.sizes[1].get(piece.number).into(),
        }
    }

    pub fn each_piece_cell(
        &self,
        state: &State<'a>,
        piece: Piece<'a>,
        visit: &dyn Fn(Position<'a>),
    ) {
        self.each_cell_of(
            &state.layout.pieces,
            piece,
            self.piece_position(state, piece),
            visit,
        );
    }

    /// The cells of a piece that stands at `corner`. Each is as near to the board as that claims to be.
    pub(in crate::lower::game) fn each_cell_of(
        &self,
        pieces: &Pieces<'a>,
        piece: Piece<'a>,
        corner: Position<'a>,
        visit: &dyn Fn(Position<'a>),
    ) {
        if pieces.is_point(piece) {
            return visit(corner);
        }
        let (bounds, width) = (
            pieces.bounds,
            flat_width(self.rules, &Type::Position) as i64,
        );
        self.b.count(
            bounds.get(piece.number),
            bounds.get(piece.number + 1),
            |index| {
                let flat: Vec<_> = (0..width)
                    .map(|at| pieces.offsets.get(index * width + at))
                    .collect();
                let offset = self.restore(&flat, &Type::Position).position();
                visit(Position {
                    cell: corner
                        .cell
                        .map(|cell| (cell + self.geometry.offset(offset)).within(NUMBERS)),
                    slack: corner.slack,
                    ..self
                        .geometry
                        .moved(Position::free(corner.coordinates), offset)
                });
            },
        );
    }

    pub fn piece_has_cell(
        &self,
        state: &State<'a>,
        piece: Piece<'a>,
        cell: Position<'a>,
    ) -> Int<'a> {
        self.body_has(
            &state.layout.pieces,
            piece,
            self.piece_position(state, piece),
            cell,
        )
    }

    /// Whether a piece that stands at `corner` covers a position.
    pub(in crate::lower::game) fn body_has(
        &self,
        pieces: &Pieces<'a>,
        piece: Piece<'a>,
        corner: Position<'a>,
        position: Position<'a>,
    ) -> Int<'a> {
        let (b, geometry) = (self.b, &self.geometry);
        let homes = piece.group.and_then(|group| pieces.groups[group].homes);
        match (homes, corner.cell.zip(position.cell)) {
            _ if pieces.is_point(piece) => geometry.same(corner, position),
            (Some(homes), Some((corner, cell))) => {
                let home = cell - corner + pieces.starts.get(piece.number);
                home.below(geometry.size)
                    .and(|| homes.get(home).is(piece.number + 1))
            }
            _ => b.exits(|found| {
                self.each_cell_of(pieces, piece, corner, &|own| {
                    found.when(geometry.same(own, position))
                });
            }),
        }
    }
}
