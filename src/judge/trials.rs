//! The inputs of a stress test, each with its right answer: tiny ones first, then larger.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::{HashMap, HashSet};

use super::generate::{Plan, Scale};
use super::limits::Limits;
use super::random::Random;
use super::sample::Sample;
use super::transcript::Transcript;
use crate::diagnostic::{Failure, Fallible};
use crate::model::Model;
use crate::position::Position;
use crate::solved::{Detail, Solved};

/// Most faults show on an input this small, if on any.
const USUAL_SCALE: Scale = 8;
/// After this many repeats in a row, the limits are taken to allow no other input.
const MOST_REPEATS: u64 = 300;
/// How many inputs compete to be the one with the longest solution.
const RIVALS: usize = 8;
/// And how many to be the one that needs the rarest move.
const RARE_RIVALS: usize = 32;
/// And how many to be one with another output than most have.
const UNUSUAL_RIVALS: usize = 20;

/// A rule, and the way that it goes.
type MoveKind = (usize, Position);

/// An input within the limits, and what the judge expects for it.
#[derive(Clone)]
pub struct Trial {
    pub input: String,
    pub expected: Transcript,
    pub(super) sample: Sample,
    /// The first total of its best solutions.
    pub length: i64,
}

impl Trial {
    pub fn of_text(limits: &Limits, input: String) -> Fallible<Self> {
        Self::solve(limits, limits.read(&input)?, input)
    }

    pub(super) fn solve(limits: &Limits, sample: Sample, input: String) -> Fallible<Self> {
        let (mut expected, mut length) = (Transcript::default(), 0i64);
        for case in limits.cases_of(&sample) {
            let world = limits.world(case);
            let model = Model::new(&world)?;
            let solved = Solved::find(&model, limits.engine, Detail::Comparison)?;
            length = length.saturating_add(solved.totals().next().map_or(0, |(_, total)| total));
            expected.add(&solved)?;
        }
        Ok(Self {
            input,
            expected,
            sample,
            length,
        })
    }

    /// The kinds of move in a best solution of each case.
    fn moves(&self, limits: &Limits) -> Fallible<HashSet<MoveKind>> {
        let mut moves = HashSet::new();
        for case in limits.cases_of(&self.sample) {
            let world = limits.world(case);
            let model = Model::new(&world)?;
            let route = Solved::find(&model, limits.engine, Detail::Route)?
                .outcome
                .route;
            let steps = route.iter().flat_map(|route| &route.steps);
            moves.extend(steps.map(|step| (step.action.rule, step.action.dir)));
        }
        Ok(moves)
    }
}

pub struct Trials<'l> {
    limits: &'l Limits<'l>,
    plan: Plan<'l>,
    random: Random,
    seen: HashSet<u64>,
    /// How many inputs that were chosen for their moves have had each kind.
    uses: HashMap<MoveKind, usize>,
    /// How many inputs have had each output, and the output that most have had.
    outputs: HashMap<u64, usize>,
    commonest: (String, usize),
    /// Lowered whenever an input is too much for the solver.
    ceiling: Scale,
    has_generated: bool,
}

impl<'l> Trials<'l> {
    pub fn new(limits: &'l Limits<'l>, seed: u64) -> Fallible<Self> {
        let (plan, random) = (Plan::new(limits)?, Random::new(seed));
        Ok(Self {
            limits,
            plan,
            random,
            seen: HashSet::new(),
            uses: HashMap::new(),
            outputs: HashMap::new(),
            commonest: Default::default(),
            ceiling: Scale::MAX,
            has_generated: false,
        })
    }

    /// Whether the limits have been met yet. If so, a failure concerns one input only.
    pub fn has_generated(&self) -> bool {
        self.has_generated
    }

    /// The output that most inputs so far have had, and how many those are.
    pub fn commonest_output(&self) -> (&str, usize) {
        (&self.commonest.0, self.commonest.1)
    }

    fn note(&mut self, trial: &Trial) {
        self.seen.insert(fingerprint(&trial.input));
        let output = &trial.expected.text;
        let count = self.outputs.entry(fingerprint(output)).or_default();
        *count += 1;
        if *count > self.commonest.1 {
            self.commonest = (output.clone(), *count);
        }
    }

    /// A program that always prints one thing would pass most inputs so far.
    fn is_lopsided(&self) -> bool {
        self.seen.len() >= 10 && 3 * self.commonest.1 > 2 * self.seen.len()
    }

