//! Which piece is on each cell, so that a collision is one look whatever the number of pieces.

use super::Pieces;
use crate::ir::{Array, Int, Width};
use crate::lower::Lowering;
use crate::lower::data::{Piece, Position};
use crate::rules::Game;

/// Of the pieces that are not `overlapping`. It follows their slots.
#[derive(Clone, Copy)]
pub struct Occupancy<'a> {
    /// For each cell, the exclusive or of the marks of the pieces on it. So pieces can pass through
    /// each other while a move is written, in any order.
    cells: Array<'a>,
    /// For each piece its number plus one, or 0 if it overlaps.
    marks: Array<'a>,
    /// With shaped pieces: what each of their cells adds to the corner, and where each piece's begin.
    shapes: Option<(Array<'a>, Array<'a>)>,
}

impl<'a> Occupancy<'a> {
    /// `None` if the pieces are few and named, or if sinks let them share cells.
    pub(super) fn new(l: &Lowering<'a>, game: &Game, pieces: &Pieces<'a>) -> Option<Self> {
        let is_many = game.groups.iter().any(|it| !it.single && !it.overlapping);
        if !is_many || l.rules.tiles.iter().any(|tile| tile.sink) {
            return None;
        }
        let (b, has_shapes) = (l.b, game.groups.iter().any(|group| group.shaped));
        let this = Self {
            cells: b.array("piece_on", Width::U32),
            marks: b.array("piece_marks", Width::U32),
            shapes: has_shapes.then(|| (b.array("piece_cells", Width::U32), pieces.bounds)),
        };
        this.cells.reset(l.geometry.size);
        for (group, members) in game.groups.iter().zip(&pieces.groups) {
            members.each_piece(|piece| {
                let start = pieces.starts.get(piece.number);
                this.marks
                    .push((piece.number + 1) * i64::from(!group.overlapping));
                if let Some((offsets, _)) = this.shapes {
                    let add = |cell| offsets.push(l.geometry.cell(cell) - start);
                    l.each_cell_of(pieces, piece, l.geometry.at(start, 0), &add);
                }
                this.toggle(piece.number, &[start]);
            });
        }
        Some(this)
    }

    /// To be told of each change to a slot.
    pub fn follow(self, slot: Int<'a>, old: Int<'a>, new: Int<'a>) {
        (slot.builder()).when(slot.lt(self.marks.len()), || self.toggle(slot, &[old, new]));
    }

    fn toggle(self, piece: Int<'a>, corners: &[Int<'a>]) {
        let mark = self.marks.get(piece);
        self.each_offset(piece, &|offset| {
            for cell in corners.iter().map(|&corner| corner + offset) {
                self.cells.set(cell, self.cells.get(cell) ^ mark);
            }
        });
    }

    fn each_offset(self, piece: Int<'a>, visit: &dyn Fn(Int<'a>)) {
        let b = piece.builder();
        match self.shapes {
            Some((offsets, bounds)) => b.count(bounds.get(piece), bounds.get(piece + 1), |at| {
                visit(offsets.get(at))
            }),
            None => visit(b.int(0)),
        }
    }

    /// The piece on a cell of the board. Its number is -1 if there is none.
    pub fn piece_on(self, cell: Int<'a>) -> Piece<'a> {
        Piece::unnamed(self.cells.get(cell) - 1)
    }

    /// Visits another piece for each of its cells that `piece` would cover at `corner`.
    pub fn each_hit(
        self,
        l: &Lowering<'a>,
        is_point: bool,
        (piece, corner): (Piece<'a>, Position<'a>),
        visit: &dyn Fn(Piece<'a>),
    ) {
        let corner = l.geometry.cell(corner);
        let shapes = self.shapes.filter(|_| !is_point);
        Self { shapes, ..self }.each_offset(piece.number, &|offset| {
            let other = self.piece_on(corner + offset);
            l.b.when(
                other.number.ge(0) & other.number.is_not(piece.number),
                || visit(other),
            );
        });
    }
}
