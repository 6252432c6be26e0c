//! The states of any game with named pieces, for the general search.
//!
//! A lower bound is folded into the first total: a start carries its estimate, and a move adds the
//! change in it. The estimate is zero at a goal, so a search by least totals is then A*.

use super::Plan;
use super::motion::Motion;
use crate::compile::pieces::{Site, Sites};
use crate::compile::{Frame, Locus, Packing, Spot};
use crate::model::{Slots, State};
use crate::search::packed::{Arrivals, Space};
use crate::search::{Halt, Request, Run};

pub struct Crowd<'a> {
    motion: Motion<'a>,
    coder: Coder<'a>,
    /// The state at hand: its key unpacked, and its sites.
    numbers: Vec<i64>,
    here: Vec<Site>,
}

/// A key is each piece's site, then the slots.
struct Coder<'a> {
    plan: &'a Plan<'a>,
    packing: Packing,
    sites: Sites,
    /// Where the pieces of the next arrival are.
    next: Vec<Site>,
    /// Of the state at hand.
    estimate: i64,
}

impl Coder<'_> {
    #[inline]
    fn arrive(&mut self, slots: &[i64], amounts: &[i64], arrivals: &mut Arrivals) {
        let Some(estimate) = self.plan.estimate(&self.next) else {
            return;
        };
        let mut slots: Slots = slots.iter().copied().collect();
        self.plan.merger.merge(&mut self.next, &mut slots);
        let sites = self.next.iter().map(|&site| i64::from(site));
        (self.packing).pack(sites.chain(slots.iter().copied()), &mut arrivals.keys);
        let first = amounts[0].saturating_add(i64::from(estimate) - self.estimate);
        debug_assert!(first >= 0, "the bound is consistent");
        arrivals.amounts.push(first);
        arrivals.amounts.extend(amounts[1..].iter().copied());
    }

    fn state(&self, numbers: &[i64]) -> State {
        let (sites, slots) = numbers.split_at(self.next.len());
        let position = |&site: &i64| self.sites.spot(site as Site).position;
        State {
            pieces: sites.iter().map(position).collect(),
            slots: slots.into(),
        }
    }
}

impl<'a> Crowd<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let (model, sites) = (plan.analysis.model, plan.analysis.sites.clone());
        let last_site = match sites.is_complete {
            true => sites.count() as i64 - 1,
            false => Site::MAX.into(),
        };
        let ranges = model.pieces.iter().map(|_| (0, last_site));
        Self {
            motion: Motion::new(plan.analysis.program, &plan.analysis.terrain),
            coder: Coder {
                plan,
                packing: Packing::new(ranges.chain(Packing::slot_ranges(model))),
                sites,
                next: vec![0; model.pieces.len()],
                estimate: 0,
            },
            numbers: vec![0; model.pieces.len() + model.slot_count()],
            here: vec![0; model.pieces.len()],
        }
    }

    fn check(&mut self) -> Run<()> {
        let frame = &mut self.motion.machine.frame;
        let work = std::mem::take(&mut frame.passes) + self.here.len();
        self.coder.plan.analysis.model.world.budget.tick(work)?;
        if frame.faulted {
            return Err(Halt::Faulted(Some(self.coder.state(&self.numbers))));
        }
        Ok(())
    }
}

impl Space for Crowd<'_> {
    fn packing(&self) -> &Packing {
        &self.coder.packing
    }

    fn starts(&mut self, _: &Request, arrivals: &mut Arrivals) -> Run<()> {
        let coder = &mut self.coder;
        let shape = coder.plan.analysis.terrain.shape;
        for node in coder.plan.starts {
            for (site, &position) in coder.next.iter_mut().zip(&node.state.pieces) {
                *site = coder.sites.add(Spot::at(shape, position));
            }
            coder.arrive(&node.state.slots, &node.totals, arrivals);
        }
        Ok(())
    }

    fn enter(&mut self, key: &[u64], total: i64) -> Run<bool> {
        let (coder, machine) = (&mut self.coder, &mut self.motion.machine);
        coder.packing.unpack(key, &mut self.numbers);
        let (sites, slots) = self.numbers.split_at(self.here.len());
        for (piece, &site) in sites.iter().enumerate() {
            self.here[piece] = site as Site;
            (machine.frame).place(Locus::Piece(piece), coder.sites.spot(site as Site));
        }
        machine.frame.slots_mut().copy_from_slice(slots);
        coder.estimate = coder.plan.estimate(&self.here).unwrap_or(0).into();
        let in_time = total <= coder.plan.latest && machine.is_in_time(total - coder.estimate);
        self.check().map(|()| in_time)
    }

    fn is_goal(&mut self) -> Run<bool> {
        let is_goal = self.coder.estimate == 0 && self.motion.machine.is_goal();
        self.check().map(|()| is_goal)
    }

    fn expand(&mut self, arrivals: &mut Arrivals) -> Run<()> {
        let (coder, here) = (&mut self.coder, &self.here);
        let mut arrive = |moved: &[(usize, Spot)], frame: &mut Frame, gains: &[i64]| {
            coder.next.copy_from_slice(here);
            for &(piece, spot) in moved {
                coder.next[piece] = coder.sites.add(spot);
            }
            if !frame.faulted {
                coder.arrive(frame.slots(), gains, arrivals);
            }
        };
        self.motion.each_move(&mut arrive);
        self.check()
    }

    fn state(&self, key: &[u64]) -> State {
        let mut numbers = self.numbers.clone();
        self.coder.packing.unpack(key, &mut numbers);
        self.coder.state(&numbers)
    }
}
