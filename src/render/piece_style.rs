//! The colour and the label of each piece. Every view shares them.

use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use super::hue::{FOR_PIECES, Hue};
use crate::model::{Model, Piece, Value};

#[derive(Clone, Serialize)]
pub struct PieceStyle {
    pub hue: Hue,
    /// The value that it began on, if that tells it from other pieces.
    pub label: Option<String>,
    /// It stands alone in its statement, or is the only piece.
    pub leading: bool,
}

/// Pieces of one kind have one hue: they share a statement and, if they began on letters, a letter.
type Kind = (Option<usize>, Option<char>);

/// One for each piece.
pub fn piece_styles(model: &Model) -> Vec<PieceStyle> {
    let hues = hues(model);
    let labels = model.pieces.iter().map(|piece| &piece.label);
    let labels_differ = labels.collect::<HashSet<_>>().len() > 1;
    let style = |piece: &Piece| {
        let leading = (piece.group).is_none_or(|group| model.game.groups[group].single);
        let is_telling = piece.group.is_some() && (labels_differ || model.pieces.len() == 1);
        PieceStyle {
            hue: hues[&kind(model, piece)],
            label: label(&piece.label).filter(|_| is_telling),
            leading,
        }
    };
    model.pieces.iter().map(style).collect()
}

fn kind(model: &Model, piece: &Piece) -> Kind {
    let letter = match piece.label {
        Value::Char(letter) if letter.is_alphanumeric() => Some(letter.to_ascii_lowercase()),
        _ => None,
    };
    let has_own_hue = named_hue(model, piece.group).is_some();
    (piece.group, letter.filter(|_| !has_own_hue))
}

fn named_hue(model: &Model, group: Option<usize>) -> Option<Hue> {
    Hue::named(&model.game.groups[group?].name)
}

/// A statement named after a colour gets that colour, and so do letters that are colours' initials.
fn hues(model: &Model) -> HashMap<Kind, Hue> {
    let mut seen = HashSet::new();
    let kinds = model.pieces.iter().map(|piece| kind(model, piece));
    let kinds: Vec<Kind> = kinds.filter(|&kind| seen.insert(kind)).collect();
    let named = |&kind: &Kind| Some((kind, named_hue(model, kind.0)?));
    let mut hues: HashMap<Kind, Hue> = kinds.iter().filter_map(named).collect();

    let lettered = || kinds.iter().filter(|kind| kind.1.is_some());
    let letters: Vec<char> = lettered().filter_map(|kind| kind.1).collect();
    if let Some(initials) = Hue::of_initials(&letters)
        && letters.len() > 1
        && initials.iter().collect::<HashSet<_>>().len() == letters.len()
    {
        hues.extend(lettered().copied().zip(initials));
    }

    let taken: HashSet<Hue> = hues.values().copied().collect();
    // A pushed piece leaves a line of its own hue, which should not be taken for a move's.
    let mut order = FOR_PIECES;
    order[1..].rotate_left(model.game.moves.len().clamp(1, FOR_PIECES.len()) - 1);
    let free = order.into_iter().filter(|hue| !taken.contains(hue));
    let mut free = free.cycle();
    for kind in kinds {
        let next = || free.next().unwrap_or(Hue::Blue);
        hues.entry(kind).or_insert_with(next);
    }
    hues
}

fn label(value: &Value) -> Option<String> {
    match value {
        Value::Char(letter) => letter.is_alphanumeric().then(|| letter.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
