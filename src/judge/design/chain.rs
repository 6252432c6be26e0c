//! One line of search for a hard level, from round to round.

use super::anneal::{Annealer, Graded, is_passing};
use super::{Design, Effort, Headway, ROUNDS, Search};
use crate::budget::{Exhausted, process};
use crate::diagnostic::{Diagnostic, Failure, Fallible};
use crate::host::Instant;
use crate::judge::generate::{Plan, Sizes};
use crate::judge::limits::Limits;
use crate::judge::random::Random;
use crate::judge::sample::Sample;

/// The heat that is left at the end.
const LAST_HEAT: f64 = 0.1;
/// A level that is given is to be improved, and not melted down.
const HEAT_FOR_A_GIVEN_LEVEL: f64 = 0.5;
/// A chain may be this share of the leader's score behind it.
const MOST_LAG: f64 = 0.1;
/// The share of a search between two reports.
const REPORT_EVERY: f64 = 0.002;

#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub search: &'a Search<'a>,
    pub began: Instant,
    pub index: u64,
    pub chains: u64,
}

pub struct Chain {
    random: Random,
    /// Where it stands, and what that is worth.
    current: Option<(String, f64)>,
    peak: i64,
    runs: u64,
    pub best: Option<Design>,
    /// What last kept it from a result.
    pub obstacle: Option<Failure>,
}

impl Round<'_> {
    /// The share of the whole effort that is spent, once a chain has tried so many inputs.
    fn share(&self, runs: u64) -> f64 {
        match self.search.effort {
            Effort::Time(time) => self.began.elapsed().as_secs_f64() / time.as_secs_f64(),
            Effort::Runs(most) => runs as f64 / most.div_ceil(self.chains) as f64,
        }
    }

    fn end(&self) -> f64 {
        (self.index + 1) as f64 / ROUNDS as f64
    }
}

impl Chain {
    pub fn new(seed: u64, from: Option<&str>) -> Self {
        Self {
            random: Random::new(seed),
            current: from.map(|text| (text.into(), f64::MIN)),
            peak: 0,
            runs: 0,
            best: None,
            obstacle: None,
        }
    }

    /// Sends each chain that is well behind to where the leader stands.
    pub fn catch_up(chains: &mut [Self]) {
        let places = chains.iter().filter_map(|chain| chain.current.clone());
        let Some(leader) = places.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        let least = leader.1 - MOST_LAG * leader.1.abs();
        for chain in chains {
            if chain.current.as_ref().is_none_or(|own| own.1 < least) {
                chain.current = Some(leader.clone());
            }
        }
    }

    pub fn advance(
        &mut self,
        round: Round,
        limits: &Limits,
        observe: &dyn Fn(Headway),
    ) -> Fallible<()> {
        limits.budget.restart();
        let plan = Plan::new(limits)?;
        let mut work = Work {
            chain: self,
            round,
            limits,
            plan: &plan,
            observe,
            next_report: 0.0,
        };
        match work.start()? {
            Some(start) => work.anneal(start),
            None => Ok(()),
        }
    }
}

/// A chain within one round.
struct Work<'a> {
    chain: &'a mut Chain,
    round: Round<'a>,
    limits: &'a Limits<'a>,
    plan: &'a Plan<'a>,
    observe: &'a dyn Fn(Headway),
    next_report: f64,
}

