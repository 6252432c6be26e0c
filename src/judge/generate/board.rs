//! Fills a board so that it meets its `holds` lines.

use super::Generator;
use super::number::{blank, member};
use super::plan::Stage;
use super::step_chain;
use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::judge::limits::stock::Stock;
use crate::judge::piece_edits::PieceEditor;
use crate::judge::random::Random;
use crate::judge::repair::{BoardRepair, repair};
use crate::judge::sample::Cells;
use crate::model::Case;
use crate::position::Position;
use crate::rules::{BoardFormat, CellFormat};

/// About what a cell takes at the peak, between painting the board and reading its text back.
const BYTES_PER_CELL: usize = 20;

impl Generator<'_> {
    pub(super) fn board(
        &mut self,
        stage: &Stage,
        format: &BoardFormat,
        case: &mut Case,
    ) -> Fallible<bool> {
        if !format.sizes.is_empty() {
            let world = self.limits.world(case);
            let sizes: Vec<_> = format
                .sizes
                .iter()
                .map(|size| world.evaluator().number(size))
                .collect::<Fallible<_>>()?;
            case.board = blank(&sizes);
        }
        let Some(shape) = case.board.as_ref().map(|board| board.shape) else {
            self.blame(format.span);
            return Ok(false);
        };
        self.work += shape.cells();
        self.limits.budget.reserve(BYTES_PER_CELL * shape.cells())?;
        let stock = Stock::new(self.limits, &self.limits.world(case))?;
        let has_shapes = self
            .limits
            .rules
            .game
            .groups
            .iter()
            .any(|group| group.shaped);
        let steps = step_chain::fixed_steps(&self.limits.world(case))?;
        let mut painter = Painter {
            steps: &steps,
            random: &mut self.random,
            stock: &stock,
            shape,
            scale: self.scale,
        };
        let are_chars = matches!(format.cells, CellFormat::Chars | CellFormat::Lines);
        let cells = painter.paint(has_shapes).map(|values| Cells {
            shape,
            values,
            are_chars,
        });
        let Some(cells) = cells.filter(|cells| stock.excess(&cells.board()).is_none()) else {
            self.limits
                .holds
                .iter()
                .for_each(|line| self.blame(line.span));
            return Ok(false);
        };
        let outcome = repair(
            self.limits,
            &stage.conditions,
            case,
            BoardRepair {
                cells,
                stock: &stock,
            },
            &mut self.random,
            usize::MAX,
        )?;
        Ok(self.note(outcome))
    }
}

pub struct Painter<'a> {
    pub random: &'a mut Random,
    pub stock: &'a Stock,
    pub shape: Shape,
    pub scale: u64,
    pub steps: &'a [Position],
}

impl Painter<'_> {
    fn paint(&mut self, has_shapes: bool) -> Option<Vec<i64>> {
        let counts = self.counts()?;
        let wants_chain = !self.steps.is_empty() && self.random.percent(20);
        let chain = wants_chain
            .then(|| step_chain::chain(self.random, self.shape, self.steps))
            .flatten();
        let mut values = self
            .background(chain.as_deref())
            .unwrap_or_else(|| vec![0; self.shape.cells()]);
        let mut spots: Vec<usize> = (0..values.len()).collect();
        if !counts.is_empty() {
            self.random.shuffle(&mut spots);
        }
        // A start and a goal that have quotas are best put at the ends of the chain.
        if chain.is_some() {
            spots.sort_by_key(|&cell| cell == 0 || cell == values.len() - 1);
        }
        let (mut taken, in_lines) = (
            vec![false; values.len()],
            has_shapes || self.random.percent(20),
        );
        for (value, count) in counts {
            let line = (in_lines && count > 1)
                .then(|| self.free_line(count, &taken))
                .flatten();
            let cells = line.unwrap_or_else(|| {
                std::iter::from_fn(|| spots.pop())
                    .filter(|&cell| !taken[cell])
                    .take(count)
                    .collect()
            });
            for cell in cells {
                (values[cell], taken[cell]) = (value, true);
            }
        }
        let (stock, shape, random) = (self.stock, self.shape, &mut *self.random);
        PieceEditor {
            stock,
            shape,
            values: &mut values,
            random,
        }
        .fill();
        Some(values)
    }

    /// `count` cells in a row or a column, none of them taken.
    fn free_line(&mut self, count: usize, taken: &[bool]) -> Option<Vec<usize>> {
        let Shape { height, width, .. } = self.shape;
        (0..20).find_map(|_| {
            let first = self.random.below(taken.len());
            let (stride, room) = self.random.among([
                (1, width - first % width),
                (width, height - first / width % height),
            ]);
            let line = || (0..count).map(|index| first + index * stride);
            (count <= room && line().all(|cell| !taken[cell])).then(|| line().collect())
        })
    }

    /// How many cells are to hold each value that has a quota.
    fn counts(&mut self) -> Option<Vec<(i64, usize)>> {
        let (stock, cells) = (self.stock, self.shape.cells());
        let mut counts = Vec::new();
        let mut room = cells as i64;
        for value in self.counted_values()? {
            let least = stock.times(value).first().filter(|&least| least <= room)?;
            room -= least;
            counts.push((value, least));
        }
        let must_fill = stock.free.is_empty();
        let share = if must_fill {
            1
        } else {
            self.random.among([1, 2, 4, 8])
        };
        for (value, count) in &mut counts {
            let choices = stock.times(*value).within(*count, *count + room / share);
            let raised = member(self.random, &choices, self.scale)?;
            room -= raised - std::mem::replace(count, raised);
        }
        for (value, count) in counts.iter_mut().filter(|_| must_fill) {
            let raised = stock.times(*value).within(*count, *count + room).last()?;
            room -= raised - std::mem::replace(count, raised);
        }
        let counts = counts
            .into_iter()
            .map(|(value, count)| (value, count as usize));
        (room == 0 || !must_fill).then(|| counts.collect())
    }

    /// The values with a quota, or enough of them to fill the board, in a random order.
    fn counted_values(&mut self) -> Option<Vec<i64>> {
        let (counted, required) = (&self.stock.counted, self.stock.required());
        let plenty = 4 * self.shape.cells() as u64 + 64;
        if required.len() > self.shape.cells() as u64 {
            return None;
        }
        let mut values: Vec<_> = if counted.len() <= plenty {
            counted.iter().collect()
        } else {
            let some =
                (0..plenty).filter_map(|_| counted.get(self.random.up_to(counted.len() - 1)));
            some.chain(required.iter())
                .chain(counted.first())
                .chain(counted.last())
                .collect()
        };
        values.sort_unstable();
        values.dedup();
        self.random.shuffle(&mut values);
        Some(values)
    }
}
