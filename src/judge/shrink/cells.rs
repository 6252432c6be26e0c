//! Cuts slices out of a board, and restores what its `holds` lines ask for.

use hashbrown::HashMap;

use crate::board::Shape;
use crate::judge::limits::stock::Stock;
use crate::judge::sample::Cells;
use crate::position::{Axis, Position};

/// The board less the slices from `at` on, and each value lost with the cell nearest to where it was.
pub fn cut(old: &Cells, shape: Shape, at: Position) -> (Cells, Vec<(i64, usize)>) {
    let (mut values, mut lost) = (Vec::with_capacity(shape.cells()), Vec::new());
    for (cell, &value) in old.values.iter().enumerate() {
        let (position, mut is_kept) = (old.shape.position(cell), true);
        let [floor, row, col] = Axis::ALL.map(|axis| {
            let (length, index) = (shape.extent(axis) as i64, position.along(axis));
            let (first, count) = (
                at.along(axis).min(length),
                old.shape.extent(axis) as i64 - length,
            );
            is_kept &= !(first..first + count).contains(&index);
            if index < first {
                index
            } else {
                (index - count).max(first).min(length - 1)
            }
        });
        if is_kept {
            values.push(value);
        } else {
            lost.extend(
                shape
                    .cell(Position::new(floor, row, col))
                    .map(|near| (value, near)),
            );
        }
    }
    (
        Cells {
            shape,
            values,
            are_chars: old.are_chars,
        },
        lost,
    )
}

/// Puts back each lost value that the board must hold, such as the start.
pub fn rescue(cells: &mut Cells, lost: &[(i64, usize)], stock: &Stock) {
    let (required, values) = (stock.required(), &mut cells.values);
    if stock.free.is_empty() {
        return;
    }
    let mut counts: HashMap<i64, i64> = HashMap::new();
    for &value in values.iter().filter(|&&value| required.contains(value)) {
        *counts.entry(value).or_default() += 1;
    }
    for &(value, near) in lost.iter().filter(|&&(value, _)| required.contains(value)) {
        let count = counts.entry(value).or_default();
        if stock
            .times(value)
            .first()
            .is_some_and(|least| *count < least)
            && let Some(spare) = (near..values.len())
                .chain((0..near).rev())
                .find(|&cell| stock.free.contains(values[cell]))
        {
            values[spare] = value;
            *count += 1;
        }
    }
}

/// Closes the gaps among the counted values, keeping their order. The rest become free values.
pub fn renumber(cells: &mut Cells, stock: &Stock) {
    let mut held: Vec<_> = cells
        .values
        .iter()
        .copied()
        .filter(|&value| !stock.free.contains(value))
        .collect();
    held.sort_unstable();
    held.dedup();
    for value in &mut cells.values {
        if let Ok(rank) = held.binary_search(value) {
            *value = stock
                .counted
                .get(rank as u64)
                .or(stock.free.nearest(*value))
                .unwrap_or(*value);
        }
    }
}
