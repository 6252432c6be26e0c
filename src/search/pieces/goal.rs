//! Where each piece must be for a condition to hold.

use super::moves::Moves;
use super::splitter::Splitter;
use super::{Refusal, Site};
use crate::model::{Model, State};
use crate::rules::Expr;

const MAX_ALTERNATIVES: usize = 64;

/// For each piece the sites that it may be on, in order, or `None` for any.
pub type Ends = Vec<Option<Vec<Site>>>;

pub struct Condition {
    /// Wherever it holds, one of these is met.
    pub alternatives: Vec<Ends>,
    /// The converse holds too.
    pub is_exact: bool,
}

pub enum Form {
    All(Vec<Form>),
    Any(Vec<Form>),
    On(usize, Vec<Site>),
    /// Each of the sites has one of these pieces on it.
    Covered(Vec<usize>, Vec<Site>),
    Unknown,
}

impl Form {
    pub fn joined(is_all: bool, parts: Vec<Self>) -> Self {
        if is_all {
            Self::All(parts)
        } else {
            Self::Any(parts)
        }
    }
}

impl Condition {
    pub fn new(
        model: &Model,
        moves: &Moves,
        start: &State,
        exprs: &[&Expr],
    ) -> Result<Self, Refusal> {
        let mut splitter = Splitter::new(model, moves, start);
        let parts = exprs.iter().map(|expr| splitter.split(expr, &[], true));
        let form = Form::All(parts.collect::<Result<_, _>>()?);
        let mut is_exact = true;
        let alternatives = alternatives(form, model.pieces.len(), &mut is_exact);
        Ok(Self {
            alternatives,
            is_exact,
        })
    }

    #[inline]
    pub fn is_met(&self, sites: &[Site]) -> bool {
        let allows = |(ends, site): (&Option<Vec<Site>>, _)| {
            ends.as_ref()
                .is_none_or(|it| it.binary_search(site).is_ok())
        };
        (self.alternatives.iter()).any(|ends| ends.iter().zip(sites).all(allows))
    }
}

fn alternatives(form: Form, pieces: usize, is_exact: &mut bool) -> Vec<Ends> {
    let only = |members: &[usize], sites: Vec<Site>| {
        let ends = (0..pieces).map(|it| members.contains(&it).then(|| sites.clone()));
        Vec::from_iter((!sites.is_empty()).then(|| ends.collect()))
    };
    let found = match form {
        Form::On(piece, sites) => Some(only(&[piece], sites)),
        Form::Covered(members, mut sites) => {
            sites.sort_unstable();
            sites.dedup();
            match sites.len().cmp(&members.len()) {
                _ if sites.is_empty() => Some(vec![vec![None; pieces]]),
                std::cmp::Ordering::Greater => Some(Vec::new()),
                std::cmp::Ordering::Equal => Some(only(&members, sites)),
                _ if sites.len() == 1 => Some(
                    members
                        .iter()
                        .flat_map(|&it| only(&[it], sites.clone()))
                        .collect(),
                ),
                _ => None,
            }
        }
        Form::Any(parts) => Some(
            parts
                .into_iter()
                .flat_map(|it| alternatives(it, pieces, is_exact))
                .collect(),
        ),
        Form::All(parts) => Some(conjunction(parts, pieces, is_exact)),
        Form::Unknown => None,
    };
    found
        .filter(|it: &Vec<Ends>| it.len() <= MAX_ALTERNATIVES)
        .unwrap_or_else(|| {
            *is_exact = false;
            vec![vec![None; pieces]]
        })
}

fn conjunction(mut parts: Vec<Form>, pieces: usize, is_exact: &mut bool) -> Vec<Ends> {
    let (mut all, mut covers) = (
        vec![vec![None; pieces]],
        Vec::<(Vec<usize>, Vec<Site>)>::new(),
    );
    let narrow = |ends: &mut Option<Vec<Site>>, sites: &[Site]| match ends {
        Some(own) => own.retain(|site| sites.binary_search(site).is_ok()),
        None => *ends = Some(sites.to_vec()),
    };
    let mut add = |form| {
        if let Form::On(piece, sites) = &form {
            return all
                .iter_mut()
                .for_each(|ends: &mut Ends| narrow(&mut ends[*piece], sites));
        }
        let others = alternatives(form, pieces, is_exact);
        if all.len() * others.len() > MAX_ALTERNATIVES {
            return *is_exact = false;
        }
        let both = |(mut ends, other): (Ends, &Ends)| {
            (ends.iter_mut().zip(other))
                .for_each(|(own, sites)| sites.iter().for_each(|it| narrow(own, it)));
            ends
        };
        all = (all
            .iter()
            .flat_map(|ends| others.iter().map(|it| (ends.clone(), it))))
        .map(both)
        .collect();
    };
    while let Some(part) = parts.pop() {
        match part {
            Form::All(inner) => parts.extend(inner),
            Form::Covered(members, sites) => match covers.iter_mut().find(|it| it.0 == members) {
                Some(cover) => cover.1.extend(sites),
                None => covers.push((members, sites)),
            },
            other => add(other),
        }
    }
    covers
        .into_iter()
        .for_each(|(members, sites)| add(Form::Covered(members, sites)));
    all.retain(|ends| ends.iter().flatten().all(|sites| !sites.is_empty()));
    all
}
