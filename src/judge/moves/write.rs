//! Writes a route as a list that reads back as the same route.

use super::list::{is_move, quoted};
use super::order::Order;
use super::replay::{distinct_starts, readings};
use super::words::{direction_name, spell, words};
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Node, State, Step};
use crate::rules::{Geometry, Rules};
use crate::search::Route;

/// How many parts of a state a message shows.
const SHOWN_PARTS: usize = 24;

fn keyword(rules: &Rules, word: &str) -> String {
    format!("{word}{}", if is_move(rules, word) { ":" } else { "" })
}

pub fn level_heading(rules: &Rules, name: &str) -> String {
    format!("{} {}\n", keyword(rules, "level"), quoted(name))
}

pub fn case_heading(rules: &Rules, number: usize) -> String {
    format!("{} {number}\n", keyword(rules, "case"))
}

pub fn write(model: &Model, route: &Route) -> Fallible<String> {
    let mut text = start_line(model, &route.start.state)?;
    let mut from = &route.start;
    for step in &route.steps {
        text.extend([&line(model, from, step)?, "\n"]);
        from = &step.node;
    }
    Ok(text)
}

/// Says whatever differs among the starts, if anything does.
fn start_line(model: &Model, start: &State) -> Fallible<String> {
    let (rules, starts) = (model.world.rules, distinct_starts(model)?);
    let mut parts = Vec::new();
    if starts
        .iter()
        .any(|other| other.state.pieces != start.pieces)
    {
        parts.push(format!("at {}", start.pieces[0].show(rules.has_floors)));
    }
    for (domain, (name, value)) in model.domains.iter().zip(model.variables(start)) {
        if starts
            .iter()
            .any(|other| domain.read(&other.state.slots) != value)
        {
            parts.push(format!("{name}={}", spell(model, &value)));
        }
    }
    Ok(if parts.is_empty() {
        String::new()
    } else {
        format!("{} {}\n", keyword(rules, "start"), parts.join(" "))
    })
}

/// The plain spelling of a move, unless that could mean another.
fn line(model: &Model, from: &Node, step: &Step) -> Fallible<String> {
    let plain = full_line(model, &step.action);
    let order = Order::read(model, &words(&plain, 0))?;
    if matches!(&readings(model, &order, std::slice::from_ref(from))?.legal[..], [only] if only.node == step.node)
    {
        return Ok(plain);
    }
    let Action { dir, steps, .. } = step.action;
    Ok(assemble(
        model,
        &step.action,
        format!("by {} {steps}", dir.show(model.world.rules.has_floors)),
    ))
}

pub(super) fn full_line(model: &Model, action: &Action) -> String {
    let has_floors = model.world.rules.has_floors;
    let geometry = &model.game.moves[action.rule].geometry;
    let length = match geometry {
        Geometry::Slider(slider) if !slider.until_blocked => format!(" {}", action.steps),
        _ => String::new(),
    };
    let way = match (geometry, direction_name(action.dir), action.mover) {
        (Geometry::Stay, ..) => String::new(),
        (Geometry::Step { .. } | Geometry::Slider(_), Some(name), _) => format!("{name}{length}"),
        (_, _, Some(_)) => format!("to {}", action.to.show(has_floors)),
        (_, _, None) => format!("by {}{length}", action.dir.show(has_floors)),
    };
    assemble(model, action, way)
}

fn assemble(model: &Model, action: &Action, way: String) -> String {
    let game = model.game;
    let mover = action
        .mover
        .map_or(String::new(), |piece| model.piece_name(piece));
    let choices = action.choices.iter().map(|(variable, value)| {
        format!("{}={}", game.variables[*variable].name, spell(model, value))
    });
    let parts = [game.moves[action.rule].name.clone(), mover, way]
        .into_iter()
        .chain(choices);
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Where the pieces are, and what the variables hold.
pub(super) fn state_words(model: &Model, state: &State) -> String {
    let has_floors = model.world.rules.has_floors;
    let pieces = state.pieces.iter().enumerate();
    let pieces = pieces.map(|(piece, cell)| {
        format!("{} at {}", model.piece_name(piece), cell.show(has_floors))
            .trim_start()
            .to_owned()
    });
    let variables = model
        .variables(state)
        .map(|(name, value)| format!("{name}={}", spell(model, &value)));
    pieces
        .chain(variables)
        .take(SHOWN_PARTS)
        .collect::<Vec<_>>()
        .join(", ")
}
