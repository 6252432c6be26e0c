//! Folds the steps between two pushes into one move.
//!
//! Where one piece pushes the rest and nothing else depends on where it stands, a best solution takes
//! it by a shortest walk to each push. So only the states just after a push need be kept.

use super::stepper::Stepper;
use crate::compile::pieces::{Analysis, Fare, Price, Ray, Site, reads_piece};

#[derive(Clone, Copy)]
struct Step<'a> {
    to: Site,
    /// Whether it may be taken without pushing.
    is_free: bool,
    pushing: Option<&'a Ray>,
}

pub struct Walks<'a> {
    pub pusher: usize,
    /// By site.
    steps: Vec<Vec<Step<'a>>>,
    /// Of each step that pushes nothing.
    price: Price,
    /// The sites of the last walk, each with the index of the one before it and the price so far.
    reached: Vec<(Site, u32, Price)>,
    is_reached: Vec<bool>,
    /// For each successor, the index in `reached` of the site that it pushes from.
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
        let track = &analysis.exact_tracks()?.of_kind[analysis.kinds.of_piece[pusher]];
        let (mut steps, mut common) = (vec![Vec::new(); track.rays.len()], None);
        for (from, ray) in track.all_rays() {
            let is_free = match ray.hops[0].fare {
                None | Some(Fare::Refused) => false,
                // No walk is long enough for prices this small to overflow.
                Some(Fare::Priced(price))
                    if price & !0x3fff_0000_3fff == 0 && *common.get_or_insert(price) == price =>
                {
                    true
                }
                _ => return None,
            };
            steps[from as usize].push(Step {
                to: ray.hops[0].to,
                is_free,
                pushing: (!ray.shoves.is_empty()).then_some(ray),
            });
        }
        Some(Self {
            pusher,
            is_reached: vec![false; steps.len()],
            steps,
            price: common?,
            reached: Vec::new(),
            origins: Vec::new(),
        })
    }

    /// Adds each push that the pusher can walk to, priced with the walk. Gives the work done.
    pub fn expand(&mut self, stepper: &mut Stepper) -> usize {
        let (pusher, start) = (self.pusher, stepper.sites[self.pusher]);
        let others = (0..stepper.sites.len()).filter(|&piece| piece != pusher);
        others.clone().for_each(|piece| stepper.toggle(piece));
        self.origins.clear();
        self.reached.clear();
        self.reached.push((start, 0, 0));
        self.is_reached[start as usize] = true;
        let mut index = 0;
        while let Some(&(site, _, price)) = self.reached.get(index as usize) {
            for step in &self.steps[site as usize] {
                if !stepper.occupancy.has(step.to as usize) {
                    if step.is_free
                        && !std::mem::replace(&mut self.is_reached[step.to as usize], true)
                    {
                        self.reached.push((step.to, index, price + self.price));
                    }
                } else if let Some(ray) = step.pushing {
                    stepper.sites[pusher] = site;
                    stepper.unload();
                    stepper.push(pusher, ray);
                    for successor in &mut stepper.successors[self.origins.len()..] {
                        successor.price += price;
                        self.origins.push(index);
                    }
                }
            }
            index += 1;
        }
        for &(site, ..) in &self.reached {
            self.is_reached[site as usize] = false;
        }
        others.for_each(|piece| stepper.toggle(piece));
        stepper.sites[pusher] = start;
        stepper.unload();
        self.reached.len()
    }

    /// The sites walked over before one successor of the last expansion, less the first.
    pub fn walk_to(&self, successor: usize) -> Vec<Site> {
        let (mut sites, mut index) = (Vec::new(), self.origins[successor]);
        while index != 0 {
            sites.push(self.reached[index as usize].0);
            index = self.reached[index as usize].1;
        }
        sites.reverse();
        sites
    }
}
