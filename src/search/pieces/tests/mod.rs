//! Every technique, alone and with the others, against the reference engine.

mod families;
mod games;
mod wordings;

use std::collections::{BTreeSet, HashSet};

use self::games::Game;
use crate::compile::Program;
use crate::model::{Model, Step};
use crate::search::Technique::*;
use crate::search::{self, Engine, Request, Stats, Technique, Techniques, route, settle};
use crate::testing::with_model;

const TECHNIQUES: [Technique; 10] = [
    FleetingVariables,
    DenseIndex,
    Interchange,
    PieceBound,
    DeadCells,
    Tracks,
    FoldedWalks,
    Deadlocks,
    Parity,
    Patterns,
];

/// Checks one search against `expected`, and says how it went about it.
fn compare(model: &Model, request: &Request, expected: &search::Outcome, context: &str) -> Stats {
    let program = Program::new(model).unwrap().expect(context);
    let report = settle(model, super::search(model, &program, request));
    let report = report.expect(context).expect(context);
    let context = format!("{context}\n{:?}", report.stats);
    let (found, wanted) = (report.findings.as_ref(), expected.findings.as_ref());
    let totals = wanted.map(|findings| &findings.totals);
    assert_eq!(found.map(|findings| &findings.totals), totals, "{context}");
    if let (Some(found), Some(wanted)) = (found, wanted) {
        assert_eq!(found.ways, wanted.ways, "{context}");
        let route = route::replay(model, request, &report.states, &found.totals).expect(&context);
        assert_eq!(route.end().totals, wanted.totals, "{context}");
        assert!(model.is_goal(&route.end().state).unwrap(), "{context}");
    }
    report.stats
}

/// Whether the game has at most `most` states, and no rule fails in any.
fn is_tame(model: &Model, most: usize) -> bool {
    let mut pending = model.starts().unwrap();
    let mut seen = HashSet::new();
    while let Some(node) = pending.pop() {
        let Ok(steps) = model.successors(&node) else {
            return false;
        };
        for Step { mut node, .. } in steps {
            node.totals.fill(0);
            pending.extend(seen.insert(node.state.clone()).then_some(node));
        }
        if seen.len() > most {
            return false;
        }
    }
    true
}

/// None, all, each alone, and some at random.
fn mixtures(seed: u64) -> Vec<Vec<Technique>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut mixtures = vec![Vec::new(), TECHNIQUES.to_vec()];
    mixtures.extend(TECHNIQUES.map(|technique| vec![technique]));
    // These work only on tabulated moves.
    mixtures.extend([FoldedWalks, FleetingVariables].map(|technique| vec![Tracks, technique]));
    mixtures.push(vec![Tracks, DeadCells, Deadlocks]);
    for _ in 0..3 {
        mixtures.push(
            TECHNIQUES
                .into_iter()
                .filter(|_| rng.u32(..3) > 0)
                .collect(),
        );
    }
    mixtures
}

/// Gives the engines and the facts that were met. `PUZZLE_SEEDS` asks for a longer run.
fn agree(generate: fn(u64) -> Game, seeds: u64) -> String {
    let (seeds, most_states) = match std::env::var("PUZZLE_SEEDS") {
        Ok(count) => (count.parse().unwrap(), 3000),
        Err(_) => (seeds, 200),
    };
    let (mut met, mut solved) = (BTreeSet::new(), 0);
    for seed in 0..seeds {
        let game = generate(seed);
        with_model(&game.source, &game.input, |model| {
            if !is_tame(model, most_states) {
                return;
            }
            let mut request = Request {
                engine: Engine::Reference,
                route: true,
                ways: seed % 5 == 0,
                ..Request::default()
            };
            // Endless ways are an error, which is the same in every engine.
            let Ok(mut expected) = search::solve(model, &request) else {
                return assert!(request.ways, "{}\n{}", game.source, game.input);
            };
            solved += u64::from(expected.findings.is_some());
            if let Some(route) = expected.route.as_ref().filter(|_| seed % 7 == 0) {
                request.from = route.steps.get(1).map(|step| step.node.clone());
                expected = search::solve(model, &request).unwrap();
            }
            for mixture in mixtures(seed) {
                request.techniques = Techniques::only(&mixture);
                let context = format!("seed {seed}, {mixture:?}\n{}\n{}", game.source, game.input);
                let stats = compare(model, &request, &expected, &context);
                met.extend(stats.facts.into_iter().chain([stats.engine]));
            }
        });
    }
    assert!(solved > seeds / 20 && solved < seeds, "{solved} solved");
    Vec::from_iter(met).join("\n")
}

fn assert_met(met: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(met.contains(words), "no game led to {words:?}");
    }
}

#[test]
fn random_rules_agree_with_the_reference() {
    let met = agree(games::any_rules, 120);
    assert_met(
        &met,
        &["hash table", "A*", "interchangeable", "out of reach"],
    );
}

#[test]
fn warehouses_agree_with_the_reference() {
    assert_met(
        &agree(families::warehouse, 40),
        &["walk to each push", "jam each other"],
    );
}

#[test]
fn sliding_tiles_agree_with_the_reference() {
    assert_met(&agree(families::sliding_tiles, 40), &["IDA*", "parity"]);
}

#[test]
fn remembered_movers_agree_with_the_reference() {
    assert_met(
        &agree(families::remembered_mover, 24),
        &["interchangeable", "last one move"],
    );
}

#[test]
fn boards_with_floors_agree_with_the_reference() {
    assert_met(&agree(families::two_floors, 24), &["A*", "lower bound"]);
}
