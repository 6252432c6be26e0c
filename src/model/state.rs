//! A state, and how each counter, mode and subset is stored in it.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{List, Value, World};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::position::Position;
use crate::rules::{Overflow, Variable, VariableKind};

/// Members of a subset in each of its slots.
pub const SUBSET_BITS: usize = 32;
/// The most values that a subset may range over.
const MAX_SUBSET: usize = 100_000;

pub type Slots = SmallVec<[i64; 4]>;
/// The minimized totals, most important first.
pub type Totals = SmallVec<[i64; 2]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub pieces: SmallVec<[Position; 1]>,
    /// The layer. A counter is its value, a mode an index into its values, and a subset bits.
    pub slots: Slots,
}

/// A state, and what it took to get there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub state: State,
    pub totals: Totals,
}

/// The values that a variable may take, and its slots.
pub struct Domain {
    pub slots: Range<usize>,
    pub kind: DomainKind,
}

pub enum DomainKind {
    Counter(Bounds),
    Mode(Members),
    Subset(Members),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
    pub overflow: Overflow,
}

impl Bounds {
    /// What a counter holds once it is given `number`; `None` if that is illegal.
    #[inline]
    pub fn fit(self, number: i64) -> Option<i64> {
        let Self {
            low,
            high,
            overflow,
        } = self;
        match overflow {
            _ if low <= number && number <= high => Some(number),
            _ if low > high => None,
            Overflow::Illegal => None,
            Overflow::Capped => Some(number.clamp(low, high)),
            Overflow::Wraps => {
                let (number, low, high) = (i128::from(number), i128::from(low), i128::from(high));
                Some((low + (number - low).rem_euclid(high - low + 1)) as i64)
            }
        }
    }
}

/// Distinct values, each with an index.
pub struct Members {
    pub list: List,
    indices: Option<HashMap<Value, usize>>,
}

impl Members {
    fn new(values: Value) -> Self {
        let list = values.into_list().distinct();
        let indices = matches!(list, List::Items(_)).then(|| list.iter().zip(0..).collect());
        Self { list, indices }
    }

    pub fn index_of(&self, value: &Value) -> Option<usize> {
        match &self.indices {
            Some(indices) => indices.get(value).copied(),
            None => self.list.index_of(value),
        }
    }
}

impl Domain {
    pub(super) fn new(world: &World, variable: &Variable, first_slot: usize) -> Fallible<Self> {
        let mut constants = world.evaluator();
        let mut width = 1;
        let kind = match &variable.kind {
            VariableKind::Counter {
                low,
                high,
                overflow,
                ..
            } => DomainKind::Counter(Bounds {
                low: constants.number(low)?,
                high: constants.number(high)?,
                overflow: *overflow,
            }),
            VariableKind::Mode { values, .. } => {
                DomainKind::Mode(Members::new(Value::List(constants.list(values)?)))
            }
            VariableKind::Array { .. } => unimplemented!("the checker does not give this yet"),
            VariableKind::Subset { values, .. } => {
                let members = Members::new(Value::List(constants.list(values)?));
                let count = members.list.len();
                if count > MAX_SUBSET {
                    let message = format!("a subset may range over at most {MAX_SUBSET} values");
                    return Err(Diagnostic::error(message)
                        .at(values.span, format!("this has {count}"))
                        .into());
                }
                width = count.div_ceil(SUBSET_BITS).max(1);
                DomainKind::Subset(members)
            }
        };
        Ok(Self {
            slots: first_slot..first_slot + width,
            kind,
        })
    }

    pub fn read(&self, slots: &[i64]) -> Value {
        let slots = &slots[self.slots.clone()];
        match &self.kind {
            DomainKind::Counter(_) => Value::Number(slots[0]),
            DomainKind::Mode(members) => members
                .list
                .get(slots[0] as usize)
                .expect("a mode holds one of its values"),
            DomainKind::Subset(members) => {
                let held = (0..members.list.len())
                    .filter(|index| slots[index / SUBSET_BITS] >> (index % SUBSET_BITS) & 1 == 1);
                Value::List(List::Items(Rc::new(
                    held.filter_map(|index| members.list.get(index)).collect(),
                )))
            }
        }
    }

    /// What each of its slots may hold.
    pub fn slot_bounds(&self) -> Bounds {
        let high = match &self.kind {
            DomainKind::Counter(bounds) => return *bounds,
            DomainKind::Mode(members) => i64::try_from(members.list.len()).unwrap_or(i64::MAX) - 1,
            DomainKind::Subset(members) => (1 << members.list.len().min(SUBSET_BITS)) - 1,
        };
        Bounds {
            low: 0,
            high,
            overflow: Overflow::Illegal,
        }
    }

    /// Every value of a counter or a mode, or every member of a subset.
    pub fn values(&self) -> List {
        match &self.kind {
            DomainKind::Counter(bounds) => List::Numbers(bounds.low, bounds.high),
            DomainKind::Mode(members) | DomainKind::Subset(members) => members.list.clone(),
        }
    }

    /// Stores `value`, or returns false if it is foreign.
    pub fn write(&self, slots: &mut [i64], value: &Value) -> bool {
        let stored = match (&self.kind, value) {
            (DomainKind::Counter(bounds), Value::Number(number)) => bounds.fit(*number),
            (DomainKind::Counter(bounds), _never) => bounds
                .fit(bounds.high)
                .filter(|_| bounds.overflow == Overflow::Capped),
            (DomainKind::Mode(members), _) => members.index_of(value).map(|index| index as i64),
            (DomainKind::Subset(_), _) => {
                slots[self.slots.clone()].fill(0);
                return value
                    .clone()
                    .into_list()
                    .iter()
                    .all(|item| self.write_member(slots, &item, true));
            }
        };
        stored
            .map(|stored| slots[self.slots.start] = stored)
            .is_some()
    }

    /// Puts a value into a subset or takes it out; returns false if it is foreign.
    pub fn write_member(&self, slots: &mut [i64], value: &Value, present: bool) -> bool {
        let DomainKind::Subset(members) = &self.kind else {
            unreachable!("checked to be a subset")
        };
        let Some(index) = members.index_of(value) else {
            return false;
        };
        let (slot, bit) = (
            &mut slots[self.slots.start + index / SUBSET_BITS],
            1 << (index % SUBSET_BITS),
        );
        *slot = if present { *slot | bit } else { *slot & !bit };
        true
    }
}
