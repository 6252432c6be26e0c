//! The values that a form may have, when the pieces' positions are only partly known.

use super::form::{Entry, Form, Forms, Head, Id};
use crate::compile::term::{Mapping, Operator};
use crate::rules::Comparison;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Interval(i64, i64);

impl From<Entry> for Interval {
    fn from(entry: Entry) -> Self {
        entry.map_or(Self::ANY, |number| Self(number, number))
    }
}

impl Interval {
    pub const ANY: Self = Self(i64::MIN, i64::MAX);
    pub const FALSE: Self = Self(0, 0);

    pub fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    fn point(self) -> Option<i64> {
        (self.0 == self.1).then_some(self.0)
    }

    fn is_true(self) -> bool {
        self.0 > 0 || self.1 < 0
    }

    fn truth(surely: bool, surely_not: bool) -> Self {
        Self(surely.into(), (!surely_not).into())
    }

    fn operate(self, op: Operator, other: Self) -> Self {
        let (Self(a, b), Self(c, d)) = (self, other);
        if let Some((x, y)) = self.point().zip(other.point()) {
            return op.apply(x, y).into();
        }
        match op {
            Operator::ADD => Self(a.saturating_add(c), b.saturating_add(d)),
            Operator::SUBTRACT => Self(a.saturating_sub(d), b.saturating_sub(c)),
            Operator::Min => Self(a.min(c), b.min(d)),
            Operator::Max => Self(a.max(c), b.max(d)),
            Operator::Compare(Comparison::Equal) => Self::truth(false, b < c || d < a),
            Operator::Compare(Comparison::NotEqual) => Self::truth(b < c || d < a, false),
            Operator::Compare(order) => {
                let (one, another) = (order.holds(a, d), order.holds(b, c));
                Self::truth(one && another, !one && !another)
            }
            _ => Self::ANY,
        }
    }

    fn map(self, mapping: &Mapping) -> Self {
        let Self(low, high) = self;
        match (self.point(), mapping) {
            (Some(number), _) => mapping.apply(number).into(),
            (_, Mapping::Abs) => Self(
                low.max(high.saturating_neg()).max(0),
                high.max(low.saturating_neg()),
            ),
            (_, Mapping::Finite) => self,
            (_, Mapping::Member(_)) => Self::truth(false, false),
            _ => Self::ANY,
        }
    }
}

/// One condition, ready to be evaluated many times.
pub struct Condition<'f> {
    forms: &'f Forms,
    /// Its parts, each after its operands.
    pub parts: Vec<Id>,
    values: Vec<Interval>,
}

impl<'f> Condition<'f> {
    pub fn new(forms: &'f Forms, root: Id) -> Self {
        let mut is_part = vec![false; root + 1];
        is_part[root] = true;
        for id in (0..=root).rev() {
            if let (true, Form::Node(_, operands)) = (is_part[id], &forms.forms[id]) {
                operands.iter().for_each(|&operand| is_part[operand] = true);
            }
        }
        Self {
            forms,
            parts: (0..=root).filter(|&id| is_part[id]).collect(),
            values: vec![Interval::ANY; root + 1],
        }
    }

    /// `table` gives the values of a `Form::Table`, by its number, piece and entries.
    pub fn may_hold(&mut self, table: impl Fn(Id, usize, &[Entry]) -> Interval) -> bool {
        for &id in &self.parts {
            self.values[id] = match &self.forms.forms[id] {
                &Form::Constant(entry) => entry.into(),
                &Form::Table(piece, entries) => table(id, piece, &self.forms.tables[entries]),
                Form::Piece(_) | Form::ByName(_) | Form::Name(_) => Interval::ANY,
                Form::Node(head, operands) => self.node(*head, operands),
            };
        }
        self.values.last() != Some(&Interval::FALSE)
    }

    fn node(&self, head: Head, operands: &[Id]) -> Interval {
        let operand = |index: usize| self.values[operands[index]];
        let values = operands.iter().map(|&id| self.values[id]);
        let trues = values.clone().filter(|value| value.is_true()).count();
        let falses = values
            .clone()
            .filter(|&value| value == Interval::FALSE)
            .count();
        match head {
            Head::All => Interval::truth(trues == operands.len(), falses > 0),
            Head::Any => Interval::truth(trues > 0, falses == operands.len()),
            Head::If if operand(0).is_true() => operand(1),
            Head::If if operand(0) == Interval::FALSE => operand(2),
            Head::If => operand(1).hull(operand(2)),
            Head::Operator(op) => values
                .reduce(|a, b| a.operate(op, b))
                .unwrap_or(Interval::ANY),
            Head::Map(mapping) => operand(0).map(&self.forms.mappings[mapping]),
            _ => Interval::ANY,
        }
    }
}
