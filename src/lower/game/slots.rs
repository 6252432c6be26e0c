//! The parts of a state whose number depends on the input: arrays, large subsets, lists of pieces,
//! and the cells of a board that changes. Each holds a small code.

use std::cell::{Cell, OnceCell};

use super::key::{Key, aligned, low_bits};
use super::palette::Palette;
use super::pieces::Occupancy;
use crate::ir::{Array, Int, Interval, Routine, Unary, Width};
use crate::lower::{InputGrid, Lowering, NEVER};
use crate::rules::Game;

/// A slot's bits in the key are its offset, shifted by this, and its width.
const WIDTH_BITS: i64 = 7;

#[derive(Clone)]
pub struct Slots<'a> {
    pub codes: Array<'a>,
    /// The greatest code of each, but for the cells.
    greatest: Array<'a>,
    /// For each slot, its bits in the key, or 0.
    bits: Array<'a>,
    /// For each bit of the key, its slot.
    owners: Array<'a>,
    /// Each write that has not been undone: the slot, and the code that it had.
    journal: Array<'a>,
    /// Counts the times that a rule's writes were worked out.
    pub plans: Int<'a>,
    /// For each slot, the last of those times that named it, and a mark of the value.
    pub last_writes: Array<'a>,
    /// How the key of the turn at hand differs from that of the slots, while `has_changes`.
    changes: Array<'a>,
    has_changes: Cell<bool>,
    /// Slots are given their bits when they are first written, and not before the search.
    pub is_lazy: Int<'a>,
    key: Key<'a>,
    pub board: Option<Cells<'a>>,
    pub occupancy: Option<Occupancy<'a>>,
    allot: OnceCell<Routine<'a>>,
    write: OnceCell<Routine<'a>>,
    undo: OnceCell<Routine<'a>>,
}

/// The cells are the last slots.
#[derive(Clone)]
pub struct Cells<'a> {
    pub first: Int<'a>,
    pub values: InputGrid<'a>,
    pub palette: Palette<'a>,
}

impl<'a> Slots<'a> {
    pub fn new(lowering: &Lowering<'a>, key: &Key<'a>) -> Self {
        let b = lowering.b;
        Self {
            codes: b
                .array("slots", Width::I64)
                .holding(Interval::new(0, NEVER - 1)),
            greatest: b.array("greatest_codes", Width::I64),
            bits: b.array("slot_bits", Width::I64),
            owners: b.array("slot_of_bit", Width::U32),
            journal: b.array("journal", Width::I64),
            plans: b.global("plans", Interval::SIZE),
            last_writes: b.array("last_writes", Width::I64),
            changes: b.array("key_changes", Width::I64),
            has_changes: Cell::new(false),
            is_lazy: b.global("is_lazy", Interval::TRUTH),
            allot: OnceCell::new(),
            key: key.clone(),
            board: None,
            occupancy: None,
            write: OnceCell::new(),
            undo: OnceCell::new(),
        }
    }

    /// Adds a slot with its first code, and the greatest that it may have.
    pub fn add(&self, first: Int<'a>, greatest: Int<'a>) {
        self.codes.push(first);
        self.greatest.push(greatest);
    }

    /// Adds the board's cells, if it changes. No slot may follow.
    pub fn finish(&mut self, lowering: &Lowering<'a>, game: &'a Game) {
        if game.board_changes {
            self.board = Some(self.add_cells(lowering, game));
        }
        self.last_writes.reset(self.codes.len() * 2);
        let b = lowering.b;
        let allot = b.function("allot_bits", &[Interval::SIZE], |slot| {
            self.allot(slot[0]);
            Vec::new()
        });
        _ = self.allot.set(allot);
        let write = b.function(
            "write_slot",
            &[Interval::SIZE, Interval::ALL],
            |arguments| {
                let (slot, code) = (arguments[0], arguments[1]);
                let old = self.codes.get(slot);
                b.when(old.is_not(code), || {
                    self.journal.push(slot);
                    self.journal.push(old);
                    self.change(slot, old, code, self.bits_for(slot, b.int(1)));
                });
                Vec::new()
            },
        );
        let undo = b.function("undo_writes", &[], |_| {
            let left = b.variable("left", self.journal.len());
            b.repeat(|done| {
                done.unless(left);
                left.increase(-2);
                let (slot, old) = (self.journal.get(left), self.journal.get(left + 1));
                self.change(slot, self.codes.get(slot), old, self.bits.get(slot));
            });
            self.journal.clear();
            Vec::new()
        });
        (_, _) = (self.write.set(write), self.undo.set(undo));
    }

