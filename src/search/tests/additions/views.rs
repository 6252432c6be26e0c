//! The views of random rules: each can be drawn, its list of moves reads back, and it can be played.

use std::time::Duration;

use super::{Generator, checked, forced, rankings, seeds, state, visit_every_state};
use crate::diagnostic::Fallible;
use crate::judge::moves::{Ending, MoveList, replay, write};
use crate::model::Model;
use crate::play::{Command, Session};
use crate::render::svg::{Picture, Subject};
use crate::render::{json, text};
use crate::search::{Engine, Route};
use crate::solved::{Detail, Solved};
use crate::testing::try_with_model;

const GENERATORS: [Generator; 8] = [
    state::arrays,
    state::subsets,
    state::diggers,
    state::lights,
    forced::currents,
    forced::crowds,
    rankings::towns,
    rankings::terrains,
];

#[test]
fn every_view_tells_a_best_solution() {
    for generate in GENERATORS {
        let mut routes = 0;
        for seed in seeds(15) {
            let (rules, input, context) = checked(generate, seed);
            let found = try_with_model(&rules, &input, Engine::Reference, |model| {
                visit_every_state(model)?;
                let solved = Solved::find(model, Engine::Reference, Detail::Route)?;
                if let Err(failure) = view(&solved, &context) {
                    panic!("{failure:?}\n{context}");
                }
                Ok(solved.outcome.route.is_some())
            });
            routes += usize::from(found.unwrap_or(false));
        }
        assert!(routes > 0, "no game has a solution");
    }
}

fn view(solved: &Solved, context: &str) -> Fallible<()> {
    text::render(solved, None, true)?;
    json::Case::new(None, solved)?;
    let mut picture = Picture::default();
    picture.add(&Subject {
        solved,
        names: Vec::new(),
        explanation: None,
    })?;
    let svg = picture.to_svg();
    assert!(
        roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN"),
        "{context}"
    );
    if let Some(route) = &solved.outcome.route {
        assert!(reads_back(solved.model, route)?, "{context}");
        assert!(is_on_the_menus(solved.model, route)?, "{context}");
    }
    Ok(())
}

fn reads_back(model: &Model, route: &Route) -> Fallible<bool> {
    let written = write(model, route)?;
    let list = MoveList::read(model.world.rules, &written)?;
    let lines = list.sections.first().map_or(&[][..], |only| &only.lines);
    let best = model.ranked(route.end())?;
    Ok(matches!(replay(model, lines)?, Ending::Goal { totals, .. } if totals == best))
}

fn is_on_the_menus(model: &Model, route: &Route) -> Fallible<bool> {
    let mut session = Session::new(model, Engine::Reference, Duration::ZERO)?;
    for _ in 0..session
        .starts
        .iter()
        .take_while(|&it| *it != route.start)
        .count()
    {
        session.obey(Command::NextStart)?;
    }
    for step in &route.steps {
        step.action
            .mover
            .into_iter()
            .for_each(|piece| session.take(piece));
        let is_wanted =
            |session: &Session, index: usize| session.moves[index].action == step.action;
        if !play_by_menu(&mut session, &is_wanted)? {
            return Ok(false);
        }
    }
    Ok(session.solved)
}

/// Tries each entry in turn, and backs out of those that do not lead to the move.
fn play_by_menu(
    session: &mut Session,
    is_wanted: &dyn Fn(&Session, usize) -> bool,
) -> Fallible<bool> {
    for index in 0..session.menu().len() {
        let entry = &session.menu()[index];
        if !entry.is_final {
            session.choose(index)?;
            if play_by_menu(session, is_wanted)? {
                return Ok(true);
            }
            session.obey(Command::Undo)?;
        } else if is_wanted(session, entry.step) {
            return session.choose(index).map(|()| true);
        }
    }
    Ok(false)
}
