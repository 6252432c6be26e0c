//! Finds the resources of a game: the variables of which more is never worse, or less is.

use super::ranges::{Ranges, negated, sum};
use super::simulation::Simulation;
use super::trend::{Trend, Trends};
use crate::diagnostic::Span;
use crate::ir::Interval;
use crate::rules::{Effect, EffectKind, Game, Move, Overflow, Rules, TotalKind, VariableKind};

/// With more counters and subsets, the later ones are not tried.
const MOST_TRIED: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    /// An index into `Game::variables`.
    pub variable: usize,
    pub is_subset: bool,
    pub is_more_better: bool,
    /// The proof holds only if no move is refused for taking it past its better end.
    pub may_overflow: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// The first so many are resources without the rest. Counters come as early as they can.
    pub proved: Vec<Resource>,
    /// Each other counter and subset, with the clause that stands in the way.
    pub declined: Vec<(usize, Span)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The answer's `arrival of` fields must be exact.
    pub reads_arrivals: bool,
    /// The search will notice a resource that overflows.
    pub allows_overflow: bool,
    #[cfg(test)]
    pub ignores_guards: bool,
}

impl Resources {
    pub fn prove(rules: &Rules, game: &Game, terms: Terms) -> Self {
        let is_subset =
            |index: usize| matches!(game.variables[index].kind, VariableKind::Subset { .. });
        let is_counter =
            |&index: &usize| matches!(game.variables[index].kind, VariableKind::Counter { .. });
        let all = 0..game.variables.len();
        let mut waiting: Vec<_> = (all.clone().filter(is_counter))
            .chain(all.filter(|&it| is_subset(it)))
            .take(MOST_TRIED)
            .collect();
        let (mut found, mut trends) = (Self::default(), vec![Trend::Same; game.variables.len()]);
        // One that feeds another is a resource only once the other is, so each find starts a new round.
        loop {
            found.declined.clear();
            let next = waiting.iter().enumerate().find_map(|(place, &variable)| {
                let tried = try_both_ways(rules, game, terms, &mut trends, variable);
                found
                    .declined
                    .extend(tried.as_ref().err().map(|&it| (variable, it)));
                Some((place, tried.ok()?))
            });
            let Some((place, overflows)) = next else {
                return found;
            };
            let variable = waiting.remove(place);
            found.proved.push(Resource {
                variable,
                is_subset: is_subset(variable),
                is_more_better: trends[variable] == Trend::Rises,
                may_overflow: false,
            });
            for resource in &mut found.proved {
                resource.may_overflow |= overflows.contains(&resource.variable);
            }
        }
    }
}

fn all_effects(game: &Game) -> impl Iterator<Item = &[Effect]> {
    let of_moves = game.all_moves().map(|rule| &rule.effects[..]);
    of_moves.chain(game.triggers.iter().map(|rule| &rule.effects[..]))
}

/// Sets the variable's trend and gives the counters that may overflow, or leaves it as it was.
fn try_both_ways(
    rules: &Rules,
    game: &Game,
    terms: Terms,
    variables: &mut [Trend],
    variable: usize,
) -> Result<Vec<usize>, Span> {
    let ranges = Ranges::new(rules, game);
    let may_worsen = |better: Trend| {
        all_effects(game).any(|effects| match ranges.step_by(variable, effects) {
            Some(step) if better == Trend::Rises => step.low < 0,
            Some(step) => negated(step).low < 0,
            None => true,
        })
    };
    let is_counted_up = may_worsen(Trend::Falls) && !may_worsen(Trend::Rises);
    let likely = if is_counted_up {
        Trend::Falls
    } else {
        Trend::Rises
    };
    let mut outcomes = [likely, likely.flipped()].map(|better| {
        variables[variable] = better;
        let mut simulation = Simulation {
            trends: Trends {
                ranges: &Ranges::new(rules, game),
                variables,
                locals: &[],
            },
            terms,
            overflows: Vec::new(),
        };
        simulation.check()?;
        // A counter that only ever gets better is sure to overflow, if it can.
        let is_hopeless =
            |it: usize| !terms.allows_overflow || it == variable && !may_worsen(better);
        match simulation.overflows.iter().find(|it| is_hopeless(it.0)) {
            Some(&(_, effect)) => Err(effect),
            None => Ok((
                better,
                Vec::from_iter(simulation.overflows.iter().map(|it| it.0)),
            )),
        }
    });
    outcomes.sort_by_key(|outcome| outcome.as_ref().map_or(usize::MAX, |it| it.1.len()));
    let [best, _] = outcomes;
    variables[variable] = best.as_ref().map_or(Trend::Same, |it| it.0);
    best.map(|it| it.1)
}

/// How much a turn of this move loses, of all the resources together.
pub fn spent_by(rules: &Rules, game: &Game, resources: &[Resource], rule: &Move) -> Interval {
    const MOST: i64 = 1 << 20;
    let ranges = Ranges::new(rules, game);
    let lost = |resource: &Resource| {
        let VariableKind::Counter { overflow, .. } = game.variables[resource.variable].kind else {
            return None;
        };
        let mut step = ranges.step_by(resource.variable, &rule.effects)?;
        for trigger in &game.triggers {
            let own = ranges.step_by(resource.variable, &trigger.effects)?;
            // With several pieces, a rule may run several times.
            (own == Interval::only(0) || game.start.is_some()).then_some(())?;
            step = sum(step, own.union(Interval::only(0)));
        }
        let loss = if resource.is_more_better {
            negated(step)
        } else {
            step
        };
        (overflow == Overflow::Illegal)
            .then(|| Interval::new(loss.low.clamp(0, MOST), loss.high.clamp(0, MOST)))
    };
    let losses = resources
        .iter()
        .map(|it| lost(it).unwrap_or(Interval::new(0, MOST)));
    losses.fold(Interval::only(0), sum)
}

/// The counters and modes that each move sets before anything reads them. Between turns, any value
/// of one is as good as any other.
pub fn overwritten(rules: &Rules, game: &Game) -> Vec<usize> {
    let last_values = game.totals.iter().filter_map(|total| match &total.kind {
        TotalKind::Last(value) => Some(value),
        _ => None,
    });
    let arrivals = rules.answer.arrivals.iter();
    let readers = (game.moves.iter().flat_map(Move::expressions))
        .chain(&game.goal)
        .chain(last_values)
        .chain(arrivals.flat_map(|it| it.condition.iter().chain([&it.key])));
    let readers: Vec<_> = readers.collect();
    let is_overwritten = |&variable: &usize| {
        let sets = |it: &Effect| matches!(it.kind, EffectKind::Assign(to, _) if to == variable);
        !matches!(game.variables[variable].kind, VariableKind::Subset { .. })
            && game.moves.iter().all(|rule| rule.effects.iter().any(sets))
            && !readers.iter().any(|it| it.reads_variable(rules, variable))
    };
    (0..game.variables.len()).filter(is_overwritten).collect()
}
