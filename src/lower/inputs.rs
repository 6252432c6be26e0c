//! Where the program finds a case's input. Whoever runs it fills these first.

use super::data::{List, Stored, Value, flat_width};
use super::{FINITE, Lowering, NEVER, Sizes};
use crate::ir::{Array, Builder, Int, Interval, Width};
use crate::rules::{BoardSource, CellFormat, InputItem, Rules, Type};

pub struct Inputs<'a> {
    pub case: Int<'a>,
    /// One for each of `InputFormat::names`: its value, flattened.
    pub names: Vec<Vec<Int<'a>>>,
    /// For each name that is a list, its items, flattened. What they hold in turn is on the heap.
    pub lists: Vec<Option<Array<'a>>>,
    pub board: InputGrid<'a>,
}

/// A value for each cell, numbered as `Geometry` numbers them.
#[derive(Clone, Copy)]
pub struct InputGrid<'a> {
    /// Each value less `base`, and `margin` around the board.
    pub cells: Array<'a>,
    pub base: Int<'a>,
    pub margin: i64,
    pub range: Interval,
}

pub const CHARS: Interval = Interval::new(0, char::MAX as i64);

impl<'a> InputGrid<'a> {
    pub fn wide(b: &'a Builder, name: &'static str, range: Interval) -> Self {
        Self {
            cells: b.array(name, Width::I64),
            base: b.int(0),
            margin: NEVER,
            range,
        }
    }

    /// The cell must be on the board.
    pub fn get(self, cell: Int<'a>) -> Int<'a> {
        (self.cells.get(cell) + self.base).within(self.range)
    }
}

impl<'a> Inputs<'a> {
    pub(super) fn new(b: &'a Builder, rules: &'a Rules, sizes: Sizes) -> Self {
        let cases = rules.input.cases.iter().flat_map(|cases| &cases.items);
        let format = (rules.input.header.iter().chain(cases)).find_map(|item| match item {
            InputItem::Board(format) => Some(format.cells),
            _ => None,
        });
        let range = match (format, &rules.board) {
            (_, BoardSource::Zeros(_) | BoardSource::None) => Interval::only(0),
            (Some(CellFormat::Digits), _) => Interval::new(0, 9),
            (Some(CellFormat::Chars | CellFormat::Lines), _) => CHARS,
            _ => FINITE,
        };
        let board = if sizes.narrow_board || range.high < 10 {
            InputGrid {
                cells: b.array("board", Width::U8),
                base: match range {
                    FINITE => b.fixed_global("board_base", FINITE),
                    _ => b.int(0),
                },
                margin: u8::MAX.into(),
                range,
            }
        } else {
            InputGrid::wide(b, "board", range)
        };
        let names = rules.input.names.iter();
        let globals = names.clone().map(|name| {
            let width = flat_width(rules, &name.ty);
            (0..width)
                .map(|_| b.fixed_global(name.name.clone(), FINITE))
                .collect()
        });
        let list = |name: &crate::rules::InputName| {
            let is_list = name.ty.item().is_some();
            is_list.then(|| b.array(name.name.clone(), Width::I64).holding(FINITE))
        };
        Self {
            case: b.fixed_global("case_number", Interval::SIZE),
            names: globals.collect(),
            lists: names.map(list).collect(),
            board,
        }
    }
}

impl<'a> Lowering<'a> {
    pub fn input(&self, name: usize) -> Value<'a> {
        let (flat, ty) = (&self.inputs.names[name], &self.rules.input.names[name].ty);
        let Some(array) = self.inputs.lists[name] else {
            return self.restore(flat, ty);
        };
        Value::List(List::Stored(Stored {
            array,
            start: self.int(0),
            len: flat[1].within(Interval::SIZE),
            item: ty.item().cloned().unwrap_or(Type::Any),
        }))
    }
}
