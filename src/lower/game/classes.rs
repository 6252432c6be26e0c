//! Knows a state again after its interchangeable lines have changed places. The search still keeps
//! each state as it was reached, so its routes and its faults are true ones.

use super::layout::State;
use super::turns::Turns;
use super::variables::Storage;
use crate::analysis::{Lines, interchangeable_lines};
use crate::ir::{Array, Exit, Int, Width};
use crate::lower::NEVER;
use crate::lower::data::{Dictionary, List, Position, Stored};
use crate::position::Axis;
use crate::rules::Type;
use crate::techniques::Technique;

pub struct Classes<'a> {
    lines: Lines,
    /// A word for each line, in ascending order, and then the scalars.
    form: Array<'a>,
    known: Dictionary<'a>,
    /// The least label with which each has been reached.
    labels: Array<'a>,
}

impl<'a> Classes<'a> {
    pub fn new(turns: &Turns<'_, 'a>) -> Option<Self> {
        let (l, layout) = (turns.l, &turns.layout);
        let has_other_slots = layout
            .variables
            .iter()
            .any(|it| matches!(it, Storage::LargeSubset(..)))
            || !turns.game.groups.is_empty() && !layout.pieces.are_scalars;
        if layout.slots.is_none() || has_other_slots || !l.may_use(Technique::Symmetry) {
            return None;
        }
        let what = if turns.game.board_changes {
            "the board's columns"
        } else {
            "the indices of the arrays"
        };
        let lines = interchangeable_lines(l.rules, turns.game).inspect_err(|clause| {
            clause.inspect(|&it| {
                l.note_declined(format!("symmetry: the rules tell {what} apart"), it)
            });
        });
        let is_trusted = l.techniques.trusts(Technique::Symmetry) && turns.game.board_changes;
        let lines = lines
            .ok()
            .or(is_trusted.then_some(Lines::OfBoard(Axis::Col)))?;
        let what = if lines == Lines::OfBoard(Axis::Row) {
            "the board's rows"
        } else {
            what
        };
        l.note_used(Technique::Symmetry, format!("the rules treat {what} alike"));
        Some(Self {
            lines,
            form: l.b.array("sorted_lines", Width::I64),
            known: Dictionary::new(l, "classes", vec![Type::list(Type::Number)]),
            labels: l.b.array("class_labels", Width::I64),
        })
    }

    pub fn clear(&self) {
        self.known.clear();
        self.labels.clear();
    }

    /// Takes `known` if a state like this has been reached with a label that is no greater.
    pub fn admit(&self, turns: &Turns<'_, 'a>, state: &State<'a>, label: Int<'a>, known: Exit<'a>) {
        let (l, b, form) = (turns.l, turns.l.b, self.form);
        b.block(|too_long| {
            form.clear();
            match self.lines {
                Lines::OfBoard(axis) => self.read_board(turns, axis, too_long),
                Lines::OfArrays => self.read_arrays(turns, too_long),
            }
            form.sort();
            state.scalars.iter().for_each(|&scalar| form.push(scalar));
            let words = List::Stored(Stored {
                array: form,
                start: b.int(0),
                len: form.len(),
                item: Type::Number,
            });
            let number = self.known.add(l, &[words.into()], || {
                l.heap.keep_all();
                self.labels.push(NEVER);
            });
            known.when(self.labels.get(number).le(label));
            self.labels.set(number, label);
        });
    }

    fn read_board(&self, turns: &Turns<'_, 'a>, axis: Axis, too_long: Exit<'a>) {
        let (b, geometry, slots) = (turns.l.b, &turns.l.geometry, turns.slots());
        let cells = slots.board.as_ref().expect("the board changes");
        let (across, along, width) = (axis as usize, 3 - axis as usize, cells.palette.width);
        too_long.when((geometry.extents[along] * width).gt(64));
        b.count(0, geometry.extents[across], |line| {
            let word = b.variable("line", 0);
            b.count(0, geometry.extents[along], |place| {
                let mut coordinates = [b.int(0); 3];
                (coordinates[across], coordinates[along]) = (line, place);
                let slot = cells.first + geometry.cell(Position::free(coordinates));
                word.set((word << width) | slots.codes.get(slot));
            });
            self.form.push(word);
        });
    }

    fn read_arrays(&self, turns: &Turns<'_, 'a>, too_long: Exit<'a>) {
        let (b, slots) = (turns.l.b, turns.slots());
        let arrays = turns
            .layout
            .variables
            .iter()
            .filter_map(|storage| match storage {
                Storage::Array(first, indices, _) => Some((*first, indices.len)),
                _ => None,
            });
        let arrays: Vec<_> = arrays.collect();
        b.count(0, arrays[0].1, |index| {
            let (mut word, mut bits) = (b.int(0), b.int(0));
            for &(first, _) in &arrays {
                let width = slots.width(first + index);
                (word, bits) = (
                    (word << width) | slots.codes.get(first + index),
                    bits + width,
                );
            }
            too_long.when(bits.gt(63));
            self.form.push(word);
        });
    }
}
