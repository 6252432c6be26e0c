//! Every technique for named pieces, alone and with the others, against the reference engine.

mod families;
mod games;
mod wordings;

use std::collections::{BTreeSet, HashSet};

use self::games::Game;
use crate::model::{Model, Step};
use crate::search::{self, Engine, Outcome, Request};
use crate::techniques::Technique::{self, *};
use crate::techniques::{Sabotage, Techniques};
use crate::testing::with_model;

const ON_TABLES: [Technique; 10] = [
    Interchange,
    PieceBound,
    DeadCells,
    OneMoveVariables,
    FoldedWalks,
    BothEnds,
    Symmetry,
    Deadlocks,
    Parity,
    Patterns,
];

/// Checks one search against `expected`, and gives the techniques that it used.
fn compare(model: &Model, request: &Request, expected: &Outcome) -> Result<Vec<Technique>, String> {
    let found = search::solve(model, request).map_err(|failure| format!("{failure:?}"))?;
    let totals = |outcome: &Outcome| {
        outcome
            .findings
            .as_ref()
            .map(|it| (it.totals.clone(), it.ways.filter(|_| request.ways)))
    };
    let is_right = match found.is_unproved {
        true => {
            request.takes_any && totals(&found) >= totals(expected) && expected.findings.is_some()
        }
        false => {
            totals(&found) == totals(expected)
                && (request.takes_any || found.answer == expected.answer)
        }
    };
    let ends_well = |findings: &crate::model::Findings| {
        let end = found.route.as_ref().map(|route| route.end());
        end.is_some_and(|end| {
            end.totals == findings.totals && model.is_goal(&end.state) == Ok(true)
        })
    };
    if !is_right || request.route && !found.findings.iter().all(ends_well) {
        return Err(format!(
            "{:?}, not {:?}, by {:?}",
            totals(&found),
            totals(expected),
            found.stats
        ));
    }
    Ok(found.stats.techniques)
}

