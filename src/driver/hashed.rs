//! Numbers states by their keys, in a hash table. New keys wait in a batch, so that the table's
//! cache misses overlap.

use std::rc::Rc;

use super::store::Accept;
use crate::diagnostic::Span;
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::{Dictionary, mix};
use crate::lower::game::{Layout, State};
use crate::lower::{Lowering, TOO_LARGE};

const BATCH: i64 = 48;
const FIRST_SLOTS: i64 = 64;
const LOWER_HALF: i64 = u32::MAX as i64;
const MOST_MARKED_BITS: i64 = 31;

/// Takes a key's place in the batch, its number, and whether it is new.
type AcceptAt<'v, 'a> = &'v dyn Fn(Int<'a>, Int<'a>, Int<'a>);

pub struct Hashed<'a> {
    layout: Rc<Layout<'a>>,
    /// The key of each state, by number. Number 0 is no state's.
    keys: Array<'a>,
    count: Int<'a>,
    /// 0, or the upper half of a key's hash and its number.
    slots: Array<'a>,
    grow: Routine<'a>,
    /// Where a known state's number is not needed: a bit for each key, in place of a table that would be nearly as large.
    marks: Option<Array<'a>>,
    /// The batch: its keys, their hashes, and what goes with each.
    pub new_keys: Array<'a>,
    hashes: Array<'a>,
    parcels: Array<'a>,
    /// Takes what is read from the table only to bring it into the cache.
    touched: Int<'a>,
}

impl<'a> Hashed<'a> {
    pub fn new(l: &Lowering<'a>, layout: &Rc<Layout<'a>>, wants_only_new: bool) -> Self {
        let (b, slots) = (l.b, l.b.array("table", Width::I64));
        layout.size_key();
        Self {
            layout: layout.clone(),
            keys: b.array("keys", Width::I64),
            count: b.unset_variable("state_count", Interval::SIZE),
            slots,
            grow: Dictionary::doubling(slots, "grow_table".into()),
            marks: wants_only_new.then(|| b.array("is_known", Width::I64)),
            new_keys: b.array("new_keys", Width::I64),
            hashes: b.array("new_hashes", Width::I64),
            parcels: b.array("new_labels", Width::I64),
            touched: b.global("touched", Interval::ALL),
        }
    }

    pub fn clear(&self) {
        self.layout.clear_key();
        self.keys.reset(self.layout.key.len);
        self.count.set(1);
        self.slots.reset(FIRST_SLOTS);
        self.marks.iter().for_each(|marks| marks.clear());
        self.drop_batch();
    }

    pub fn drop_batch(&self) {
        self.new_keys.clear();
        self.parcels.clear();
    }

    pub fn load(&self, number: Int<'a>) -> State<'a> {
        self.layout
            .load_key(self.keys, number * self.layout.key.len)
    }

    pub fn submit(&self, state: &State<'a>, base: Option<&State<'a>>, parcel: &[Int<'a>]) {
        self.layout.append_key(self.new_keys, state, base);
        parcel.iter().for_each(|&part| self.parcels.push(part));
    }

    pub fn is_batch_full(&self) -> Int<'a> {
        self.new_keys.len().ge(self.layout.key.len * BATCH)
    }

    /// Whether the new key that starts at `first` is that of a state.
    fn matches(&self, first: Int<'a>, number: Int<'a>) -> Int<'a> {
        let (b, words) = (first.builder(), self.layout.key.len);
        let difference = b.variable("difference", 0);
        b.count(0, words, |at| {
            difference.set(
                difference | (self.new_keys.get(first + at) ^ self.keys.get(number * words + at)),
            );
        });
        !difference
    }

