//! Alters a part of an input, a little at a time, until its conditions hold.

mod board;

pub use board::BoardRepair;

use super::limits::distance::{Distance, Shortfall, shortfall};
use super::limits::{Condition, Limits};
use super::random::Random;
use crate::diagnostic::{Fallible, Span};
use crate::model::{Case, World};

/// A part of an input that is under repair.
pub trait Draft: Clone {
    /// Roughly the work of testing a condition on it.
    fn size(&self) -> usize;

    /// Puts it into a case. False if it is not allowed there, whatever the conditions say.
    fn store(&self, case: &mut Case) -> bool;

    /// Makes a change that may help, after `failures` changes in a row that did not.
    fn alter(
        &mut self,
        shortfall: &Shortfall,
        world: &World,
        failures: usize,
        random: &mut Random,
    ) -> Fallible<()>;
}

pub struct Repaired {
    /// A condition that still does not hold.
    pub unmet: Option<Span>,
    pub work: usize,
}

/// How many tries something of this size is worth. Work is counted and never timed, so that a
/// seed gives the same input on a slow machine.
pub fn effort(size: usize) -> usize {
    (300_000 / (size + 1)).clamp(24, 600)
}

/// Keeps each change that leaves the conditions no farther from holding.
pub fn repair<D: Draft>(
    limits: &Limits,
    conditions: &[&Condition],
    case: &mut Case,
    mut draft: D,
    random: &mut Random,
    patience: usize,
) -> Fallible<Repaired> {
    let measure = |case: &Case| {
        let (world, mut total, mut unmet) = (limits.world(case), Distance::default(), Vec::new());
        for condition in conditions {
            let found = shortfall(&world, &condition.test)?;
            total += found.distance;
            unmet.extend((!found.is_met()).then_some((condition.test.span, found)));
        }
        Fallible::Ok((total, unmet))
    };
    draft.store(case);
    let (mut distance, mut unmet) = measure(case)?;
    let (patience, mut failures, mut steps) = (patience.min(effort(draft.size())), 0, 0);
    while !unmet.is_empty() && failures < patience && steps < 8 * patience {
        limits.budget.tick(draft.size())?;
        let (mut altered, mut trial) = (draft.clone(), case.clone());
        let (_, aim) = &unmet[if failures < 2 {
            0
        } else {
            random.below(unmet.len())
        }];
        altered.alter(aim, &limits.world(case), failures, random)?;
        (failures, steps) = (failures + 1, steps + 1);
        if !altered.store(&mut trial) {
            continue;
        }
        let (new_distance, new_unmet) = measure(&trial)?;
        if new_distance < distance {
            failures = 0;
        }
        if new_distance <= distance {
            (draft, *case, distance, unmet) = (altered, trial, new_distance, new_unmet);
        }
    }
    Ok(Repaired {
        unmet: unmet.first().map(|&(span, _)| span),
        work: steps * (draft.size() + 64),
    })
}