    fn add_cells(&self, lowering: &Lowering<'a>, game: &'a Game) -> Cells<'a> {
        let (b, geometry, input) = (lowering.b, &lowering.geometry, lowering.inputs.board);
        let range = match input.range {
            crate::lower::inputs::CHARS => input.range,
            _ => crate::lower::FINITE,
        };
        let cells = Cells {
            first: self.codes.len().kept("first_cell_slot"),
            values: InputGrid::wide(b, "board_now", range),
            palette: Palette::new(lowering, game),
        };
        self.codes.resize(cells.first + geometry.size);
        b.count(0, geometry.size, |_| cells.values.cells.push(NEVER));
        geometry.each_cell(|position| {
            let cell = geometry.cell(position);
            let value = input.get(cell);
            cells.values.cells.set(cell, value);
            self.codes
                .set(cells.first + cell, cells.palette.code(value));
        });
        cells.palette.fit_width();
        cells
    }

    /// How many codes a slot has.
    pub fn values(&self, slot: Int<'a>) -> Int<'a> {
        let own = || self.greatest.get(slot) + 1;
        match &self.board {
            Some(cells) => {
                (slot.builder()).choose(slot.ge(cells.first), || cells.palette.len(), own)
            }
            None => own(),
        }
    }

    pub fn palette_len(&self) -> Int<'a> {
        (self.board.as_ref()).map_or(self.codes.builder().int(0), |cells| cells.palette.len())
    }

    pub(super) fn width(&self, slot: Int<'a>) -> Int<'a> {
        let own = || self.greatest.get(slot).bit_length();
        match &self.board {
            Some(cells) => {
                (slot.builder()).choose(slot.ge(cells.first), || cells.palette.width.now(), own)
            }
            None => own(),
        }
    }

    /// Goes through the slots, less those of the board's margin.
    pub fn each(&self, visit: impl FnOnce(Int<'a>)) {
        let b = self.codes.builder();
        b.count(0, self.codes.len(), |slot| {
            let is_margin = |cells: &Cells<'a>| {
                (slot.ge(cells.first)).and(|| cells.values.cells.get(slot - cells.first).is(NEVER))
            };
            b.unless(self.board.as_ref().map_or(b.int(0), is_margin), || {
                visit(slot)
            });
        });
    }

    /// Where the bits end, if each slot is given them after `used`.
    pub fn all_bits(&self, used: Int<'a>) -> Int<'a> {
        let end = used.builder().variable("all_bits", used);
        self.each(|slot| {
            let width = self.width(slot);
            end.set(aligned(end, width) + width);
        });
        end
    }

    /// A slot's bits. If it has none, it is given them only if it `changes`.
    fn bits_for(&self, slot: Int<'a>, changes: Int<'a>) -> Int<'a> {
        let (b, allot) = (slot.builder(), self.allot.get().expect("it is finished"));
        b.when(self.is_lazy, || {
            b.unless(self.bits.get(slot), || {
                b.when(changes, || _ = allot.call(&[slot]))
            });
        });
        self.bits.get(slot)
    }

    fn allot(&self, slot: Int<'a>) {
        let (b, width) = (slot.builder(), self.width(slot));
        let offset = aligned(self.key.used_bits, width);
        self.key.used_bits.set(offset + width);
        let end = (offset + width).min(self.owners.len());
        b.count(offset, end, |bit| self.owners.set(bit, slot));
        self.bits.set(slot, (offset << WIDTH_BITS) | width);
    }

    pub fn forget_bits(&self, key: &Key<'a>) {
        self.bits.reset(self.codes.len());
        self.owners.reset(key.len * 64);
        self.changes.reset(key.words.len());
        self.is_lazy
            .set(self.all_bits(key.used_bits).gt(key.len * 64));
        let allot = self.allot.get().expect("it is finished");
        let b = key.len.builder();
        b.unless(self.is_lazy, || {
            self.each(|slot| b.when(self.width(slot), || _ = allot.call(&[slot])))
        });
    }

    fn store(&self, slot: Int<'a>, code: Int<'a>) {
        self.occupancy
            .inspect(|it| it.follow(slot, self.codes.get(slot), code));
        self.codes.set(slot, code);
        if let Some(cells) = &self.board {
            let show = || (cells.values.cells).set(slot - cells.first, cells.palette.value(code));
            slot.builder().when(slot.ge(cells.first), show);
        }
    }

    fn change(&self, slot: Int<'a>, old: Int<'a>, new: Int<'a>, bits: Int<'a>) {
        let (words, offset) = (self.key.words, bits >> WIDTH_BITS);
        words.set(
            offset >> 6,
            words.get(offset >> 6) ^ ((old ^ new) << offset),
        );
        self.store(slot, new);
    }

    /// Changes the slots whose bits differ in one word of the key.
    pub fn follow(&self, word: Int<'a>, difference: Int<'a>) {
        let b = word.builder();
        let rest = b.variable("difference", difference);
        b.repeat(|done| {
            done.unless(rest);
            let slot = self
                .owners
                .get(word * 64 + rest.unary(Unary::TrailingZeros));
            let bits = self.bits.get(slot);
            let offset = bits >> WIDTH_BITS;
            let change = (rest >> offset) & low_bits(bits);
            rest.set(rest ^ (change << offset));
            self.store(slot, self.codes.get(slot) ^ change);
        });
    }

    pub fn write(&self, slot: Int<'a>, code: Int<'a>) {
        self.write
            .get()
            .expect("it is finished")
            .call(&[slot, code]);
    }

    pub fn clear_changes(&self) {
        (self.codes.builder()).count(0, self.key.len, |word| self.changes.set(word, 0));
    }

    /// As `write`, for a turn of which only the key is wanted. The slot keeps its code.
    pub fn write_in_key(&self, slot: Int<'a>, code: Int<'a>) {
        let change = self.codes.get(slot) ^ code;
        let bits = self.bits_for(slot, change);
        let (offset, word) = (bits >> WIDTH_BITS, bits >> (WIDTH_BITS + 6));
        // A slot with no bits has a width of 0, and so an empty mask.
        let mask = (((slot.builder().int(1) << bits) - 1) | -((bits >> 6) & 1)) << offset;
        let others = self.changes.get(word);
        (self.changes).set(word, others ^ ((others ^ (change << offset)) & mask));
    }

    /// The same, for a slot that the turn has not written yet. A code that does not fit spoils the key.
    pub fn write_once_in_key(&self, slot: Int<'a>, code: Int<'a>) {
        let change = self.codes.get(slot) ^ code;
        let bits = self.bits_for(slot, change);
        let word = bits >> (WIDTH_BITS + 6);
        (self.changes).set(
            word,
            self.changes.get(word) ^ (change << (bits >> WIDTH_BITS)),
        );
    }

    /// The keys that `write` makes take in the writes since `clear_changes`.
    pub fn with_changes(&self, write: impl FnOnce()) {
        self.has_changes.set(true);
        write();
        self.has_changes.set(false);
    }

    pub fn changes(&self) -> Option<Array<'a>> {
        self.has_changes.get().then_some(self.changes)
    }

    pub fn undo(&self) {
        let undo = self.undo.get().expect("it is finished");
        (self.codes.builder()).when(self.journal.len(), || _ = undo.call(&[]));
    }

    /// Whether a slot that passes `test` has been written since the last `undo`.
    pub fn has_written(&self, test: impl FnOnce(Int<'a>) -> Int<'a>) -> Int<'a> {
        (self.codes.builder()).exits(|found| self.each_written(|slot| found.when(test(slot))))
    }

    /// Goes through the writes since the last `undo`, and gives the slot of each.
    pub fn each_written(&self, visit: impl FnOnce(Int<'a>)) {
        let journal = self.journal;
        (journal.builder()).count(0, journal.len() >> 1, |write| visit(journal.get(write * 2)));
    }

    /// Stands for the slots as they are now, until the next `undo`.
    pub fn mark(&self) -> Int<'a> {
        self.journal.len()
    }

    /// Whether any slot differs from what it was at `mark`.
    pub fn differ_from(&self, mark: Int<'a>) -> Int<'a> {
        let (b, journal) = (mark.builder(), self.journal);
        b.exits(|differs| {
            b.count(mark >> 1, journal.len() >> 1, |write| {
                let slot = journal.get(write * 2);
                b.block(|next| {
                    next.when(self.codes.get(slot).is(journal.get(write * 2 + 1)));
                    b.count(mark >> 1, write, |earlier| {
                        next.when(journal.get(earlier * 2).is(slot))
                    });
                    differs.take();
                });
            });
        })
    }

    pub fn is_palette_outgrown(&self) -> Int<'a> {
        let outgrown = |cells: &Cells<'a>| cells.palette.is_outgrown();
        (self.board.as_ref()).map_or(self.codes.builder().int(0), outgrown)
    }

    pub fn widen_palette(&self) {
        self.board
            .iter()
            .for_each(|cells| cells.palette.fit_width());
    }
}
