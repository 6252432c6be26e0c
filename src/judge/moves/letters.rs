//! Moves as a string of direction letters, such as the `rrDlU` of Sokoban.

use super::error_at;
use super::words::Word;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::model::{Action, Model};
use crate::position::Position;
use crate::render::directions::{chosen_ways, unit};
use crate::render::words::{DIRECTIONS, direction_name};

/// Counts such as that of `3r` may add no more moves than this to a line.
const MAX_REPEATS: usize = 1_000_000;

/// With more foreign letters than one in this many, a line is taken for a misspelt name.
const LETTERS_TO_A_STRAY: usize = 6;

/// Each has a letter for the first few of `DIRECTIONS`. The first is the one that is written.
fn alphabets(has_floors: bool) -> &'static [&'static str] {
    if has_floors {
        &["NESWUD"]
    } else {
        &["URDL", "NESW", "^>V<", "↑→↓←"]
    }
}

/// The direction of each move, and where its letter stands. The letters are of one alphabet, and may
/// have counts and brackets, as in `3r2(ul)`. `None` if the words are not meant as letters.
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
    let strays = |alphabet: &'static str| letters().filter(move |&(c, _)| !alphabet.contains(c));
    let nearest = alphabets(has_floors)
        .iter()
        .min_by_key(|it| strays(it).count());
    let (Some(alphabet), count @ 1..) = (nearest, letters().count()) else {
        return Ok(None);
    };
    match strays(alphabet).next() {
        None => expand(chars, alphabet).map(Some),
        Some((_, span)) if strays(alphabet).count() * LETTERS_TO_A_STRAY <= count => {
            let error = error_at("this is no direction letter", span, "");
            Err(error
                .hint(format!("the others are of the alphabet {alphabet}"))
                .into())
        }
        Some(_) => Ok(None),
    }
}

fn expand(
    chars: impl Iterator<Item = (char, Span)>,
    alphabet: &str,
) -> Fallible<Vec<(Position, Span)>> {
    let (mut moves, mut open, mut count, mut repeats) = (Vec::new(), Vec::new(), None, 0_usize);
    for (c, span) in chars.filter(|&(c, _)| c != ' ') {
        if let Some(digit) = c.to_digit(10) {
            let tens = count.map_or(0_usize, |(count, _): (usize, _)| count.saturating_mul(10));
            count = Some((tens.saturating_add(digit as usize), span));
            continue;
        }
        let times = count.take().map(|(times, _)| times);
        let here = (moves.len(), times.unwrap_or(1), span);
        let (first, times, _) = match alphabet.chars().position(|letter| letter == c) {
            Some(way) => {
                moves.push((DIRECTIONS[way].1, span));
                here
            }
            None if c == '(' => {
                open.push(here);
                continue;
            }
            None => open
                .pop()
                .filter(|_| times.is_none())
                .ok_or_else(|| misplaced(span))?,
        };
        let length = moves.len() - first;
        if times == 0 || length == 0 {
            return Err(misplaced(span).into());
        }
        repeats = repeats.saturating_add(length.saturating_mul(times - 1));
        if repeats > MAX_REPEATS {
            let message = format!("the counts in a line may add at most {MAX_REPEATS} moves");
            return Err(error_at(message, span, "this passes that").into());
        }
        (1..times).for_each(|_| moves.extend_from_within(first..first + length));
    }
    match (open.pop(), count) {
        (Some((.., span)), _) | (_, Some((_, span))) => Err(misplaced(span).into()),
        (None, None) => Ok(moves),
    }
}

fn misplaced(span: Span) -> Diagnostic {
    error_at("a count or a bracket is out of place", span, "")
        .hint("a count of at least 1 stands before a letter or a pair of brackets, as in `3r2(ul)`")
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
