//! Moves as a string of direction letters, such as the `rrDlU` of Sokoban.

use super::error_at;
use super::words::Word;
use crate::diagnostic::{Fallible, Span};
use crate::model::{Action, Model};
use crate::position::Position;
use crate::render::directions::{chosen_ways, unit};
use crate::render::words::{DIRECTIONS, direction_name};

/// Counts such as that of `3r` may add no more moves than this to a line.
const MAX_REPEATS: usize = 1_000_000;

/// Each has a letter for the first few of `DIRECTIONS`. The first is the one that is written.
fn alphabets(has_floors: bool) -> &'static [&'static str] {
    if has_floors {
        &["NESWUD"]
    } else {
        &["URDL", "NESW", "^>V<", "↑→↓←"]
    }
}

/// The direction of each move, and where its letter stands. `None` if these are not the letters of
/// one alphabet, with or without counts and brackets, as in `3r2(ul)`.
pub fn read(words: &[Word], has_floors: bool) -> Fallible<Option<Vec<(Position, Span)>>> {
    let chars = words.iter().flat_map(|word| {
        word.text.char_indices().map(|(at, c)| {
            let start = word.span.start + at;
            (
                c.to_ascii_uppercase(),
                Span::new(start, start + c.len_utf8()),
            )
        })
    });
    let is_letter = |&(c, _): &(char, Span)| !c.is_ascii_digit() && !"() ".contains(c);
    let letters = || chars.clone().filter(is_letter);
    let mut alphabets = alphabets(has_floors).iter();
    match alphabets.find(|alphabet| letters().all(|(c, _)| alphabet.contains(c))) {
        Some(alphabet) if letters().next().is_some() => expand(chars, alphabet),
        _ => Ok(None),
    }
}

fn expand(
    chars: impl Iterator<Item = (char, Span)>,
    alphabet: &str,
) -> Fallible<Option<Vec<(Position, Span)>>> {
    let (mut moves, mut open, mut count, mut repeats) = (Vec::new(), Vec::new(), None, 0_usize);
    for (c, span) in chars.filter(|&(c, _)| c != ' ') {
        if let Some(digit) = c.to_digit(10) {
            let tens = count.unwrap_or(0_usize).saturating_mul(10);
            count = Some(tens.saturating_add(digit as usize));
            continue;
        }
        let here = (moves.len(), count.take().unwrap_or(1));
        let (first, times) = match alphabet.chars().position(|letter| letter == c) {
            Some(way) => {
                moves.push((DIRECTIONS[way].1, span));
                here
            }
            None if c == '(' => {
                open.push(here);
                continue;
            }
            None if let (Some(group), 1) = (open.pop(), here.1) => group,
            None => return Ok(None),
        };
        let length = moves.len() - first;
        if times == 0 || length == 0 {
            return Ok(None);
        }
        repeats = repeats.saturating_add(length.saturating_mul(times - 1));
        if repeats > MAX_REPEATS {
            let message = format!("the counts in a line may add at most {MAX_REPEATS} moves");
            return Err(error_at(message, span, "this passes that").into());
        }
        (1..times).for_each(|_| moves.extend_from_within(first..first + length));
    }
    Ok((open.is_empty() && count.is_none()).then_some(moves))
}

/// The straight way that a move goes, however far, or else the direction that it chooses.
pub fn way_of(model: &Model, action: &Action) -> Option<Position> {
    let mut ways = std::iter::once(action.dir).chain(chosen_ways(model, action));
    let way = ways.find(|&way| way != Position::ZERO)?;
    let unit = unit(way);
    direction_name(unit).map(|_| unit)
}

/// The capital letter of one of the six directions.
pub fn letter(way: Position, has_floors: bool) -> Option<char> {
    let index = DIRECTIONS.iter().position(|known| known.1 == way)?;
    alphabets(has_floors)[0].chars().nth(index)
}
