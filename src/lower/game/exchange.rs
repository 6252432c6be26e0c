//! States as the reference holds them: three coordinates for each piece, and then its slots.

use super::layout::State;
use super::turns::Turns;
use super::variables::Storage;
use crate::ir::{Array, Int};
use crate::lower::data::{Piece, Position};
use crate::model::SUBSET_BITS;

const CHUNK: i64 = SUBSET_BITS as i64;

/// How many of the reference's slots a subset of so many members has.
fn chunks(members: Int) -> Int {
    ((members + (CHUNK - 1)) / CHUNK).max(1)
}

impl<'a> Turns<'_, 'a> {
    /// Adds the state to the end of `out`.
    pub fn export(&self, state: &State<'a>, out: Array<'a>) {
        let (l, b, layout) = (self.l, self.l.b, &self.layout);
        let code = |slot| {
            layout
                .slots
                .as_ref()
                .expect("there are slots")
                .codes
                .get(slot)
        };
        b.count(0, layout.pieces.count, |number| {
            let position = l.piece_position(state, Piece::unnamed(number));
            position
                .coordinates
                .into_iter()
                .for_each(|along| out.push(along));
        });
        for storage in &layout.variables {
            match *storage {
                Storage::Counter(index, _) | Storage::Mode(index, _) => {
                    out.push(state.scalars[index])
                }
                Storage::SmallSubset(index, ref members) => {
                    b.count(0, chunks(members.len), |chunk| {
                        out.push((state.scalars[index] >> (chunk * CHUNK)) & ((1 << CHUNK) - 1));
                    })
                }
                Storage::LargeSubset(first, ref members) => {
                    let start = out.len();
                    out.resize(start + chunks(members.len));
                    b.count(0, members.len, |member| {
                        let place = start + member / CHUNK;
                        out.set(
                            place,
                            out.get(place) | (code(first + member) << (member % CHUNK)),
                        );
                    });
                }
                Storage::Array(first, ref indices, _) => {
                    b.count(0, indices.len, |index| out.push(code(first + index)));
                }
            }
        }
        if self.game.board_changes {
            (l.geometry).each_cell(|cell| out.push(layout.board().get(l.geometry.cell(cell))));
        }
    }

    /// Writes the slots of the state in `given`, and gives its scalars.
    pub fn import(&self, given: Array<'a>) -> State<'a> {
        let (l, b, layout) = (self.l, self.l.b, &self.layout);
        let slots = || layout.slots.as_ref().expect("there are slots");
        let variables = layout
            .scalars
            .iter()
            .map(|it| b.variable_in(it.name.clone(), it.range(), it.low));
        let state = State::new(layout, &variables.collect::<Vec<_>>());
        let read = b.variable("read", 0);
        let next = || {
            read.increase(1);
            given.get(read - 1)
        };
        b.count(0, layout.pieces.count, |number| {
            l.put_piece(
                &state,
                Piece::unnamed(number),
                Position::free([next(), next(), next()]),
            );
        });
        for storage in &layout.variables {
            match *storage {
                Storage::Counter(index, _) | Storage::Mode(index, _) => {
                    state.scalars[index].set(next())
                }
                Storage::SmallSubset(index, ref members) => {
                    b.count(0, chunks(members.len), |chunk| {
                        state.scalars[index]
                            .set(state.scalars[index] | (next() << (chunk * CHUNK)));
                    })
                }
                Storage::LargeSubset(first, ref members) => {
                    b.count(0, members.len, |member| {
                        slots().write(
                            first + member,
                            (given.get(read + member / CHUNK) >> (member % CHUNK)) & 1,
                        );
                    });
                    read.increase(chunks(members.len));
                }
                Storage::Array(first, ref indices, _) => {
                    b.count(0, indices.len, |index| slots().write(first + index, next()));
                }
            }
        }
        if let Some(cells) = layout.slots.as_ref().and_then(|slots| slots.board.as_ref()) {
            (l.geometry).each_cell(|cell| {
                slots().write(
                    cells.first + l.geometry.cell(cell),
                    cells.palette.code(next()),
                )
            });
        }
        state
    }
}
