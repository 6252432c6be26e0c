//! Finds the few passes of a loop in which its guard can hold, as a database would.
//!
//! `e for e in links where e.a == v` then takes as long as `v` has links, not as the list is long.

use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Assembler, Code};
use crate::compile::frame::{Frame, Reads, Register};
use crate::compile::term::{Kind, Loop, Operator, Term};
use crate::rules::Comparison;

/// Keeps an index to some tens of megabytes.
const MAX_ENTRIES: usize = 1 << 20;
/// An index is made once the plain loop has been run through this many times.
const PLAIN_RUNS: usize = 4;

pub struct Index {
    assembler: Assembler,
    register: Register,
    numbers: RangeInclusive<i64>,
    equations: Vec<Equation>,
    passes_until_worthwhile: Cell<usize>,
    /// One for each equation; `None` if some key fails.
    columns: OnceCell<Option<Vec<Column>>>,
}

struct Equation {
    /// Reads only the loop's variable.
    key: Term,
    /// Is the same in every pass.
    wanted: Term,
}

struct Column {
    /// The numbers of the passes that have each key, ascending.
    passes: HashMap<i64, SmallVec<[i64; 2]>>,
    wanted: Code,
}

impl Index {
    /// `None` unless the bounds are constant, and the guard is false wherever a few equations all are.
    pub fn new(assembler: Assembler, over: &Loop, guard: &Term) -> Option<Self> {
        let Loop::Range {
            variable,
            low,
            high,
        } = over
        else {
            return None;
        };
        let (low, high) = (low.constant()?, high.constant()?);
        let equations = needed_for(true, guard, over.binds())?;
        let length = usize::try_from(high.checked_sub(low)?).ok()?;
        let size = length.checked_mul(equations.len())?;
        // Probing rules must ask about every cell that they could single out.
        (size < MAX_ENTRIES && !assembler.probing).then(|| Self {
            assembler,
            register: Register::Loop(*variable),
            numbers: low..=high,
            equations,
            passes_until_worthwhile: Cell::new(PLAIN_RUNS * size),
            columns: OnceCell::new(),
        })
    }

    pub fn note_plain_passes(&self, passes: usize) {
        self.passes_until_worthwhile
            .update(|left| left.saturating_sub(passes));
    }

    /// The passes that meet some equation, in order. `None` asks for the plain loop.
    pub fn matches(&self, frame: &mut Frame) -> Option<impl Iterator<Item = i64> + use<'_>> {
        if frame.faulted || self.passes_until_worthwhile.get() > 0 {
            return None;
        }
        let columns = self.columns.get_or_init(|| {
            self.equations
                .iter()
                .map(|equation| self.column(equation))
                .collect()
        });
        let mut runs = SmallVec::<[&[i64]; 2]>::new();
        for Column { passes, wanted } in columns.as_ref()? {
            runs.extend(passes.get(&wanted.run(frame)).map(SmallVec::as_slice));
        }
        // Only the plain loop can tell whether it would have met this fault.
        if std::mem::take(&mut frame.faulted) {
            return None;
        }
        Some(std::iter::from_fn(move || {
            let next = *runs.iter().filter_map(|run| run.first()).min()?;
            for run in &mut runs {
                *run = run.strip_prefix(&[next]).unwrap_or(run);
            }
            Some(next)
        }))
    }

    fn column(&self, equation: &Equation) -> Option<Column> {
        let (key, mut frame) = (
            self.assembler.code(&equation.key),
            Frame::new(self.assembler.layout),
        );
        let mut passes = HashMap::<_, SmallVec<_>>::new();
        for number in self.numbers.clone() {
            frame.set(self.register, number);
            passes.entry(key.run(&mut frame)).or_default().push(number);
        }
        (!frame.faulted).then(|| Column {
            passes,
            wanted: self.assembler.code(&equation.wanted),
        })
    }
}

/// Equations such that, where none holds, `term` neither fails nor has this truth.
fn needed_for(truth: bool, term: &Term, variable: Reads) -> Option<Vec<Equation>> {
    match term.kind() {
        Kind::Constant(number) => ((*number != 0) != truth).then(Vec::new),
        Kind::Binary(
            Operator::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)),
            a,
            b,
        ) => {
            let needs_equality = truth == (*comparison == Comparison::Equal);
            let sides = [(a, b), (b, a)]
                .into_iter()
                .find(|(key, wanted)| key.reads() == variable && !wanted.reads().any_of(variable));
            match sides.filter(|_| needs_equality) {
                Some((key, wanted)) => Some(vec![Equation {
                    key: key.clone(),
                    wanted: wanted.clone(),
                }]),
                None if b.constant() == Some(0) => needed_for(!needs_equality, a, variable),
                None => None,
            }
        }
        Kind::If(condition, then, otherwise) => {
            let (mut equations, way_out) = match needed_for(truth, otherwise, variable) {
                Some(equations) => (equations, true),
                None => (needed_for(truth, then, variable)?, false),
            };
            equations.extend(needed_for(way_out, condition, variable)?);
            Some(equations)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::compile::Program;
    use crate::testing::with_model;

    #[test]
    fn a_loop_that_is_run_often_makes_only_the_passes_that_match() {
        let source = "input {}\ncounter v = 0 in 0..9\nmove m: set v = any
            goal sum(i for i in 0..999 where i / 2 == v or i == 10 * v) == 6 + 7 + 30";
        with_model(source, "", |model| {
            let program = Program::new(model).unwrap().unwrap();
            let run = || {
                let mut frame = program.frame();
                frame.slots_mut()[0] = 3;
                assert!(program.goal.as_ref().unwrap().holds(&mut frame));
                frame.passes
            };
            let passes = [(); 20].map(|()| run());
            assert_eq!((passes[0], passes[19]), (1000, 3));
        });
    }
}
