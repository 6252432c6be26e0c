//! Finds the cells that hold a value without a pass over the board.

use super::Dictionary;
use crate::ir::{Array, Int, Routine, Width};
use crate::lower::Lowering;
use crate::rules::Type;

/// For each value of the board as it was input, its cells as a chain in reading order.
pub struct CellsByValue<'a> {
    stage: Routine<'a>,
    /// Numbers the values of a wide board. A narrow one's bytes are their numbers.
    numbers: Option<Dictionary<'a>>,
    firsts: Array<'a>,
    /// 0 ends a chain.
    links: Array<'a>,
}

impl<'a> CellsByValue<'a> {
    fn new(lowering: &Lowering<'a>) -> Self {
        let (b, board, size) = (lowering.b, lowering.inputs.board, lowering.geometry.size);
        let firsts = b.array("first_cell_of_value", Width::U32);
        let links = b.array("next_cell_of_value", Width::U32);
        let is_wide = board.margin > i64::from(u8::MAX);
        let numbers = is_wide.then(|| Dictionary::lasting(lowering, "values", &Type::Number));
        let stage = b.stage("chain_cells_by_value", || {
            links.reset(size);
            firsts.reset(if is_wide { 0 } else { board.margin + 1 });
            numbers.iter().for_each(Dictionary::clear);
            b.count(1, size, |back| {
                let cell = size - back;
                let held = board.cells.get(cell);
                let add = |numbers: &Dictionary<'a>| {
                    numbers.add(lowering, &[held.into()], || firsts.push(0))
                };
                let number = numbers.as_ref().map_or(held, add);
                links.set(cell, firsts.get(number));
                firsts.set(number, cell);
            });
        });
        Self {
            stage,
            numbers,
            firsts,
            links,
        }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn each_cell_holding(&self, value: Int<'a>, visit: impl FnOnce(Int<'a>)) {
        let (b, board) = (self.b, self.inputs.board);
        let index = (self.definitions.cells_by_value).get_or_init(|| CellsByValue::new(self));
        index.stage.ensure();
        let held = value - board.base;
        let find = |numbers: &Dictionary<'a>| numbers.find(self, &[held.into()]);
        let number = index.numbers.as_ref().map_or(held, find);
        b.when(
            number.below(index.firsts.len()) & held.is_not(board.margin),
            || {
                let cell = b.variable("cell", index.firsts.get(number));
                b.repeat(|done| {
                    done.unless(cell);
                    let this = cell.now();
                    cell.set(index.links.get(this));
                    visit(this);
                });
            },
        );
    }
}
