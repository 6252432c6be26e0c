//! Simulated annealing over the inputs that the limits allow.

use super::grade::{Grade, Hardness};
use super::mutate::Mutator;
use crate::budget::Exhausted;
use crate::diagnostic::{Failure, Fallible};
use crate::judge::generate::Plan;
use crate::judge::limits::Limits;
use crate::judge::random::Random;
use crate::judge::sample::Sample;

/// At full heat, a change that loses this share of the best score is kept one time in e.
const HOTTEST: f64 = 0.04;
/// In units of the score. Any colder, and a small score could never be given up.
const COLDEST: f64 = 0.25;

#[derive(Clone)]
pub struct Graded {
    pub sample: Sample,
    pub grade: Grade,
}

pub struct Annealer<'l> {
    limits: &'l Limits<'l>,
    mutator: Mutator<'l>,
    /// With none, the limits that read the solution are all that is sought.
    hardness: Option<Hardness>,
    pub current: Graded,
    /// The greatest score so far, which sets the scale of the temperature.
    pub peak: i64,
}

impl Grade {
    /// What annealing raises. Breaking a limit never pays.
    pub fn worth(self, hardness: Option<Hardness>) -> f64 {
        let score = self.score as f64;
        match hardness {
            None => -self.distance,
            Some(_) if self.distance == 0.0 => score,
            Some(Hardness::Cost) => 0.95 * score - 2.0 * self.distance,
            Some(Hardness::States) => score / (1.0 + self.distance) - self.distance,
        }
    }
}

impl<'l> Annealer<'l> {
    pub fn new(
        limits: &'l Limits<'l>,
        plan: &'l Plan<'l>,
        hardness: Option<Hardness>,
        start: Graded,
    ) -> Fallible<Self> {
        Ok(Self {
            limits,
            mutator: Mutator::new(limits, plan, &start.sample)?,
            hardness,
            peak: start.grade.score,
            current: start,
        })
    }

    /// Tries one change, and says whether it was kept. `heat` is from 0 to 1.
    pub fn step(&mut self, heat: f64, random: &mut Random) -> Fallible<bool> {
        let candidate = match self.candidate(random) {
            Ok(Some(candidate)) => candidate,
            Ok(None) | Err(Failure::Fault(_)) => return Ok(false),
            Err(Failure::Exhausted(limit)) => return Err(limit.into()),
        };
        let temperature = (HOTTEST * heat * self.peak.unsigned_abs() as f64).max(COLDEST);
        let loss = self.current.grade.worth(self.hardness) - candidate.grade.worth(self.hardness);
        let is_kept = loss <= 0.0 || random.fraction() < libm::exp(-loss / temperature);
        if is_kept {
            self.peak = self.peak.max(candidate.grade.score);
            self.current = candidate;
        }
        Ok(is_kept)
    }

    fn candidate(&self, random: &mut Random) -> Fallible<Option<Graded>> {
        self.limits.budget.tick(64)?;
        let Some(sample) = self.mutator.mutate(&self.current.sample, random)? else {
            return Ok(None);
        };
        let grade = self
            .limits
            .grade(&sample, self.hardness.unwrap_or(Hardness::Cost))?;
        Ok(grade.map(|grade| Graded { sample, grade }))
    }
}

impl Limits<'_> {
    /// Alters a solvable input until it meets the limits that read its solution, or `steps` are used.
    pub(in crate::judge) fn approach(
        &self,
        plan: &Plan,
        sample: Sample,
        steps: u64,
        random: &mut Random,
    ) -> Fallible<Option<Graded>> {
        let Some(grade) = self.grade(&sample, Hardness::Cost)? else {
            return Ok(None);
        };
        let mut annealer = Annealer::new(self, plan, None, Graded { sample, grade })?;
        for step in 0..steps {
            if annealer.current.grade.distance == 0.0 {
                break;
            }
            annealer.step(0.7 * (1.0 - step as f64 / steps as f64), random)?;
        }
        Ok(Some(annealer.current))
    }
}

/// Whether a limit concerns one input only, so that the next may do.
pub fn is_passing(limit: Exhausted) -> bool {
    !matches!(limit, Exhausted::Cancelled | Exhausted::TotalTime(_))
}
