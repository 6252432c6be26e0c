//! The strategies of `run` that are written in Rust, and so are not in an emitted program.

use std::time::Duration;

use crate::budget::Budget;
use crate::input::Reader;
use crate::model::{Model, World};
use crate::rules::{Move, Rules};
use crate::search::{Engine, Request, plan};
use crate::techniques::Technique;

const PLANNING_TIME: Duration = Duration::from_secs(2);

pub fn on_strategies(rules: &Rules) -> Vec<String> {
    let groups = &rules.game.groups;
    let has_crowd = groups.len() > 1 || groups.iter().any(|group| !group.single);
    let (technique, may_apply, how) = match has_crowd {
        true => (
            Technique::MoveTables,
            true,
            "searches many pieces on tables of their moves, with lower bounds and deadlocks",
        ),
        false => (
            Technique::BitRows,
            rules.game.moves.iter().any(Move::may_slide_far),
            "moves whole rows of cells at once",
        ),
    };
    let is_used = rules.game.goal.is_some() && is_planned(rules, technique).unwrap_or(may_apply);
    let note =
        format!("`puzzle run` {how}; this program cannot, and may need far more time and memory");
    Vec::from_iter(is_used.then_some(note))
}

/// Whether `run` would use it for an input like the first level, but large. `None` if there is no telling.
fn is_planned(rules: &Rules, technique: Technique) -> Option<bool> {
    let (engine, budget) = (Engine::Auto, Budget::new(Some(PLANNING_TIME), None));
    let input = &rules.levels.first()?.input;
    let case = Reader::new(rules, input, &budget, engine.solver()).next()?;
    let world = World::new(rules, case.ok()?, &budget, engine.solver());
    let mut request = Request::for_answer(engine);
    // Only the tables of moves wait for a large input.
    request.techniques.eager = technique == Technique::MoveTables;
    let stats = plan(&Model::new(&world).ok()?, &request).ok()?;
    Some(stats.techniques.contains(&technique))
}
