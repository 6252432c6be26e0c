//! The colours of pieces, tiles, moves and values, by name. Each view has its own shades of them.

use serde::Serialize;

use crate::rules::{Colour, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hue {
    Blue,
    Orange,
    Purple,
    Teal,
    Pink,
    Yellow,
    Green,
    Red,
    Cyan,
    Brown,
    Grey,
    White,
    Black,
}

use Hue::*;

/// The hues that are handed out to what names none.
pub const FOR_PIECES: [Hue; 8] = [Blue, Orange, Purple, Teal, Pink, Yellow, Green, Red];
/// Tiles and values start further round the wheel than the moves and pieces drawn on them.
pub const FOR_CELLS: [Hue; 10] = [
    Yellow, Purple, Teal, Pink, Orange, Blue, Green, Red, Brown, Cyan,
];
const TILE_HUES: usize = 5;

impl Hue {
    pub fn nth(index: usize) -> Self {
        FOR_PIECES[index % FOR_PIECES.len()]
    }

    pub fn of_tile(rules: &Rules, tile: usize) -> Self {
        let earlier = rules.tiles[..tile].iter().filter(|tile| !tile.solid);
        Self::named(&rules.tiles[tile].name).unwrap_or(FOR_CELLS[earlier.count() % TILE_HUES])
    }

    /// The first colour among the words of a name such as `red_key` or `whites`.
    pub fn named(name: &str) -> Option<Self> {
        let word = |word: &str| match word.strip_suffix('s').unwrap_or(word) {
            "teal" => Some(Teal),
            "pink" => Some(Pink),
            "gray" => Some(Grey),
            other => Colour::named(other).map(Self::from),
        };
        name.split('_').find_map(word)
    }

    /// The colour that a letter is the initial of, among these letters: `b` beside a lone `w` is black.
    fn of_initial(letter: char, among: &[char]) -> Option<Self> {
        Some(match letter {
            'b' if among.len() == 2 && among.contains(&'w') => Black,
            'b' => Blue,
            'c' => Cyan,
            'g' => Green,
            'k' => Black,
            'm' => Pink,
            'o' => Orange,
            'p' => Purple,
            'r' => Red,
            'w' => White,
            'y' => Yellow,
            _ => return None,
        })
    }

    /// A hue for each of these distinct lower-case letters, if they are all initials of colours.
    pub fn of_initials(letters: &[char]) -> Option<Vec<Self>> {
        let hues = letters.iter().map(|&one| Self::of_initial(one, letters));
        hues.collect()
    }

    /// Text on it must be dark.
    pub fn is_light(self) -> bool {
        self == White
    }

    /// Its nearest among a terminal's 256 colours. Black and white stay visible on any background.
    pub fn terminal_index(self) -> u8 {
        match self {
            Blue => 33,
            Orange => 208,
            Purple => 135,
            Teal => 37,
            Pink => 205,
            Yellow => 178,
            Green => 71,
            Red => 196,
            Cyan => 45,
            Brown => 130,
            Grey => 245,
            White => 252,
            Black => 240,
        }
    }
}

impl From<Colour> for Hue {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Red => Red,
            Colour::Orange => Orange,
            Colour::Yellow => Yellow,
            Colour::Green => Green,
            Colour::Cyan => Cyan,
            Colour::Blue => Blue,
            Colour::Purple => Purple,
            Colour::Brown => Brown,
            Colour::Grey => Grey,
            Colour::White => White,
            Colour::Black => Black,
        }
    }
}
