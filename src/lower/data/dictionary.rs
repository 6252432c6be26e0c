//! Numbers distinct keys from 0, in the order in which they are added.

use super::{Value, flat_width};
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::Lowering;
use crate::rules::Type;

const LEAST_SLOTS: i64 = 16;
/// Numbers from 0 to below this may be found by table.
const SMALL: i64 = 1 << 20;

/// Spreads a number's bits upwards, so that the high ones make a good hash.
pub fn mix(number: Int) -> Int {
    (number ^ (number >> 32)) * 0x9E37_79B9_7F4A_7C15_u64.cast_signed()
}

/// A key is a value of each of the types. The lists in a key stay on the heap, where the caller
/// must keep them.
#[derive(Clone)]
pub struct Dictionary<'a> {
    types: Vec<Type>,
    /// The keys, flattened.
    pub keys: Array<'a>,
    width: i64,
    /// Open addressing: 0, or the upper half of a key's hash and its number plus one.
    slots: Array<'a>,
    grow: Routine<'a>,
    /// For each small number or each cell, as far as the last that is a key: its number plus one, or 0.
    table: Option<Array<'a>>,
}

impl<'a> Dictionary<'a> {
    /// It must be cleared before it is used.
    pub fn new(lowering: &Lowering<'a>, name: &str, types: Vec<Type>) -> Self {
        let b = lowering.b;
        let slots = b.array(format!("{name}_slots"), Width::I64);
        let width = types.iter().map(|ty| flat_width(lowering.rules, ty) as i64);
        Self {
            width: width.sum::<i64>().max(1),
            types,
            keys: b.array(name.to_owned(), Width::I64),
            slots,
            table: None,
            grow: Self::doubling(slots, format!("grow_{name}")),
        }
    }

    /// For one value as a key. It is quicker, but clearing it may take as long as a pass over the board.
    pub fn lasting(lowering: &Lowering<'a>, name: &str, ty: &Type) -> Self {
        let has_board = !matches!(lowering.rules.board, crate::rules::BoardSource::None);
        let has_table =
            matches!(ty, Type::Number | Type::Char) || *ty == Type::Position && has_board;
        Self {
            table: has_table.then(|| lowering.b.array(format!("{name}_table"), Width::U32)),
            ..Self::new(lowering, name, vec![ty.clone()])
        }
    }

    /// `by_table` takes the table and the key's place in it, if it has one.
    fn by_table_or(
        &self,
        lowering: &Lowering<'a>,
        key: &[Value<'a>],
        by_table: impl FnOnce(Array<'a>, Int<'a>) -> Int<'a>,
        by_hash: impl FnOnce() -> Int<'a>,
    ) -> Int<'a> {
        match (self.table, key) {
            (Some(table), [Value::Position(at)]) => lowering.if_inside(
                *at,
                |at| by_table(table, lowering.geometry.cell(at)),
                by_hash,
            ),
            (Some(table), [Value::Scalar(at)]) => {
                lowering
                    .b
                    .choose(at.below(SMALL), || by_table(table, *at), by_hash)
            }
            _ => by_hash(),
        }
    }

    /// The first slot to try for an entry or a hash.
    pub fn home(slots: Array<'a>, hash: Int<'a>) -> Int<'a> {
        ((hash >> 32) * slots.len()) >> 32
    }

    /// A function that moves the entries to a table of twice the size.
    pub fn doubling(slots: Array<'a>, name: String) -> Routine<'a> {
        let b = slots.builder();
        let old = b.array("old_slots", Width::I64);
        b.function(name, &[], |_| {
            let len = slots.len();
            old.reset(len / 2 + 2);
            let count = b.variable("count", 0);
            slots.each(|entry| {
                old.set(count, entry);
                count.increase(entry.is_not(0));
            });
            slots.reset(len * 2);
            b.count(0, count, |index| {
                let entry = old.get(index);
                let slot = b.variable("slot", Self::home(slots, entry));
                b.repeat(|found| {
                    found.unless(slots.get(slot));
                    slot.set((slot + 1) & (len * 2 - 1));
                });
                slots.set(slot, entry);
            });
            Vec::new()
        })
    }

    pub fn clear(&self) {
        self.keys.clear();
        self.slots.reset(LEAST_SLOTS);
        self.table.iter().for_each(|table| table.clear());
    }

    pub fn len(&self) -> Int<'a> {
        self.keys.len() / self.width
    }

    pub fn key(&self, lowering: &Lowering<'a>, number: Int<'a>) -> Vec<Value<'a>> {
        let first = number * self.width;
        let flat: Vec<_> = (0..self.width)
            .map(|at| self.keys.get(first + at))
            .collect();
        lowering.restore_all(&flat, &self.types)
    }

    /// The key's number or -1, the slot where the search ended, and the hash.
    fn probe(&self, lowering: &Lowering<'a>, key: &[Value<'a>]) -> [Int<'a>; 3] {
        let b = lowering.b;
        let hashes = key
            .iter()
            .zip(&self.types)
            .map(|(it, ty)| lowering.hash(it, ty));
        let hash = hashes.fold(b.int(0), |hash, part| mix(hash + part));
        let slot = b.variable("slot", Self::home(self.slots, hash));
        let number = b.unset_variable("number", Interval::new(-1, u32::MAX.into()));
        b.repeat(|done| {
            let entry = self.slots.get(slot);
            number.set((entry & i64::from(u32::MAX)) - 1);
            done.unless(entry);
            b.unless((entry ^ hash) >> 32, || {
                let pairs = self.key(lowering, number.now()).into_iter().zip(key);
                let equal = (pairs.zip(&self.types)).fold(b.int(1), |all, ((a, b), ty)| {
                    all.and(|| lowering.equal(b, &a, ty))
                });
                done.when(equal);
            });
            slot.set((slot + 1) & (self.slots.len() - 1));
        });
        [number, slot, hash]
    }

    /// The key's number, or -1.
    pub fn find(&self, lowering: &Lowering<'a>, key: &[Value<'a>]) -> Int<'a> {
        let by_table = |table: Array<'a>, at: Int<'a>| at.lt(table.len()).and(|| table.get(at)) - 1;
        self.by_table_or(lowering, key, by_table, || {
            self.probe(lowering, key)[0].now()
        })
    }

    /// The key's number. `on_new` writes what follows if it was not there.
    pub fn add(
        &self,
        lowering: &Lowering<'a>,
        key: &[Value<'a>],
        on_new: impl FnOnce(),
    ) -> Int<'a> {
        let (b, len) = (lowering.b, self.len());
        let by_table = |table: Array<'a>, at: Int<'a>| {
            b.unless(at.lt(table.len()), || table.resize(at + (at >> 1) + 1));
            let known = table.get(at);
            let number = known.select(known - 1, len);
            table.set(at, number + 1);
            number
        };
        let by_hash = || {
            let [number, slot, hash] = self.probe(lowering, key);
            b.when(number.lt(0), || {
                number.set(len);
                self.slots.set(slot, ((hash >> 32) << 32) | (len + 1));
                b.when((len * 2).ge(self.slots.len()), || _ = self.grow.call(&[]));
            });
            number.now()
        };
        let number = self.by_table_or(lowering, key, by_table, by_hash);
        b.when(number.is(len), || {
            let mut flat = lowering.flatten_all(key, &self.types);
            flat.resize(self.width as usize, lowering.int(0));
            flat.into_iter().for_each(|part| self.keys.push(part));
            on_new();
        });
        number.within(Interval::SIZE)
    }
}
