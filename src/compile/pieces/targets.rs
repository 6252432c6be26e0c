//! Where each piece must be for the goal to hold.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::form::{Entry, Form, Head, Id};
use super::interval::{Condition, Interval};
use super::normal_rules::NormalRules;
use super::{Kinds, Site, Tracks};

/// A goal with more alternatives is taken as one.
const MAX_ALTERNATIVES: usize = 32;
/// Forms evaluated for one alternative.
const MAX_WORK: usize = 1 << 23;

/// One way to meet the goal: for each piece the sites that it may end on, or `None` for any.
pub type Targets = Vec<Option<Vec<Site>>>;

/// Every goal state meets one of these.
pub fn alternatives(rules: &NormalRules, kinds: &Kinds, tracks: &Tracks) -> Vec<Targets> {
    let roots = match &rules.forms.forms[rules.goal] {
        Form::Node(Head::Any, parts) if parts.len() <= MAX_ALTERNATIVES => parts.clone(),
        _ => vec![rules.goal],
    };
    let targets = |root| Alternative::new(rules, root, kinds, tracks).targets();
    roots.into_iter().filter_map(targets).collect()
}

struct Alternative<'a> {
    condition: Condition<'a>,
    kinds: &'a Kinds,
    tracks: &'a Tracks,
    /// The values of each table over the sites that its piece can reach.
    hulls: Vec<Interval>,
    /// The same with one site left out, where that narrows them.
    narrower: HashMap<(Id, Site), Interval>,
    is_read: Vec<bool>,
}

impl<'a> Alternative<'a> {
    fn new(rules: &'a NormalRules, root: Id, kinds: &'a Kinds, tracks: &'a Tracks) -> Self {
        let mut this = Self {
            condition: Condition::new(&rules.forms, root),
            kinds,
            tracks,
            hulls: vec![Interval::ANY; root + 1],
            narrower: HashMap::new(),
            is_read: vec![false; kinds.of_piece.len()],
        };
        for id in this.condition.parts.clone() {
            if let Form::Table(piece, table) = rules.forms.forms[id] {
                this.is_read[piece] = true;
                this.measure(id, this.sites(piece), &rules.forms.tables[table]);
            }
        }
        this
    }

    fn sites(&self, piece: usize) -> &'a [Site] {
        &self.tracks.of_kind[self.kinds.of_piece[piece]].sites
    }

    fn measure(&mut self, id: Id, sites: &[Site], entries: &[Entry]) {
        let entry = |site: &&Site| entries[**site as usize];
        let hull_without = |absent: Option<&Site>| {
            let rest = sites.iter().filter(|&site| Some(site) != absent);
            rest.map(|site| entry(&site).into()).reduce(Interval::hull)
        };
        self.hulls[id] = hull_without(None).unwrap_or(Interval::ANY);
        for extreme in [
            sites.iter().min_by_key(entry),
            sites.iter().max_by_key(entry),
        ] {
            if let Some((&site, hull)) = extreme.zip(hull_without(extreme))
                && hull != self.hulls[id]
            {
                self.narrower.insert((id, site), hull);
            }
        }
    }

    /// `None` if it can never hold.
    fn targets(mut self) -> Option<Targets> {
        let pieces = 0..self.is_read.len();
        let read = pieces.clone().filter(|&piece| self.is_read[piece]);
        let trials: usize = read.map(|piece| self.sites(piece).len()).sum();
        if !self.condition.may_hold(|id, _, _| self.hulls[id]) {
            return None;
        } else if trials.saturating_mul(self.condition.parts.len()) > MAX_WORK {
            return Some(vec![None; pieces.len()]);
        }
        let mut targets: Targets = pieces.map(|piece| self.ends_of(piece)).collect();
        for members in self.kinds.shared() {
            // As many sites as there are pieces need one each, so none is left to be elsewhere.
            let needed = self.needed_sites(members);
            for &piece in members.iter().filter(|_| needed.len() >= members.len()) {
                let ends = targets[piece].get_or_insert_with(|| needed.clone());
                ends.retain(|site| needed.contains(site));
            }
        }
        Some(targets)
    }

    fn ends_of(&mut self, subject: usize) -> Option<Vec<Site>> {
        let sites = self.is_read[subject].then(|| self.sites(subject))?;
        let may_end = |&site: &Site| {
            self.condition
                .may_hold(|id, piece, entries| match piece == subject {
                    true => entries[site as usize].into(),
                    false => self.hulls[id],
                })
        };
        let ends: Vec<_> = sites.iter().copied().filter(may_end).collect();
        (ends.len() < sites.len()).then_some(ends)
    }

    /// The sites on which one of `members` must be.
    fn needed_sites(&mut self, members: &[usize]) -> Vec<Site> {
        let candidates: BTreeSet<_> = self.narrower.keys().map(|&(_, site)| site).collect();
        let is_needed = |&site: &Site| {
            !self
                .condition
                .may_hold(|id, piece, _| match self.narrower.get(&(id, site)) {
                    Some(&hull) if members.contains(&piece) => hull,
                    _ => self.hulls[id],
                })
        };
        candidates.into_iter().filter(is_needed).collect()
    }
}
