//! From an input within the limits to a similar one. Its sizes stay as they are.

use super::board_edits::BoardEditor;
use crate::diagnostic::Fallible;
use crate::judge::generate::{Method, Plan, Role, Stage, altered_value, member};
use crate::judge::limits::Limits;
use crate::judge::limits::bounds::allowed;
use crate::judge::limits::reads::{Part, Parts};
use crate::judge::limits::stock::Stock;
use crate::judge::random::Random;
use crate::judge::repair::{BoardRepair, repair};
use crate::judge::sample::{Cells, Sample, cell_count, number};
use crate::model::{Case, Value};

/// How many changes may mend a board that breaks a condition, as a second box does a second target.
const MENDING_PATIENCE: usize = 3;

pub struct Mutator<'l> {
    limits: &'l Limits<'l>,
    /// Each part that can change, with its block. A large one stands here several times.
    parts: Vec<(usize, &'l Stage<'l>)>,
    stock_reads: Parts,
    /// For each block that has a board, unless the stock depends on what can change.
    stocks: Vec<Option<Stock>>,
}

impl<'l> Mutator<'l> {
    pub fn new(limits: &'l Limits<'l>, plan: &'l Plan<'l>, sample: &Sample) -> Fallible<Self> {
        let (mut parts, stock_reads) = (Vec::new(), limits.stock_reads());
        for (block, case) in sample.blocks.iter().enumerate() {
            for stage in plan.stages(block) {
                let size = match (&stage.method, stage.part) {
                    (Method::Board(_), _) => cell_count(case),
                    (Method::Value(..), _) => 100,
                    (_, Part::Name(_)) if stage.role == Role::Other => 1,
                    _ => 0,
                };
                parts.extend(std::iter::repeat_n((block, stage), size.min(20)));
            }
        }
        let varies = |(_, stage): &(_, &Stage)| {
            stage.part != Part::Cells && stock_reads.contains(&stage.part)
        };
        let is_fixed = !parts.iter().any(varies);
        let stock = |case: &Case| {
            let stock =
                (is_fixed && case.board.is_some()).then(|| Stock::new(limits, &limits.world(case)));
            stock.transpose()
        };
        let stocks = sample.blocks.iter().map(stock).collect::<Fallible<_>>()?;
        Ok(Self {
            limits,
            parts,
            stock_reads,
            stocks,
        })
    }

    /// `None` if the change broke a limit, or was none.
    pub fn mutate(&self, sample: &Sample, random: &mut Random) -> Fallible<Option<Sample>> {
        let Some((block, stage)) = random.choose(&self.parts) else {
            return Ok(None);
        };
        let mut sample = sample.clone();
        let case = &mut sample.blocks[block];
        let is_changed = match (&stage.method, stage.part) {
            (Method::Board(_), _) => self.board(block, stage, case, random)?,
            (Method::Value(name, recipe, pattern), _) => {
                altered_value(self.limits, *name, recipe, pattern, case, random)?
            }
            (_, Part::Name(name)) => self.number(name, stage, case, random)?,
            _ => false,
        };
        if !is_changed {
            return Ok(None);
        }
        if block == 0 {
            sample.share_header(stage.part);
        }
        let cases = match block {
            0 => self.limits.cases_of(&sample),
            _ => &sample.blocks[block..=block],
        };
        for case in cases {
            if !self.still_holds(stage.part, case)? {
                return Ok(None);
            }
        }
        Ok(Some(sample))
    }

    fn still_holds(&self, changed: Part, case: &Case) -> Fallible<bool> {
        let limits = self.limits;
        let mut conditions = limits
            .conditions
            .iter()
            .filter(|it| changed.with_length().any(|part| it.reads.contains(&part)))
            .peekable();
        if changed == Part::Cells && conditions.peek().is_none() {
            return Ok(true);
        }
        let world = limits.world(case);
        for condition in conditions {
            if !world.evaluator().truth(&condition.test)? {
                return Ok(false);
            }
        }
        if changed == Part::Cells {
            return Ok(true);
        }
        for graph in &limits.graphs {
            if graph.flaw(&world)?.is_some() {
                return Ok(false);
            }
        }
        let board = case
            .board
            .as_ref()
            .filter(|_| self.stock_reads.contains(&changed));
        board.map_or(Ok(true), |board| {
            Ok(Stock::new(limits, &world)?.excess(board).is_none())
        })
    }

    fn number(
        &self,
        name: usize,
        stage: &Stage,
        case: &mut Case,
        random: &mut Random,
    ) -> Fallible<bool> {
        let choices = allowed(stage.bounds(), &mut self.limits.world(case).evaluator())?;
        let (old, step) = (
            number(case, name),
            1 + random.any_magnitude(choices.len() / 2),
        );
        let new = match random.below(3) {
            0 => member(random, &choices, u64::MAX),
            1 => choices.nearest(old.saturating_add_unsigned(step)),
            _ => choices.nearest(old.saturating_sub_unsigned(step)),
        };
        case.inputs[name] = Value::Number(new.unwrap_or(old));
        Ok(new.is_some_and(|new| new != old))
    }

    fn board(
        &self,
        block: usize,
        stage: &Stage,
        case: &mut Case,
        random: &mut Random,
    ) -> Fallible<bool> {
        let Some(old) = case.board.as_deref().map(Cells::of) else {
            return Ok(false);
        };
        let stock = match &self.stocks[block] {
            Some(stock) => stock,
            None => &Stock::new(self.limits, &self.limits.world(case))?,
        };
        let (mut cells, edits) = (old.clone(), random.among([1, 1, 1, 2, 2, 3]));
        let mut editor = BoardEditor {
            cells: &mut cells,
            stock,
            random,
            needs_recount: false,
        };
        (0..edits).for_each(|_| editor.edit());
        let needs_recount = editor.needs_recount;
        if cells == old {
            return Ok(false);
        }
        let board = case.board.insert(cells.board());
        if needs_recount && stock.excess(board).is_some() {
            return Ok(false);
        }
        if needs_recount && stock.pieces.is_empty() && !stage.conditions.is_empty() {
            let draft = BoardRepair { cells, stock };
            repair(
                self.limits,
                &stage.conditions,
                case,
                draft,
                random,
                MENDING_PATIENCE,
            )?;
        }
        Ok(true)
    }
}
