//! Writes a route as a list that reads back as the same route.

use super::letters;
use super::list::{is_move, quoted};
use super::order::Order;
use super::replay::{distinct_starts, readings};
use super::words::{spell, words};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Action, Model, Node, State, Step};
use crate::render::words::{chosen_value, direction_name};
use crate::rules::{Geometry, Move, Rules};
use crate::search::Route;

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

/// The route as one string of direction letters. Where some move can push, the pushes are the capitals.
pub fn write_letters(model: &Model, route: &Route) -> Fallible<String> {
    let pushes = |rule: &Move| {
        matches!(
            rule.geometry,
            Geometry::Step {
                pushing: Some(_),
                ..
            }
        )
    };
    let can_push = model.game.moves.iter().any(pushes);
    let (mut text, mut from) = (String::new(), &route.start);
    for (step, number) in route.steps.iter().zip(1..) {
        let letter = match letters::way_of(model, &step.action) {
            Some(way) if means_only(model, &Order::of_letter(way), from, step)? => {
                letters::letter(way, model.world.rules.has_floors)
            }
            _ => None,
        };
        let letter = letter.ok_or_else(|| no_letter(model, &step.action, number))?;
        let is_small = can_push && step.action.pushed.is_empty();
        text.push(if is_small {
            letter.to_ascii_lowercase()
        } else {
            letter
        });
        from = &step.node;
    }
    // A name would be read as itself, and a count makes it letters.
    if !text.is_empty() && Order::read(model, &words(&text, 0)).is_ok() {
        text.insert(0, '1');
    }
    Ok(format!(
        "{}{text}\n",
        start_line(model, &route.start.state)?
    ))
}

fn no_letter(model: &Model, action: &Action, number: usize) -> Diagnostic {
    let line = full_line(model, action);
    Diagnostic::error(format!(
        "a direction letter cannot say move {number}, `{line}`"
    ))
    .at(
        model.rule(action).span,
        "a direction alone does not tell which move this is",
    )
    .hint("`--moves` prints any solution")
}

fn means_only(model: &Model, order: &Order, from: &Node, step: &Step) -> Fallible<bool> {
    let legal = readings(model, order, std::slice::from_ref(from))?.legal;
    Ok(matches!(&legal[..], [only] if only.node == step.node))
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
    for (index, (name, value)) in model.variables(start).enumerate() {
        if starts
            .iter()
            .any(|other| model.domains[index].read(&other.state.slots) != value)
        {
            let is_direction = rules.holds_directions(index);
            parts.push(format!("{name}={}", spell(model, &value, is_direction)));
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
    if means_only(model, &order, from, step)? {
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
    let (rules, rule) = (model.world.rules, model.rule(action));
    let names = rule.choices.iter().map(|choice| &choice.name);
    let values = action.named.iter().map(chosen_value);
    let named = names.zip(values).zip(rules.chosen_directions(rule));
    let others = action.choices.iter().map(|(variable, value)| {
        let choice = (&game.variables[*variable].name, value.clone());
        (choice, rules.holds_directions(*variable))
    });
    let choices = named.chain(others).map(|((name, value), is_direction)| {
        format!("{name}={}", spell(model, &value, is_direction))
    });
    let parts = [rule.name.clone(), mover, way].into_iter().chain(choices);
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
