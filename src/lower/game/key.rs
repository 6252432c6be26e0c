//! A state as a few words, for a hash table.
//!
//! The scalars come first. A slot is given bits when it is first written, and they hold how it
//! differs from its first value, so a key has only what can change. When the bits outgrow the
//! words, the search starts again with more.

use std::rc::Rc;

use super::layout::{Layout, Scalar, State};
use crate::ir::{Array, Builder, Int, Interval, Width};

/// If all the slots fit so many bits, it is not worth finding out which of them change.
const FEW_BITS: i64 = 128;
/// Below so many words, a key grows by no more than it must.
const FEW_WORDS: i64 = 4;

#[derive(Clone)]
pub struct Key<'a> {
    /// Of the state that was last loaded, with the writes to its slots since.
    pub words: Array<'a>,
    /// How many words a stored key has.
    pub len: Int<'a>,
    /// For each scalar, its first bit.
    offsets: Vec<Int<'a>>,
    scalar_bits: Int<'a>,
    pub used_bits: Int<'a>,
}

/// The low `width` bits, from 1 to 64.
pub fn low_bits(width: Int) -> Int {
    width.builder().int(-1) >> -width
}

/// Where so many bits go after `used`, so that they lie in one word.
pub fn aligned<'a>(used: Int<'a>, width: Int<'a>) -> Int<'a> {
    ((used & 63) + width).gt(64).select((used | 63) + 1, used)
}

impl<'a> Key<'a> {
    pub fn new(b: &'a Builder) -> Self {
        Self {
            words: b.array("key", Width::I64),
            len: b.global("key_words", Interval::SIZE),
            offsets: Vec::new(),
            scalar_bits: b.int(0),
            used_bits: b.global("used_bits", Interval::SIZE),
        }
    }

    pub fn place_scalars(&mut self, scalars: &[Scalar<'a>]) {
        let mut used = self.scalar_bits;
        for scalar in scalars {
            let width = width(scalar);
            let offset = aligned(used, width).within(Interval::SIZE);
            self.offsets
                .push(offset.kept(format!("{}_bit", scalar.name)));
            used = offset + width;
        }
        self.scalar_bits = used.kept("scalar_bits");
    }
}

fn width<'a>(scalar: &Scalar<'a>) -> Int<'a> {
    scalar.span().bit_length().max(1)
}

impl<'a> Layout<'a> {
    /// Chooses the words for a first try.
    pub fn size_key(&self) {
        let key = &self.key;
        let all = self.fit_whole_key();
        let bits = all.le(FEW_BITS).select(all, key.scalar_bits);
        key.len.set(((bits + 63) >> 6).max(1));
    }

    /// Chooses enough words for all the slots, and gives their bits.
    pub fn fit_whole_key(&self) -> Int<'a> {
        let (key, slots) = (&self.key, self.slots.as_ref());
        let bits = slots.map_or(key.scalar_bits, |it| it.all_bits(key.scalar_bits).now());
        key.len.set(((bits + 63) >> 6).max(1));
        bits
    }

    /// Begins a try: no slot has bits yet.
    pub fn clear_key(&self) {
        let key = &self.key;
        let room = self
            .slots
            .as_ref()
            .map(|slots| slots.codes.len() + key.len + 1);
        key.words.reset(room.unwrap_or(key.len));
        key.used_bits.set(key.scalar_bits);
        self.slots.iter().for_each(|slots| slots.forget_bits(key));
    }

    /// How many bits each key of this try has, or more than any has if that is not known yet.
    pub fn final_key_bits(&self) -> Int<'a> {
        let bits = self.key.used_bits.now();
        (self.slots.as_ref()).map_or(bits, |slots| slots.is_lazy.select(i64::MAX, bits))
    }

    /// The keys that were made since this was last false may be wrong.
    pub fn is_key_outgrown(&self) -> Int<'a> {
        let (key, b) = (&self.key, self.key.len.builder());
        let outgrown = |slots: &super::slots::Slots<'a>| {
            key.used_bits.gt(key.len * 64) | slots.is_palette_outgrown()
        };
        self.slots.as_ref().map_or(b.int(0), outgrown)
    }

    /// Goes back to the first state, with room for what was found.
    pub fn widen_key(&self) {
        let (key, b) = (&self.key, self.key.len.builder());
        let Some(slots) = &self.slots else { return };
        slots.undo();
        b.count(0, key.len, |word| self.load_word(word, b.int(0)));
        let needed = (key.used_bits + 63) >> 6;
        key.len.set(needed.gt(key.len).select(
            needed.max(key.len.lt(FEW_WORDS).select(0, key.len * 2)),
            key.len,
        ));
        slots.widen_palette();
    }

    /// Adds a state's key to `keys`. `base` was last loaded; with none, nothing has been.
    pub fn append_key(&self, keys: Array<'a>, state: &State<'a>, base: Option<&State<'a>>) {
        let (key, b) = (&self.key, keys.builder());
        self.sort_like_pieces();
        let changes = self
            .scalars
            .iter()
            .enumerate()
            .filter_map(|(index, scalar)| {
                let (new, old) = (
                    state.scalars[index],
                    base.map_or(scalar.low, |it| it.scalars[index]),
                );
                let change = || ((new - scalar.low) ^ (old - scalar.low)) << key.offsets[index];
                (!new.is_same(old)).then(|| (key.offsets[index] >> 6, change()))
            });
        let changes: Vec<_> = changes.collect();
        b.count(0, key.len, |index| {
            let changed = |word: Int<'a>, &(at, change): &(Int<'a>, Int<'a>)| {
                word ^ at.is(index).select(change, 0)
            };
            let written = self.slots.as_ref().and_then(|slots| slots.changes());
            let word = key.words.get(index) ^ written.map_or(b.int(0), |it| it.get(index));
            keys.push(changes.iter().fold(word, changed));
        });
    }

    fn load_word(&self, index: Int<'a>, word: Int<'a>) {
        let key = &self.key;
        if let Some(slots) = &self.slots {
            let skipped = (key.scalar_bits - index * 64).max(0);
            let own = skipped.lt(64).select(index.builder().int(-1) << skipped, 0);
            slots.follow(index, (word ^ key.words.get(index)) & own);
        }
        key.words.set(index, word);
    }

    /// Makes the slots those of the key that starts at `first`, and gives its scalars.
    pub fn load_key(self: &Rc<Self>, keys: Array<'a>, first: Int<'a>) -> State<'a> {
        let key = &self.key;
        (keys.builder()).count(0, key.len, |at| self.load_word(at, keys.get(first + at)));
        let scalars = self
            .scalars
            .iter()
            .zip(&key.offsets)
            .map(|(scalar, &offset)| {
                ((key.words.get(offset >> 6) >> offset) & low_bits(width(scalar))) + scalar.low
            });
        State::new(self, &scalars.collect::<Vec<_>>())
    }
}
