//! Comprehensions over many cells, such as a computed tile or `max(arrival[p] for p in open)`, run as
//! compiled code.

use std::rc::Rc;

use super::formula::Assembler;
use super::frame::{Frame, Layout, Locus, Reads, Spot};
use super::lower::{Lowerer, Lowering, Symbolic, Unlowered};
use super::term::{Kind, Mapping, NEVER, Operator, Term};
use crate::board::{Codes, Distances, Place};
use crate::diagnostic::Fallible;
use crate::model::{Sweep, Value, World};
use crate::rules::{Expr, ExprKind, Fold, Grid};

/// The value of a sweep; `None` if it is left to the evaluator, as any error is.
pub fn value(world: &World, sweep: Sweep) -> Fallible<Option<Value>> {
    let parts = sweep.comprehension;
    let mut exprs = parts.generators[0].parts().chain([&parts.item]);
    if world.rules.game.board_changes
        || parts.generators.len() > 1
        || !exprs.all(|it| super::supported::expr(world.rules, it))
    {
        return Ok(None);
    }
    Unlowered::settle(run(world, sweep))
}

fn run(world: &World, sweep: Sweep) -> Lowering<Value> {
    let Sweep {
        comprehension,
        place,
        fold,
        locals,
        findings,
    } = sweep;
    let mut lowerer = Lowerer::new(world, &[], false)?;
    lowerer.findings = findings;
    lowerer.locals = locals
        .iter()
        .cloned()
        .map(Symbolic::Known)
        .chain([Symbolic::Point(lowerer.point(Locus::To))])
        .collect();
    let assembler = Assembler {
        layout: Layout {
            slots: 0,
            pieces: 0,
        },
        shape: lowerer.shape,
        probing: false,
    };
    let sweeper = Sweeper { world, assembler };

    let selects =
        matches!(comprehension.item.kind, ExprKind::Local(index) if index == locals.len());
    let item = match fold {
        None | Some(Fold::Count) if selects => 1.into(),
        Some(Fold::Min | Fold::Max) if !is_number(&comprehension.item, place) => {
            return Err(Unlowered::Unsupported);
        }
        None | Some(Fold::First) => return Err(Unlowered::Unsupported),
        Some(_) => lowerer.scalar(&comprehension.item)?,
    };
    let chosen = match &comprehension.generators[0].filter {
        Some(filter) => Rc::new(sweeper.select(place, lowerer.scalar(filter)?)?),
        None => place.clone(),
    };
    match fold {
        None => Ok(Value::place(chosen)),
        // The evaluator knows what to do about `else`.
        Some(_) if chosen.is_empty() => Err(Unlowered::Unsupported),
        Some(fold) => sweeper.fold(fold, &chosen, item),
    }
}

/// Terms do not tell numbers from chars, so this looks at how the item is written.
fn is_number(expr: &Expr, place: &Place) -> bool {
    match &expr.kind {
        ExprKind::Number(_)
        | ExprKind::Never
        | ExprKind::Negate(_)
        | ExprKind::Binary(..)
        | ExprKind::Lookup(Grid::Arrival | Grid::Field(_), _) => true,
        ExprKind::If(_, then, otherwise) => is_number(then, place) || is_number(otherwise, place),
        ExprKind::Lookup(Grid::Board, _) => !place.board().holds_chars,
        _ => false,
    }
}

struct Sweeper<'a> {
    world: &'a World<'a>,
    assembler: Assembler,
}

