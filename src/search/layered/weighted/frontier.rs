//! The least costs so far, and the loops that lower them.

use super::Way;
use crate::compile::table::{BARRED, ClassSet, Visit};
use crate::search::layered::bits::{BLOCK, ones};
use crate::search::layered::ray;
use crate::search::queue::CostQueue;

/// A state's index is its site, shifted, plus its layer.
pub struct Frontier<'a> {
    pub shift: u32,
    /// The complement of each state's least cost, so that fresh zeros mean "not reached".
    pub slack: &'a mut [u32],
    /// Empty unless a route is wanted.
    pub parents: &'a mut [u32],
    pub queue: CostQueue<u32>,
    pub classes: &'a [u8],
    pub passable: &'a ClassSet,
    pub offers: [u32; BLOCK],
}

/// Not inlined, so that the loops have the registers to themselves.
#[inline(never)]
pub(super) fn follow(frontier: &mut Frontier, state: u32, cost: u32, ways: &[Way]) {
    let site = state >> frontier.shift;
    for way in ways {
        if let Some(flat_cost) = way.cut_cost {
            frontier.cut_ray(state, cost, flat_cost, way);
        } else if let Some(flat_cost) = way.flat_cost {
            frontier.short_ray(state, cost + flat_cost, way);
        } else if !way.motion.is_ray() {
            let next = site.wrapping_add(way.offset);
            let class = usize::from(frontier.classes[next as usize]);
            frontier.offer(
                next << frontier.shift | way.target,
                cost.saturating_add(way.tolls[class])
                    .saturating_add(way.costs[class]),
                state,
            );
        } else {
            let mut paid = cost;
            ray::stops(
                site,
                way.offset,
                way.motion,
                frontier.classes,
                frontier.passable,
                |next, class, may_stop| {
                    paid += way.tolls[class];
                    if may_stop {
                        frontier.offer(
                            next << frontier.shift | way.target,
                            paid.saturating_add(way.costs[class]),
                            state,
                        );
                    }
                },
            );
        }
    }
}

impl Frontier<'_> {
    #[inline(always)]
    pub fn offer(&mut self, state: u32, cost: u32, parent: u32) {
        if cost < !self.slack[state as usize] {
            self.improve(state, cost, parent);
        }
    }

    #[inline(always)]
    fn improve(&mut self, state: u32, cost: u32, parent: u32) {
        self.slack[state as usize] = !cost;
        self.queue.push(cost.into(), state);
        if let Some(entry) = self.parents.get_mut(state as usize) {
            *entry = parent;
        }
    }

    #[inline(always)]
    fn cut_ray(&mut self, source: u32, mut paid: u32, flat_cost: u32, way: &Way) {
        let mut site = source >> self.shift;
        for _ in 0..way.motion.longest {
            site = site.wrapping_add(way.offset);
            let (class, state) = (
                usize::from(self.classes[site as usize]),
                site << self.shift | way.target,
            );
            if !self.passable[class] {
                return;
            }
            paid += way.tolls[class];
            if !self.slack[state as usize] <= paid {
                return;
            }
            self.offer(state, paid + flat_cost, source);
        }
    }

    /// Tests every stop before it acts on any, so that no branch waits on memory.
    #[inline(always)]
    fn short_ray(&mut self, source: u32, mut paid: u32, way: &Way) {
        let (classes, slack, offers) = (self.classes, &*self.slack, &mut self.offers);
        let Way {
            motion,
            offset,
            tolls,
            ..
        } = *way;
        let (mut site, stride) = (source >> self.shift, offset << self.shift);
        let mut pass = || {
            site = site.wrapping_add(offset);
            let toll = tolls[usize::from(classes[site as usize])];
            paid = paid.wrapping_add(toll);
            (toll != BARRED).then_some(paid)
        };
        if !(1..motion.shortest).all(|_| pass().is_some()) {
            return;
        }
        let mut state = (source >> self.shift << self.shift | way.target)
            .wrapping_add(stride.wrapping_mul(motion.shortest - 1));
        let (mut stops, mut better) = (0, 0);
        for offer in &mut offers[..(motion.longest - motion.shortest) as usize + 1] {
            let Some(paid) = pass() else { break };
            (*offer, state, stops) = (paid, state.wrapping_add(stride), stops + 1);
            better = 2 * better + u64::from(slack[state as usize] < !paid);
        }
        for back in ones(better) {
            self.improve(
                state.wrapping_sub(stride.wrapping_mul(back as u32)),
                self.offers[(stops - 1 - back) % BLOCK],
                source,
            );
        }
    }

    pub fn visit(&self, state: u32) -> Visit {
        Visit {
            site: state >> self.shift,
            layer: state & ((1 << self.shift) - 1),
        }
    }

    pub fn route(&self, goal: u32) -> Vec<Visit> {
        let parent = |&state: &u32| {
            self.parents
                .get(state as usize)
                .copied()
                .filter(|&parent| parent != state)
        };
        let mut route: Vec<_> = std::iter::successors(Some(goal), parent)
            .map(|state| self.visit(state))
            .collect();
        route.reverse();
        route
    }
}