    /// The batch is empty.
    pub fn is_state(&self, number: Int<'a>, state: &State<'a>, base: &State<'a>) -> Int<'a> {
        self.layout.append_key(self.new_keys, state, Some(base));
        let matches = self.matches(number.builder().int(0), number);
        self.new_keys.clear();
        matches
    }

    /// Numbers the batch, whose parcels have `width` parts. `on_new` makes room for one more state.
    pub fn flush(&self, width: usize, on_new: &dyn Fn(), accept: Accept<'_, 'a>) {
        let b = self.count.builder();
        let accept = |index: Int<'a>, number, is_new| {
            let parcel = (0..width as i64).map(|at| self.parcels.get(index * width as i64 + at));
            accept(number, Some(is_new), &parcel.collect::<Vec<_>>());
        };
        match self.marks {
            Some(marks) => {
                let bits = self.layout.final_key_bits();
                let is_due =
                    bits.le(MOST_MARKED_BITS) & (b.int(1) << bits).le(self.slots.len() * 256);
                let by_marks = || self.flush_by_marks(marks, bits, on_new, &accept);
                b.branch(is_due, by_marks, || self.flush_by_table(on_new, &accept));
            }
            None => self.flush_by_table(on_new, &accept),
        }
        self.drop_batch();
    }

    fn flush_by_marks(
        &self,
        marks: Array<'a>,
        bits: Int<'a>,
        on_new: &dyn Fn(),
        accept: AcceptAt<'_, 'a>,
    ) {
        let b = bits.builder();
        let mark = |key: Int<'a>| {
            let word = marks.get(key >> 6);
            marks.set(key >> 6, word | (b.int(1) << key));
            (word >> key) & 1
        };
        b.unless(marks.len(), || {
            marks.resize(((b.int(1) << bits) >> 6) + 1);
            b.count(1, self.count, |number| _ = mark(self.keys.get(number)));
        });
        b.count(0, self.new_keys.len(), |index| {
            let (key, number) = (self.new_keys.get(index), self.count.now());
            b.unless(mark(key), || {
                self.count.increase(1);
                self.keys.push(key);
                on_new();
                accept(index, number, b.int(1));
            });
        });
    }

    fn flush_by_table(&self, on_new: &dyn Fn(), accept: AcceptAt<'_, 'a>) {
        let (b, words) = (self.count.builder(), self.layout.key.len);
        let touched = b.variable("touched", 0);
        self.hashes.clear();
        b.count(0, self.new_keys.len() / words, |index| {
            let hash = b.variable("hash", 0);
            b.count(0, words, |at| {
                hash.set(mix(hash + self.new_keys.get(index * words + at)))
            });
            self.hashes.push(hash);
            touched.increase(self.slots.get(Dictionary::home(self.slots, hash)));
        });
        self.hashes.each(|hash| {
            let entry = self.slots.get(Dictionary::home(self.slots, hash));
            let number = ((entry ^ hash) >> 32).select(0, entry & LOWER_HALF);
            touched.increase(self.keys.get(number * words));
        });
        self.touched.set(touched);
        b.count(0, self.hashes.len(), |index| {
            let before = self.count.now();
            let number = self.number(index * words, self.hashes.get(index), on_new);
            accept(index, number, number.is(before));
        });
    }

    fn number(&self, first: Int<'a>, hash: Int<'a>, on_new: &dyn Fn()) -> Int<'a> {
        let (b, slots) = (first.builder(), self.slots);
        let slot = b.variable("slot", Dictionary::home(slots, hash));
        let number = b.unset_variable("number", Interval::new(0, LOWER_HALF));
        b.block(|known| {
            b.repeat(|absent| {
                let entry = slots.get(slot);
                absent.unless(entry);
                number.set(entry & LOWER_HALF);
                b.unless((entry ^ hash) >> 32, || {
                    known.when(self.matches(first, number))
                });
                slot.set((slot + 1) & (slots.len() - 1));
            });
            number.set(self.count);
            self.count.increase(1);
            b.count(0, self.layout.key.len, |at| {
                self.keys.push(self.new_keys.get(first + at))
            });
            slots.set(slot, ((hash >> 32) << 32) | number);
            on_new();
            b.when((number * 2).ge(slots.len()), || {
                b.fault_if(number.gt(LOWER_HALF / 2), TOO_LARGE, Span::default());
                self.grow.call(&[]);
            });
        });
        number.now()
    }
}
