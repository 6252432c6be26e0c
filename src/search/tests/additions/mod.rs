//! Random rules with state that changes, forced moves, strings, tables and rankings: each engine
//! against the reference, in its answer, its route, and whether there is an error.

mod brute_force;
mod emitted;
mod forced;
mod rankings;
mod state;
mod template;
mod values;
mod views;

use std::collections::HashSet;

use crate::backend::Backend;
use crate::check::check;
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, State};
use crate::rules::Rules;
use crate::search::{Engine, Request, solve};
use crate::testing::try_with_model;

/// Gives the text of a puzzle, which has no fault that a check would find, and an input.
type Generator = fn(u64) -> (String, String);

/// The engines that must agree with the reference. Machine code is slow to make, so all but the
/// interpreter take turns.
fn engines(seed: u64) -> impl Iterator<Item = Engine> {
    let others = [
        Engine::General(Backend::Whole),
        Engine::Auto,
        Engine::General(Backend::Loops),
    ];
    let other = others.get(seed as usize % 6).copied();
    other
        .into_iter()
        .chain([Engine::General(Backend::Interpreter)])
}

/// `PUZZLE_SEEDS` asks for a longer run.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("PUZZLE_SEEDS").map_or(count, |count| count.parse().unwrap())
}

/// The rules, the input, and both as a text to show on failure.
fn checked(generate: Generator, seed: u64) -> (Rules, String, String) {
    let (source, input) = generate(seed);
    let context = format!("seed {seed}\n{source}\ninput: {input}");
    let checked = check(&source);
    let Some(rules) = checked.rules else {
        panic!("{:?}\n{context}", checked.diagnostics);
    };
    (rules, input, context)
}

struct Printed {
    answer: String,
    is_solved: bool,
    is_by_reference: bool,
    /// Its start and its moves, if the answer reads it.
    route: Option<(State, Vec<Action>)>,
}

fn run(rules: &Rules, input: &str, engine: Engine) -> Fallible<Printed> {
    try_with_model(rules, input, engine, |model| {
        let request = Request {
            route: rules.answer.first_route_fragment.is_some(),
            ..Request::for_answer(engine)
        };
        let outcome = solve(model, &request)?;
        Ok(Printed {
            answer: outcome.answer.unwrap(),
            is_by_reference: outcome.stats.engine == "reference",
            is_solved: outcome.findings.is_some(),
            route: outcome.route.map(|route| {
                let actions = route.steps.into_iter().map(|step| step.action);
                (route.start.state, actions.collect())
            }),
        })
    })
}

/// Fails if any rule does in a state that may be reachable, even one that a search need not meet.
fn visit_every_state(model: &Model) -> Fallible<()> {
    let (mut pending, mut seen) = (model.starts()?, HashSet::new());
    while let Some(mut node) = pending.pop() {
        node.totals = model.game.first_totals();
        if seen.insert(node.state.clone())
            && (!model.is_goal(&node.state)? || model.game.passes_goals())
        {
            pending.extend(model.next_nodes(&node)?);
        }
    }
    Ok(())
}

/// Gives how many of the games end in an error.
fn agree(generate: Generator, count: u64) -> u64 {
    let (mut solved, mut failed) = (0, 0);
    for seed in seeds(count) {
        let (rules, input, context) = checked(generate, seed);
        let expected = run(&rules, &input, Engine::Reference);
        solved += u64::from(expected.as_ref().is_ok_and(|printed| printed.is_solved));
        failed += u64::from(expected.is_err());
        for engine in engines(seed) {
            let found = run(&rules, &input, engine);
            let agrees = match (&found, &expected) {
                (Ok(found), Ok(expected)) => {
                    assert!(!found.is_by_reference, "{engine:?} fell short\n{context}");
                    (&found.answer, found.is_solved, &found.route)
                        == (&expected.answer, expected.is_solved, &expected.route)
                }
                (Err(_), Err(_)) => true,
                _ => try_with_model(&rules, &input, Engine::Reference, visit_every_state).is_err(),
            };
            let [found, expected] = [&found, &expected].map(|it| it.as_ref().map(|it| &it.answer));
            assert!(
                agrees,
                "{engine:?} gave {found:?}, not {expected:?}, or by another route\n{context}"
            );
        }
    }
    assert!(
        solved > count / 4,
        "only {solved} of {count} games have a solution"
    );
    failed
}

macro_rules! generators {
    ($($name:ident: $generate:path, $count:literal;)*) => {$(
        #[test]
        fn $name() {
            assert!(agree($generate, $count) > 0, "no game has an error");
        }
    )*};
}

generators! {
    arrays_agree: state::arrays, 100;
    subsets_agree: state::subsets, 60;
    diggers_agree: state::diggers, 100;
    lights_agree: state::lights, 60;
    currents_agree: forced::currents, 150;
    crowds_agree: forced::crowds, 100;
    strings_agree: values::strings, 150;
    tables_agree: values::tables, 100;
    fields_agree: values::fields, 80;
    records_agree: values::records, 80;
    towns_agree: rankings::towns, 300;
    terrains_agree: rankings::terrains, 300;
}
