//! Strategies for games of several named pieces, on tables of what each piece can do alone.
//!
//! The tables come from the reference's own moves and expressions. A game that has none, such as one
//! with forced moves, is left to the general search.

mod best_first;
mod bits;
mod distances;
mod goal;
mod kinds;
mod moves;
mod pushing;
mod queue;
mod requirements;
mod sliding;
mod splitter;
mod tables;
#[cfg(test)]
mod tests;

pub(super) use moves::classes;

use self::best_first::BestFirst;
use self::pushing::Pushing;
use self::sliding::Sliding;
use self::tables::Tables;
use super::{Halt, Report, Request, Run, Stats, state_space};
use crate::diagnostic::{Failure, Span};
use crate::model::{Findings, Model, State};
use crate::techniques::{Declined, Technique, Techniques};

/// The general search goes through so many states in the time that tables would take to make; and
/// through many more where each piece is named alone, which lets it index them.
const FEW_STATES: f64 = (1 << 16) as f64;
const FEW_INDEXED_STATES: f64 = (1 << 24) as f64;

/// A cell of the board, as the position of a piece.
type Site = u32;
/// Two totals in one number that orders as they do. The first is the upper half.
type Price = u64;
/// Set in a price of which a total is too large to be added to.
const OVERFLOW: Price = 15 << 60 | 1 << 31;

/// What a route adds to the totals, and its states if they are wanted.
type Solution = (Price, Vec<State>);

trait Strategy {
    fn search(&self, visited: &mut u64) -> Run<Option<Solution>>;

    /// Names it, and adds what it has proved.
    fn describe(&self, stats: &mut Stats);
}

/// Why there are no tables.
enum Refusal {
    Rule(Declined),
    /// They would be too large, or a rule fails somewhere, perhaps out of reach.
    Input,
    Limit(Failure),
}

impl Refusal {
    fn because(why: &str, clause: Span) -> Self {
        let why = format!("the pieces' moves are not tabulated: {why}");
        Self::Rule(Declined { why, clause })
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Fault(_) => Self::Input,
            limit => Self::Limit(limit),
        }
    }
}

impl From<crate::budget::Exhausted> for Refusal {
    fn from(exhausted: crate::budget::Exhausted) -> Self {
        Self::Limit(exhausted.into())
    }
}

/// What a bound is multiplied by: 1, but for the test that an overestimate is noticed.
fn bound_scale(_techniques: Techniques) -> u64 {
    #[cfg(test)]
    if _techniques.sabotage == Some(crate::techniques::Sabotage::Overestimate) {
        return 8;
    }
    1
}

pub(super) fn search(
    model: &Model,
    request: &Request,
    declined: &mut Vec<Declined>,
) -> Run<Report> {
    with_strategy(model, request, declined, |tables, strategy, mut stats| {
        let solution = strategy.search(&mut stats.visited)?;
        let findings = |&(price, _): &Solution| Findings {
            totals: [(price >> 32) as i64, i64::from(price as u32)][..model.game.totals.len()]
                .into(),
            ..Findings::default()
        };
        let solution = solution.filter(|(price, _)| *price < tables.limit);
        Ok(Report {
            findings: solution.as_ref().map(findings),
            states: solution.map_or(Vec::new(), |(_, states)| states),
            stats,
            ..Report::default()
        })
    })
}

pub(super) fn describe(
    model: &Model,
    request: &Request,
    declined: &mut Vec<Declined>,
) -> Run<Stats> {
    with_strategy(model, request, declined, |_, _, mut stats| {
        stats.visited = model.world.budget.states();
        Ok(stats)
    })
}

fn with_strategy<T>(
    model: &Model,
    request: &Request,
    declined: &mut Vec<Declined>,
    work: impl FnOnce(&Tables, &dyn Strategy, Stats) -> Run<T>,
) -> Run<T> {
    let techniques = request.techniques;
    let is_indexed = model.game.groups.iter().all(|group| group.single);
    let few = if is_indexed {
        FEW_INDEXED_STATES
    } else {
        FEW_STATES
    };
    if model.pieces.len() < 2
        || !techniques.has(Technique::MoveTables)
        || !techniques.eager && state_space(model)? <= few
    {
        return Err(Halt::Declined);
    }
    let tables = Tables::new(model, request).map_err(|refusal| match refusal {
        Refusal::Rule(rule) => {
            declined.push(rule);
            Halt::Declined
        }
        Refusal::Input => Halt::Declined,
        Refusal::Limit(limit) => limit.into(),
    })?;
    let mut stats = Stats::default();
    let strategy: Box<dyn Strategy> = if let Some(sliding) = Sliding::new(&tables) {
        Box::new(sliding)
    } else if let Some(pushing) = Pushing::new(&tables, &mut stats.declined) {
        Box::new(pushing)
    } else {
        Box::new(BestFirst::new(&tables, &mut stats.declined).ok_or(Halt::Declined)?)
    };
    stats.techniques.push(Technique::MoveTables);
    stats
        .techniques
        .extend(tables.takes_any().then_some(Technique::Greed));
    strategy.describe(&mut stats);
    work(&tables, &*strategy, stats)
}
