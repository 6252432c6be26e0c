//! Edits to an input, each followed by whatever mends the rest: a smaller size cuts the board, a
//! cut renumbers a permutation, and so on.

use super::cells::{cut, renumber, rescue};
use super::values::{Fitter, contracted, parts, rebuilt, renumbered, shorten};
use crate::diagnostic::Fallible;
use crate::judge::generate::{Method, Plan, Stage};
use crate::judge::limits::bounds::allowed;
use crate::judge::limits::reads::{Part, reads};
use crate::judge::limits::stock::Stock;
use crate::judge::limits::{Limits, parts_of};
use crate::judge::random::Random;
use crate::judge::repair::{BoardRepair, repair};
use crate::judge::sample::{Cells, Sample, number};
use crate::model::{Case, Value};
use crate::position::{Axis, Position};
use crate::rules::{BoardFormat, CasesEnd, Expr, ExprKind};

/// A mended board should still be much like the one that failed.
const PATIENCE: usize = 4;

#[derive(Clone)]
pub enum Change {
    Value {
        name: usize,
        value: Value,
    },
    /// A list or a string that no number counts loses some items.
    Items {
        name: usize,
        count: usize,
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
    /// The result may still break a limit.
    pub fn apply(&self, sample: &Sample, edit: &Edit) -> Fallible<Sample> {
        let mut blocks = sample.blocks.clone();
        let case = &mut blocks[edit.block];
        match edit.change.clone() {
            Change::Value { name, value } => case.inputs[name] = value,
            Change::Size { name, by, .. } => {
                let before = case.clone();
                case.inputs[name] = Value::Number(number(case, name).saturating_sub(by));
                self.contract_graphs(&before, case, edit)?;
            }
            Change::Cells(cells) => case.board = Some(cells.board()),
            Change::Items { name, count } => {
                let mut items = parts(&case.inputs[name]).unwrap_or_default();
                let length = items.len().saturating_sub(count);
                shorten(&mut items, length as i64, edit.at);
                case.inputs[name] = rebuilt(&case.inputs[name], items);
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
                    Part::Length(_) => {}
                    _ => case.board.clone_from(&header.board),
                }
            }
            self.mend(number, case, edit)?;
        }
        Ok(())
    }

    fn mend(&self, block: usize, case: &mut Case, edit: &Edit) -> Fallible<()> {
        for stage in self.plan.stages(block) {
            match (&stage.method, stage.part) {
                (Method::Board(format), _) => self.mend_board(stage, format, case, edit)?,
                (Method::Value(name, _, pattern), _) => {
                    let (world, fields) = (&self.limits.world(case), Vec::new());
                    let mut fitter = Fitter {
                        world,
                        at: edit.at,
                        fields,
                    };
                    case.inputs[*name] = fitter.fit(stage.item, &case.inputs[*name])?;
                    if let Some(values) = pattern.permutation_of {
                        let values = self.limits.world(case).evaluator().list(values)?;
                        case.inputs[*name] = renumbered(&case.inputs[*name], &values);
                    }
                }
                (_, Part::Name(name)) => self.mend_number(stage, name, case, edit)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A graph that has lost nodes loses edges too, and the number that counts those follows.
    fn contract_graphs(&self, before: &Case, case: &mut Case, edit: &Edit) -> Fallible<()> {
        for stage in self.plan.stages(edit.block) {
            let Method::Value(name, ..) = stage.method else {
                continue;
            };
            let Some(graph) = self.limits.graph_of(name) else {
                continue;
            };
            let old = graph.nodes(&self.limits.world(before))?;
            let new = graph.nodes(&self.limits.world(case))?;
            if new.len() < old.len()
                && let Some(edges) =
                    contracted(graph, &case.inputs[name], &old, &new, edit.at.row as usize)
            {
                if let [
                    Expr {
                        kind: ExprKind::Input(count),
                        ..
                    },
                ] = stage.item.sizes()
                {
                    case.inputs[*count] = Value::Number(edges.clone().into_list().len() as i64);
                }
                case.inputs[name] = edges;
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
            && reads(
                self.limits.rules,
                stage.bounds().iter().map(|bound| bound.by),
            )
            .contains(&Part::Name(size))
        {
            value = value.saturating_sub(by);
        }
        let choices = allowed(stage.bounds(), &mut self.limits.world(case).evaluator())?;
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
        let fitter = Fitter {
            world: &world,
            at: edit.at,
            fields: Vec::new(),
        };
        let mut shape = fitter.shape(format, old.shape)?;
        match edit.change {
            _ if !format.sizes.is_empty() => {}
            Change::Slices {
                axis: Axis::Row,
                count,
            } if count < shape.height => shape.height -= count,
            Change::Slices {
                axis: Axis::Col,
                count,
            } if count < shape.width => shape.width -= count,
            _ => {}
        }
        let (mut cells, lost) = cut(&old, shape, edit.at);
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
