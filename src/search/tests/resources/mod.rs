//! Dominance, bisection, best-first search and the proof that there is no way: random rules that each
//! accepts, and near misses, against the reference.

pub mod games;
pub mod ways;

use std::collections::BTreeMap;

use super::dice::{Dice, Game};
use super::visit_every_state;
use crate::backend::Backend;
use crate::check::check;
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::search::Technique::{self, *};
use crate::search::{Engine, Request, Techniques, solve};
use crate::techniques::Sabotage;
use crate::testing::{try_with_model, with_model};

type Generator = fn(&Dice) -> Game;

/// The printed answer, with the totals unless only the text is asked for, and the techniques used.
/// A route must replay to a goal at those totals.
fn answer(model: &Model, request: &Request) -> Fallible<(String, Vec<Technique>)> {
    let outcome = solve(model, request)?;
    let mut answer = outcome.answer.unwrap();
    if let Some(findings) = outcome.findings.filter(|_| !request.is_text_alone) {
        answer += &format!(" at {:?}", findings.totals);
        if request.route && model.game.goal.is_some() {
            let end = outcome.route.as_ref().unwrap().end();
            if model.ranked(end)? != findings.totals || !model.is_goal(&end.state)? {
                answer += " by a wrong route";
            }
        }
    }
    assert!(request.engine == Engine::Reference || outcome.stats.backend.is_some());
    Ok((answer, outcome.stats.techniques))
}

/// How many games have used each technique, or the first disagreement.
fn compare(
    generate: Generator,
    seeds: u64,
    techniques: &[Technique],
    sabotage: Option<Sabotage>,
) -> Result<BTreeMap<Technique, u64>, String> {
    let mut used = BTreeMap::new();
    for seed in 0..seeds {
        let game = generate(&Dice::new(seed));
        let context = format!("seed {seed}\n{}\ninput: {}", game.source, game.input);
        let checked = check(&game.source);
        let Some(rules) = &checked.rules else {
            panic!("{:?}\n{context}", checked.diagnostics);
        };
        let dense = (seed % 4 != 3).then_some(DenseIndex);
        let chosen = Vec::from_iter(techniques.iter().copied().chain(dense));
        let run = |engine| {
            let request = Request {
                techniques: Techniques::only(&chosen).with(sabotage),
                route: seed % 3 == 0,
                is_text_alone: seed % 3 == 1,
                ..Request::for_answer(engine)
            };
            try_with_model(rules, &game.input, engine, |model| answer(model, &request))
        };
        let backend = match seed % 50 {
            0 => Backend::Whole,
            1 => Backend::Loops,
            2..20 => Backend::Baseline,
            _ => Backend::Interpreter,
        };
        let (found, expected) = (run(Engine::General(backend)), run(Engine::Reference));
        let agrees = match (&found, &expected) {
            (Ok((found, met)), Ok((expected, _))) => {
                for technique in chosen.iter().filter(|it| met.contains(it)) {
                    *used.entry(*technique).or_default() += 1;
                }
                found == expected
            }
            (Err(_), Err(_)) => true,
            // A search need not meet every state that has an error.
            _ => try_with_model(rules, &game.input, Engine::Reference, visit_every_state).is_err(),
        };
        if !agrees {
            return Err(format!("{found:?}, not {expected:?}\n{context}"));
        }
    }
    Ok(used)
}

/// Some games must use each technique.
fn agree(generate: Generator, seeds: u64, techniques: &[Technique]) {
    let seeds = std::env::var("PUZZLE_SEEDS").map_or(seeds, |count| count.parse().unwrap());
    let used = compare(generate, seeds, techniques, None).unwrap_or_else(|it| panic!("{it}"));
    for technique in techniques {
        assert!(
            used.get(technique) > Some(&(seeds / 100)),
            "of {seeds} games: {used:?}"
        );
    }
}

#[test]
fn one_counter_agrees_with_the_reference() {
    agree(games::counters, 400, &[Dominance, Unranked, NoWayProof]);
}

#[test]
fn counted_solutions_agree_with_the_reference() {
    agree(games::counted, 60, &[Dominance]);
}

