//! What one line asks for. Every part is optional, and rules out the moves that differ from it.

use super::demand::{Demand, bare_choices, demand};
use super::words::{Word, spells};
use super::{error_at, letters};
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Reason, State, Value};
use crate::position::Position;
use crate::render::directions::{chosen_cells, chosen_ways};
use crate::render::words::chosen_value;
use crate::rules::Movers;

pub struct Order<'t> {
    pub rule: Option<usize>,
    demands: Vec<Demand<'t>>,
}

impl<'t> Order<'t> {
    pub fn of_letter(way: Position) -> Self {
        Self {
            rule: None,
            demands: vec![Demand::Way(way)],
        }
    }

    pub fn read(model: &Model<'t>, mut words: &[Word<'t>]) -> Fallible<Self> {
        let is_choice = words.get(1).is_some_and(|word| word.text == "=");
        let name = words.first().filter(|_| !is_choice).map(|word| word.text);
        let rule = model
            .game
            .moves
            .iter()
            .position(|rule| Some(rule.name.as_str()) == name);
        words = &words[usize::from(rule.is_some())..];
        if let Some(demands) = bare_choices(model, rule, words) {
            return Ok(Self { rule, demands });
        }
        let mut demands = Vec::new();
        while !words.is_empty() {
            let (demand, length) = demand(model, words)?;
            if demands.iter().any(|earlier| demand.repeats(earlier)) {
                let error = error_at("this line says that twice", words[0].span, "again here");
                return Err(error.hint("write one move on each line").into());
            }
            demands.push(demand);
            words = &words[length..];
        }
        Ok(Self { rule, demands })
    }

    /// `after` is the state that a legal move leads to, or else `stopped` is why it is not legal.
    pub fn fits(&self, model: &Model, action: &Action, outcome: Result<&State, Reason>) -> bool {
        let rule = &model.game.moves[action.rule];
        let is_together = matches!(rule.movers, Movers::Together(_));
        // What stops a slider at one cell also stops it from going beyond.
        let is_stopped = rule.slides()
            && matches!(
                outcome,
                Err(Reason::OffBoard
                    | Reason::Solid
                    | Reason::Piece(_)
                    | Reason::Sunk
                    | Reason::AllBlocked
                    | Reason::While
                    | Reason::Length)
            );
        self.demands.iter().all(|demand| match *demand {
            Demand::Pieces(ref pieces) => action.mover.is_some_and(|mover| pieces.contains(&mover)),
            Demand::From(cell) => action.mover.is_some_and(|mover| {
                model.pieces[mover]
                    .cells(action.from)
                    .any(|own| own == cell)
            }),
            Demand::To(cell) if action.mover.is_none() => {
                chosen_cells(model, action).next() == Some(cell)
            }
            Demand::To(cell) => cell == action.to || (is_stopped && is_beyond(cell, action)),
            Demand::Dir(dir) => {
                (dir == action.dir && (is_together || action.mover.is_some()))
                    || (chosen_ways(model, action).any(|way| way == dir)
                        && !self.chooses(model, dir))
            }
            Demand::Way(way) => letters::way_of(model, action) == Some(way),
            Demand::Steps(steps) => steps == action.steps || (is_stopped && steps > action.steps),
            Demand::Choice(name, word) => fits_choice(model, action, outcome.ok(), name, word),
        })
    }

    /// Whether the line says `NAME=dir`, so that a bare `dir` can only be where the piece goes.
    fn chooses(&self, model: &Model, dir: Position) -> bool {
        let says = |word| spells(model, word, &Value::Position(dir));
        (self.demands.iter()).any(|demand| matches!(demand, Demand::Choice(_, word) if says(word)))
    }

    /// Whether a `start` line fits a first state.
    pub fn fits_start(&self, model: &Model, state: &State) -> bool {
        self.rule.is_none()
            && self.demands.iter().all(|demand| match *demand {
                Demand::To(cell) => state.pieces.first() == Some(&cell),
                Demand::Choice(name, word) => (model.variables(state))
                    .any(|(known, value)| known == name && spells(model, word, &value)),
                _ => false,
            })
    }
}

/// A named choice hides a variable. A move that was rejected early has not made all its choices.
fn fits_choice(
    model: &Model,
    action: &Action,
    after: Option<&State>,
    name: &str,
    word: &str,
) -> bool {
    let mut choices = model.rule(action).choices.iter();
    if let Some(index) = choices.rposition(|choice| choice.name == name) {
        let chosen = action.named.get(index);
        return chosen.is_none_or(|chosen| spells(model, word, &chosen_value(chosen)));
    }
    let Some(variable) = variable_named(model, name) else {
        return false;
    };
    match action.choices.iter().find(|choice| choice.0 == variable) {
        Some((_, value)) => spells(model, word, value),
        None => after
            .is_none_or(|state| spells(model, word, &model.domains[variable].read(&state.slots))),
    }
}

fn variable_named(model: &Model, name: &str) -> Option<usize> {
    (model.game.variables.iter()).position(|variable| variable.name == name)
}

fn is_beyond(cell: Position, action: &Action) -> bool {
    let rest = cell - action.to;
    let along = |part: fn(Position) -> i64| part(rest).checked_div(part(action.dir));
    let steps = along(|p| p.row)
        .or(along(|p| p.col))
        .or(along(|p| p.floor))
        .unwrap_or(0);
    steps > 0
        && action
            .dir
            .zip(Position::new(steps, steps, steps), i64::checked_mul)
            == Some(rest)
}
