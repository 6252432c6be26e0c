//! Gives a place and its amounts the one number under which they wait in a queue.

use crate::diagnostic::Span;
use crate::driver::MOST_DENSE;
use crate::ir::{Array, Builder, Int, Interval, Width};
use crate::lower::TOO_LARGE;

const PLACES: Interval = Interval::new(0, MOST_DENSE);

pub enum Numbers<'a> {
    /// The place stands above so many bits of amounts, which are at most 32.
    Packed(Int<'a>),
    /// The places and the amounts of all states so far, which are numbered in that order.
    Listed(Array<'a>, Array<'a>),
}

impl<'a> Numbers<'a> {
    pub fn listed(b: &'a Builder, amounts: Width) -> Self {
        Self::Listed(b.array("places", Width::U32), b.array("amounts", amounts))
    }

    pub fn clear(&self) {
        if let Self::Listed(places, amounts) = self {
            places.clear();
            amounts.clear();
        }
    }

    pub fn add(&self, place: Int<'a>, amounts: Int<'a>) -> Int<'a> {
        match *self {
            Self::Packed(bits) => (place << bits) | amounts,
            Self::Listed(places, all_amounts) => {
                let number = places.len();
                (place.builder()).fault_if(number.ge(MOST_DENSE), TOO_LARGE, Span::default());
                places.push(place);
                all_amounts.push(amounts);
                number
            }
        }
    }

    /// The place and the amounts.
    pub fn parts(&self, number: Int<'a>) -> (Int<'a>, Int<'a>) {
        let (place, amounts) = match *self {
            Self::Packed(bits) => (
                number >> bits,
                number & ((bits.builder().int(1) << bits) - 1),
            ),
            Self::Listed(places, amounts) => (places.get(number), amounts.get(number)),
        };
        (
            place.within(PLACES),
            amounts.within(Interval::new(1, i64::MAX)),
        )
    }
}
