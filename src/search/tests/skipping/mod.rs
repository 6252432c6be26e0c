//! The techniques that skip rays, plain cells and single states: random rules that each accepts, and
//! near misses, against the reference.

mod errands;
mod parts;
mod sliders;

use super::dice::{Dice, Game};
use super::{answer, visit_every_state};
use crate::backend::Backend;
use crate::check::check;
use crate::search::{Engine, Technique, Techniques};
use crate::techniques::Sabotage;
use crate::testing::try_with_model;

type Generator = fn(&Dice) -> Game;

/// How many games have used the first of the techniques, or the first disagreement.
fn compare(
    generate: Generator,
    seeds: u64,
    techniques: &[Technique],
    sabotage: Option<Sabotage>,
) -> Result<u64, String> {
    let mut used = 0;
    for seed in 0..seeds {
        let game = generate(&Dice::new(seed));
        let context = format!("seed {seed}\n{}\ninput: {}", game.source, game.input);
        let checked = check(&game.source);
        let Some(rules) = &checked.rules else {
            panic!("{:?}\n{context}", checked.diagnostics);
        };
        let run = |engine, techniques| {
            try_with_model(rules, &game.input, engine, |model| {
                answer(model, engine, techniques, seed % 2 == 0)
            })
        };
        let backend = match seed % 32 {
            0 => Backend::Whole,
            1 => Backend::Loops,
            2..12 => Backend::Baseline,
            _ => Backend::Interpreter,
        };
        // Sets of cells come first wherever they can, so they are left out of the mixture.
        let mut chosen = match seed % 5 {
            4 if sabotage.is_none() => Techniques::default().without(Technique::BitRows),
            _ => Techniques::only(techniques).with(sabotage),
        };
        chosen.eager = seed % 7 != 6;
        let expected = run(Engine::Reference, Techniques::default()).map(|it| it.0);
        let found = run(Engine::General(backend), chosen);
        let agrees = match (&found, &expected) {
            (Ok((found, stats)), Ok(expected)) => {
                used += u64::from(stats.techniques.contains(&techniques[0]));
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

/// Some games must use the first technique, and some must be near misses.
fn agree(generate: Generator, seeds: u64, techniques: &[Technique]) {
    let seeds = std::env::var("PUZZLE_SEEDS").map_or(seeds, |count| count.parse().unwrap());
    let used = compare(generate, seeds, techniques, None).unwrap_or_else(|it| panic!("{it}"));
    assert!(
        (seeds / 5..seeds).contains(&used),
        "{used} of {seeds} games have used {:?}",
        techniques[0]
    );
}

fn is_caught(generate: Generator, technique: Technique, sabotage: Sabotage) -> bool {
    compare(generate, 2000, &[technique], Some(sabotage)).is_err()
}

#[test]
fn marked_rays_agree_with_the_reference() {
    use Technique::*;
    agree(sliders::rays, 120, &[RayMarks, DenseIndex]);
}

#[test]
fn remembered_rays_agree_with_the_reference() {
    agree(sliders::blocked_rays, 70, &[Technique::RayEnds]);
}

#[test]
fn path_sums_agree_with_the_reference() {
    agree(sliders::tolls, 40, &[Technique::PathSums]);
}

#[test]
fn merged_modes_agree_with_the_reference() {
    use Technique::*;
    agree(sliders::tolls, 70, &[MergedLayers, PathSums, DenseIndex]);
}

#[test]
fn waypoints_agree_with_the_reference() {
    use Technique::*;
    agree(
        errands::vaults,
        120,
        &[Waypoints, RayMarks, RayEnds, PathSums],
    );
}

#[test]
fn sets_of_cells_agree_with_the_reference() {
    agree(errands::tours, 120, &[Technique::BitRows]);
}

#[test]
fn sets_of_cells_agree_with_the_reference_on_floors() {
    agree(super::grids::towers, 60, &[Technique::BitRows]);
}

#[test]
fn marking_rays_that_read_their_origin_is_caught() {
    let sabotage = Sabotage::RaysForgetTheirOrigin;
    assert!(is_caught(sliders::rays, Technique::RayMarks, sabotage));
}

#[test]
fn joining_the_approaches_to_a_gate_is_caught() {
    let sabotage = Sabotage::GatesForgetTheirApproach;
    assert!(is_caught(errands::vaults, Technique::Waypoints, sabotage));
}

#[test]
fn treating_singled_cells_as_the_rest_is_caught() {
    let sabotage = Sabotage::NoCellIsSingledOut;
    assert!(is_caught(errands::tours, Technique::BitRows, sabotage));
}
