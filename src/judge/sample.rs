//! An input as values.

use std::rc::Rc;

use super::limits::Limits;
use super::limits::reads::Part;
use crate::board::{Board, Shape};
use crate::model::{Case, Grid, Value};
use crate::rules::InputItem;

/// What is read once, then each case. A case also holds a copy of the header's values.
#[derive(Clone)]
pub struct Sample {
    pub blocks: Vec<Case>,
}

impl Sample {
    /// Gives each case the header's value of a part.
    pub fn share_header(&mut self, part: Part) {
        let Some((header, cases)) = self.blocks.split_first_mut() else {
            return;
        };
        for case in cases {
            match part {
                Part::Name(name) | Part::Length(name) => {
                    case.inputs[name] = header.inputs[name].clone()
                }
                _ => case.board.clone_from(&header.board),
            }
        }
    }

    /// About how many cells and items it holds.
    pub fn size(&self) -> usize {
        self.blocks.iter().map(size_of_case).sum()
    }
}

pub fn size_of_case(case: &Case) -> usize {
    let items = case.inputs.iter().map(|value| match value {
        Value::Grid(Grid(grid)) => grid.shape.cells(),
        other => other.clone().into_list().len(),
    });
    cell_count(case) + items.sum::<usize>()
}

/// A board that can be edited.
#[derive(Clone, PartialEq, Eq)]
pub struct Cells {
    pub shape: Shape,
    pub values: Vec<i64>,
    pub are_chars: bool,
}

impl Cells {
    pub fn of(board: &Board) -> Self {
        let values = (0..board.shape.cells())
            .map(|cell| board.value(cell))
            .collect();
        Self {
            shape: board.shape,
            values,
            are_chars: board.holds_chars,
        }
    }

    pub fn board(&self) -> Rc<Board> {
        let base = self.values.iter().copied().min().unwrap_or(0);
        let bytes: Option<Vec<u8>> = self
            .values
            .iter()
            .map(|value| u8::try_from(value.abs_diff(base)).ok())
            .collect();
        Rc::new(match bytes {
            Some(bytes) => Board::from_bytes(self.shape, self.are_chars, bytes.into(), base),
            None => Board::from_values(self.shape, self.are_chars, &self.values),
        })
    }
}

pub fn number(case: &Case, name: usize) -> i64 {
    case.inputs[name].order() as i64
}

pub fn character(code: i64) -> char {
    let code = u32::try_from(code).ok();
    code.and_then(char::from_u32)
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// A record's field. Any other value is its own only field.
pub fn field(value: &Value, index: usize) -> Value {
    match value {
        Value::Record(fields) => fields[index].clone(),
        other => other.clone(),
    }
}

/// Every number and code point within a value, in order.
pub fn numbers_in(value: &Value) -> Vec<i64> {
    match value {
        Value::Number(_) | Value::Char(_) => vec![value.order() as i64],
        Value::Position(position) => vec![position.floor, position.row, position.col],
        Value::Record(fields) => fields.iter().flat_map(numbers_in).collect(),
        Value::List(list) => list.iter().flat_map(|item| numbers_in(&item)).collect(),
        Value::Grid(Grid(grid)) => Cells::of(grid).values,
        _ => Vec::new(),
    }
}

pub fn cell_count(case: &Case) -> usize {
    case.board.as_ref().map_or(0, |board| board.shape.cells())
}

impl<'r> Limits<'r> {
    /// The lines of the `input` block that give one block of a sample.
    pub(super) fn items_of(&self, block: usize) -> &'r [InputItem] {
        if block == 0 {
            &self.rules.input.header
        } else {
            self.case_items()
        }
    }

    /// The blocks that are each a puzzle to solve.
    pub(super) fn cases_of<'s>(&self, sample: &'s Sample) -> &'s [Case] {
        &sample.blocks[usize::from(self.rules.input.cases.is_some())..]
    }
}