impl Sweeper<'_> {
    /// Visits the term's value on each of `cells`.
    fn each(
        &self,
        term: Term,
        cells: impl Iterator<Item = usize>,
        mut visit: impl FnMut(usize, i64) -> Option<()>,
    ) -> Lowering<()> {
        if !term.reads().only(Reads::TO) || term.is_too_large() {
            return Err(Unlowered::Unsupported);
        }
        let (work, formula, mut frame) = (
            term.size(),
            self.assembler.formula(term),
            Frame::new(self.assembler.layout),
        );
        for cell in cells {
            frame.place(Locus::To, Spot::of_cell(self.assembler.shape, cell));
            let value = formula.value(&mut frame);
            self.world
                .budget
                .tick(work + std::mem::take(&mut frame.passes))?;
            if frame.faulted || visit(cell, value).is_none() {
                return Err(Unlowered::Unsupported);
            }
        }
        Ok(())
    }

    fn select(&self, place: &Place, filter: Term) -> Lowering<Place> {
        let board = place.board();
        if let (Some(members), Codes::Narrow(codes), true) =
            (place.by_code(), board.codes(), reads_only_value(&filter))
        {
            let mut chosen = vec![false; members.len()];
            let examples = board
                .codes_in_use()
                .iter()
                .filter(|&&code| members[code])
                .filter_map(|&code| memchr::memchr(code as u8, codes));
            self.each(filter, examples, |cell, holds| {
                chosen
                    .get_mut(board.code(cell))
                    .map(|entry| *entry = holds != 0)
            })?;
            return Ok(Place::of_codes(board, chosen));
        }
        let mut cells = Vec::new();
        self.each(filter, place.scan(), |cell, holds| {
            cells.extend((holds != 0).then_some(cell as u32));
            Some(())
        })?;
        Ok(Place::of_cells(board, cells))
    }

    fn fold(&self, fold: Fold, place: &Place, item: Term) -> Lowering<Value> {
        let number = |number| {
            if number == NEVER {
                Value::Never
            } else {
                Value::Number(number)
            }
        };
        if let (Fold::Max, Some(latest)) = (fold, latest_arrival(place, &item)) {
            return Ok(number(latest));
        }
        let (op, mut result) = match fold {
            Fold::Min | Fold::All => (Operator::Min, NEVER),
            Fold::Max | Fold::Some => (Operator::Max, i64::MIN),
            _ => (Operator::ADD, 0),
        };
        let item = if fold == Fold::Sum {
            item.finite()
        } else {
            item
        };
        self.each(item, place.scan(), |_, value| {
            op.apply(result, if fold == Fold::Count { 1 } else { value })
                .map(|folded| result = folded)
        })?;
        Ok(if matches!(fold, Fold::All | Fold::Some) {
            Value::Truth(result != 0)
        } else {
            number(result)
        })
    }
}

fn reads_only_value(term: &Term) -> bool {
    match term.kind() {
        Kind::Map(Mapping::Board(_), cell) if cell.cell_of().is_some() => true,
        Kind::Map(Mapping::Member(place), cell) if cell.cell_of().is_some() => {
            place.by_code().is_some()
        }
        Kind::Register(register) => register.reads() != Reads::TO,
        other => other.children().into_iter().all(reads_only_value),
    }
}

/// The greatest distance on a place, when both are plain arrays.
fn latest_arrival(place: &Place, item: &Term) -> Option<i64> {
    let Kind::Map(Mapping::Distance(distances), cell) = item.kind() else {
        return None;
    };
    let (Distances::Short(entries), Codes::Narrow(codes), Some(_)) =
        (&**distances, place.board().codes(), cell.cell_of())
    else {
        return None;
    };
    let members = place.by_code()?;
    let wanted: Vec<u8> = place
        .board()
        .codes_in_use()
        .iter()
        .filter(|&&code| members[code])
        .map(|&code| code as u8)
        .collect();
    let latest = greatest_cost(entries, codes, &wanted);
    Some(if latest == u16::MAX {
        NEVER
    } else {
        latest.into()
    })
}

/// An entry less one is the cost, and wraps to the greatest value for `never`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn greatest_cost(entries: &[u16], codes: &[u8], wanted: &[u8]) -> u16 {
    const CACHED: usize = 4096;
    let mut greatest = 0;
    for (entries, codes) in entries.chunks(CACHED).zip(codes.chunks(CACHED)) {
        for &member in wanted {
            for (&entry, &code) in entries.iter().zip(codes) {
                greatest = greatest.max(if code == member {
                    entry.wrapping_sub(1)
                } else {
                    0
                });
            }
        }
    }
    greatest
}
