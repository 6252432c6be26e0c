//! The random rules as C++ programs, built with the sanitizers, against the reference.

use super::super::dice::{Dice, Game};
use super::super::{expressions, grids, wordings};
use super::{forced, rankings, run, seeds, state, values, visit_every_state};
use crate::check::check;
use crate::emit::tests::compiler::{Build, Compiled, on_all_cores};
use crate::search::Engine;
use crate::testing::try_with_model;

const GENERATORS: &[super::Generator] = &[
    state::arrays,
    state::subsets,
    state::diggers,
    state::lights,
    forced::currents,
    forced::crowds,
    values::strings,
    values::tables,
    values::fields,
    values::records,
    rankings::towns,
    rankings::terrains,
    |seed| rolled(super::super::resources::games::counters, seed),
    |seed| rolled(grids::guarded_rays, seed),
    |seed| rolled(grids::collections, seed),
    |seed| rolled(grids::headings, seed),
    |seed| rolled(grids::portals, seed),
    |seed| rolled(grids::tours, seed),
    |seed| rolled(grids::towers, seed),
    |seed| rolled(wordings::named_pieces, seed),
    |seed| rolled(expressions::any_rules, seed),
    |seed| rolled(expressions::any_sweep, seed),
    |seed| rolled(grids::toll_roads, seed),
];

fn rolled(generate: fn(&Dice) -> Game, seed: u64) -> (String, String) {
    let game = generate(&Dice::new(seed));
    (game.source, game.input)
}

/// Each seed takes the next kind of rules.
fn agree(seed: u64) {
    let (source, input) = GENERATORS[seed as usize % GENERATORS.len()](seed);
    let Some(rules) = check(&source).rules else {
        return;
    };
    let Some(program) = Compiled::new(&source, Build::Sanitized) else {
        return;
    };
    let found = program.run(&input);
    let expected = run(&rules, &input, Engine::Reference).map(|it| it.answer + "\n");
    let agrees = match (&found, &expected) {
        (Ok(found), Ok(expected)) => found == expected,
        (Err(_), Err(_)) => true,
        _ => try_with_model(&rules, &input, Engine::Reference, visit_every_state).is_err(),
    };
    assert!(
        agrees,
        "{found:?}, not {expected:?}\nseed {seed}\n{source}\ninput: {input}"
    );
}

#[test]
fn a_few_emitted_programs_match_the_reference() {
    [0, 6, 10, 12, 20].into_iter().for_each(agree);
}

#[test]
#[ignore = "takes half a minute; .ci/run runs it"]
fn emitted_programs_of_every_kind_match_the_reference() {
    let first = GENERATORS.len() as u64;
    on_all_cores(seeds(first).map(|seed| first + seed), agree);
}