impl Work<'_> {
    /// Begins one more try, unless the round is over. Gives the share of the effort that is spent.
    fn next_run(&mut self) -> Fallible<Option<f64>> {
        if self.round.search.cancel.is_cancelled() {
            return Err(Exhausted::Cancelled.into());
        }
        let share = self.round.share(self.chain.runs);
        if share >= self.next_report {
            process::check_total_time()?;
            self.next_report = share + REPORT_EVERY;
            let best = self.chain.best.as_ref().map(|best| best.score);
            (self.observe)(Headway {
                share: share.min(1.0),
                best,
            });
        }
        if share >= self.round.end() {
            return Ok(None);
        }
        self.chain.runs += 1;
        self.limits.budget.restart();
        Ok(Some(share))
    }

    /// A fault, or a limit, that concerns one input is noted and passed over.
    fn forgive<T>(&mut self, outcome: Fallible<T>) -> Fallible<Option<T>> {
        match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(Failure::Exhausted(limit)) if !is_passing(limit) => return Err(limit.into()),
            Err(Failure::Exhausted(Exhausted::Time(_))) => {}
            Err(failure) => self.chain.obstacle = Some(failure),
        }
        Ok(None)
    }

    fn graded(&self, sample: Sample) -> Fallible<Option<Graded>> {
        let grade = self.limits.grade(&sample, self.round.search.hardness)?;
        Ok(grade.map(|grade| Graded { sample, grade }))
    }

    fn start(&mut self) -> Fallible<Option<Graded>> {
        let Some((text, _)) = &self.chain.current else {
            return self.random_start();
        };
        if self.round.index > 0 && self.round.share(self.chain.runs) >= self.round.end() {
            return Ok(None);
        }
        let start = self.graded(self.limits.read(text)?);
        match (start, self.round.index) {
            (Ok(None), 0) => Err(Diagnostic::error("the level to improve has no solution").into()),
            (start, 0) => start,
            (start, _) => Ok(self.forgive(start)?.flatten()),
        }
    }

    /// The most promising of the inputs that half a round can draw. They grow while there is time to
    /// solve them, and a larger one has more room to improve.
    fn random_start(&mut self) -> Fallible<Option<Graded>> {
        let hardness = Some(self.round.search.hardness);
        let promise = |it: &Graded| {
            (it.grade.worth(hardness).max(0.0) + 1.0) * libm::sqrt(it.sample.size() as f64)
        };
        let (mut start, mut level, mut top) = (None, 0, Sizes::LEVELS);
        while let Some(share) = self.next_run()? {
            if start.is_some() && share + 0.5 / ROUNDS as f64 >= self.round.end() {
                break;
            }
            let seed = self.chain.random.bits();
            let drawn = self.limits.draft(self.plan, seed, Sizes::at_level(level));
            if let (Err(Failure::Fault(_)), None) = (&drawn, &start) {
                return drawn.map(|_| None);
            }
            let graded = drawn.and_then(|sample| self.graded(sample));
            if matches!(graded, Err(Failure::Exhausted(_))) {
                top = level.saturating_sub(1);
            }
            level = (level + 1).min(top);
            if let Some(graded) = self.forgive(graded)?.flatten() {
                self.note(&graded)?;
                start = start
                    .filter(|old| promise(old) >= promise(&graded))
                    .or(Some(graded));
            }
        }
        Ok(start)
    }

    fn anneal(&mut self, start: Graded) -> Fallible<()> {
        let search = self.round.search;
        let most_heat = if search.from.is_some() {
            HEAT_FOR_A_GIVEN_LEVEL
        } else {
            1.0
        };
        self.note(&start)?;
        let mut annealer = Annealer::new(self.limits, self.plan, Some(search.hardness), start)?;
        annealer.peak = annealer.peak.max(self.chain.peak);
        while let Some(share) = self.next_run()? {
            let heat = most_heat * (1.0 - share + LAST_HEAT * share);
            let step = annealer.step(heat, &mut self.chain.random);
            if self.forgive(step)? == Some(true) {
                self.note(&annealer.current)?;
            }
        }
        let Graded { sample, grade } = &annealer.current;
        self.limits.budget.restart();
        if let Some(text) = self.forgive(self.limits.text_of(sample))? {
            self.chain.current = Some((text, grade.worth(Some(search.hardness))));
        }
        self.chain.peak = annealer.peak;
        Ok(())
    }

    /// Keeps an input if it is the best so far, and can be written.
    fn note(&mut self, Graded { sample, grade }: &Graded) -> Fallible<()> {
        let best = self.chain.best.as_ref();
        if grade.distance > 0.0 || best.is_some_and(|best| best.score >= grade.score) {
            return Ok(());
        }
        let input = self.forgive(self.limits.text_of(sample))?;
        if let Some(input) = input.filter(|input| !self.round.search.taken.contains(input)) {
            self.chain.best = Some(Design {
                input,
                score: grade.score,
            });
        }
        Ok(())
    }
}
