//! What one line asks for. Every part is optional, and rules out the moves that differ from it.

use super::error_at;
use super::words::{self, Word, spells};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Action, Model, Reason, State};
use crate::position::Position;
use crate::rules::Movers;
use crate::syntax::wording::did_you_mean;

enum Demand<'t> {
    /// The mover is one of these.
    Pieces(Vec<usize>),
    From(Position),
    To(Position),
    Dir(Position),
    Steps(i64),
    /// A variable, and the word for its value.
    Choice(usize, &'t str),
}

impl Demand<'_> {
    fn repeats(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Choice(variable, _), Self::Choice(other, _)) => variable == other,
            // A group's name may be narrowed by a label.
            (Self::Pieces(pieces), Self::Pieces(others)) => pieces == others,
            _ => std::mem::discriminant(self) == std::mem::discriminant(earlier),
        }
    }
}

pub struct Order<'t> {
    pub rule: Option<usize>,
    demands: Vec<Demand<'t>>,
}

impl<'t> Order<'t> {
    pub fn read(model: &Model, mut words: &[Word<'t>]) -> Fallible<Self> {
        let is_choice = words.get(1).is_some_and(|word| word.text == "=");
        let name = words.first().filter(|_| !is_choice).map(|word| word.text);
        let rule = model
            .game
            .moves
            .iter()
            .position(|rule| Some(rule.name.as_str()) == name);
        words = &words[usize::from(rule.is_some())..];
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
            Demand::To(cell) => {
                action.mover.is_some()
                    && (cell == action.to || (is_stopped && is_beyond(cell, action)))
            }
            Demand::Dir(dir) => dir == action.dir && (is_together || action.mover.is_some()),
            Demand::Steps(steps) => steps == action.steps || (is_stopped && steps > action.steps),
            Demand::Choice(variable, word) => match action
                .choices
                .iter()
                .find(|(chosen, _)| *chosen == variable)
            {
                Some((_, value)) => spells(model, word, value),
                None => outcome.map_or(true, |state| {
                    spells(model, word, &model.domains[variable].read(&state.slots))
                }),
            },
        })
    }

    /// Whether a `start` line fits a first state.
    pub fn fits_start(&self, model: &Model, state: &State) -> bool {
        self.rule.is_none()
            && self.demands.iter().all(|demand| match *demand {
                Demand::To(cell) => state.pieces.first() == Some(&cell),
                Demand::Choice(variable, word) => {
                    spells(model, word, &model.domains[variable].read(&state.slots))
                }
                _ => false,
            })
    }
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

/// The first demand in `words`, and how many words it takes.
fn demand<'t>(model: &Model, words: &[Word<'t>]) -> Fallible<(Demand<'t>, usize)> {
    let has_floors = model.world.rules.has_floors;
    let position = |word: &Word| {
        let form = if has_floors {
            "(floor, row, col)"
        } else {
            "(row, col)"
        };
        words::position(word.text, has_floors)
            .ok_or_else(|| error_at(format!("a position is written {form}"), word.span, ""))
    };
    let first = &words[0];
    let following = words.get(1).filter(|word| word.text.starts_with('('));
    Ok(match (first.text, following) {
        _ if words.get(1).is_some_and(|word| word.text == "=") => {
            (choice(model, first, words.get(2))?, 3)
        }
        ("to" | "at", Some(cell)) => (Demand::To(position(cell)?), 2),
        ("from", Some(cell)) => (Demand::From(position(cell)?), 2),
        ("by", Some(step)) => (Demand::Dir(position(step)?), 2),
        (text, _) if text.starts_with('(') => (Demand::To(position(first)?), 1),
        (text, _) if let Ok(steps) = text.parse() => (Demand::Steps(steps), 1),
        (text, _) => {
            let pieces = pieces_called(model, text).map(Demand::Pieces);
            let dir = words::direction(text).filter(|dir| has_floors || dir.floor == 0);
            (
                pieces
                    .or(dir.map(Demand::Dir))
                    .ok_or_else(|| unknown(model, first))?,
                1,
            )
        }
    })
}

fn choice<'t>(model: &Model, name: &Word, value: Option<&Word<'t>>) -> Fallible<Demand<'t>> {
    let variable = model
        .game
        .variables
        .iter()
        .position(|variable| variable.name == name.text);
    let unknown = || {
        error_at(
            format!("the puzzle has no counter, mode or subset `{}`", name.text),
            name.span,
            "",
        )
    };
    let variable = variable.ok_or_else(unknown)?;
    let value = value.ok_or_else(|| error_at("a value must follow `=`", name.span, "for this"))?;
    Ok(Demand::Choice(variable, value.text))
}

/// By its name, or else by its group's name or the char that it began on.
fn pieces_called(model: &Model, word: &str) -> Option<Vec<usize>> {
    let those = |test: &dyn Fn(usize) -> bool| {
        Some(
            (0..model.pieces.len())
                .filter(|&piece| test(piece))
                .collect::<Vec<_>>(),
        )
        .filter(|found| !found.is_empty())
    };
    those(&|piece| model.piece_name(piece) == word).or_else(|| {
        those(&|piece| {
            let piece = &model.pieces[piece];
            piece.group.is_some_and(|group| {
                model.game.groups[group].name == word || spells(model, word, &piece.label)
            })
        })
    })
}

fn unknown(model: &Model, word: &Word) -> Diagnostic {
    let error = error_at(
        format!("`{}` is no move, piece or direction", word.text),
        word.span,
        "",
    );
    let moves = || model.game.moves.iter().map(|rule| rule.name.as_str());
    if moves().any(|name| name == word.text) {
        return error_at("a move's name starts its line", word.span, "")
            .hint("write one move on each line");
    }
    if ["up", "down", "left", "right"].contains(&&*word.text.to_ascii_lowercase()) {
        return error.hint("the directions on a floor are north, east, south and west");
    }
    let names = moves().chain(model.game.groups.iter().map(|group| group.name.as_str()));
    let names = names.chain(words::direction_names().map(|name| -> &str { name }));
    let hint = did_you_mean(word.text, names);
    error.hint(
        hint.unwrap_or_else(|| format!("the moves are {}", moves().collect::<Vec<_>>().join(", "))),
    )
}
