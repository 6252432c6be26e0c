//! A* over tabulated moves.

mod bound;
mod frontier;
mod keys;
mod successors;

use self::bound::Bound;
use self::frontier::{Frontier, Rivalry};
use self::keys::Keys;
use self::successors::{Successor, Successors};
use super::bits::Bits;
use super::moves::{Layer, Options};
use super::tables::Tables;
use super::{OVERFLOW, Price, Site, Solution, Strategy};
use crate::model::State;
use crate::search::{Halt, Run, Stats};
use crate::techniques::{Declined, Technique};

/// Where any route will do, the bound counts so many times.
const GREED: u64 = 8;
const MAX_WORDS: usize = 16;

pub struct BestFirst<'a> {
    tables: &'a Tables<'a>,
    keys: Keys<'a>,
    bound: Bound,
    /// The most that the variables can save, if they last one move.
    advantage: Option<Price>,
}

impl<'a> BestFirst<'a> {
    /// `None` if a key would be too long.
    pub fn new(tables: &'a Tables<'a>, declined: &mut Vec<Declined>) -> Option<Self> {
        let advantage =
            greatest_advantage(tables).filter(|_| tables.may_use(Technique::OneMoveVariables));
        if let Some(variable) = tables
            .model
            .game
            .variables
            .first()
            .filter(|_| advantage.is_none())
        {
            let why = "the variables do more than price the next move, so each of their values is a state".into();
            declined.push(Declined {
                why,
                clause: variable.span,
            });
        }
        Some(Self {
            tables,
            keys: Some(Keys::new(tables)).filter(|it| it.words <= MAX_WORDS)?,
            bound: Bound::new(tables),
            advantage,
        })
    }

    fn run<const N: usize>(&self, visited: &mut u64) -> Run<Option<Solution>> {
        let (tables, keys) = (self.tables, &self.keys);
        let budget = tables.model.world.budget;
        let rivalry = self.advantage.map(|margin| Rivalry {
            mask: keys.pieces_mask(),
            margin,
        });
        let greed = tables.takes_any().then_some(GREED);
        let mut frontier = Frontier::<N>::new(tables.request.route, rivalry, greed, budget);
        for start in &tables.starts {
            let estimate = || self.bound.estimate(&start.sites);
            frontier.offer(keys.pack(&start.sites, start.layer), start.price, estimate)?;
        }
        let (mut successors, mut sites) = (Successors::new(tables), tables.starts[0].sites.clone());
        while let Some((key, price)) = frontier.take()? {
            let layer = keys.unpack(key, &mut sites);
            *visited += 1;
            if self.is_goal(&sites, layer)? {
                return Ok(Some(match tables.request.route {
                    true => self.route(&frontier.lineage(), &mut successors),
                    false => (price, Vec::new()),
                }));
            }
            let found = successors.of(&sites, layer);
            budget.report(
                *visited,
                if greed.is_some() {
                    0
                } else {
                    (price >> 32) as i64
                },
            );
            budget.tick(8 * found.len() + sites.len())?;
            for successor in found {
                let price = price + successor.outcome.price;
                if price & OVERFLOW != 0 {
                    return Err(Halt::Declined);
                }
                frontier.offer(keys.after(key, &mut sites, layer, successor), price, || {
                    let estimate =
                        successor.applied_to(&mut sites, |sites| self.bound.estimate(sites));
                    estimate.filter(|&it| price + (Price::from(it) << 32) < tables.limit)
                })?;
            }
        }
        Ok(None)
    }

    #[inline]
    fn is_goal(&self, sites: &[Site], layer: Layer) -> Run<bool> {
        let tables = self.tables;
        // A fault is left to the general search, whose states are the true ones.
        let ask = || {
            tables
                .model
                .is_goal(&tables.state(sites, layer))
                .map_err(|_| Halt::Declined)
        };
        Ok(tables.goal.is_met(sites) && (tables.goal.is_exact || ask()?))
    }

    /// Follows the keys from a start, which gives the pieces their own numbers back.
    fn route<const N: usize>(&self, keys: &[Bits<N>], successors: &mut Successors) -> Solution {
        let starts = self
            .tables
            .starts
            .iter()
            .filter(|it| self.keys.pack(&it.sites, it.layer) == keys[0]);
        let start = starts
            .min_by_key(|it| it.price)
            .expect("the route begins at a start");
        let (mut sites, mut layer, mut price) = (start.sites.clone(), start.layer, start.price);
        let mut states: Vec<State> = vec![self.tables.state(&sites, layer)];
        for &key in &keys[1..] {
            let found = successors.of(&sites, layer).iter();
            let leads_on = |it: &&Successor| {
                it.applied_to(&mut sites, |sites| self.keys.pack(sites, it.outcome.layer)) == key
            };
            let taken = found
                .filter(leads_on)
                .min_by_key(|it| it.outcome.price)
                .expect("a move leads to the next key");
            taken
                .moved()
                .iter()
                .for_each(|&(piece, site)| sites[piece as usize] = site);
            (layer, price) = (taken.outcome.layer, price + taken.outcome.price);
            states.push(self.tables.state(&sites, layer));
        }
        (price, states)
    }
}

impl Strategy for BestFirst<'_> {
    fn search(&self, visited: &mut u64) -> Run<Option<Solution>> {
        match self.keys.words {
            1 => self.run::<1>(visited),
            2 => self.run::<2>(visited),
            3..=4 => self.run::<4>(visited),
            _ => self.run::<MAX_WORDS>(visited),
        }
    }

    fn describe(&self, stats: &mut Stats) {
        let order = if self.tables.takes_any() {
            "weighted A*"
        } else {
            "A*"
        };
        stats.engine = format!("{order} on tabulated moves");
        self.tables.describe_kinds(stats);
        self.bound.describe(self.tables, stats);
        if self.advantage.is_some() {
            stats.note(Technique::OneMoveVariables, "the variables only price the next move, so only the cheapest ways to a position count");
        }
    }
}

/// If every layer has the same moves to the same states, the most that their prices differ by. Of
/// two states that differ only in their layers, one that is behind by so much is useless.
fn greatest_advantage(tables: &Tables) -> Option<Price> {
    let unpriced = |options: &Options| {
        let (mut rest, mut prices) = (options.clone(), Vec::new());
        let ends = rest
            .rays
            .iter_mut()
            .flat_map(|ray| &mut ray.hops)
            .filter_map(|hop| hop.outcome.as_mut());
        for outcome in ends.chain(rest.pushes.iter_mut().map(|push| &mut push.outcome)) {
            prices.push(std::mem::take(&mut outcome.price));
        }
        (rest, prices)
    };
    let mut most = 1;
    for class in &tables.moves.classes {
        for &site in &class.sites {
            let (rests, prices): (Vec<_>, Vec<_>) = class
                .options
                .iter()
                .map(|it| unpriced(&it[site as usize]))
                .unzip();
            rests.iter().all(|rest| *rest == rests[0]).then_some(())?;
            for index in 0..prices[0].len() {
                let all = prices.iter().map(|it| it[index]);
                most = most.max(all.clone().max()? - all.min()?);
            }
        }
    }
    (tables.moves.layers.len() > 1 && tables.goal.is_exact).then_some(most)
}
