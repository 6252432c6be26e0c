//! Builds forms from their operands: flattens what commutes, and moves negations inwards.

use hashbrown::HashMap;

use super::form::{Entry, Form, Forms, Head, Id};
use crate::compile::term::{Mapping, Operator};

impl Head {
    fn apply(self, a: Entry, b: Entry) -> Entry {
        match self {
            Self::All if a == Some(0) || b == Some(0) => Some(0),
            Self::Any if a == Some(1) || b == Some(1) => Some(1),
            Self::Operator(op) => op.apply(a?, b?),
            _ => a.and(b),
        }
    }
}

impl Forms {
    pub fn combine(&mut self, head: Head, a: Id, b: Id) -> Id {
        if let Some(id) = self.tabulate([a, b], |[a, b]| head.apply(a, b)) {
            return id;
        }
        let is_zero = |id: Id| self.forms[id] == Form::Constant(Some(0));
        match head {
            _ if head.associates() => self.flatten(head, &[a, b]),
            Head::Operator(Operator::EQUAL) if is_zero(b) && self.is_truth(a) => self.negation(a),
            _ => self.node(head, vec![a, b]),
        }
    }

    /// The result has at most one constant operand, and one table for each piece.
    pub fn flatten(&mut self, head: Head, operands: &[Id]) -> Id {
        let parts = |&id: &Id| match &self.forms[id] {
            Form::Node(inner, parts) if *inner == head => parts.clone(),
            _ => vec![id],
        };
        let mut flat: Vec<Id> = operands.iter().flat_map(parts).collect();
        if head == Head::Operator(Operator::ADD) {
            flat = flat.into_iter().flat_map(|id| self.rebase(id)).collect();
        }
        let (mut merged, mut subjects) = (Vec::new(), HashMap::new());
        while let Some(id) = flat.pop() {
            let subject = match self.forms[id] {
                Form::Constant(_) => None,
                Form::Table(piece, _) => Some(piece),
                _ => {
                    merged.push(id);
                    continue;
                }
            };
            match subjects.remove(&subject) {
                Some(other) => flat.push(self.combine(head, id, other)),
                None => _ = subjects.insert(subject, id),
            }
        }
        let neutral = match head {
            Head::All => 1,
            Head::Any | Head::Operator(Operator::ADD) => 0,
            _ => {
                return self.node(
                    head,
                    merged.into_iter().chain(subjects.into_values()).collect(),
                );
            }
        };
        let neutral = self.constant(neutral);
        merged.extend(subjects.into_values().filter(|&id| id != neutral));
        let is_decisive = |id: &&Id| matches!(self.forms[**id], Form::Constant(Some(_)));
        match (head, &merged[..], merged.iter().find(is_decisive)) {
            (Head::All | Head::Any, _, Some(&only)) | (_, &[only], _) => only,
            (_, [], _) => neutral,
            _ => self.node(head, merged),
        }
    }

    /// Splits a table into a sum, of a constant and a table that starts at zero.
    fn rebase(&mut self, id: Id) -> Vec<Id> {
        let Form::Table(_, table) = self.forms[id] else {
            return vec![id];
        };
        let mut numbers = self.tables[table].iter().flatten();
        let base = numbers.clone().next().copied().unwrap_or(0);
        if base == 0 || numbers.any(|&number| i32::try_from(number).is_err()) {
            return vec![id];
        }
        let rest = self.tabulate([id], |[entry]| Some(entry? - base));
        rest.into_iter().chain([self.constant(base)]).collect()
    }

    pub fn choice(&mut self, condition: Id, then: Id, otherwise: Id) -> Id {
        let pick = |[condition, a, b]: [Entry; 3]| if condition? != 0 { a } else { b };
        if let Some(id) = self.tabulate([condition, then, otherwise], pick) {
            return id;
        }
        if !(self.is_truth(condition) && self.is_truth(then) && self.is_truth(otherwise)) {
            return self.node(Head::If, vec![condition, then, otherwise]);
        }
        let (head, is_negated, rest) = match (&self.forms[then], &self.forms[otherwise]) {
            (_, Form::Constant(Some(0))) => (Head::All, false, then),
            (Form::Constant(Some(1)), _) => (Head::Any, false, otherwise),
            (Form::Constant(Some(0)), _) => (Head::All, true, otherwise),
            (_, Form::Constant(Some(1))) => (Head::Any, true, then),
            _ => return self.node(Head::If, vec![condition, then, otherwise]),
        };
        let condition = if is_negated {
            self.negation(condition)
        } else {
            condition
        };
        self.flatten(head, &[condition, rest])
    }

    fn negation(&mut self, truth: Id) -> Id {
        if let Some(id) = self.tabulate([truth], |[entry]| Some((entry? == 0).into())) {
            return id;
        }
        if let Form::Node(head @ (Head::All | Head::Any), parts) = self.forms[truth].clone() {
            let parts: Vec<_> = parts.iter().map(|&part| self.negation(part)).collect();
            return self.flatten(
                if head == Head::All {
                    Head::Any
                } else {
                    Head::All
                },
                &parts,
            );
        }
        let zero = self.constant(0);
        self.node(Head::Operator(Operator::EQUAL), vec![truth, zero])
    }

    /// Whether the value is surely 0 or 1.
    pub fn is_truth(&self, id: Id) -> bool {
        let is_bit = |entry: &Entry| matches!(entry, None | Some(0 | 1));
        match &self.forms[id] {
            Form::Constant(entry) => is_bit(entry),
            &(Form::Table(_, table) | Form::ByName(table)) => self.tables[table].iter().all(is_bit),
            Form::Node(Head::Map(map), _) => matches!(self.mappings[*map], Mapping::Member(_)),
            Form::Node(Head::If, parts) => self.is_truth(parts[1]) && self.is_truth(parts[2]),
            Form::Node(head, _) => matches!(
                head,
                Head::All | Head::Any | Head::Pushed | Head::Operator(Operator::Compare(_))
            ),
            Form::Piece(_) | Form::Name(_) => false,
        }
    }
}
