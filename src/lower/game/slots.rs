//! The parts of a state whose number depends on the input: arrays, large subsets, lists of pieces,
//! and the cells of a board that changes. Each holds a small code.

use std::cell::OnceCell;

use super::key::{Key, aligned, low_bits};
use crate::ir::{Array, Int, Interval, Routine, Unary, Width};
use crate::lower::data::Dictionary;
use crate::lower::{InputGrid, Lowering, NEVER};
use crate::rules::{EffectKind, Expr, ExprKind, Game, Type};

/// A slot's bits in the key are its offset, shifted by this, and its width.
const WIDTH_BITS: i64 = 7;

#[derive(Clone)]
pub struct Slots<'a> {
    pub codes: Array<'a>,
    widths: Array<'a>,
    /// For each slot, its bits in the key, or 0.
    bits: Array<'a>,
    /// For each bit of the key, its slot.
    owners: Array<'a>,
    /// Each write that has not been undone: the slot, and the code that it had.
    journal: Array<'a>,
    /// For each slot, where a list of writes last named it.
    pub last_write: Array<'a>,
    key: Key<'a>,
    pub board: Option<Cells<'a>>,
    write: OnceCell<Routine<'a>>,
    undo: OnceCell<Routine<'a>>,
}

/// The cells are the last slots. A code is a place in the palette, which grows as values are written.
#[derive(Clone)]
pub struct Cells<'a> {
    pub first: Int<'a>,
    pub values: InputGrid<'a>,
    pub palette: Dictionary<'a>,
    width: Int<'a>,
}

impl<'a> Slots<'a> {
    pub fn new(lowering: &Lowering<'a>, key: &Key<'a>) -> Self {
        let b = lowering.b;
        Self {
            codes: b
                .array("slots", Width::I64)
                .holding(Interval::new(0, NEVER - 1)),
            widths: b.array("slot_widths", Width::U8),
            bits: b.array("slot_bits", Width::I64),
            owners: b.array("slot_of_bit", Width::U32),
            journal: b.array("journal", Width::I64),
            last_write: b.array("last_write", Width::U32),
            key: key.clone(),
            board: None,
            write: OnceCell::new(),
            undo: OnceCell::new(),
        }
    }

    /// Adds a slot with its first code, and the greatest that it may have.
    pub fn add(&self, first: Int<'a>, greatest: Int<'a>) {
        self.codes.push(first);
        self.widths.push(greatest.bit_length());
    }

    /// Adds the board's cells, if it changes. No slot may follow.
    pub fn finish(&mut self, lowering: &Lowering<'a>, game: &'a Game) {
        if game.board_changes {
            self.board = Some(self.add_cells(lowering, game));
        }
        self.last_write.reset(self.codes.len());
        let b = lowering.b;
        let allot = b.function("allot_bits", &[Interval::SIZE], |slot| {
            vec![self.allot(slot[0])]
        });
        let write = b.function(
            "write_slot",
            &[Interval::SIZE, Interval::ALL],
            |arguments| {
                let (slot, code) = (arguments[0], arguments[1]);
                let old = self.codes.get(slot);
                b.when(old.is_not(code), || {
                    self.journal.push(slot);
                    self.journal.push(old);
                    let bits = self.bits.get(slot);
                    self.change(
                        slot,
                        old,
                        code,
                        b.choose(bits, || bits, || allot.call(&[slot])[0]),
                    );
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
            palette: Dictionary::new(lowering, "palette", vec![Type::Number]),
            width: b.global("cell_bits", Interval::new(1, 64)),
        };
        cells.palette.clear();
        self.codes.resize(cells.first + geometry.size);
        b.count(0, geometry.size, |_| cells.values.cells.push(NEVER));
        geometry.each_cell(|position| {
            let cell = geometry.cell(position);
            let value = input.get(cell);
            cells.values.cells.set(cell, value);
            self.codes
                .set(cells.first + cell, cells.code(lowering, value));
        });
        for literal in written_literals(game) {
            cells.code(lowering, b.int(literal));
        }
        cells.fit_width();
        cells
    }

    fn width(&self, slot: Int<'a>) -> Int<'a> {
        let own = || self.widths.get(slot);
        match &self.board {
            Some(cells) => (slot.builder()).choose(slot.ge(cells.first), || cells.width.now(), own),
            None => own(),
        }
    }

    /// The bits that all the slots would take.
    pub fn all_bits(&self) -> Int<'a> {
        let b = self.codes.builder();
        let cells = |cells: &Cells<'a>| (self.codes.len() - cells.first) * cells.width;
        let sum = b.variable("all_bits", self.board.as_ref().map_or(b.int(0), cells));
        self.widths.each(|width| sum.increase(width));
        sum
    }

    fn allot(&self, slot: Int<'a>) -> Int<'a> {
        let (b, width) = (slot.builder(), self.width(slot));
        let offset = aligned(self.key.used_bits, width);
        self.key.used_bits.set(offset + width);
        let end = (offset + width).min(self.owners.len());
        b.count(offset, end, |bit| self.owners.set(bit, slot));
        let bits = (offset << WIDTH_BITS) | width;
        self.bits.set(slot, bits);
        bits
    }

    pub fn forget_bits(&self, key: &Key<'a>) {
        self.bits.reset(self.codes.len());
        self.owners.reset(key.len * 64);
    }

    fn store(&self, slot: Int<'a>, code: Int<'a>) {
        self.codes.set(slot, code);
        if let Some(cells) = &self.board {
            let show =
                || (cells.values.cells).set(slot - cells.first, cells.palette.keys.get(code));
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

    pub fn undo(&self) {
        let undo = self.undo.get().expect("it is finished");
        (self.codes.builder()).when(self.journal.len(), || _ = undo.call(&[]));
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
        let outgrown = |cells: &Cells<'a>| ((cells.palette.len() - 1) >> cells.width).is_not(0);
        (self.board.as_ref()).map_or(self.codes.builder().int(0), outgrown)
    }

    pub fn widen_palette(&self) {
        self.board.iter().for_each(Cells::fit_width);
    }
}

impl<'a> Cells<'a> {
    pub fn code(&self, lowering: &Lowering<'a>, value: Int<'a>) -> Int<'a> {
        self.palette.add(lowering, &[value.into()], || {})
    }

    fn fit_width(&self) {
        self.width.set((self.palette.len() - 1).bit_length().max(1));
    }
}

/// The values that the rules plainly write on the board, which spares most searches a second try.
fn written_literals(game: &Game) -> Vec<i64> {
    fn gather(value: &Expr, literals: &mut Vec<i64>) {
        match &value.kind {
            ExprKind::Number(number) if *number != NEVER => literals.push(*number),
            ExprKind::Char(letter) => literals.push(*letter as i64),
            ExprKind::If(_, a, b) => [a, b].iter().for_each(|side| gather(side, literals)),
            _ => {}
        }
    }
    let of_moves = game.all_moves().flat_map(|rule| &rule.effects);
    let mut literals = Vec::new();
    for effect in of_moves.chain(game.triggers.iter().flat_map(|rule| &rule.effects)) {
        if let EffectKind::WriteCell(write) = &effect.kind {
            gather(&write.value, &mut literals);
        }
    }
    literals.sort_unstable();
    literals.dedup();
    literals
}