#[test]
fn several_resources_agree_with_the_reference() {
    agree(games::several, 200, &[Dominance, Unranked, NoWayProof]);
}

#[test]
fn long_fronts_agree_with_the_reference() {
    agree(games::long_fronts, 10, &[Dominance]);
}

#[test]
fn bisection_agrees_with_the_reference() {
    agree(ways::crossings, 100, &[Dominance, Bisection, Overwritten]);
}

#[test]
fn a_bound_from_distances_agrees_with_the_reference() {
    agree(ways::journeys, 150, &[BestFirst]);
}

#[test]
fn a_bound_from_a_price_agrees_with_the_reference() {
    agree(ways::journeys, 200, &[Dominance, PricedBound, NoWayProof]);
}

#[test]
fn exact_times_agree_with_the_reference() {
    agree(ways::timed, 120, &[Parities, Unranked]);
}

#[test]
fn an_unproved_dominance_is_caught() {
    let sabotage = Some(Sabotage::UnprovedDominance);
    assert!(compare(games::counters, 3000, &[Dominance], sabotage).is_err());
}

#[test]
fn an_overestimating_bound_is_caught() {
    let sabotage = Some(Sabotage::Overestimate);
    assert!(compare(ways::journeys, 1000, &[BestFirst], sabotage).is_err());
    assert!(compare(ways::journeys, 1000, &[Dominance, PricedBound], sabotage).is_err());
}

/// Whether dominance is used, and the text of each clause that has kept it off.
fn dominance_of(rules: &str) -> (bool, Vec<String>) {
    let source = format!("input {{ K\nboard digits 2 by 3 }}\nstart at top_left\n{rules}");
    let request = Request {
        techniques: Techniques::only(&[Dominance]),
        ..Request::for_answer(Engine::General(Backend::Interpreter))
    };
    let stats = with_model(&source, "5 123 456", |model| {
        solve(model, &request).unwrap().stats
    });
    let clauses = (stats.declined.iter()).map(|it| source[it.clause.start..it.clause.end].into());
    (stats.techniques.contains(&Dominance), clauses.collect())
}

#[test]
fn dominance_is_proved_whatever_the_spelling() {
    for rules in [
        "counter c = K\nmove a: step orthogonal, spend c\ngoal at 6",
        "counter c = 0 in 0..1000000000000\nmove a: step orthogonal, if c < K, set c += 1\ngoal at 6",
        "counter c = K\nlet less(n) = n - 1\nmove a: step orthogonal, set c = max(0, less(c))\ngoal at 6 and c != 0",
        "counter c = 0 in 0..K\nmove a: step orthogonal, spend c\nmove b: set c = board[here]\ngoal at 6",
        "counter c = K\nmove a: step orthogonal, set c -= K - 4\ngoal at 6",
        "counter c = 0 in 0..K\nmove a: step orthogonal\nmove b: if board[here] == c + 1, set c += 1\ngoal c == K",
        "counter c = 1 in 0..K\nmove a: step orthogonal, spend c\non enter 2: if c < K, set c = K\ngoal at 6",
        "subset s of 1..6\nmove a: step orthogonal\non enter: set s += board[here]\ngoal count(s) == 6",
    ] {
        assert_eq!(dominance_of(rules), (true, Vec::new()), "{rules}");
    }
}

#[test]
fn the_clause_that_keeps_dominance_off_is_named() {
    for (rules, clause) in [
        (
            "counter c = K\nmove a: step orthogonal, spend c\ngoal c == 2",
            "c == 2",
        ),
        (
            "counter c = K\nmove a: step orthogonal, spend c, if c % 2 == 1\ngoal at 6",
            "c % 2 == 1",
        ),
        // The proof is given up once a move is refused for filling the counter too full.
        (
            "counter c = K\nmove a: step orthogonal, set c += 3 - board[to]\ngoal at 6",
            "set c += 3 - board[to]",
        ),
    ] {
        assert_eq!(dominance_of(rules), (false, vec![clause.into()]), "{rules}");
    }
}
