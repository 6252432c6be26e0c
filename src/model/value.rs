//! The values that expressions have.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::List;
use crate::board::{Board, Place};
use crate::position::Position;
use crate::rules::Rules;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Number(i64),
    Never,
    Char(char),
    Truth(bool),
    Symbol(usize),
    Position(Position),
    /// A number for `World::piece`.
    Piece(usize),
    /// Its fields, as declared.
    Record(Rc<[Value]>),
    /// In the record of a move, a field that this one of `Game::moves` does not have.
    Lacking(usize),
    Grid(Grid),
    /// A string is one too.
    List(List),
}

/// A grid of the input that is not the board.
#[derive(Clone)]
pub struct Grid(pub Rc<Board>);

// The checker has proved each expression's type, so a mismatch below is a bug in the checker.
impl Value {
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(List::Items(Rc::new(items.into_iter().collect())))
    }

    pub fn text(text: &str) -> Self {
        Self::List(List::Text(text.chars().collect()))
    }

    /// A record whose fields are all numbers.
    pub fn record(fields: &[i64]) -> Self {
        Self::Record(fields.iter().copied().map(Self::Number).collect())
    }

    pub fn grid(cells: impl Into<Rc<Board>>) -> Self {
        Self::Grid(Grid(cells.into()))
    }

    pub fn place(place: impl Into<Rc<Place>>) -> Self {
        Self::List(List::Place(place.into()))
    }

    /// What a cell of `board` holds, given its entry in the palette.
    pub fn on_board(board: &Board, value: i64) -> Self {
        match u32::try_from(value).ok().and_then(char::from_u32) {
            Some(letter) if board.holds_chars => Self::Char(letter),
            _ => Self::Number(value),
        }
    }

    pub fn truth(&self) -> bool {
        matches!(self, Self::Truth(true))
    }

    pub fn position(&self) -> Position {
        match self {
            Self::Position(position) => *position,
            _ => unreachable!("checked to be a position"),
        }
    }

    /// A list as it is, and anything else as a list of one.
    pub fn into_list(self) -> List {
        match self {
            Self::List(list) => list,
            single => List::single(single),
        }
    }

    /// The rank of a number, `never` or a char.
    pub fn order(&self) -> i128 {
        match *self {
            Self::Number(number) => number.into(),
            Self::Never => i128::MAX,
            Self::Char(letter) => u32::from(letter).into(),
            _ => unreachable!("checked to be ordered"),
        }
    }

    /// As a puzzle would spell it.
    pub fn show(&self, rules: &Rules) -> String {
        const SHOWN_ITEMS: usize = 32;
        match self {
            Self::Number(number) => number.to_string(),
            Self::Never => "never".into(),
            Self::Char(letter) => format!("{letter:?}"),
            Self::Truth(truth) => truth.to_string(),
            Self::Symbol(symbol) => rules.symbols[*symbol].clone(),
            Self::Position(position) => position.show(rules.has_floors),
            Self::Piece(piece) => format!("piece {piece}"),
            Self::Record(fields) => Self::list(fields.iter().cloned()).show(rules),
            Self::Lacking(_) => "_".into(),
            Self::Grid(Grid(grid)) => {
                format!("a grid of {} by {}", grid.shape.height, grid.shape.width)
            }
            Self::List(List::Text(text)) => format!("{:?}", String::from_iter(text.iter())),
            Self::List(list) => {
                let mut items: Vec<_> = list
                    .iter()
                    .take(SHOWN_ITEMS)
                    .map(|item| item.show(rules))
                    .collect();
                if list.len() > SHOWN_ITEMS {
                    items.push("...".into());
                }
                format!("[{}]", items.join(", "))
            }
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a.shape == b.shape && (0..a.shape.cells()).all(|cell| a.value(cell) == b.value(cell))
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.shape.cells().hash(hasher);
    }
}