/// Whether the game has at most `most` states, and no rule fails in any.
fn is_tame(model: &Model, most: usize) -> bool {
    let Ok(mut pending) = model.starts() else {
        return false;
    };
    let mut seen = HashSet::new();
    while let Some(node) = pending.pop() {
        let (Ok(steps), Ok(_)) = (model.successors(&node), model.is_goal(&node.state)) else {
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

/// The general search with its own techniques; then the tables with none, all, and some at random.
fn mixtures(seed: u64) -> Vec<Vec<Technique>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut mixtures = vec![ON_TABLES.to_vec(), ON_TABLES.to_vec(), Vec::new()];
    mixtures.extend([(); 3].map(|()| ON_TABLES.into_iter().filter(|_| rng.u32(..3) > 0).collect()));
    mixtures
        .iter_mut()
        .for_each(|mixture| mixture.push(MoveTables));
    mixtures.insert(0, vec![Interchange, ShapeTables]);
    mixtures
}

/// The techniques that were met, or the first disagreement. `PUZZLE_SEEDS` asks for a longer run.
fn agree(
    generate: fn(u64) -> Game,
    seeds: u64,
    sabotage: Option<Sabotage>,
) -> Result<BTreeSet<Technique>, String> {
    let (seeds, most_states) = match std::env::var("PUZZLE_SEEDS") {
        Ok(count) => (count.parse().unwrap(), 3000),
        Err(_) => (seeds, 400),
    };
    let (mut met, mut solved) = (BTreeSet::new(), 0);
    for seed in 0..seeds {
        let game = generate(seed);
        with_model(&game.source, &game.input, |model| {
            if !is_tame(model, most_states) {
                return Ok(());
            }
            let mut request = Request {
                engine: Engine::Reference,
                route: true,
                answer: true,
                ways: seed % 9 == 0,
                ..Request::default()
            };
            // Endless ways are an error, which is the same in every engine.
            let Ok(mut expected) = search::solve(model, &request) else {
                assert!(request.ways, "{}\n{}", game.source, game.input);
                return Ok(());
            };
            solved += u64::from(expected.findings.is_some());
            if let Some(route) = expected
                .route
                .as_ref()
                .filter(|_| seed % 7 == 0 && !game.source.contains("answer"))
            {
                request.from = route.steps.get(1).map(|step| step.node.clone());
                expected = search::solve(model, &request).unwrap();
            }
            request.engine = Engine::Interpreter;
            for (index, mixture) in mixtures(seed).into_iter().enumerate() {
                request.techniques = Techniques::only(&mixture).with(sabotage);
                (request.takes_any, request.route) = (index == 1, index != 4);
                let context = |why| {
                    format!(
                        "{why}\nseed {seed}, {mixture:?}\n{}\n{}",
                        game.source, game.input
                    )
                };
                let used = compare(model, &request, &expected).map_err(context)?;
                let has_tables = used.contains(&MoveTables);
                met.extend(used);
                if index > 0 && !has_tables {
                    break;
                }
            }
            Ok::<_, String>(())
        })?;
    }
    assert!(solved > seeds / 20 && solved < seeds, "{solved} solved");
    Ok(met)
}

fn assert_agree(generate: fn(u64) -> Game, seeds: u64, wanted: &[Technique]) {
    let met = agree(generate, seeds, None).unwrap_or_else(|why| panic!("{why}"));
    for technique in wanted {
        assert!(met.contains(technique), "no game led to {technique:?}");
    }
}

#[test]
fn random_rules_agree_with_the_reference() {
    assert_agree(
        games::any_rules,
        120,
        &[MoveTables, Interchange, PieceBound, DeadCells],
    );
}

#[test]
fn warehouses_agree_with_the_reference() {
    assert_agree(families::warehouse, 40, &[FoldedWalks, Deadlocks]);
}

#[test]
fn warehouses_that_can_be_cleared_agree_with_the_reference() {
    assert_agree(
        families::mirrored_warehouse,
        24,
        &[Symmetry, Deadlocks, BothEnds],
    );
}

#[test]
fn sliding_tiles_agree_with_the_reference() {
    assert_agree(families::sliding_tiles, 40, &[Patterns, Parity]);
}

#[test]
fn remembered_movers_agree_with_the_reference() {
    assert_agree(
        families::remembered_mover,
        24,
        &[Interchange, OneMoveVariables],
    );
}

#[test]
fn boards_with_floors_agree_with_the_reference() {
    assert_agree(families::two_floors, 24, &[PieceBound]);
}

#[test]
fn like_pieces_under_forced_moves_agree_with_the_reference() {
    assert_agree(families::forced_moves, 100, &[Interchange]);
}

#[test]
fn large_shapes_agree_with_the_reference() {
    assert_agree(families::large_shape, 40, &[ShapeTables]);
}

#[test]
fn any_solution_is_a_legal_one() {
    let mut solved = 0;
    for game in (0..40).flat_map(|seed| [games::any_rules(seed), families::forced_moves(seed)]) {
        with_model(&game.source, &game.input, |model| {
            let mut request = Request {
                route: true,
                ..Request::for_answer(Engine::Reference)
            };
            if let Some(Ok(expected)) = is_tame(model, 200).then(|| search::solve(model, &request))
            {
                (request.engine, request.takes_any) = (Engine::Interpreter, true);
                request.techniques = Techniques::only(&[Interchange]);
                let used = compare(model, &request, &expected)
                    .unwrap_or_else(|why| panic!("{why}\n{}\n{}", game.source, game.input));
                solved += usize::from(used.contains(&Greed) && expected.findings.is_some());
            }
        });
    }
    assert!(solved >= 5, "{solved} solved");
}

#[test]
fn a_bound_that_is_too_high_is_noticed() {
    assert!(
        agree(
            families::remembered_mover,
            200,
            Some(Sabotage::Overestimate)
        )
        .is_err()
    );
    assert!(
        agree(
            families::mirrored_warehouse,
            200,
            Some(Sabotage::Overestimate)
        )
        .is_err()
    );
}

#[test]
fn pieces_that_are_wrongly_taken_as_alike_are_noticed() {
    assert!(
        agree(
            families::forced_moves,
            400,
            Some(Sabotage::Unproved(Interchange))
        )
        .is_err()
    );
    assert!(
        agree(
            families::sliding_tiles,
            40,
            Some(Sabotage::Unproved(Interchange))
        )
        .is_err()
    );
}
