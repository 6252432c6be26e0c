//! The edits that are tried in order, boldest first, until none helps.

use super::Shrinker;
use super::edit::{Change, Edit};
use crate::judge::generate::Role;
use crate::judge::limits::reads::{Part, reads};
use crate::judge::sample::number;
use crate::model::{Grid, Value};
use crate::position::{Axis, Position};
use crate::rules::{CasesEnd, InputItem};

/// On a square board no larger than this, every row is tried with every column.
const SMALL_SQUARE: usize = 10;

/// Something that the input has a row of.
#[derive(Clone, Copy)]
pub enum Dimension {
    Number(usize),
    /// A list or a string that no number counts.
    Items(usize),
    Axis(Axis),
    Cases,
}

/// `most`, then half of it rounded up, and so on down to 1.
pub fn halvings(most: u64) -> impl Iterator<Item = u64> {
    std::iter::successors((most > 0).then_some(most), |&step| {
        (step > 1).then(|| step.div_ceil(2))
    })
}

impl<E> Shrinker<'_, E> {
    pub(super) fn descend(&mut self) {
        while self.has_time() {
            let before = self.weight;
            self.each_block(Self::cut_down);
            self.each_block(Self::lower_values);
            self.each_block(Self::clear_cells);
            if self.weight == before {
                self.each_block(Self::lower_cells);
            }
            if self.weight == before {
                return;
            }
        }
    }

    fn each_block(&mut self, pass: fn(&mut Self, usize)) {
        let mut block = 0;
        while block < self.sample.blocks.len() && self.has_time() {
            pass(self, block);
            block += 1;
        }
    }

    pub(super) fn dimensions(&self, block: usize) -> Vec<Dimension> {
        let sizes = self
            .editor
            .plan
            .stages(block)
            .iter()
            .filter(|stage| stage.role != Role::Other);
        let sizes = sizes.filter_map(|stage| match (stage.part, stage.item) {
            (Part::Name(name), InputItem::Numbers(_)) => Some(Dimension::Number(name)),
            (Part::Length(name), _) => Some(Dimension::Items(name)),
            (Part::Height, _) => Some(Dimension::Axis(Axis::Row)),
            (Part::Width, _) => Some(Dimension::Axis(Axis::Col)),
            _ => None,
        });
        let cases = self.editor.limits.rules.input.cases.as_ref();
        let has_uncounted =
            block == 0 && cases.is_some_and(|cases| !matches!(cases.end, CasesEnd::Count(_)));
        has_uncounted
            .then_some(Dimension::Cases)
            .into_iter()
            .chain(sizes)
            .collect()
    }

    pub(super) fn length(&self, block: usize, dimension: Dimension) -> usize {
        let case = &self.sample.blocks[block];
        match dimension {
            Dimension::Number(name) => number(case, name).try_into().unwrap_or(0),
            Dimension::Items(name) => case.inputs[name].clone().into_list().len(),
            Dimension::Axis(axis) => case
                .board
                .as_ref()
                .map_or(0, |board| board.shape.extent(axis)),
            Dimension::Cases => self.sample.blocks.len() - 1,
        }
    }

    /// The most rows, columns, records or cases that a cut in this block can be among.
    fn reach(&self, block: usize) -> usize {
        let blocks = if block == 0 {
            &self.sample.blocks[..]
        } else {
            &self.sample.blocks[block..=block]
        };
        let boards = blocks.iter().filter_map(|case| case.board.as_ref());
        let extents = boards.flat_map(|board| Axis::ALL.map(|axis| board.shape.extent(axis)));
        let lists = blocks
            .iter()
            .flat_map(|case| &case.inputs)
            .map(|value| match value {
                Value::Grid(Grid(grid)) => grid.shape.height.max(grid.shape.width),
                other => other.clone().into_list().len(),
            });
        extents.chain(lists).fold(blocks.len() - 1, usize::max)
    }

    pub(super) fn cut(
        block: usize,
        dimension: Dimension,
        count: usize,
        at: Position,
        shifts: bool,
    ) -> Edit {
        let change = match dimension {
            Dimension::Number(name) => Change::Size {
                name,
                by: count as i64,
                shifts,
            },
            Dimension::Items(name) => Change::Items { name, count },
            Dimension::Axis(axis) => Change::Slices { axis, count },
            Dimension::Cases => Change::Cases { count },
        };
        Edit { block, change, at }
    }

    /// All dimensions lose large parts before any loses small ones.
    fn cut_down(&mut self, block: usize) {
        let dimensions = self.dimensions(block);
        let longest = dimensions
            .iter()
            .map(|&dimension| self.length(block, dimension))
            .max();
        for count in halvings(longest.unwrap_or(0).div_ceil(2) as u64) {
            for &dimension in &dimensions {
                let mut index = 0;
                while self.has_time() && self.length(block, dimension) >= count as usize {
                    let Some(&at) = self.places(block, dimension, count as usize).get(index) else {
                        break;
                    };
                    let mut cuts = [true, false]
                        .map(|shifts| Self::cut(block, dimension, count as usize, at, shifts))
                        .into_iter();
                    index += usize::from(!cuts.any(|cut| self.lighten(cut)));
                }
            }
        }
    }

    /// Where `count` slices may be cut out.
    fn places(&self, block: usize, dimension: Dimension, count: usize) -> Vec<Position> {
        let limits = self.editor.limits;
        let (reach, sizes) = (
            self.reach(block),
            limits
                .board_format()
                .map_or(&[][..], |format| &format.sizes),
        );
        let offsets: Vec<_> = (0..reach)
            .step_by(count)
            .map(|offset| offset as i64)
            .collect();
        let is_shared = matches!(dimension, Dimension::Number(name)
            if sizes.iter().filter(|&size| reads(limits.rules, [size]).contains(&Part::Name(name))).count() > 1);
        let pairs = offsets
            .iter()
            .flat_map(|&row| offsets.iter().map(move |&col| Position::new(row, row, col)));
        if is_shared && offsets.len() <= SMALL_SQUARE {
            return pairs.collect();
        }
        offsets
            .iter()
            .map(|&offset| Position::new(offset, offset, offset))
            .collect()
    }

    /// Gives runs of cells the plainest value.
    fn clear_cells(&mut self, block: usize) {
        let Some((cells, stock)) = self.board(block) else {
            return;
        };
        let (Some(ground), required) = (stock.ground(), stock.required()) else {
            return;
        };
        for count in halvings(cells.values.len() as u64).map(|count| count as usize) {
            for first in (0..cells.values.len()).step_by(count) {
                let Some((mut cells, _)) = self.board(block).filter(|_| self.has_time()) else {
                    return;
                };
                let run = cells.values.iter_mut().skip(first).take(count);
                let marks = run.filter(|value| {
                    **value != ground && (count == 1 || !required.contains(**value))
                });
                if marks.map(|value| *value = ground).count() > 0 {
                    self.lighten(Edit {
                        block,
                        change: Change::Cells(cells),
                        at: Position::ZERO,
                    });
                }
            }
        }
    }

    /// On a board of numbers, where a cell that must stay marked may still be lowered.
    fn lower_cells(&mut self, block: usize) {
        let Some((cells, stock)) = self.board(block).filter(|(cells, _)| !cells.are_chars) else {
            return;
        };
        for (cell, &value) in cells
            .values
            .iter()
            .enumerate()
            .filter(|&(_, &value)| stock.free.contains(value))
        {
            self.lower(value, |this, value| {
                let (mut cells, _) = this.board(block)?;
                *cells.values.get_mut(cell)? = value;
                Some(Edit {
                    block,
                    change: Change::Cells(cells),
                    at: Position::ZERO,
                })
            });
        }
    }
}
