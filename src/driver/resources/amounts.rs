//! The resources of a state, packed in one number so that all are compared at once.

use crate::analysis::Resource;
use crate::ir::{Int, Interval, Unary};
use crate::lower::Lowering;
use crate::lower::game::{Layout, Scalar, State};

const AMOUNTS: Interval = Interval::new(0, i64::MAX);
/// No turn counts as spending more, so that no sum of them overflows.
const MOST_SPENT: i64 = 1 << 20;

/// No state's amounts are 0. A lone counter is how far it is from its worst value, plus one. Several
/// resources lie side by side above a bit that is always set, with a clear bit above each counter.
#[derive(Clone)]
pub struct Amounts<'a> {
    fields: Vec<Field<'a>>,
    /// How many bits they take.
    pub bits: Int<'a>,
    /// The bits of the counters, and the bit above each.
    counters: Int<'a>,
    borrows: Int<'a>,
}

#[derive(Clone)]
struct Field<'a> {
    resource: Resource,
    index: usize,
    scalar: Scalar<'a>,
    offset: Int<'a>,
    mask: Int<'a>,
}

impl<'a> Field<'a> {
    /// More of this is better. Of a subset, `high` has every member.
    fn amount(&self, state: &State<'a>) -> Int<'a> {
        let value = state.scalars[self.index];
        match self.resource.is_more_better {
            true => value - self.scalar.low,
            false => self.scalar.high - value,
        }
    }

    fn value(&self, amount: Int<'a>) -> Int<'a> {
        let value = match self.resource.is_more_better {
            true => amount + self.scalar.low,
            false => self.scalar.high - amount,
        };
        (value.within(self.scalar.range())).named(self.scalar.name.clone())
    }
}

impl<'a> Amounts<'a> {
    /// Each of the resources is a scalar.
    pub fn new(l: &Lowering<'a>, layout: &Layout<'a>, resources: &[Resource]) -> Self {
        let (mut bits, mut counters, mut borrows) = (l.int(1), l.int(0), l.int(0));
        let field = |&resource: &Resource| {
            let index = layout.scalar_of(resource.variable).expect("it is one");
            let scalar = layout.scalars[index].clone();
            let (offset, width) = (bits, scalar.span().bit_length());
            let mask = (l.int(1) << width) - 1;
            bits = bits + width;
            if !resource.is_subset {
                (counters, borrows) = (counters | (mask << offset), borrows | (l.int(1) << bits));
                bits = bits + 1;
            }
            Field {
                resource,
                index,
                offset: offset.kept(format!("{}_offset", scalar.name)),
                mask: mask.kept(format!("{}_mask", scalar.name)),
                scalar,
            }
        };
        let fields = resources.iter().map(field).collect();
        let mut amounts = Self {
            fields,
            bits,
            counters,
            borrows,
        };
        match amounts.lone_counter() {
            Some(only) => amounts.bits = (only.scalar.span() + 1).bit_length(),
            None => {
                amounts.counters = counters.kept("counter_bits");
                amounts.borrows = borrows.kept("borrow_bits");
            }
        }
        amounts.bits = amounts.bits.kept("amount_bits");
        amounts
    }

    fn lone_counter(&self) -> Option<&Field<'a>> {
        match &self.fields[..] {
            [only] if !only.resource.is_subset => Some(only),
            _ => None,
        }
    }

    /// Of any two, one covers the other.
    pub fn are_ordered(&self) -> bool {
        self.lone_counter().is_some()
    }

    pub fn has_subset(&self) -> bool {
        self.fields.iter().any(|field| field.resource.is_subset)
    }

    /// Their places among a state's scalars.
    pub fn scalars(&self) -> impl Iterator<Item = usize> {
        self.fields.iter().map(|field| field.index)
    }

    fn changed(&self, old: &State<'a>, new: &State<'a>) -> Vec<&Field<'a>> {
        let differs = |it: &&Field| !old.scalars[it.index].is_same(new.scalars[it.index]);
        self.fields.iter().filter(differs).collect()
    }

    /// `base` is an earlier state with its amounts.
    pub fn of(&self, state: &State<'a>, base: Option<(&State<'a>, Int<'a>)>) -> Int<'a> {
        let amounts = match (base, self.lone_counter()) {
            (Some((old, amounts)), _) if self.changed(old, state).is_empty() => amounts,
            (_, Some(only)) => only.amount(state) + 1,
            (Some((old, amounts)), None) => (self.changed(old, state).iter())
                .fold(amounts, |all, it| {
                    all + ((it.amount(state) - it.amount(old)) << it.offset)
                }),
            (None, None) => (self.fields.iter()).fold(self.bits.builder().int(1), |all, it| {
                all | (it.amount(state) << it.offset)
            }),
        };
        amounts.within(AMOUNTS)
    }

    pub fn put(&self, amounts: Int<'a>, state: &mut State<'a>) {
        for field in &self.fields {
            state.scalars[field.index] = field.value(match self.are_ordered() {
                true => amounts - 1,
                false => (amounts >> field.offset) & field.mask,
            });
        }
    }

    /// Whether `rich` has no less of anything than `poor`, which is not 0.
    pub fn cover(&self, rich: Int<'a>, poor: Int<'a>) -> Int<'a> {
        if self.are_ordered() {
            return rich.ge(poor);
        }
        if !self.has_subset() {
            // A `rich` of 0 lacks the lowest bit, and so borrows.
            return (((rich | self.borrows) - poor) & self.borrows).is(self.borrows);
        }
        let difference = ((rich & self.counters) | self.borrows) - (poor & self.counters);
        let missing = poor & ((rich | self.counters) ^ -1);
        !(((difference ^ -1) & self.borrows) | missing)
    }

    /// How much a turn has lost, of all resources together.
    pub fn spent(&self, old: &State<'a>, new: &State<'a>) -> Int<'a> {
        let lost = |field: &&Field<'a>| match field.resource.is_subset {
            true => (field.amount(old) & (field.amount(new) ^ -1)).unary(Unary::Popcount),
            false => (field.amount(old) - field.amount(new))
                .max(0)
                .min(MOST_SPENT),
        };
        let zero = self.bits.builder().int(0);
        (self.changed(old, new).iter().map(lost)).fold(zero, |sum, lost| sum + lost)
    }
}
