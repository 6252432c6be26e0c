//! A state: plain numbers, so that compiled code can rebuild one.

use smallvec::SmallVec;

use crate::position::Position;

pub type Slots = SmallVec<[i64; 4]>;
/// One for each of `Game::totals`, as `Total::first` and `Total::read` describe.
pub type Totals = SmallVec<[i64; 2]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The top left corner of each piece.
    pub pieces: SmallVec<[Position; 1]>,
    /// The slots of each variable, as declared, and then those of a board that changes.
    ///
    /// | Of | There is a slot | Which holds |
    /// | --- | --- | --- |
    /// | A counter | | Its value |
    /// | A mode | | An index into its distinct values |
    /// | A subset | For every `SUBSET_BITS` of its distinct values; at least one | A bit for each, from the lowest |
    /// | An array | For each distinct index | An index into that slot's distinct values |
    /// | The board | For each cell, in reading order | Its number, or its char's code point |
    pub slots: Slots,
}

/// A state, and what it took to get there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub state: State,
    pub totals: Totals,
}
