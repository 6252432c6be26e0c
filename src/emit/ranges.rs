//! Finds the arithmetic that cannot overflow, and so can be written with C++'s own operators.
//!
//! A variable's range is promised only where its value is used. The arms of a `Select` are worked
//! out whether or not they are used, so there the ranges are worked out afresh.

use crate::ir::{Binary, Interval, Operand, Program, Statement, Term, Var, each_statement};

/// A variable that starts within this and moves only by small steps is far from overflowing.
const MODEST: Interval = Interval::new(-(1 << 50), 1 << 50);
const SMALL_STEP: u64 = 256;

pub struct Ranges {
    ranges: Vec<Interval>,
    is_guessed: Vec<bool>,
}

impl Ranges {
    pub fn new(program: &Program) -> Self {
        let mut statements = Vec::new();
        (program.functions.iter())
            .for_each(|it| each_statement(&it.body, &mut |it| statements.push(it)));
        let mut this = Self {
            ranges: program.variables.iter().map(|it| it.range).collect(),
            is_guessed: (program.variables.iter())
                .map(|it| !it.is_global && !it.is_mutable)
                .collect(),
        };
        let results = program.functions.iter().flat_map(|it| &it.results);
        (results.filter_map(|it| it.var())).for_each(|var| this.is_guessed[var.index()] = false);
        statements.iter().rev().for_each(|it| this.note_uses(it));
        for statement in &statements {
            if let Statement::Let(var, term) = **statement
                && this.is_guessed[var.index()]
            {
                this.ranges[var.index()] = this.of_term(term).unwrap_or(this.ranges[var.index()]);
            }
        }
        this.find_modest(program, &statements);
        this
    }

    pub fn of(&self, operand: Operand) -> Interval {
        match operand {
            Operand::Constant(value) => Interval::only(value),
            Operand::Var(var) => self.ranges[var.index()],
        }
    }

    /// Of a sum, a difference or a product that is assigned to `var`.
    pub fn is_exact(&self, var: Var, op: Binary, a: Operand, b: Operand) -> bool {
        // Where the builder cannot rule out an overflow, it claims no range.
        Interval::exact(op, self.of(a), self.of(b)).is_some()
            || self.ranges[var.index()] != Interval::ALL
    }

    fn note_uses(&mut self, statement: &Statement) {
        let is_truth = |it: Operand| self.of(it).is_within(Interval::TRUTH);
        let first = match *statement {
            Statement::Let(var, term) => match term {
                Term::Load(_, index) => Some(index),
                _ if self.is_guessed[var.index()] => return,
                Term::Select(condition, ..) => Some(condition),
                Term::Binary(Binary::And | Binary::Or, a, b) if is_truth(a) && is_truth(b) => {
                    Some(a)
                }
                _ => None,
            },
            _ => None,
        };
        match first {
            Some(first) => {
                (first.var().into_iter()).for_each(|it| self.is_guessed[it.index()] = false)
            }
            None => statement.each_read(|it| self.is_guessed[it.index()] = false),
        }
    }

    fn of_term(&self, term: Term) -> Option<Interval> {
        match term {
            Term::Copy(a) => Some(self.of(a)),
            Term::Binary(op, a, b) => Some(Interval::of(op, self.of(a), self.of(b))),
            Term::Select(_, a, b) => Some(self.of(a).union(self.of(b))),
            _ => None,
        }
    }

    /// Takes every variable of unknown range to be modest, until an assignment shows otherwise.
    fn find_modest(&mut self, program: &Program, statements: &[&Statement]) {
        let mut is_modest: Vec<_> = self.ranges.iter().map(|it| *it == Interval::ALL).collect();
        let parameters = program.functions.iter().flat_map(|it| &it.parameters);
        parameters.for_each(|var| is_modest[var.index()] = false);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for statement in statements {
                let modest = |it: Operand| {
                    self.of(it).is_within(MODEST)
                        || it.var().is_some_and(|it| is_modest[it.index()])
                };
                let is_step = |it: Operand| self.of(it).magnitude() <= SMALL_STEP;
                let keeps = match **statement {
                    Statement::Let(_, Term::Copy(a)) => modest(a),
                    Statement::Let(_, Term::Binary(Binary::Add | Binary::Subtract, a, b)) => {
                        modest(a) && is_step(b)
                    }
                    Statement::Let(
                        _,
                        Term::Select(_, a, b) | Term::Binary(Binary::Min | Binary::Max, a, b),
                    ) => modest(a) && modest(b),
                    _ => false,
                };
                for var in statement.assigned().iter().filter(|_| !keeps) {
                    has_changed |= std::mem::take(&mut is_modest[var.index()]);
                }
            }
        }
        let modest = self.ranges.iter_mut().zip(is_modest).filter(|it| it.1);
        modest.for_each(|(range, _)| *range = Interval::new(2 * MODEST.low, 2 * MODEST.high));
    }
}
