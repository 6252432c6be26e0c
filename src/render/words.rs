//! Values, moves and the reasons against a move, in a player's words.

pub use crate::model::spelling::{DIRECTIONS, direction, direction_name, value, variable};
use crate::model::{Action, Chosen, Model, Reason, State, Totals, Value};
use crate::rules::{Game, Rules, Show};

/// The variables that a view lists: all but the subsets and arrays that a `show` line stands for.
pub fn listed_variables(rules: &Rules) -> impl Iterator<Item = (usize, &str)> {
    let is_shown = |variable| {
        let mut parts = rules.shows.iter().flat_map(Show::parts);
        parts.any(|part| part.reads_variable(rules, variable))
    };
    let variables = rules.game.variables.iter().enumerate();
    variables
        .filter(move |&(index, variable)| variable.ty.item().is_none() || !is_shown(index))
        .map(|(index, variable)| (index, variable.name.as_str()))
}

/// What stands for a named choice. For a record, that is the index of its first equal in the list.
pub fn chosen_value(chosen: &Chosen) -> Value {
    match chosen.value {
        Value::Record(_) => Value::Number(chosen.index as i64),
        ref other => other.clone(),
    }
}

pub fn has_named_choices(game: &Game) -> bool {
    game.moves.iter().any(|rule| !rule.choices.is_empty())
}

fn chosen_words(model: &Model, action: &Action) -> impl Iterator<Item = String> {
    let are_directions = model.world.rules.chosen_directions(model.rule(action));
    let choices = action.named.iter().zip(are_directions);
    choices.map(|(chosen, is_direction)| value(model, &chosen_value(chosen), is_direction))
}

/// Each named choice of a move, as `k=3`.
pub fn named_choices(model: &Model, action: &Action) -> Vec<String> {
    let choices = model
        .rule(action)
        .choices
        .iter()
        .zip(chosen_words(model, action));
    choices
        .map(|(choice, word)| format!("{}={word}", choice.name))
        .collect()
}

/// For a heading with little room: `flip 3`.
pub fn short_move_name(model: &Model, action: &Action) -> String {
    let name = model.rule(action).name.clone();
    chosen_words(model, action).fold(name, |text, word| text + " " + &word)
}

/// A move's name and its named choices: `flip k=3`.
pub fn move_name(model: &Model, action: &Action) -> String {
    let mut parts = named_choices(model, action);
    parts.insert(0, model.rule(action).name.clone());
    parts.join(" ")
}

/// Each name after `minimize` or `maximize` with its value, from `Model::ranked` or a search's findings.
pub fn totals<'g>(game: &'g Game, ranked: &Totals) -> Vec<(&'g str, Value)> {
    let totals = game
        .totals
        .iter()
        .zip(ranked)
        .filter(|(total, _)| total.listed);
    totals
        .map(|(total, &held)| (&*total.name, total.read(held)))
        .collect()
}

/// As in `pushes 2, cost 3`.
pub fn totals_in_words(rules: &Rules, ranked: &Totals) -> String {
    let totals = totals(&rules.game, ranked).into_iter();
    let words = totals.map(|(name, total)| format!("{name} {}", total.show(rules)));
    words.collect::<Vec<_>>().join(", ")
}

/// The totals and the listed variables of a state, by name.
pub fn values<'m>(model: &Model<'m>, ranked: &Totals, state: &State) -> Vec<(&'m str, String)> {
    let rules = model.world.rules;
    let totals = totals(model.game, ranked).into_iter();
    let mut values: Vec<_> = totals
        .map(|(name, total)| (name, total.show(rules)))
        .collect();
    for (index, name) in listed_variables(rules) {
        if model.game.totals.iter().all(|total| total.name != name) {
            values.push((name, variable(model, index, state)));
        }
    }
    values
}

/// With its label, where that tells it from the rest of its group.
pub fn piece_name(model: &Model, index: usize) -> String {
    let piece = &model.pieces[index];
    let group = model
        .pieces
        .iter()
        .filter(|other| other.group == piece.group);
    let is_several = group.clone().count() > 1;
    let label = piece.label.show(model.world.rules);
    let is_name = label.contains(char::is_alphanumeric);
    if is_several && is_name && group.filter(|other| other.label == piece.label).count() == 1 {
        return format!("{} ({label})", model.piece_name(index));
    }
    model.piece_name(index)
}

pub fn reason(model: &Model, reason: Reason) -> String {
    match reason {
        Reason::OffBoard => "it would leave the board".into(),
        Reason::Solid => "a solid tile is in the way".into(),
        Reason::Piece(piece) => format!("{} is in the way", piece_name(model, piece)),
        Reason::Sunk => "the piece rests on a sink".into(),
        Reason::AllBlocked => "no piece can advance".into(),
        Reason::While => "its `while` fails".into(),
        Reason::Length => "its `length` is not met".into(),
        Reason::NotBlocked => "it must go on until blocked".into(),
        Reason::Onto => "it would not end where its `onto` says".into(),
        Reason::Guard => "its `if` fails".into(),
        Reason::Range(variable) => {
            format!(
                "`{}` would leave its range",
                model.game.variables[variable].name
            )
        }
        Reason::Unchanged => "it would change nothing".into(),
        Reason::Always => "it would break an `always`".into(),
        Reason::Deadline => "it would miss a deadline".into(),
    }
}
