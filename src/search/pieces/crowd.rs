//! The states of any game with named pieces, for the general search.

use super::Setup;
use super::motion::Motion;
use crate::compile::Spot;
use crate::compile::pieces::{Site, Sites};
use crate::compile::{Locus, Packing};
use crate::model::State;
use crate::search::packed::{Arrivals, Space};
use crate::search::{Halt, Request, Run};

/// A key is each piece's site, then the slots.
pub struct Crowd<'a> {
    setup: &'a Setup<'a>,
    motion: Motion<'a>,
    keys: Keys,
    /// The key at hand, unpacked.
    numbers: Vec<i64>,
    here: Vec<Site>,
}

struct Keys {
    packing: Packing,
    sites: Sites,
    /// Where the pieces of the next arrival are.
    next: Vec<Site>,
}

impl Keys {
    #[inline]
    fn arrive(&mut self, slots: &[i64], amounts: &[i64], arrivals: &mut Arrivals) {
        let sites = self.next.iter().map(|&site| i64::from(site));
        self.packing
            .pack(sites.chain(slots.iter().copied()), &mut arrivals.keys);
        arrivals.amounts.extend(amounts.iter().copied());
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
    pub fn new(setup: &'a Setup<'a>) -> Self {
        let (model, sites) = (setup.model, setup.sites.clone());
        let last_site = match sites.is_complete {
            true => sites.count() as i64 - 1,
            false => Site::MAX.into(),
        };
        let ranges = model.pieces.iter().map(|_| (0, last_site));
        Self {
            setup,
            motion: Motion::new(setup.program, &setup.terrain),
            keys: Keys {
                packing: Packing::new(ranges.chain(Packing::slot_ranges(model))),
                sites,
                next: vec![0; model.pieces.len()],
            },
            numbers: vec![0; model.pieces.len() + model.slot_count()],
            here: vec![0; model.pieces.len()],
        }
    }

    fn check(&mut self) -> Run<()> {
        let frame = &mut self.motion.machine.frame;
        let work = std::mem::take(&mut frame.passes) + self.here.len();
        self.setup.model.world.budget.tick(work)?;
        if frame.faulted {
            return Err(Halt::Faulted(Some(self.keys.state(&self.numbers))));
        }
        Ok(())
    }
}

impl Space for Crowd<'_> {
    fn packing(&self) -> &Packing {
        &self.keys.packing
    }

    fn starts(&mut self, _: &Request, arrivals: &mut Arrivals) -> Run<()> {
        for node in &self.setup.starts {
            for (site, &position) in self.keys.next.iter_mut().zip(&node.state.pieces) {
                *site = self
                    .keys
                    .sites
                    .add(Spot::at(self.setup.terrain.shape, position));
            }
            self.keys.arrive(&node.state.slots, &node.totals, arrivals);
        }
        Ok(())
    }

    fn enter(&mut self, key: &[u64], total: i64) -> Run<bool> {
        self.keys.packing.unpack(key, &mut self.numbers);
        let (sites, slots) = self.numbers.split_at(self.here.len());
        let machine = &mut self.motion.machine;
        for (piece, &site) in sites.iter().enumerate() {
            self.here[piece] = site as Site;
            let spot = self.keys.sites.spot(site as Site);
            machine.frame.place(Locus::Piece(piece), spot);
        }
        machine.frame.slots_mut().copy_from_slice(slots);
        let in_time = machine.is_in_time(total);
        self.check().map(|()| in_time)
    }

    fn is_goal(&mut self) -> Run<bool> {
        let is_goal = self.motion.machine.is_goal();
        self.check().map(|()| is_goal)
    }

    fn expand(&mut self, arrivals: &mut Arrivals) -> Run<()> {
        let (keys, here) = (&mut self.keys, &self.here);
        self.motion.each_move(&mut |moved: &[(usize, Spot)],
                                    frame: &mut crate::compile::Frame,
                                    gains: &[i64]| {
            keys.next.copy_from_slice(here);
            for &(piece, spot) in moved {
                keys.next[piece] = keys.sites.add(spot);
            }
            keys.arrive(frame.slots(), gains, arrivals);
        });
        self.check()
    }

    fn state(&self, key: &[u64]) -> State {
        let mut numbers = self.numbers.clone();
        self.keys.packing.unpack(key, &mut numbers);
        self.keys.state(&numbers)
    }
}
