//! A* over tabulated moves, for one best solution of a game with one or two totals.

use super::Plan;
use super::frontier::{Frontier, Key, Rivalry};
use super::keys::Keys;
use super::stepper::{Stepper, Successor};
use super::walks::Walks;
use crate::compile::pieces::{Deadlocks, Price, Site, greatest_advantage, price};
use crate::model::{Findings, State};
use crate::search::{Halt, Report, Run, Stats, Technique};

/// A table of deadlocks is made once the search has visited one state for this many of its bits, by
/// when the search has taken about as long as the table will.
const BITS_PER_VISIT: u64 = 64;
/// The top bit of each total in a price.
const OVERFLOW: Price = 1 << 63 | 1 << 31;

pub struct Tabled<'a> {
    plan: &'a Plan<'a>,
    keys: Keys<'a>,
    stepper: Stepper<'a>,
    walks: Option<Walks<'a>>,
    deadlocks: Option<Deadlocks<'a>>,
    /// The most that the variables can save, if they last one move.
    advantage: Option<Price>,
    /// The sites of the successor at hand.
    next: Vec<Site>,
    visited: u64,
}

impl<'a> Tabled<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let (analysis, techniques) = (plan.analysis, plan.request.techniques);
        let applies = techniques.has(Technique::Tracks)
            && plan.wants_one_solution()
            && analysis.program.total_count <= 2;
        let tracks = analysis.exact_tracks().filter(|_| applies)?;
        let (pieces, slots) = (analysis.model.pieces.len(), analysis.model.slot_count());
        let bound = plan
            .bound
            .as_ref()
            .filter(|_| techniques.has(Technique::Deadlocks));
        Some(Self {
            plan,
            keys: Keys::new(tracks, &plan.merger, pieces, (&analysis.layers, slots))?,
            stepper: Stepper::new(analysis, tracks),
            walks: Walks::new(analysis).filter(|_| techniques.has(Technique::FoldedWalks)),
            deadlocks: bound.and_then(|bound| Deadlocks::new(analysis, bound)),
            advantage: greatest_advantage(analysis.program)
                .filter(|_| techniques.has(Technique::FleetingVariables))
                .and_then(|most| price(&[most.max(1)])),
            next: vec![0; pieces],
            visited: 0,
        })
    }

    pub fn stats(&self) -> Stats {
        let mut facts = self.plan.facts();
        if let Some(walks) = &self.walks {
            let pusher = self.plan.names(&[walks.pusher]);
            facts.push(format!(
                "only {pusher} moves by itself, so its walk to each push is one move"
            ));
        }
        if let Some(deadlocks) = &self.deadlocks {
            let pieces = self.plan.names(deadlocks.members);
            facts.push(format!(
                "placings in which a few of {pieces} jam each other are pruned"
            ));
        }
        if self.advantage.is_some() {
            facts.push(
                "the variables last one move, so only the cheapest ways to a position count".into(),
            );
        }
        let order = if self.plan.bound.is_some() {
            "A*"
        } else {
            "least cost first"
        };
        Stats {
            backend: None,
            techniques: Vec::new(),
            declined: Vec::new(),
            engine: format!("tabulated moves, {order}"),
            facts,
            visited: self.visited,
        }
    }

    /// Declines if a rule fails or a total grows too large, and leaves both to the general engine.
    pub fn search(mut self) -> Run<Report> {
        let found = match self.keys.bits {
            ..=64 => self.run::<u64>()?,
            _ => self.run::<u128>()?,
        };
        let findings = found.as_ref().map(|&(price, _)| {
            let totals = [(price >> 32) as i64, i64::from(price as u32)];
            Findings {
                totals: totals[..self.plan.analysis.program.total_count].into(),
                ..Findings::default()
            }
        });
        Ok(Report {
            answer: None,
            findings,
            states: found.map_or(Vec::new(), |(_, keys)| self.states(&keys)),
            stats: self.stats(),
        })
    }

    fn run<K: Key>(&mut self) -> Run<Option<(Price, Vec<u128>)>> {
        let (plan, analysis) = (self.plan, self.plan.analysis);
        let budget = analysis.model.world.budget;
        let mask = self.keys.pieces_mask();
        let rivalry = self.advantage.map(|margin| Rivalry { mask, margin });
        let mut frontier = Frontier::<K>::new(plan.request.route, rivalry, budget);
        for start in plan.starts {
            for (site, &position) in self.next.iter_mut().zip(&start.state.pieces) {
                *site = analysis.sites.find(position).ok_or(Halt::Declined)?;
            }
            let key = self.keys.pack(&self.next, &start.state.slots);
            let price = price(&start.totals).ok_or(Halt::Declined)?;
            frontier.offer(key, price, || plan.estimate(&self.next))?;
        }
        while let Some(arrival) = frontier.take()? {
            self.enter(arrival.key);
            let is_legal = self.is_legal(arrival.price);
            let is_goal = is_legal && arrival.estimate == 0 && self.stepper.machine().is_goal();
            let work = if is_legal && !is_goal {
                self.expand()
            } else {
                0
            };
            let work = work + self.stepper.take_work().ok_or(Halt::Declined)?;
            self.visited += u64::from(is_legal);
            if is_goal {
                return Ok(Some((arrival.price, frontier.lineage())));
            }
            budget.report(
                self.visited,
                (arrival.price >> 32) as i64 + i64::from(arrival.estimate),
            );
            budget.tick(work + 8 * self.stepper.successors.len() + 8)?;
            self.grow_deadlocks()?;
            self.offer_successors(&mut frontier, arrival.key, arrival.price)?;
        }
        Ok(None)
    }

    #[inline]
    fn enter(&mut self, key: u128) {
        self.stepper.layer = self.keys.unpack(key, &mut self.stepper.sites);
        self.stepper.unload();
        self.stepper.successors.clear();
    }

    /// A tabulated move knows nothing of `always`, so that is asked when its end is taken up.
    #[inline]
    fn is_legal(&mut self, price: Price) -> bool {
        let program = self.plan.analysis.program;
        let mut invariants = program.invariants.iter();
        invariants.all(|invariant| invariant.holds(&mut self.stepper.machine().frame))
            && (program.deadline.is_none()
                || self.stepper.machine().is_in_time((price >> 32) as i64))
    }

    #[inline]
    fn expand(&mut self) -> usize {
        match &mut self.walks {
            Some(walks) => walks.expand(&mut self.stepper),
            None => {
                self.stepper.expand();
                self.next.len()
            }
        }
    }

    #[inline]
    fn key_of(&self, successor: &Successor, from: u128) -> u128 {
        let layers = [self.stepper.layer, successor.layer];
        self.keys
            .after(from, &self.stepper.sites, &successor.moved, layers)
    }

    #[inline]
    fn offer_successors<K: Key>(
        &mut self,
        frontier: &mut Frontier<K>,
        from: u128,
        so_far: Price,
    ) -> Run<()> {
        self.next.copy_from_slice(&self.stepper.sites);
        for successor in &self.stepper.successors {
            let price = so_far.saturating_add(successor.price);
            if (price | successor.price) & OVERFLOW != 0 {
                return Err(Halt::Declined);
            }
            let (key, moved) = (self.key_of(successor, from), &successor.moved[..]);
            frontier.offer(key, price, || {
                let next = &mut self.next[..];
                moved
                    .iter()
                    .for_each(|&(piece, site)| next[piece as usize] = site);
                let is_jammed = |(tables, &(pushed, _)): (&Deadlocks, &(u32, Site))| {
                    tables.forbids(next, pushed as usize)
                };
                let estimate = self.plan.estimate(next).filter(|&estimate| {
                    (price >> 32) as i64 + i64::from(estimate) <= self.plan.latest
                        && !self
                            .deadlocks
                            .as_ref()
                            .zip(moved.get(1))
                            .is_some_and(is_jammed)
                });
                for &(piece, _) in moved {
                    next[piece as usize] = self.stepper.sites[piece as usize];
                }
                estimate
            })?;
        }
        Ok(())
    }

    #[inline]
    fn grow_deadlocks(&mut self) -> Run<()> {
        if let Some(deadlocks) = &mut self.deadlocks
            && let Some(bits) = deadlocks.next_bits()
            && (self.plan.request.techniques.eager || self.visited * BITS_PER_VISIT >= bits as u64)
        {
            deadlocks.grow(self.plan.analysis.model.world.budget)?;
        }
        Ok(())
    }

    /// The states of a route, with each walk unfolded.
    fn states(&mut self, keys: &[u128]) -> Vec<State> {
        let mut states = Vec::new();
        for (index, &key) in keys.iter().enumerate() {
            self.enter(key);
            states.push(self.state());
            let Some(&wanted) = keys.get(index + 1).filter(|_| self.walks.is_some()) else {
                continue;
            };
            self.expand();
            let matching = (self.stepper.successors.iter().enumerate())
                .filter(|(_, successor)| self.key_of(successor, key) == wanted)
                .map(|(index, successor)| (successor.price, index));
            if let Some(((_, successor), walks)) = matching.min().zip(self.walks.as_ref()) {
                for site in walks.walk_to(successor) {
                    self.stepper.sites[walks.pusher] = site;
                    states.push(self.state());
                }
            }
        }
        states
    }

    fn state(&self) -> State {
        let analysis = self.plan.analysis;
        let position = |&site: &Site| analysis.sites.spot(site).position;
        State {
            pieces: self.stepper.sites.iter().map(position).collect(),
            slots: self.keys.slots(self.stepper.layer),
        }
    }
}
