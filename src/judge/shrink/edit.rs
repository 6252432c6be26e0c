//! Edits to an input, each followed by whatever mends the rest: a smaller size cuts the board, a
//! cut renumbers a permutation, and so on.

use super::cells::{cut, renumber, rescue};
use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::judge::generate::{Plan, Stage};
use crate::judge::limits::bounds::allowed;
use crate::judge::limits::reads::{Part, reads};
use crate::judge::limits::stock::Stock;
use crate::judge::limits::{Limits, parts_of};
use crate::judge::random::Random;
use crate::judge::repair::{BoardRepair, repair};
use crate::judge::sample::{Cells, Sample, number, record_list, records};
use crate::model::{Case, Value};
use crate::position::{Axis, Position};
use crate::rules::{BoardFormat, CasesEnd, InputItem};

/// A mended board should still be much like the one that failed.
const PATIENCE: usize = 4;

#[derive(Clone)]
pub enum Change {
    Number {
        name: usize,
        value: i64,
    },
    /// A size number goes down by `by`. With `shifts`, so do the coordinates beyond the cut.
    Size {
        name: usize,
        by: i64,
        shifts: bool,
    },
    /// An unsized board loses rows or columns.
    Slices {
        axis: Axis,
        count: usize,
    },
    /// Cases that no number counts.
    Cases {
        count: usize,
    },
    Cells(Cells),
    Field {
        name: usize,
        record: usize,
        field: usize,
        value: i64,
    },
}

#[derive(Clone)]
pub struct Edit {
    pub block: usize,
    pub change: Change,
    /// Where whatever has to go is cut out. Its row also counts records and cases.
    pub at: Position,
}

pub struct Editor<'l> {
    pub limits: &'l Limits<'l>,
    pub plan: Plan<'l>,
}

impl<'l> Editor<'l> {
    pub fn stages(&self, block: usize) -> &[Stage<'l>] {
        if block == 0 {
            &self.plan.header
        } else {
            &self.plan.case
        }
    }

    /// The result may still break a limit.
    pub fn apply(&self, sample: &Sample, edit: &Edit) -> Fallible<Sample> {
        let mut blocks = sample.blocks.clone();
        let case = &mut blocks[edit.block];
        match edit.change.clone() {
            Change::Number { name, value } => case.inputs[name] = Value::Number(value),
            Change::Size { name, by, .. } => {
                case.inputs[name] = Value::Number(number(case, name).saturating_sub(by))
            }
            Change::Cells(cells) => case.board = Some(cells.board()),
            Change::Field {
                name,
                record,
                field,
                value,
            } => {
                let mut list = records(case, name);
                std::rc::Rc::make_mut(&mut list[record])[field] = value;
                case.inputs[name] = record_list(&list);
            }
            Change::Slices { .. } | Change::Cases { .. } => {}
        }
        self.mend(edit.block, case, edit)?;
        let mut cases = blocks.split_off(1);
        if edit.block == 0 {
            self.follow_header(&blocks[0], &mut cases, edit)?;
        }
        blocks.extend(cases);
        Ok(Sample { blocks })
    }

    fn follow_header(&self, header: &Case, cases: &mut Vec<Case>, edit: &Edit) -> Fallible<()> {
        let input = &self.limits.rules.input;
        let count = match (input.cases.as_ref().map(|cases| &cases.end), &edit.change) {
            (Some(CasesEnd::Count(count)), _) => {
                self.limits.world(header).evaluator().number(count)?
            }
            (_, Change::Cases { count }) => cases.len().saturating_sub(*count).max(1) as i64,
            _ => cases.len() as i64,
        };
        shorten(cases, count, edit.at);
        for (case, number) in cases.iter_mut().zip(1..) {
            case.number = number;
            for part in parts_of(&input.header) {
                match part {
                    Part::Name(name) => case.inputs[name] = header.inputs[name].clone(),
                    _ => case.board.clone_from(&header.board),
                }
            }
            self.mend(number, case, edit)?;
        }
        Ok(())
    }

    fn mend(&self, block: usize, case: &mut Case, edit: &Edit) -> Fallible<()> {
        for stage in self.stages(block) {
            match (stage.part, stage.item) {
                (Part::Cells, InputItem::Board(format)) => {
                    self.mend_board(stage, format, case, edit)?
                }
                (
                    Part::Name(name),
                    InputItem::Records {
                        count: crate::rules::Count::Exactly(count),
                        ..
                    },
                ) => {
                    let mut list = records(case, name);
                    shorten(
                        &mut list,
                        self.limits.world(case).evaluator().number(count)?,
                        edit.at,
                    );
                    case.inputs[name] = record_list(&list);
                }
                (Part::Name(name), _) => self.mend_number(stage, name, case, edit)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn mend_number(
        &self,
        stage: &Stage,
        name: usize,
        case: &mut Case,
        edit: &Edit,
    ) -> Fallible<()> {
        let mut value = number(case, name);
        if let Change::Size {
            name: size,
            by,
            shifts: true,
        } = edit.change
            && value > edit.at.row
            && reads(self.limits.rules, stage.bounds.iter().map(|bound| bound.by))
                .contains(&Part::Name(size))
        {
            value = value.saturating_sub(by);
        }
        let choices = allowed(&stage.bounds, &mut self.limits.world(case).evaluator())?;
        case.inputs[name] = Value::Number(choices.nearest(value).unwrap_or(value));
        Ok(())
    }

    fn mend_board(
        &self,
        stage: &Stage,
        format: &BoardFormat,
        case: &mut Case,
        edit: &Edit,
    ) -> Fallible<()> {
        let world = self.limits.world(case);
        let old = Cells::of(world.board()?);
        let mut sizes: Vec<_> = format
            .sizes
            .iter()
            .map(|size| world.evaluator().number(size))
            .collect::<Fallible<_>>()?;
        if sizes.is_empty() {
            let lost = |along| match edit.change {
                Change::Slices { axis, count } if axis == along => count as i64,
                _ => 0,
            };
            sizes = [Axis::Row, Axis::Col]
                .map(|axis| old.shape.extent(axis) as i64 - lost(axis))
                .into();
        }
        let fits = |shape: &Shape| {
            Axis::ALL
                .iter()
                .all(|&axis| shape.extent(axis) <= old.shape.extent(axis))
        };
        let (mut cells, lost) = cut(
            &old,
            Shape::new(&sizes).ok().filter(fits).unwrap_or(old.shape),
            edit.at,
        );
        case.board = Some(cells.board());
        let stock = Stock::new(self.limits, &self.limits.world(case))?;
        rescue(&mut cells, &lost, &stock);
        if stock.excess(&cells.board()).is_some() {
            renumber(&mut cells, &stock);
        }
        let draft = BoardRepair {
            cells,
            stock: &stock,
        };
        repair(
            self.limits,
            &stage.conditions,
            case,
            draft,
            &mut Random::new(0),
            PATIENCE,
        )
        .map(drop)
    }
}

fn shorten<T>(items: &mut Vec<T>, length: i64, at: Position) {
    let length = usize::try_from(length).unwrap_or(0).min(items.len());
    let first = (at.row as usize).min(length);
    items.drain(first..first + items.len() - length);
}
