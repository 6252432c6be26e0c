//! Lists, in the forms that they are kept in.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::Value;
use crate::board::Place;

/// Lists with equal items are equal, whatever their form.
#[derive(Clone)]
pub enum List {
    Items(Rc<Vec<Value>>),
    /// A range, with both its ends.
    Numbers(i64, i64),
    Place(Rc<Place>),
    /// A string, which differs from a list of its chars only in how it prints.
    Text(Rc<[char]>),
    /// Numbers from the input.
    Integers(Rc<Vec<i64>>),
    /// Records from the input that each hold `fields` numbers, at least one, laid end to end.
    Rows {
        fields: usize,
        numbers: Rc<Vec<i64>>,
    },
}

impl List {
    pub fn single(item: Value) -> Self {
        Self::Items(Rc::new(vec![item]))
    }

    /// Its form cannot hold a value twice, and finds one without a search.
    pub fn is_distinct(&self) -> bool {
        matches!(self, Self::Numbers(..) | Self::Place(_))
    }

    /// The work that `index_of` may take.
    pub fn search_cost(&self) -> usize {
        if self.is_distinct() { 1 } else { self.len() }
    }

    /// Saturates, for a range of nearly all numbers.
    pub fn len(&self) -> usize {
        match self {
            Self::Items(items) => items.len(),
            Self::Numbers(low, high) if low > high => 0,
            Self::Numbers(low, high) => {
                usize::try_from(high.abs_diff(*low)).map_or(usize::MAX, |gap| gap.saturating_add(1))
            }
            Self::Place(place) => place.cells().len(),
            Self::Text(text) => text.len(),
            Self::Integers(numbers) => numbers.len(),
            Self::Rows { fields, numbers } => numbers.len() / fields,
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
            Self::Text(text) => text.get(index).copied().map(Value::Char),
            Self::Integers(numbers) => numbers.get(index).copied().map(Value::Number),
            Self::Rows { fields, numbers } => {
                numbers.chunks_exact(*fields).nth(index).map(Value::record)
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
            (Self::Numbers(..) | Self::Place(_), _) => None,
            _ => self.iter().position(|item| item == *value),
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
        if self.is_distinct() || self.len() < 2 {
            return self;
        }
        let mut seen = hashbrown::HashSet::new();
        Value::list(self.iter().filter(|item| seen.insert(item.clone()))).into_list()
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
