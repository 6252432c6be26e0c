//! Random rules with state that changes, forced moves, strings, tables and rankings: each engine
//! against the reference, in its answer, its route, and whether there is an error.

mod brute_force;
mod emitted;
mod forced;
mod loops;
mod rankings;
mod slots;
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
use crate::techniques::{Sabotage, Technique, Techniques};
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
        Engine::General(Backend::AmpleLoops),
    ];
    let other = others.get(seed as usize % 10).copied();
    other
        .into_iter()
        .chain(
            seed.is_multiple_of(3)
                .then_some(Engine::General(Backend::Baseline)),
        )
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
    techniques: Vec<Technique>,
    /// Its start and its moves, if the answer reads it.
    route: Option<(State, Vec<Action>)>,
}

fn run(rules: &Rules, input: &str, engine: Engine) -> Fallible<Printed> {
    run_with(rules, input, engine, Techniques::default())
}

fn run_with(
    rules: &Rules,
    input: &str,
    engine: Engine,
    techniques: Techniques,
) -> Fallible<Printed> {
    try_with_model(rules, input, engine, |model| {
        let request = Request {
            route: rules.answer.first_route_fragment.is_some(),
            techniques,
            ..Request::for_answer(engine)
        };
        let outcome = solve(model, &request)?;
        Ok(Printed {
            answer: outcome.answer.unwrap(),
            is_by_reference: outcome.stats.engine == "reference",
            techniques: outcome.stats.techniques,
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

#[derive(Default)]
struct Tally {
    solved: u64,
    failed: u64,
    /// Those of each game on the interpreter.
    techniques: Vec<Technique>,
}

/// `Err` is the first disagreement.
fn compare(generate: Generator, count: u64, techniques: Techniques) -> Result<Tally, String> {
    let mut tally = Tally::default();
    for seed in seeds(count) {
        let (rules, input, context) = checked(generate, seed);
        let expected = run(&rules, &input, Engine::Reference);
        tally.solved += u64::from(expected.as_ref().is_ok_and(|printed| printed.is_solved));
        tally.failed += u64::from(expected.is_err());
        for engine in engines(seed) {
            let found = run_with(&rules, &input, engine, techniques);
            let agrees = match (&found, &expected) {
                (Ok(found), _) if found.is_by_reference => {
                    return Err(format!("{engine:?} fell short\n{context}"));
                }
                (Ok(found), Ok(expected)) => {
                    (&found.answer, found.is_solved, &found.route)
                        == (&expected.answer, expected.is_solved, &expected.route)
                }
                (Err(_), Err(_)) => true,
                _ => try_with_model(&rules, &input, Engine::Reference, visit_every_state).is_err(),
            };
            if !agrees {
                let [found, expected] =
                    [&found, &expected].map(|it| it.as_ref().map(|it| &it.answer));
                return Err(format!(
                    "{engine:?} gave {found:?}, not {expected:?}, or by another route\n{context}"
                ));
            }
            if let (Engine::General(Backend::Interpreter), Ok(mut found)) = (engine, found) {
                found.techniques.sort_unstable();
                found.techniques.dedup();
                tally.techniques.extend(found.techniques);
            }
        }
    }
    Ok(tally)
}

fn agree(generate: Generator, count: u64, techniques: Techniques) -> Tally {
    let tally = compare(generate, count, techniques).unwrap_or_else(|how| panic!("{how}"));
    let solved = tally.solved;
    assert!(
        solved > count / 4,
        "only {solved} of {count} games have a solution"
    );
    tally
}

/// Some of the games must use each technique and some must not, and it must matter if it is unsound.
macro_rules! techniques {
    ($($name:ident: $generate:path, $count:literal, [$($technique:ident),*];)*) => {$(
        #[test]
        fn $name() {
            let eager = Techniques::default().eagerly();
            let used = agree($generate, $count, eager).techniques;
            $(
                let uses = used.iter().filter(|&&it| it == Technique::$technique).count();
                let some = 3..seeds($count).count() - 3;
                assert!(some.contains(&uses), "{uses} games use {:?}", Technique::$technique);
                let unsound = eager.with(Some(Sabotage::Unproved(Technique::$technique)));
                assert!(compare($generate, $count, unsound).is_err(), "{:?}", Technique::$technique);
            )*
        }
    )*};
}

techniques! {
    links_agree: loops::links, 150, [RecordIndex, SpentChoices];
    walks_agree: loops::walks, 200, [Marks, Sweep];
    ferries_agree: loops::ferries, 80, [FreeMovesFirst];
    portals_agree: loops::portals, 80, [SharedJumps];
    repaintings_agree: loops::repaintings, 60, [WritesOnce];
    clearings_agree: loops::clearings, 80, [SettlesOnce];
    lines_agree: slots::lines, 120, [Symmetry];
    undoable_agree: slots::undoable, 100, [BothEnds];
    windows_agree: loops::windows, 100, [Bounds];
    areas_agree: loops::areas, 100, [AreaSums];
}

macro_rules! generators {
    ($($name:ident: $generate:path, $count:literal;)*) => {$(
        #[test]
        fn $name() {
            assert!(agree($generate, $count, Techniques::default()).failed > 0, "no game has an error");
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
