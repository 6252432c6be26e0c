//! The placings of a few pushed pieces from which they can never all reach their targets.
//!
//! Taking the other pieces away only frees the pusher, so a placing that is hopeless without them is
//! hopeless with them. The hopeful ones are found by pulling the pieces back from their targets.

use super::{Analysis, Bound, Fare, Site};
use crate::budget::{Budget, Exhausted};

/// The most pieces in a placing.
const MAX_SIZE: usize = 4;
const MAX_BITS: usize = 1 << 29;
const NONE: u32 = u32::MAX;

/// The ranks of a placing's sites, in order.
type Placing = [u32; MAX_SIZE];

/// A step of the pusher, seen from its end. Sites are given by their rank.
#[derive(Clone, Copy)]
struct Approach {
    from: u32,
    /// Where it pushes a piece to, or `NONE`.
    pushes_to: u32,
}

pub struct Deadlocks<'a> {
    pusher: usize,
    pub members: &'a [usize],
    /// By site. The `live` sites, from which one piece can reach a target, come first.
    ranks: Vec<u32>,
    live: usize,
    targets: Vec<u32>,
    approaches: Vec<Vec<Approach>>,
    /// `binomials[n][k]` is the number of ways to take `k + 1` of `n`.
    binomials: Vec<[usize; MAX_SIZE]>,
    /// The pieces in a placing. With one, there is no table.
    pub size: usize,
    /// A bit for each placing and each site of the pusher.
    hopeful: Vec<u64>,
}

impl<'a> Deadlocks<'a> {
    /// For the most numerous kind of pushed piece.
    pub fn new(analysis: &'a Analysis, bound: &Bound) -> Option<Self> {
        let (pusher, tracks, kinds) = (
            analysis.pusher()?,
            analysis.tracks.as_ref()?,
            &analysis.kinds,
        );
        let is_single = |members: &&[usize]| analysis.model.pieces[members[0]].offsets.len() == 1;
        let members = kinds
            .shared()
            .filter(is_single)
            .max_by_key(|members| members.len())?;
        if analysis.terrain.has_sinks() {
            return None;
        }
        let (piece, kind) = (members[0], kinds.of_piece[members[0]]);
        let mut is_live = vec![false; analysis.sites.count()];
        for &site in &tracks.of_kind[kind].sites {
            is_live[site as usize] = !bound.is_dead(piece, site);
        }
        let mut sites = tracks.used_sites();
        sites.sort_by_key(|&site| !is_live[site as usize]);
        let mut ranks = vec![NONE; is_live.len()];
        (0..)
            .zip(&sites)
            .for_each(|(rank, &site)| ranks[site as usize] = rank);
        let live = sites.partition_point(|&site| is_live[site as usize]);
        let mut targets = Vec::new();
        for alternative in analysis.targets.as_ref()? {
            targets.extend(
                alternative[piece]
                    .as_ref()?
                    .iter()
                    .map(|&site| ranks[site as usize]),
            );
        }
        targets.sort_unstable();
        targets.dedup();
        let mut approaches = vec![Vec::new(); sites.len()];
        for (from, ray) in tracks.of_kind[kinds.of_piece[pusher]].all_rays() {
            let hop = ray.hops[0];
            if hop.fare.and_then(Fare::least).is_some() || !ray.shoves.is_empty() {
                let shove = ray
                    .shoves
                    .iter()
                    .find(|shove| shove.kind == kind && is_live[shove.from as usize]);
                approaches[ranks[hop.to as usize] as usize].push(Approach {
                    from: ranks[from as usize],
                    pushes_to: shove.map_or(NONE, |shove| ranks[shove.to as usize]),
                });
            }
        }
        Some(Self {
            pusher,
            members,
            ranks,
            live,
            targets,
            approaches,
            binomials: (0..=live).map(binomials).collect(),
            size: 1,
            hopeful: Vec::new(),
        })
    }

    /// The bits of the table for one piece more, if there is to be one.
    pub fn next_bits(&self) -> Option<usize> {
        let placings = self.binomials[self.live].get(self.size)?;
        let bits = placings.saturating_mul(self.approaches.len());
        (self.size < self.members.len() && bits <= MAX_BITS).then_some(bits)
    }

