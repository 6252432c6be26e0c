//! Whether a shaped piece has a cell of some fixed sort, from a table by its corner.
//!
//! The first corners are tested cell by cell. Once that has cost as much as the whole table would,
//! the table is filled: a run of the piece meets a run of such cells at one range of corners.

use std::cell::RefCell;
use std::rc::Rc;

use hashbrown::HashMap;

use super::Pieces;
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::Lowering;
use crate::lower::data::{List, MARGIN, Piece, Place, PlaceKind, Position, Value};
use crate::lower::game::State;
use crate::rules::Expr;
use crate::techniques::Technique;

const UNKNOWN: i64 = 0;
const MISSES: i64 = 1;
const MEETS: i64 = 2;

/// A test of a cell on the board or its margin.
type Test<'t, 'a> = &'t dyn Fn(Position<'a>) -> Int<'a>;

/// Names a test, so that all the code that makes it can share one table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sought {
    /// The cells that no piece may land on.
    Terrain,
    /// Those in a place that reads nothing that varies, or with false, those outside it.
    Place(*const Expr, bool),
}

/// By group and test: a table, and the function that works out one of its corners.
pub type CornerTables<'a> = Rc<RefCell<HashMap<(usize, Sought), (Array<'a>, Routine<'a>)>>>;

/// Whether any function can test it, with the same result for the rest of the run.
fn is_lasting(place: &Place) -> bool {
    let is_fixed = |part: &Value| matches!(part, Value::List(List::Place(it)) if it.is_fixed());
    place.is_fixed()
        || matches!(&place.kind, PlaceKind::Of(Value::List(List::Items(parts)), _) if parts.iter().all(is_fixed))
}

impl<'a> Lowering<'a> {
    /// Whether some cell of a piece at `corner` passes `test`, which reads only `places`.
    pub fn some_cell_of(
        &self,
        pieces: &Pieces<'a>,
        (piece, corner): (Piece<'a>, Position<'a>),
        (places, sought): (&[&Place<'a>], Option<Sought>),
        test: Test<'_, 'a>,
    ) -> Int<'a> {
        if pieces.is_point(piece) {
            return test(corner);
        }
        let single = piece.group.filter(|&it| self.rules.game.groups[it].single);
        match single.zip(corner.cell) {
            Some((group, cell))
                if self.may_use(Technique::ShapeTables)
                    && places.iter().all(|it| is_lasting(it)) =>
            {
                let (piece, tables) = (
                    Piece {
                        number: pieces.groups[group].first,
                        ..piece
                    },
                    &pieces.corner_tables,
                );
                let shared = sought.and_then(|it| tables.borrow().get(&(group, it)).copied());
                let (table, find) =
                    shared.unwrap_or_else(|| self.corner_table(pieces, piece, test));
                tables
                    .borrow_mut()
                    .extend(sought.map(|it| ((group, it), (table, find))));
                let known = self.b.variable("known", UNKNOWN);
                self.b
                    .when(cell.below(table.len()), || known.set(table.get(cell)));
                self.b.unless(known, || known.set(find.call(&[cell])[0]));
                known.is(MEETS)
            }
            _ => self.tested(pieces, piece, corner, test),
        }
    }

    /// Whether some cell of a piece is in the place or, with `inside` false, is not. `closed` is
    /// its expression, if that has one value throughout.
    pub fn piece_meets(
        &self,
        state: &State<'a>,
        piece: Piece<'a>,
        (place, closed): (&Place<'a>, Option<&Expr>),
        inside: bool,
    ) -> Int<'a> {
        let test = |cell| {
            if inside {
                self.has_position(place, cell)
            } else {
                !self.has_position(place, cell)
            }
        };
        self.some_cell_of(
            &state.layout.pieces,
            (piece, self.piece_position(state, piece)),
            (&[place], closed.map(|expr| Sought::Place(expr, inside))),
            &test,
        )
    }

    fn tested(
        &self,
        pieces: &Pieces<'a>,
        piece: Piece<'a>,
        corner: Position<'a>,
        test: Test<'_, 'a>,
    ) -> Int<'a> {
        (self.b)
            .exits(|found| self.each_cell_of(pieces, piece, corner, &|cell| found.when(test(cell))))
    }

    fn corner_table(
        &self,
        pieces: &Pieces<'a>,
        piece: Piece<'a>,
        test: Test<'_, 'a>,
    ) -> (Array<'a>, Routine<'a>) {
        let (b, geometry) = (self.b, &self.geometry);
        let table = b.array("corner_table", Width::U8);
        let [own_runs, runs] = ["piece_runs", "cell_runs"].map(|name| b.array(name, Width::U32));
        let patience = b.global("patience", Interval::ALL);
        let find = b.function("test_corner", &[Interval::SIZE], |corner| {
            let (corner, start) = (corner[0], pieces.starts.get(piece.number));
            b.unless(table.len(), || {
                table.reset(geometry.size);
                [own_runs, runs].into_iter().for_each(Array::clear);
                patience.set(geometry.size >> 4);
            });
            b.when(patience.lt(0) & !own_runs.len(), || {
                let add = |cell| extend_runs(own_runs, geometry.cell(cell) - start);
                self.each_cell_of(pieces, piece, geometry.at(start, 0), &add);
                b.count(0, geometry.size, |cell| {
                    b.when(test(geometry.at(cell, MARGIN)), || extend_runs(runs, cell))
                });
                patience.set((own_runs.len() * runs.len()) >> 2);
            });
            b.branch(
                patience.lt(0),
                || {
                    fill(table, own_runs, runs);
                    let name = &self.rules.game.groups[piece.group.expect("it is named")].name;
                    self.note_used_here(
                        Technique::ShapeTables,
                        format!("what `{name}` touches is tabulated for each cell"),
                    );
                },
                || {
                    let counted = |cell| {
                        patience.increase(-1);
                        test(cell)
                    };
                    let meets = self.tested(pieces, piece, geometry.at(corner, MARGIN), &counted);
                    table.set(corner, meets.select(MEETS, MISSES));
                },
            );
            vec![table.get(corner)]
        });
        (table, find)
    }
}

/// A run is its first number, and the one after its last. Numbers come in ascending order.
fn extend_runs<'a>(runs: Array<'a>, number: Int<'a>) {
    let last = runs.len() - 1;
    runs.builder().branch(
        last.gt(0).and(|| runs.get(last).is(number)),
        || runs.set(last, number + 1),
        || {
            [number, number + 1]
                .into_iter()
                .for_each(|it| runs.push(it))
        },
    );
}

fn fill<'a>(table: Array<'a>, own_runs: Array<'a>, runs: Array<'a>) {
    let b = table.builder();
    // For each corner, where the longest range that begins on it ends.
    let ends = b.array("range_ends", Width::U32);
    ends.reset(table.len());
    b.count(0, own_runs.len() >> 1, |own| {
        let (own_first, own_end) = (own_runs.get(own * 2), own_runs.get(own * 2 + 1));
        b.count(0, runs.len() >> 1, |run| {
            let first = (runs.get(run * 2) - own_end + 1).max(0);
            ends.set(
                first,
                ends.get(first).max(runs.get(run * 2 + 1) - own_first),
            );
        });
    });
    let end = b.variable("end", 0);
    b.count(0, table.len(), |corner| {
        end.set(end.max(ends.get(corner)));
        table.set(corner, corner.lt(end).select(MEETS, MISSES));
    });
}
