//! Makes a failing input small and plain, keeping it within the limits and failing.

mod cells;
mod edit;
mod lower;
mod passes;
mod values;
mod wander;

use std::time::Instant;

use hashbrown::HashSet;

use super::generate::Plan;
use super::limits::reads::Part;
use super::limits::stock::Stock;
use super::limits::{Limits, parts_of};
use super::sample::{Cells, Sample};
use super::trials::{Trial, fingerprint};
use crate::budget::process::check_total_time;
use crate::diagnostic::Fallible;
use edit::{Edit, Editor};

/// What shrinking lowers, most important first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    /// Cases, items of lists, and cells.
    size: usize,
    /// The cells that do not hold the plainest value.
    marks: usize,
    magnitude: u128,
}

/// Gives the evidence that an input fails, if it does.
type Test<'t, E> = &'t mut dyn FnMut(&Trial) -> Option<E>;

struct Shrinker<'a, E> {
    editor: Editor<'a>,
    test: Test<'a, E>,
    deadline: Instant,
    tried: HashSet<u64>,
    /// The input being edited. It fails, and is the best unless the search has wandered off.
    sample: Sample,
    weight: Weight,
    best: (Weight, Trial, E),
}

/// The smallest failing input that turns up before `deadline`, and its evidence.
pub fn shrink<E>(
    limits: &Limits,
    trial: Trial,
    evidence: E,
    deadline: Instant,
    test: Test<E>,
) -> Fallible<(Trial, E)> {
    limits.budget.restart();
    let weight = weigh(limits, &trial.sample)?;
    let mut shrinker = Shrinker {
        editor: Editor {
            limits,
            plan: Plan::new(limits)?,
        },
        test,
        deadline,
        tried: HashSet::from([fingerprint(&trial.input)]),
        sample: trial.sample.clone(),
        weight,
        best: (weight, trial, evidence),
    };
    shrinker.descend();
    shrinker.wander();
    let (_, trial, evidence) = shrinker.best;
    Ok((trial, evidence))
}

impl<E> Shrinker<'_, E> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && check_total_time().is_ok()
    }

    /// Keeps an edit if it leaves a lighter input that still fails.
    fn lighten(&mut self, edit: Edit) -> bool {
        self.attempt(&[edit], |old, new| new < old)
    }

    fn attempt(&mut self, edits: &[Edit], is_welcome: fn(Weight, Weight) -> bool) -> bool {
        // An input that the puzzle cannot answer is no evidence against a program.
        let Ok(Some((weight, trial))) = self.candidate(edits, is_welcome) else {
            return false;
        };
        let Some(evidence) = (self.test)(&trial) else {
            return false;
        };
        (self.sample, self.weight) = (trial.sample.clone(), weight);
        if weight < self.best.0 {
            self.best = (weight, trial, evidence);
        }
        true
    }

    fn candidate(
        &mut self,
        edits: &[Edit],
        is_welcome: fn(Weight, Weight) -> bool,
    ) -> Fallible<Option<(Weight, Trial)>> {
        let limits = self.editor.limits;
        if !self.has_time() {
            return Ok(None);
        }
        limits.budget.restart();
        let sample = edits.iter().try_fold(self.sample.clone(), |sample, edit| {
            self.editor.apply(&sample, edit)
        })?;
        let (weight, input) = (weigh(limits, &sample)?, limits.write(&sample)?);
        if !is_welcome(self.weight, weight) || !self.tried.insert(fingerprint(&input)) {
            return Ok(None);
        }
        limits.text_of(&sample)?;
        if limits.validate(&input)?.is_some() {
            return Ok(None);
        }
        Ok(Some((weight, Trial::solve(limits, sample, input)?)))
    }

    /// The board that a block gives, and what it may hold.
    fn board(&self, block: usize) -> Option<(Cells, Stock)> {
        let (limits, case) = (self.editor.limits, &self.sample.blocks[block]);
        let board = case
            .board
            .as_ref()
            .filter(|_| parts_of(limits.items_of(block)).contains(&Part::Cells))?;
        Some((
            Cells::of(board),
            Stock::new(limits, &limits.world(case)).ok()?,
        ))
    }
}

fn weigh(limits: &Limits, sample: &Sample) -> Fallible<Weight> {
    let mut weight = Weight {
        size: sample.blocks.len(),
        ..Weight::default()
    };
    let magnitude = |number: &i64| u128::from(number.unsigned_abs());
    for (block, case) in sample.blocks.iter().enumerate() {
        for part in parts_of(limits.items_of(block)) {
            match (part, &case.board) {
                (Part::Name(name), _) => {
                    let (size, magnitude) = lower::measure(&case.inputs[name]);
                    weight.size += size;
                    weight.magnitude += magnitude;
                }
                (Part::Cells, Some(board)) => {
                    let (ground, values) = (
                        Stock::new(limits, &limits.world(case))?.ground(),
                        Cells::of(board).values,
                    );
                    weight.size += values.len();
                    weight.marks += values
                        .iter()
                        .filter(|&&value| Some(value) != ground)
                        .count();
                    weight.magnitude += values.iter().map(magnitude).sum::<u128>();
                }
                _ => {}
            }
        }
    }
    Ok(weight)
}
