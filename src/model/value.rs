//! The values that expressions have.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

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
    Record(Rc<[i64]>),
    List(List),
}

/// Ranges and places are lists that are never written out.
#[derive(Clone)]
pub enum List {
    Items(Rc<Vec<Value>>),
    Numbers(i64, i64),
    Place(Rc<Place>),
}

// The checker has proved each expression's type, so a mismatch below is a bug in the checker.
impl Value {
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::List(List::Items(Rc::new(items.into_iter().collect())))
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
            single => List::Items(Rc::new(vec![single])),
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
            Self::Record(fields) => format!("{fields:?}"),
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

impl List {
    /// Saturates, for a range of nearly all numbers.
    pub fn len(&self) -> usize {
        match self {
            Self::Items(items) => items.len(),
            Self::Numbers(low, high) if low > high => 0,
            Self::Numbers(low, high) => {
                usize::try_from(high.abs_diff(*low)).map_or(usize::MAX, |gap| gap.saturating_add(1))
            }
            Self::Place(place) => place.cells().len(),
        }
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        match self {
            Self::Items(items) => items.get(index).cloned(),
            Self::Numbers(low, high) => low
                .checked_add_unsigned(index as u64)
                .filter(|number| number <= high)
                .map(Value::Number),
            Self::Place(place) => {
                let cell = *place.cells().get(index)?;
                Some(Value::Position(place.board().shape.position(cell as usize)))
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..usize::MAX).map_while(|index| self.get(index))
    }

    pub fn index_of(&self, value: &Value) -> Option<usize> {
        match (self, value) {
            (Self::Items(items), _) => items.iter().position(|item| item == value),
            (Self::Numbers(low, high), Value::Number(number)) => (low..=high)
                .contains(&number)
                .then(|| number.abs_diff(*low) as usize),
            (Self::Place(place), Value::Position(position)) => {
                let cell = place.board().shape.cell(*position)?;
                place.cells().binary_search(&(cell as u32)).ok()
            }
            _ => None,
        }
    }

    pub fn contains(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Place(place), Value::Position(position)) => place.contains(*position),
            _ => self.index_of(value).is_some(),
        }
    }

    /// Keeps the first of equal items.
    pub fn distinct(self) -> Self {
        match &self {
            Self::Items(items) if items.len() > 1 => {
                let mut seen = hashbrown::HashSet::new();
                Self::Items(Rc::new(
                    items
                        .iter()
                        .filter(|&item| seen.insert(item))
                        .cloned()
                        .collect(),
                ))
            }
            _ => self,
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self.len() != other.len() => false,
            (Self::Numbers(..), Self::Numbers(..)) => self.get(0) == other.get(0),
            _ => self.iter().eq(other.iter()),
        }
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        const HASHED_ITEMS: usize = 16;
        self.len().hash(hasher);
        self.iter()
            .take(HASHED_ITEMS)
            .for_each(|item| item.hash(hasher));
    }
}
