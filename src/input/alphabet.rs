//! Which lines are rows, in a collection of levels that `board lines of` reads.

use super::cursor::Cursor;
use super::lines::{row_chars, row_width};
use crate::diagnostic::Span;
use crate::model::{List, Value};

/// What people draw a line between two levels with.
const DIVIDER_CHARS: [char; 5] = ['-', '*', '_', '=', '~'];

/// The chars that a row may hold. A line with any other counts as blank.
#[derive(Clone, Default)]
pub struct Alphabet(Option<Vec<char>>);

impl Alphabet {
    pub fn of(list: &List) -> Self {
        let chars = list.iter().filter_map(|value| match value {
            Value::Char(c) => Some(c),
            _ => None,
        });
        let mut chars: Vec<char> = chars.collect();
        chars.sort_unstable();
        Self(Some(chars))
    }

    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    pub fn allows(&self, c: char) -> bool {
        self.0
            .as_ref()
            .is_none_or(|chars| chars.binary_search(&c).is_ok())
    }

    pub fn is_row(&self, cursor: &Cursor, line: Span) -> bool {
        self.spells(cursor.slice(line)) && !self.is_divider(cursor, line)
    }

    /// Moves to the start of the next row, and says whether there is one.
    pub fn skip_to_row(&self, cursor: &mut Cursor) -> bool {
        let mut ahead = *cursor;
        while let Some(line) = ahead.line() {
            if self.is_row(&ahead, line) {
                return true;
            }
            *cursor = ahead;
        }
        false
    }

    fn spells(&self, line: &str) -> bool {
        !line.is_empty() && (self.0.is_none() || row_chars(line).all(|c| self.allows(c)))
    }

    /// A line of dashes, stars or the like that stands alone, or that parts the walls of two levels
    /// and is not as wide as they are. Anywhere else it may well be a row.
    fn is_divider(&self, cursor: &Cursor, line: Span) -> bool {
        let is_plain = |c: &char| *c != ' ' && !DIVIDER_CHARS.contains(c);
        if !self.0.iter().flatten().any(is_plain) {
            return false;
        }
        let text = cursor.slice(line);
        let Some(stroke) = only_char(text).filter(|c| DIVIDER_CHARS.contains(c)) else {
            return false;
        };
        let touching = [cursor.line_above(line), cursor.line_below(line)]
            .map(|line| Some(cursor.slice(line?)).filter(|line| self.spells(line)));
        let is_wall = |row| only_char(row).is_some_and(|c| c != stroke);
        let is_uneven = |row| row_width(row) != row_width(text);
        text.matches(stroke).count() >= 3
            && match touching {
                [None, None] => true,
                [Some(above), Some(below)] => {
                    is_wall(above) && is_wall(below) && (is_uneven(above) || is_uneven(below))
                }
                _ => false,
            }
    }
}

/// The char that a line repeats, if it holds no other but spaces.
pub fn only_char(line: &str) -> Option<char> {
    let mut chars = row_chars(line).filter(|&c| c != ' ');
    let first = chars.next()?;
    chars.all(|c| c == first).then_some(first)
}
