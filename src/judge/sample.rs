//! An input as values, and its text in the judge's format.

use std::fmt::Write;
use std::rc::Rc;

use super::limits::Limits;
use crate::board::{Board, Shape};
use crate::diagnostic::Fallible;
use crate::model::{Case, Value};
use crate::rules::{BoardFormat, CasesEnd, CellFormat, InputItem};

/// What is read once, then each case. A case also holds a copy of the header's values.
#[derive(Clone)]
pub struct Sample {
    pub blocks: Vec<Case>,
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
            .map(|value| value.abs_diff(base).try_into().ok())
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

pub fn records(case: &Case, name: usize) -> Vec<Rc<[i64]>> {
    let fields = |record| match record {
        Value::Record(fields) => Some(fields.iter().map(|field| field.order() as i64).collect()),
        _ => None,
    };
    case.inputs[name]
        .clone()
        .into_list()
        .iter()
        .filter_map(fields)
        .collect()
}

pub fn record_list(records: &[Rc<[i64]>]) -> Value {
    Value::list(records.iter().map(|fields| Value::record(fields)))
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

    /// The numbers that end the cases, if numbers do.
    pub(super) fn sentinel(&self, header: &Case) -> Fallible<Option<String>> {
        let Some(CasesEnd::Sentinel(list)) =
            self.rules.input.cases.as_ref().map(|cases| &cases.end)
        else {
            return Ok(None);
        };
        let numbers = self.world(header).evaluator().list(list)?;
        Ok(Some(spaced(
            numbers.iter().map(|number| number.order() as i64),
        )))
    }

    pub(super) fn write(&self, sample: &Sample) -> Fallible<String> {
        let mut text = String::new();
        for (index, block) in sample.blocks.iter().enumerate() {
            text.push_str(&write_block(self.items_of(index), block));
        }
        if let Some(sentinel) = self.sentinel(&sample.blocks[0])? {
            text.push_str(&sentinel);
            text.push('\n');
        }
        if text.ends_with("\n\n") {
            text.pop();
        }
        Ok(text)
    }
}

pub fn write_block(items: &[InputItem], case: &Case) -> String {
    let lines = |item: &InputItem| match (item, &case.board) {
        (InputItem::Numbers(names), _) => {
            vec![spaced(names.iter().map(|&name| number(case, name)))]
        }
        (InputItem::Records { name, .. }, _) => records(case, *name)
            .iter()
            .map(|fields| spaced(fields.iter().copied()))
            .collect(),
        (InputItem::Board(format), Some(board)) => rows(format, board),
        _ => Vec::new(),
    };
    items
        .iter()
        .flat_map(lines)
        .map(|line| line + "\n")
        .collect()
}

/// A blank line ends an unsized board, and by custom each floor of a drawing.
fn rows(format: &BoardFormat, board: &Board) -> Vec<String> {
    let Shape {
        floors,
        height,
        width,
    } = board.shape;
    let mut rows = Vec::new();
    for line in 0..floors * height {
        let values = (line * width..(line + 1) * width).map(|cell| board.value(cell));
        rows.push(match format.cells {
            CellFormat::Numbers => spaced(values),
            CellFormat::Digits => values
                .filter_map(|digit| char::from_digit(digit as u32, 10))
                .collect(),
            CellFormat::Chars | CellFormat::Lines => values
                .filter_map(|code| char::from_u32(code as u32))
                .collect(),
        });
        let is_set_apart = format.sizes.is_empty()
            || (format.sizes.len() == 3 && format.cells == CellFormat::Chars);
        if is_set_apart && (line + 1) % height == 0 {
            rows.push(String::new());
        }
    }
    rows
}

fn spaced(numbers: impl Iterator<Item = i64>) -> String {
    let mut line = String::new();
    for number in numbers {
        let space = if line.is_empty() { "" } else { " " };
        write!(line, "{space}{number}").expect("a string takes any text");
    }
    line
}
