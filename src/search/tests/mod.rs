//! Random rules on random boards: the one-piece techniques, all together, against the
//! reference engine. `PUZZLE_SEEDS` asks for a longer run.

mod additions;
mod dice;
mod expressions;
mod grids;
mod resources;
mod skipping;
mod wordings;

use std::collections::{BTreeSet, HashSet};

use self::dice::{Dice, Game};
use super::Technique::{self, *};
use super::{Engine, Request, Stats, Techniques, solve};
use crate::check::check;
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::testing::try_with_model;

/// The printed answer. A route must replay to a goal at the totals found.
fn answer(
    model: &Model,
    engine: Engine,
    techniques: Techniques,
    route: bool,
) -> Fallible<(String, Stats)> {
    let outcome = solve(
        model,
        &Request {
            techniques,
            route,
            ..Request::for_answer(engine)
        },
    )?;
    let mut answer = outcome.answer.clone().unwrap();
    if let Some(findings) = outcome
        .findings
        .filter(|_| route && model.game.goal.is_some())
    {
        let route = outcome.route.unwrap();
        if route.end().totals != findings.totals || !model.is_goal(&route.end().state)? {
            answer += " by a wrong route";
        }
    }
    Ok((answer, outcome.stats))
}

/// Fails if any rule does in a reachable state, even one that a search need not meet.
fn visit_every_state(model: &Model) -> Fallible<()> {
    let (mut pending, mut seen) = (model.starts()?, HashSet::new());
    while let Some(mut node) = pending.pop() {
        node.totals.fill(0);
        if seen.insert(node.state.clone()) && !model.is_goal(&node.state)? {
            pending.extend(model.successors(&node)?.into_iter().map(|step| step.node));
        }
    }
    Ok(())
}

/// With every technique wherever it is sound, with those that would pay, and with none.
fn agree(generate: fn(&Dice) -> Game, seeds: u64, must_use: &[Technique]) {
    let seeds = std::env::var("PUZZLE_SEEDS").map_or(seeds, |count| count.parse().unwrap());
    let (mut used, mut solved, mut eager) = (BTreeSet::new(), 0, Techniques::default());
    eager.eager = true;
    for seed in 0..seeds {
        let game = generate(&Dice::new(seed));
        let context = format!("seed {seed}\n{}\ninput: {}", game.source, game.input);
        let checked = check(&game.source);
        let Some(rules) = &checked.rules else {
            continue;
        };
        let run = |engine, techniques| {
            try_with_model(rules, &game.input, engine, |model| {
                answer(model, engine, techniques, seed % 3 == 0)
            })
        };
        let expected = run(Engine::Reference, Techniques::default()).map(|it| it.0);
        solved += u64::from(expected.as_ref().is_ok_and(|answer| answer != "-1"));
        let other = [Techniques::default(), Techniques::only(&[])][seed as usize % 2];
        for techniques in [eager, other] {
            let found = run(Engine::Interpreter, techniques);
            let agrees = match (&found, &expected) {
                (Ok((found, stats)), Ok(expected)) => {
                    used.extend(stats.techniques.iter().copied());
                    found == expected
                }
                (Err(_), Err(_)) => true,
                _ => try_with_model(rules, &game.input, Engine::Reference, visit_every_state)
                    .is_err(),
            };
            assert!(
                agrees,
                "{found:?}, not {expected:?}, with {techniques:?}\n{context}"
            );
        }
    }
    assert!(
        solved > seeds / 5,
        "only {solved} of {seeds} games have a solution"
    );
    assert!(
        must_use.iter().all(|it| used.contains(it)),
        "the games have used {used:?}"
    );
}

macro_rules! generators {
    ($($name:ident: $generate:path, $count:literal, $used:expr;)*) => {$(
        #[test]
        fn $name() {
            agree($generate, $count, &$used);
        }
    )*};
}

generators! {
    counters_agree: resources::games::counters, 100, [Dominance, BestFirst, Waypoints];
    several_resources_agree: resources::games::several, 40, [Dominance];
    crossings_agree: resources::ways::crossings, 40, [Bisection];
    guarded_rays_agree: grids::guarded_rays, 100, [Dominance, RayMarks];
    collections_agree: grids::collections, 60, [Waypoints, DenseIndex];
    headings_agree: grids::headings, 60, [MergedLayers];
    toll_roads_agree: grids::toll_roads, 30, [PathSums];
    portals_agree: grids::portals, 60, [Dominance];
    tours_agree: grids::tours, 60, [BitRows];
    towers_agree: grids::towers, 40, [BestFirst];
    displacements_agree: wordings::displacements, 100, [DenseIndex];
    named_pieces_agree: wordings::named_pieces, 100, [DenseIndex];
    links_agree: wordings::links, 40, [RecordIndex];
    random_expressions_agree: expressions::any_rules, 150, [DenseIndex];
    sweeps_agree: expressions::any_sweep, 100, [DenseIndex];
}
