//! What the table engines share: the deadline, `arrival`, and the count of states.

use crate::board::Distances;
use crate::budget::Budget;
use crate::compile::table::{Lattice, Site, Visit};
use crate::compile::{Locus, Machine, Spot};
use crate::search::{Halt, Run};

pub enum Ending {
    /// The route is complete only if one is wanted.
    Goal { cost: i64, route: Vec<Visit> },
    /// Every state that can be reached has been, or is proved not to lead to a goal.
    Exhausted,
}

pub struct Task<'a> {
    pub budget: &'a Budget,
    pub lattice: Lattice,
    pub wants_route: bool,
    /// Set if there is a deadline.
    pub clock: Option<Machine<'a>>,
    pub arrival: Option<Distances>,
    pub visited: u64,
}

impl Task<'_> {
    /// Notes that a site is reached at its least cost in some layer. False if that is too late.
    #[inline]
    pub fn settle(&mut self, site: Site, cost: i64) -> Run<bool> {
        if let Some(clock) = &mut self.clock {
            clock.frame.place(
                Locus::To,
                Spot::at(self.lattice.shape, self.lattice.position(site)),
            );
            let is_in_time = clock.is_in_time(cost);
            self.budget.tick(std::mem::take(&mut clock.frame.passes))?;
            if clock.frame.faulted {
                return Err(Halt::Declined);
            } else if !is_in_time {
                return Ok(false);
            }
        }
        if let Some(arrival) = &mut self.arrival {
            arrival.record(self.lattice.cell(site), cost);
        }
        self.visited += 1;
        self.budget.report(self.visited, cost);
        Ok(true)
    }

    /// Settles many sites, and keeps those that are in time.
    pub fn settle_all(&mut self, sites: &mut Vec<Site>, cost: i64) -> Run<()> {
        if self.clock.is_some() || self.arrival.is_some() {
            let mut outcome = Ok(());
            sites.retain(|&site| {
                outcome.is_ok()
                    && self
                        .settle(site, cost)
                        .map_err(|halt| outcome = Err(halt))
                        .unwrap_or(false)
            });
            return outcome;
        }
        self.visited += sites.len() as u64;
        self.budget.report(self.visited, cost);
        Ok(())
    }
}
