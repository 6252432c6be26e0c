//! The parts of a line, and how each is read.

use super::error_at;
use super::words::{self, Word, spells};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::Model;
use crate::position::Position;
use crate::rules::{Geometry, Movers};
use crate::syntax::wording::did_you_mean;

pub enum Demand<'t> {
    /// The mover is one of these.
    Pieces(Vec<usize>),
    From(Position),
    To(Position),
    Dir(Position),
    Steps(i64),
    /// A direction letter: any distance that way.
    Way(Position),
    /// A named choice or a variable, and the word for its value.
    Choice(&'t str, &'t str),
}

impl Demand<'_> {
    pub fn repeats(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Choice(name, _), Self::Choice(other, _)) => name == other,
            // A group's name may be narrowed by a label.
            (Self::Pieces(pieces), Self::Pieces(others)) => pieces == others,
            _ => std::mem::discriminant(self) == std::mem::discriminant(earlier),
        }
    }
}

/// A move that is nothing but its named choices may give just their values, as in `pour 0 2`.
pub fn bare_choices<'t>(
    model: &Model<'t>,
    rule: Option<usize>,
    words: &[Word<'t>],
) -> Option<Vec<Demand<'t>>> {
    let moves = &model.game.moves;
    let rule = &moves[rule.or((moves.len() == 1).then_some(0))?];
    let is_bare = matches!(
        (&rule.geometry, &rule.movers),
        (Geometry::Stay, Movers::Unnamed)
    ) && words.len() == rule.choices.len()
        && words.iter().all(|word| word.text != "=");
    let pairs = rule.choices.iter().zip(words);
    is_bare.then(|| {
        pairs
            .map(|(choice, word)| Demand::Choice(&choice.name, word.text))
            .collect()
    })
}

/// The first demand in `words`, and how many words it takes.
pub fn demand<'t>(model: &Model, words: &[Word<'t>]) -> Fallible<(Demand<'t>, usize)> {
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

fn choice<'t>(model: &Model, name: &Word<'t>, value: Option<&Word<'t>>) -> Fallible<Demand<'t>> {
    let choices = model.game.moves.iter().flat_map(|rule| &rule.choices);
    let variables = model.game.variables.iter().map(|variable| &*variable.name);
    let names = choices.map(|choice| &*choice.name).chain(variables);
    if names.clone().all(|known| known != name.text) {
        let message = format!(
            "the puzzle has no choice, counter, mode, subset or array `{}`",
            name.text
        );
        let error = error_at(message, name.span, "");
        return Err(did_you_mean(name.text, names)
            .into_iter()
            .fold(error, Diagnostic::hint)
            .into());
    }
    let value = value.ok_or_else(|| error_at("a value must follow `=`", name.span, "for this"))?;
    Ok(Demand::Choice(name.text, value.text))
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