    /// An input with another output than the commonest, if one turns up at this scale or a larger.
    fn unusual_of(&mut self, rivals: usize, scale: Scale) -> Fallible<Option<Trial>> {
        let mut first = None;
        for rival in 0..rivals as u64 {
            let scale = (scale + self.random.up_to(rival / 2)).min(self.ceiling);
            match self.unseen(scale)? {
                Some(rival) if rival.expected.text != self.commonest.0 => return Ok(Some(rival)),
                Some(rival) => first = first.or(Some(rival)),
                None => break,
            }
        }
        Ok(first)
    }

    fn scale(&mut self) -> Scale {
        let count = self.seen.len() as u64;
        let usual = (count / 8).min(USUAL_SCALE);
        match self.random.below(100) {
            0..2 if count > 200 => Scale::MAX,
            2..4 if count > 150 => 30 + self.random.any_magnitude(300),
            4..14 if count > 100 => USUAL_SCALE + self.random.up_to(20),
            _ => usual - self.random.up_to(usual * 2 / 3),
        }
    }

    /// An input that has not been given before.
    fn unseen(&mut self, scale: Scale) -> Fallible<Option<Trial>> {
        for repeats in 0..MOST_REPEATS {
            self.limits.budget.restart();
            let scale = scale.saturating_add(repeats / 4);
            let (sample, input) = self.limits.sample(&self.plan, self.random.bits(), scale)?;
            self.has_generated = true;
            let print = fingerprint(&input);
            if !self.seen.contains(&print) {
                let trial = Trial::solve(self.limits, sample, input);
                self.seen.extend(trial.is_err().then_some(print));
                return trial.map(Some);
            }
        }
        Ok(None)
    }

    /// A long solution has more chances to go wrong, and solving is quicker than running a program.
    fn longest_of(&mut self, rivals: usize, scale: Scale) -> Fallible<Option<Trial>> {
        let Some(mut longest) = self.unseen(scale)? else {
            return Ok(None);
        };
        for _ in 1..rivals {
            match self.unseen(scale)? {
                Some(rival) if rival.length > longest.length => longest = rival,
                Some(_) => {}
                None => break,
            }
        }
        Ok(Some(longest))
    }

    /// A fault in one move shows only where a best solution needs that move.
    fn rarest_of(&mut self, rivals: usize, scale: Scale) -> Fallible<Option<Trial>> {
        let mut rarest: Option<(usize, HashSet<MoveKind>, Trial)> = None;
        for _ in 0..rivals {
            let Some(rival) = self.unseen(scale)? else {
                break;
            };
            let moves = rival.moves(self.limits)?;
            let uses = moves
                .iter()
                .map(|kind| self.uses.get(kind).copied().unwrap_or(0));
            let uses = uses.min().unwrap_or(usize::MAX);
            if rarest.as_ref().is_none_or(|(least, ..)| uses < *least) {
                rarest = Some((uses, moves, rival));
            }
        }
        Ok(rarest.map(|(_, moves, trial)| {
            moves
                .into_iter()
                .for_each(|kind| *self.uses.entry(kind).or_default() += 1);
            trial
        }))
    }
}

/// A failure is an input that could not be made or solved, and the next may well be.
impl Iterator for Trials<'_> {
    type Item = Fallible<Trial>;

    fn next(&mut self) -> Option<Self::Item> {
        let scale = self.scale().min(self.ceiling);
        let trial = match self.random.below(100) {
            0..75 if scale <= USUAL_SCALE && self.is_lopsided() => {
                self.unusual_of(UNUSUAL_RIVALS, scale)
            }
            _ if !(2..=USUAL_SCALE).contains(&scale) => self.unseen(scale),
            0..25 if self.seen.len() > 100 => {
                self.rarest_of(RARE_RIVALS, scale.max(USUAL_SCALE).min(self.ceiling))
            }
            0..70 => self.longest_of(RIVALS, scale),
            _ => self.unseen(scale),
        };
        let trial = trial.transpose()?;
        match &trial {
            Ok(trial) => self.note(trial),
            Err(Failure::Exhausted(_)) => self.ceiling = scale.min(1000) * 2 / 3,
            Err(Failure::Fault(_)) => {}
        }
        Some(trial)
    }
}

pub(super) fn fingerprint(input: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(input)
}
