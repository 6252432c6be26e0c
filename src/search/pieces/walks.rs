//! Folds the steps between two pushes into one move.
//!
//! Where one piece pushes the rest and nothing else depends on where it stands, a best solution takes
//! it by a shortest walk to each push. So only the states just after a push need be kept.

use super::stepper::Stepper;
use crate::compile::pieces::{Analysis, Fare, Price, Ray, Site, reads_piece};

/// The most steps from one site.
const MAX_FAN: usize = 32;
/// The bits that a step's price may have, so that no walk's price overflows.
const SMALL_PRICE: Price = 0x3fff << 32 | 0x3fff;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Footfall {
    site: Site,
    /// The index of the one before.
    previous: u32,
    steps: u32,
}

pub struct Walks<'a> {
    pub pusher: usize,
    kind_of: &'a [usize],
    /// For each site, `fan` sites one step on, padded with itself.
    neighbours: Vec<Site>,
    fan: usize,
    /// Of each step that pushes nothing.
    price: Price,
    /// By the kind and the site of a piece, each step that pushes it and where that starts.
    pushes: Vec<Vec<Vec<(Site, &'a Ray)>>>,
    /// The queue of the last search for walks, and by site, the index in it.
    footfalls: Vec<Footfall>,
    indices: Vec<u32>,
    /// For each successor, the index of the site that it pushes from.
    origins: Vec<u32>,
}

impl<'a> Walks<'a> {
    pub fn new(analysis: &'a Analysis) -> Option<Self> {
        let (pusher, program) = (analysis.pusher()?, analysis.program);
        let mut conditions = program.goal.iter().chain(&program.invariants);
        if conditions.any(|condition| reads_piece(&condition.term, &|piece| piece == pusher))
            || analysis.model.slot_count() > 0
            || analysis.fixed_deadline().is_none()
        {
            return None;
        }
        let (kinds, sites) = (&analysis.kinds, analysis.sites.count());
        let track = &analysis.exact_tracks()?.of_kind[kinds.of_piece[pusher]];
        let fan = track
            .rays
            .iter()
            .map(Vec::len)
            .max()
            .filter(|&fan| fan <= MAX_FAN)?;
        let mut neighbours: Vec<_> = (0..sites * fan)
            .map(|index| (index / fan) as Site)
            .collect();
        let (mut pushes, mut common) = (vec![vec![Vec::new(); sites]; kinds.members.len()], None);
        for (from, rays) in track.rays.iter().enumerate() {
            for (ray, neighbour) in rays.iter().zip(&mut neighbours[from * fan..]) {
                match ray.hops[0].fare {
                    None | Some(Fare::Refused) => {}
                    Some(Fare::Priced(price)) if *common.get_or_insert(price) == price => {
                        *neighbour = ray.hops[0].to
                    }
                    _ => return None,
                }
                for shove in &ray.shoves {
                    pushes[shove.kind][shove.from as usize].push((from as Site, ray));
                }
            }
        }
        Some(Self {
            pusher,
            kind_of: &kinds.of_piece,
            neighbours,
            fan,
            price: common.filter(|price| price & !SMALL_PRICE == 0)?,
            pushes,
            footfalls: vec![Footfall::default(); track.sites.len() + 1],
            indices: vec![UNREACHED; sites],
            origins: Vec::new(),
        })
    }

    /// Adds each push that the pusher can walk to, priced with the walk. Gives the work done.
    pub fn expand(&mut self, stepper: &mut Stepper) -> usize {
        let (pusher, start) = (self.pusher, stepper.sites[self.pusher]);
        let others = (0..stepper.sites.len()).filter(|&piece| piece != pusher);
        others.clone().for_each(|piece| stepper.toggle(piece));
        let reached = self.flood(stepper, start);
        self.origins.clear();
        for piece in others.clone() {
            for &(from, ray) in &self.pushes[self.kind_of[piece]][stepper.sites[piece] as usize] {
                let index = self.indices[from as usize];
                let Some(footfall) = self.footfalls.get(index as usize) else {
                    continue;
                };
                stepper.sites[pusher] = from;
                stepper.unload();
                stepper.push(pusher, ray);
                for successor in &mut stepper.successors[self.origins.len()..] {
                    successor.price += self.price * Price::from(footfall.steps);
                    self.origins.push(index);
                }
            }
        }
        for footfall in &self.footfalls[..reached] {
            self.indices[footfall.site as usize] = UNREACHED;
        }
        others.for_each(|piece| stepper.toggle(piece));
        stepper.sites[pusher] = start;
        stepper.unload();
        reached
    }

    /// A breadth-first search, with no branch on whether a site is new. Gives the sites reached.
    #[inline]
    fn flood(&mut self, stepper: &Stepper, site: Site) -> usize {
        let (footfalls, indices) = (&mut self.footfalls[..], &mut self.indices[..]);
        footfalls[0] = Footfall {
            site,
            ..Footfall::default()
        };
        indices[site as usize] = 0;
        let (mut previous, mut end) = (0, 1);
        while previous < end {
            let here = footfalls[previous as usize];
            for &site in &self.neighbours[here.site as usize * self.fan..][..self.fan] {
                let index = &mut indices[site as usize];
                let is_new = (*index == UNREACHED) & !stepper.occupancy.has(site as usize);
                footfalls[end as usize] = Footfall {
                    site,
                    previous,
                    steps: here.steps + 1,
                };
                *index = std::hint::select_unpredictable(is_new, end, *index);
                end += u32::from(is_new);
            }
            previous += 1;
        }
        end as usize
    }

    /// The sites walked over before one successor of the last expansion, less the first.
    pub fn walk_to(&self, successor: usize) -> Vec<Site> {
        let (mut sites, mut index) = (Vec::new(), self.origins[successor]);
        while index != 0 {
            sites.push(self.footfalls[index as usize].site);
            index = self.footfalls[index as usize].previous;
        }
        sites.reverse();
        sites
    }
}
