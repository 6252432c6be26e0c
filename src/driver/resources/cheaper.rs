//! Dominance for a search that must keep every best solution. There, a state is left unexpanded only
//! if its place has been reached with no less for a sum that is strictly less.

use super::{Amounts, Fronts};
use crate::ir::{Array, Exit, Width};
use crate::lower::Lowering;
use crate::lower::data::{Dictionary, Value};
use crate::lower::game::{Layout, State};
use crate::rules::Type;

pub struct Cheaper<'a> {
    /// Of the states with a lesser sum than is being expanded.
    fronts: Fronts<'a>,
    /// The scalars that are no resources, and a number for each combination of them.
    others: Vec<usize>,
    places: Dictionary<'a>,
    /// The place and the amounts of each state that has been expanded at the present sum.
    waiting: Array<'a>,
}

impl<'a> Cheaper<'a> {
    /// The layout has no slots.
    pub fn new(l: &Lowering<'a>, layout: &Layout<'a>, amounts: Amounts<'a>) -> Self {
        let is_other = |index: &usize| !amounts.scalars().any(|it| it == *index);
        let others: Vec<_> = (0..layout.scalars.len()).filter(is_other).collect();
        Self {
            places: Dictionary::new(l, "places", vec![Type::Number; others.len()]),
            fronts: Fronts::new(l, amounts, Width::I64),
            others,
            waiting: l.b.array("expanded_at_this_sum", Width::I64),
        }
    }

    pub fn clear(&self) {
        self.fronts.clear();
        self.places.clear();
        (self.fronts.columns().chain([self.waiting])).for_each(Array::clear);
    }

    /// For a state that is about to be expanded.
    pub fn check(&self, l: &Lowering<'a>, state: &State<'a>, outdone: Exit<'a>) {
        let key = Vec::from_iter(self.others.iter().map(|&it| Value::from(state.scalars[it])));
        let place = (self.places).add(l, &key, || self.fronts.columns().for_each(|it| it.push(0)));
        let amounts = self.fronts.amounts.of(state, None);
        outdone.when(self.fronts.has_as_good(place, amounts));
        self.waiting.push(place);
        self.waiting.push(amounts);
    }

    /// The sum is about to grow.
    pub fn advance(&self) {
        let (b, waiting) = (self.waiting.builder(), self.waiting);
        b.count(0, waiting.len() >> 1, |index| {
            let (place, amounts) = (waiting.get(index * 2), waiting.get(index * 2 + 1));
            b.block(|covered| self.fronts.add(place, amounts, covered));
        });
        waiting.clear();
    }
}
