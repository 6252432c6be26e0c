//! What the views draw of a state besides its board and its pieces.

use super::{Expr, Generator};

/// All its expressions may read the state.
#[derive(Clone, Debug)]
pub enum Show {
    /// For each combination of the generators, or once if there are none, draws a char on a place.
    Cells {
        generators: Vec<Generator>,
        /// Any place that can be listed.
        place: Expr,
        glyph: Expr,
        colour: Option<Colour>,
    },
    /// A string.
    Caption(Expr),
}

impl Show {
    pub fn paints_cells(&self) -> bool {
        matches!(self, Self::Cells { .. })
    }

    /// The expressions directly within it.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Caption(text) => vec![text],
            Self::Cells {
                generators,
                place,
                glyph,
                ..
            } => {
                let loops = generators.iter().flat_map(Generator::parts);
                loops.chain([place, glyph]).collect()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    Brown,
    Grey,
    White,
    Black,
}

impl Colour {
    pub const NAMED: [(&str, Self); 11] = [
        ("red", Self::Red),
        ("orange", Self::Orange),
        ("yellow", Self::Yellow),
        ("green", Self::Green),
        ("cyan", Self::Cyan),
        ("blue", Self::Blue),
        ("purple", Self::Purple),
        ("brown", Self::Brown),
        ("grey", Self::Grey),
        ("white", Self::White),
        ("black", Self::Black),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let entry = Self::NAMED.iter().find(|&&(known, _)| known == name);
        entry.map(|&(_, colour)| colour)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}
