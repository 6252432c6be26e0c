//! Random rules on random boards: every one-piece technique, alone and combined, against the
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
use crate::techniques::Sabotage;
use crate::testing::try_with_model;

const MIXTURES: &[&[Technique]] = &[
    &[],
    &[DenseIndex],
    &[Hubs],
    &[Levels],
    &[Levels, Dominance],
    &[Levels, RayCut],
    &[Levels, Flood],
    &[Levels, NoWayProof],
    &[Levels, Dominance, Relay],
    &[Levels, Dominance, RayCut, NoWayProof, Relay],
    &[Weighted],
    &[Weighted, Dominance],
    &[Weighted, MergedLayers, Dominance],
    &[Weighted, RayCut],
    &[Weighted, RayCut, MergedLayers, Dominance],
    &[Weighted, Lanes],
    &[Weighted, Lanes, MergedLayers],
    &[Weighted, BestFirst],
    &[Weighted, Waypoints],
    &[BitRows],
    &[
        Weighted,
        MergedLayers,
        BestFirst,
        Waypoints,
        Dominance,
        DenseIndex,
    ],
];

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

/// The engines and the facts that were met, or the first disagreement.
fn compare(
    generate: fn(&Dice) -> Game,
    seeds: u64,
    sabotage: Option<Sabotage>,
) -> Result<String, String> {
    let seeds = std::env::var("PUZZLE_SEEDS").map_or(seeds, |count| count.parse().unwrap());
    let (mut met, mut solved) = (BTreeSet::new(), 0);
    for seed in 0..seeds {
        let game = generate(&Dice::new(seed));
        let context = format!("seed {seed}\n{}\ninput: {}", game.source, game.input);
        let checked = check(&game.source);
        let Some(rules) = &checked.rules else {
            continue;
        };
        let run = |engine, techniques, route| {
            try_with_model(rules, &game.input, engine, |model| {
                answer(model, engine, techniques, route)
            })
        };
        let expected =
            run(Engine::Reference, Techniques::default(), true).map(|(answer, _)| answer);
        solved += u64::from(expected.as_ref().is_ok_and(|answer| answer != "-1"));
        let mixtures = MIXTURES
            .iter()
            .map(|mixture| Techniques::only(mixture))
            .chain([Techniques::default()]);
        for (techniques, index) in mixtures.zip(seed..) {
            match (
                run(Engine::Auto, techniques.with(sabotage), index % 2 == 0),
                &expected,
            ) {
                (Ok((found, stats)), Ok(expected)) if found != *expected => {
                    return Err(format!("{found}, not {expected}, by {stats:?}\n{context}"));
                }
                (Ok((_, stats)), _) => met.extend(stats.facts.into_iter().chain([stats.engine])),
                (Err(failure), Ok(_))
                    if try_with_model(rules, &game.input, Engine::Reference, visit_every_state)
                        .is_ok() =>
                {
                    return Err(format!("{failure:?}, with {techniques:?}\n{context}"));
                }
                (Err(_), _) => {}
            }
        }
    }
    assert!(
        solved > seeds / 5,
        "only {solved} of {seeds} games have a solution"
    );
    Ok(Vec::from_iter(met).join("\n"))
}

fn agree(generate: fn(&Dice) -> Game, seeds: u64, must_meet: &[&str]) {
    let met =
        compare(generate, seeds, None).unwrap_or_else(|disagreement| panic!("{disagreement}"));
    for words in must_meet {
        assert!(met.contains(words), "no game met \"{words}\":\n{met}");
    }
}

#[test]
fn resources_agree_with_the_reference() {
    agree(
        grids::resources,
        200,
        &[
            "a higher `c`",
            "a lower `c`",
            "layered BFS",
            "best-first",
            "ignoring cost",
            "a ray may stop",
            "two threads",
        ],
    );
}

#[test]
fn breakable_walls_agree_with_the_reference() {
    agree(grids::breakable_walls, 60, &["a higher `c`", "two threads"]);
}

#[test]
fn guarded_rays_agree_with_the_reference() {
    agree(
        grids::guarded_rays,
        150,
        &[
            "layered BFS",
            "Dijkstra",
            "a ray may stop",
            "compiled rules",
        ],
    );
}

#[test]
fn collections_agree_with_the_reference() {
    agree(
        grids::collections,
        100,
        &["waypoints", "hash table", "dense index"],
    );
}

#[test]
fn headings_agree_with_the_reference() {
    agree(grids::headings, 100, &["Dijkstra", "behave differently"]);
}

#[test]
fn toll_roads_agree_with_the_reference() {
    agree(grids::toll_roads, 60, &["a vector for each ray"]);
}

#[test]
fn portals_agree_with_the_reference() {
    agree(grids::portals, 100, &["compiled rules"]);
}

#[test]
fn tours_agree_with_the_reference() {
    agree(grids::tours, 100, &["a word for each row"]);
}

#[test]
fn towers_agree_with_the_reference() {
    agree(grids::towers, 50, &["layered BFS"]);
}

#[test]
fn displacements_agree_with_the_reference() {
    agree(
        wordings::displacements,
        150,
        &["layered BFS", "compiled rules"],
    );
}

#[test]
fn named_pieces_agree_with_the_reference() {
    agree(
        wordings::named_pieces,
        150,
        &["layered BFS", "compiled rules", "a word for each row"],
    );
}

#[test]
fn links_agree_with_the_reference() {
    agree(wordings::links, 40, &["compiled rules"]);
}

#[test]
fn random_expressions_agree_with_the_reference() {
    agree(expressions::any_rules, 150, &["compiled rules", "layered"]);
}

#[test]
fn sweeps_agree_with_the_reference() {
    agree(expressions::any_sweep, 100, &["layered BFS"]);
}

#[test]
fn an_unsound_dominance_is_caught() {
    assert!(compare(grids::resources, 200, Some(Sabotage::UnprovedDominance)).is_err());
}

#[test]
fn an_overestimating_bound_is_caught() {
    assert!(compare(grids::resources, 200, Some(Sabotage::Overestimate)).is_err());
}