    /// Moves on to placings of one piece more.
    pub fn grow(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        let Some(bits) = self.next_bits() else {
            return Ok(());
        };
        budget.reserve(bits / 8)?;
        self.size += 1;
        self.hopeful = vec![0; bits.div_ceil(64)];
        let mut solved = Vec::new();
        each_subset(&self.targets, self.size, [0; MAX_SIZE], &mut |placing| {
            solved.push(placing);
            true
        });
        let mut pending = Vec::new();
        for placing in solved {
            let sites = 0..self.approaches.len() as u32;
            let free = sites.filter(|site| !placing[..self.size].contains(site));
            pending.extend(free.map(|site| (placing, site)));
            while let Some((placing, site)) = pending.pop() {
                budget.grow(&mut pending, self.approaches.len())?;
                budget.tick(self.flood(placing, site, &mut pending))?;
            }
        }
        Ok(())
    }

    /// Marks the sites from which the pusher can walk to `site`, and adds the pushes that end on them.
    fn flood(&mut self, placing: Placing, site: u32, pending: &mut Vec<(Placing, u32)>) -> usize {
        let (taken, first) = (&placing[..self.size], self.first_bit(placing));
        let mut region = smallvec::SmallVec::<[u32; 64]>::new();
        region.extend(mark(&mut self.hopeful, first + site as usize).then_some(site));
        let mut work = 1;
        while let Some(site) = region.pop() {
            for &Approach { from, pushes_to } in &self.approaches[site as usize] {
                work += 1;
                if taken.contains(&from) {
                    continue;
                }
                if mark(&mut self.hopeful, first + from as usize) {
                    region.push(from);
                }
                if let Some(pushed) = taken.iter().position(|&rank| rank == pushes_to) {
                    let mut before = placing;
                    before[pushed] = site;
                    before[..self.size].sort_unstable();
                    pending.extend((!self.is_hopeful(before, from)).then_some((before, from)));
                }
            }
        }
        work
    }

    #[inline]
    fn first_bit(&self, placing: Placing) -> usize {
        let term = |index: usize| self.binomials[placing[index] as usize][index];
        (0..self.size).map(term).sum::<usize>() * self.approaches.len()
    }

    #[inline]
    fn is_hopeful(&self, placing: Placing, pusher: u32) -> bool {
        let bit = self.first_bit(placing) + pusher as usize;
        self.hopeful[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Whether a placing that includes the piece just pushed is hopeless. No piece is on a dead site.
    pub fn forbids(&self, sites: &[Site], pushed: usize) -> bool {
        if self.size == 1 || !self.members.contains(&pushed) {
            return false;
        }
        let rank = |&piece: &usize| self.ranks[sites[piece] as usize];
        let others = self.members.iter().filter(|&&piece| piece != pushed);
        let mut others: smallvec::SmallVec<[u32; 16]> = others.map(rank).collect();
        others.sort_unstable();
        let (pushed, pusher) = (rank(&pushed), rank(&self.pusher));
        !each_subset(&others, self.size - 1, [0; MAX_SIZE], &mut |mut placing| {
            let mut at = self.size - 1;
            while at > 0 && placing[at - 1] > pushed {
                placing[at] = placing[at - 1];
                at -= 1;
            }
            placing[at] = pushed;
            self.is_hopeful(placing, pusher)
        })
    }
}

fn binomials(n: usize) -> [usize; MAX_SIZE] {
    let mut ways = 1_usize;
    std::array::from_fn(|k| {
        ways = ways.saturating_mul(n.saturating_sub(k)) / (k + 1);
        ways
    })
}

/// Sets a bit, and says whether it was clear.
#[inline]
fn mark(bits: &mut [u64], bit: usize) -> bool {
    let was_clear = bits[bit / 64] >> (bit % 64) & 1 == 0;
    bits[bit / 64] |= 1 << (bit % 64);
    was_clear
}

/// Fills the first `size` places with each choice from `ranks` in turn, while `visit` says true.
fn each_subset(
    ranks: &[u32],
    size: usize,
    mut placing: Placing,
    visit: &mut impl FnMut(Placing) -> bool,
) -> bool {
    (size - 1..ranks.len()).all(|last| {
        placing[size - 1] = ranks[last];
        match size {
            1 => visit(placing),
            _ => each_subset(&ranks[..last], size - 1, placing, visit),
        }
    })
}
