//! Equality, and finding a value in a list or a subset.

use std::ops::Range;
use std::rc::Rc;

use super::folds::Quantifier;
use super::lists::MAX_CHAIN;
use super::symbolic::{number, scalar_of};
use super::{Lowerer, Lowering, Symbolic, Unlowered};
use crate::compile::frame::Register;
use crate::compile::term::{Directory, Mapping, NOWHERE, Operator, Term};
use crate::model::{List, SUBSET_BITS, Value};
use crate::rules::Comparison;

impl Lowerer<'_> {
    pub(super) fn equal(&mut self, a: &Symbolic, b: &Symbolic) -> Lowering<Term> {
        match (a, b) {
            (Symbolic::Known(a), Symbolic::Known(b)) => return Ok((a == b).into()),
            _ if matches!(a.sample(), Symbolic::Fault) || matches!(b.sample(), Symbolic::Fault) => {
                return Ok(Term::fault());
            }
            _ if a.is_list() => return self.lists_equal(a, b),
            _ if a.is_point() => {
                return self.same_position(&a.point(self.shape)?, &b.point(self.shape)?);
            }
            _ => {}
        }
        let pairs = a.parts(self.shape)?.into_iter().zip(b.parts(self.shape)?);
        Ok(pairs.rfold(true.into(), |rest, (a, b)| {
            a.binary(Operator::EQUAL, b).and(rest)
        }))
    }

    fn lists_equal(&mut self, a: &Symbolic, b: &Symbolic) -> Lowering<Term> {
        let (first, second) = (self.segments(a)?, self.segments(b)?);
        let (length, other_length) = (self.length(&first)?, self.length(&second)?);
        let indices = Symbolic::Range(0.into(), length.clone().binary(Operator::SUBTRACT, 1));
        let alike = self.quantify(&indices, Quantifier::All, &mut |this, index| {
            let (a, b) = (
                this.index(a, index.scalar()?)?,
                this.index(b, index.scalar()?)?,
            );
            this.equal(&a, &b)
        })?;
        Ok(length.binary(Operator::EQUAL, other_length).and(alike))
    }

    pub fn contains(&mut self, list: &Symbolic, item: &Symbolic) -> Lowering<Term> {
        list.on_each_side(&mut |list| match list {
            Symbolic::Known(Value::List(List::Place(place))) => Ok(item
                .point(self.shape)?
                .cell
                .map(Mapping::Member(place.clone()))),
            Symbolic::Known(Value::List(list)) => {
                Ok(Term::from(0).binary(Operator::AT_MOST, self.index_in(list, item)?))
            }
            Symbolic::Range(low, high) => Ok(item.scalar()?.between(low.clone(), high.clone())),
            Symbolic::Subset(variable) => {
                let index = self.index_in(&self.domains[*variable].values(), item)?;
                Ok(self.subset_has(*variable, &index))
            }
            other => self.quantify(other, Quantifier::Some, &mut |this, member| {
                this.equal(member, item)
            }),
        })
    }

    /// Where an item first stands in a constant list, or `NOWHERE`.
    pub fn index_in(&mut self, list: &List, item: &Symbolic) -> Lowering<Term> {
        if let Symbolic::Known(value) = item {
            return Ok(list
                .index_of(value)
                .map_or(NOWHERE, |index| index as i64)
                .into());
        }
        if let List::Numbers(low, high) = *list {
            let item = item.scalar()?;
            return Ok(item
                .clone()
                .between(number(low), number(high))
                .choose(item.binary(Operator::SUBTRACT, low), NOWHERE));
        }
        self.afford_table(list)?;
        let key = |member: Value| match member {
            Value::Position(position) => self.shape.cell(position).map(|cell| cell as i64),
            other => scalar_of(&other),
        };
        if let Some(keys) = list
            .iter()
            .map(key)
            .collect::<Option<Vec<_>>>()
            .filter(|keys| !keys.is_empty())
        {
            let indices = keys
                .into_iter()
                .enumerate()
                .rev()
                .map(|(index, key)| (key, index as i64))
                .collect();
            let key = if item.is_point() {
                item.point(self.shape)?.cell
            } else {
                item.scalar()?
            };
            return Ok(key.map(Mapping::Find(Rc::new(Directory::new(indices)))));
        }
        if list.len() > MAX_CHAIN {
            return Err(Unlowered::Unsupported);
        }
        let members: Vec<_> = list.iter().map(Symbolic::Known).enumerate().collect();
        members
            .iter()
            .try_rfold(NOWHERE.into(), |later: Term, (index, member)| {
                Ok(self.equal(item, member)?.choose(*index as i64, later))
            })
    }

    pub(super) fn subset_has(&self, variable: usize, index: &Term) -> Term {
        let slots = self.domains[variable].slots.clone();
        member_bit(index, slots.start, 0..slots.len())
            .binary(Operator::Compare(Comparison::NotEqual), 0)
    }

    pub(super) fn subset_size(&self, variable: usize) -> Term {
        let slots = self.domains[variable].slots.clone();
        let sizes = slots.map(|slot| Term::from(Register::Slot(slot)).map(Mapping::Popcount));
        sizes.fold(0.into(), |sum, size| sum.binary(Operator::ADD, size))
    }
}

/// Bisects the words of a subset for the one that holds `index`.
fn member_bit(index: &Term, first_slot: usize, words: Range<usize>) -> Term {
    let middle = words.start.midpoint(words.end);
    match words.len() {
        0 => 0.into(),
        1 => (index.clone().map(Mapping::Bit(words.start)))
            .binary(Operator::BitAnd, Register::Slot(first_slot + words.start)),
        _ => (index.clone().binary(
            Operator::Compare(Comparison::Less),
            (middle * SUBSET_BITS) as i64,
        ))
        .choose(
            member_bit(index, first_slot, words.start..middle),
            member_bit(index, first_slot, middle..words.end),
        ),
    }
}
