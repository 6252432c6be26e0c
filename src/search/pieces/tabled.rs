//! A* over tabulated moves, for one best solution of a game with one or two totals.

use smallvec::smallvec;

use super::Plan;
use super::frontier::{Arrival, Frontier, Key};
use super::keys::Keys;
use super::stepper::Stepper;
use super::walks::Walks;
use crate::compile::pieces::{Deadlocks, Price, Site, price, sort_within};
use crate::model::{Findings, State};
use crate::search::{Halt, Report, Run, Stats, Technique};

/// A table of deadlocks is made once the search has visited one state for this many of its bits, by
/// when the search has taken about as long as the table will.
const BITS_PER_VISIT: u64 = 64;
/// The top bit of each total in a price.
const OVERFLOW: Price = 1 << 63 | 1 << 31;

pub struct Tabled<'a> {
    plan: &'a Plan<'a>,
    keys: Keys,
    stepper: Stepper<'a>,
    walks: Option<Walks<'a>>,
    deadlocks: Option<Deadlocks<'a>>,
    /// The sites of the successor at hand, and the same in the order of its key.
    next: Vec<Site>,
    sorted: Vec<Site>,
    visited: u64,
}

impl<'a> Tabled<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let (analysis, techniques) = (plan.analysis, plan.request.techniques);
        let applies = techniques.has(Technique::Tracks)
            && plan.wants_one_solution()
            && analysis.program.total_count <= 2;
        let tracks = analysis.exact_tracks().filter(|_| applies)?;
        let (stepper, pieces) = (Stepper::new(analysis, tracks), analysis.model.pieces.len());
        let keys = Keys::new(tracks, pieces, stepper.layers.keys()?);
        let bound = plan
            .bound
            .as_ref()
            .filter(|_| techniques.has(Technique::Deadlocks));
        (keys.bits <= u128::BITS as usize).then(|| Self {
            plan,
            keys,
            stepper,
            walks: Walks::new(analysis).filter(|_| techniques.has(Technique::FoldedWalks)),
            deadlocks: bound.and_then(|bound| Deadlocks::new(analysis, bound)),
            next: vec![0; pieces],
            sorted: vec![0; pieces],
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
        let order = if self.plan.bound.is_some() {
            "A*"
        } else {
            "least cost first"
        };
        Stats {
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
            findings,
            states: found.map_or(Vec::new(), |(_, keys)| self.states(&keys)),
            stats: self.stats(),
        })
    }

    fn run<K: Key>(&mut self) -> Run<Option<(Price, Vec<u128>)>> {
        let (plan, analysis) = (self.plan, self.plan.analysis);
        let budget = analysis.model.world.budget;
        let mut frontier = Frontier::<K>::new(plan.request.route, budget);
        for start in plan.starts {
            for (site, &position) in self.next.iter_mut().zip(&start.state.pieces) {
                *site = analysis.sites.find(position).ok_or(Halt::Declined)?;
            }
            let mut layer = Vec::new();
            self.stepper
                .layers
                .pack(start.state.slots.iter().copied(), &mut layer);
            let price = price(&start.totals).ok_or(Halt::Declined)?;
            self.offer(&mut frontier, layer[0], price, None)?;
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
            for index in 0..self.stepper.successors.len() {
                let (layer, price, pushed) = self.make(index);
                if (price | (arrival.price + price)) & OVERFLOW != 0 {
                    return Err(Halt::Declined);
                }
                self.offer(&mut frontier, layer, arrival.price + price, pushed)?;
            }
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

    /// Puts one successor's sites in `next`, and gives its layer, its price and a piece that it pushes.
    #[inline]
    fn make(&mut self, index: usize) -> (u64, Price, Option<usize>) {
        let successor = &self.stepper.successors[index];
        self.next.copy_from_slice(&self.stepper.sites);
        for &(piece, site) in &successor.moved {
            self.next[piece as usize] = site;
        }
        let pushed = successor.moved.get(1).map(|&(piece, _)| piece as usize);
        (successor.layer, successor.price, pushed)
    }

    #[inline]
    fn next_key(&mut self, layer: u64) -> u128 {
        self.sorted.copy_from_slice(&self.next);
        sort_within(&self.plan.merged, &mut self.sorted);
        self.keys.pack(&self.sorted, layer)
    }

    #[inline]
    fn offer<K: Key>(
        &mut self,
        frontier: &mut Frontier<K>,
        layer: u64,
        price: Price,
        pushed: Option<usize>,
    ) -> Run<()> {
        let is_in_time =
            |&estimate: &u32| (price >> 32) as i64 + i64::from(estimate) <= self.plan.latest;
        let Some(estimate) = self.plan.estimate(&self.next).filter(is_in_time) else {
            return Ok(());
        };
        let arrival = Arrival {
            key: self.next_key(layer),
            price,
            estimate,
        };
        let tables = self.deadlocks.as_ref().zip(pushed);
        let is_hopeless =
            || tables.is_some_and(|(tables, pushed)| tables.forbids(&self.next, pushed));
        Ok(frontier.offer(arrival, is_hopeless)?)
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
            let matching = (0..self.stepper.successors.len()).filter_map(|successor| {
                let (layer, price, _) = self.make(successor);
                (self.next_key(layer) == wanted).then_some((price, successor))
            });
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
        let mut slots = smallvec![0; analysis.model.slot_count()];
        self.stepper
            .layers
            .unpack(&[self.stepper.layer], &mut slots);
        let position = |&site: &Site| analysis.sites.spot(site).position;
        State {
            pieces: self.stepper.sites.iter().map(position).collect(),
            slots,
        }
    }
}
