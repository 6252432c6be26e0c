//! The values that a counter, a mode, a subset or an array may take, and how a state stores them.

use std::ops::Range;
use std::rc::Rc;

use super::{List, Members, Value, World};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::rules::{Expr, ExprKind, Overflow, Variable, VariableKind};

/// Members of a subset in each of its slots.
pub const SUBSET_BITS: usize = 32;
/// The most values that a subset may range over.
const MAX_SUBSET: usize = 100_000;
/// The most slots that an array may have.
const MAX_ARRAY: usize = 1_000_000;

/// The values that a variable may take, and its slots.
pub struct Domain {
    pub slots: Range<usize>,
    pub kind: DomainKind,
}

pub enum DomainKind {
    Counter(Bounds),
    Mode(Members),
    Subset(Members),
    Array {
        indices: Members,
        /// For each index.
        values: Vec<Rc<Members>>,
    },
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
                DomainKind::Mode(Members::new(constants.list(values)?))
            }
            VariableKind::Subset { values, .. } => {
                let limit = format!("a subset may range over at most {MAX_SUBSET} values");
                let members = at_most(world, values, MAX_SUBSET, limit)?;
                width = members.list.len().div_ceil(SUBSET_BITS).max(1);
                DomainKind::Subset(members)
            }
            VariableKind::Array { index, values, .. } => {
                let limit = format!("an array may have at most {MAX_ARRAY} indices");
                let indices = at_most(world, &index.source, MAX_ARRAY, limit)?;
                width = indices.list.len();
                let values = slot_values(world, &indices, values)?;
                DomainKind::Array { indices, values }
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
            DomainKind::Mode(members) => members.at(slots[0] as usize),
            DomainKind::Array { values, .. } => {
                let held = values.iter().zip(slots);
                Value::list(held.map(|(members, &slot)| members.at(slot as usize)))
            }
            DomainKind::Subset(members) => {
                let held = (0..members.list.len())
                    .filter(|index| slots[index / SUBSET_BITS] >> (index % SUBSET_BITS) & 1 == 1);
                Value::List(List::Items(Rc::new(
                    held.filter_map(|index| members.list.get(index)).collect(),
                )))
            }
        }
    }

    /// Those of an array.
    pub fn indices(&self) -> &Members {
        self.array().0
    }

    fn array(&self) -> (&Members, &[Rc<Members>]) {
        match &self.kind {
            DomainKind::Array { indices, values } => (indices, values),
            _ => unreachable!("checked to be an array"),
        }
    }

    /// One value of an array, by its place among the indices.
    pub fn read_slot(&self, slots: &[i64], place: usize) -> Value {
        self.array().1[place].at(slots[self.slots.start + place] as usize)
    }

    /// Stores one value of an array, or returns false if it is foreign.
    pub fn write_slot(&self, slots: &mut [i64], place: usize, value: &Value) -> bool {
        let index = self.array().1[place].index_of(value);
        index
            .inspect(|&index| slots[self.slots.start + place] = index as i64)
            .is_some()
    }

    /// How many ways there are to fill its slots, as a float because it may be vast.
    pub fn size(&self) -> f64 {
        match &self.kind {
            DomainKind::Subset(members) => 2_f64.powi(members.list.len() as i32),
            DomainKind::Array { values, .. } => values
                .iter()
                .map(|members| members.list.len() as f64)
                .product(),
            DomainKind::Counter(_) | DomainKind::Mode(_) => self.values().len() as f64,
        }
    }

    /// Every value of a counter or a mode, every member of a subset, or every index of an array.
    pub fn values(&self) -> List {
        match &self.kind {
            DomainKind::Counter(bounds) => List::Numbers(bounds.low, bounds.high),
            DomainKind::Mode(members) | DomainKind::Subset(members) => members.list.clone(),
            DomainKind::Array { indices, .. } => indices.list.clone(),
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
            (DomainKind::Array { .. }, _) => {
                let items = value.clone().into_list();
                let write = |(place, item)| self.write_slot(slots, place, &item);
                return items.iter().enumerate().all(write);
            }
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

fn at_most(world: &World, list: &Expr, most: usize, limit: String) -> Fallible<Members> {
    let members = Members::new(world.evaluator().list(list)?);
    match members.list.len() {
        count if count <= most => Ok(members),
        count => Err(Diagnostic::error(limit)
            .at(list.span, format!("this has {count}"))
            .into()),
    }
}

/// The `of` list of an array for each index. They share one, unless it reads the index.
fn slot_values(world: &World, indices: &Members, list: &Expr) -> Fallible<Vec<Rc<Members>>> {
    let varies = list.has_part(&mut |part| matches!(part.kind, ExprKind::Local(0)));
    let mut all: Vec<Rc<Members>> = Vec::new();
    for index in indices.list.iter() {
        world.budget.tick(16)?;
        all.push(match all.first() {
            Some(shared) if !varies => shared.clone(),
            _ => Members::new(world.evaluator().with_locals(vec![index]).list(list)?).into(),
        });
    }
    Ok(all)
}
