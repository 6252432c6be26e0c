//! How far a condition is from holding, and what in the input is to blame. This steers repairs.

use super::facts::for_all;
use crate::diagnostic::{Failure, Fallible};
use crate::judge::numbers::NumberSet;
use crate::model::{Evaluator, Findings, List, Scope, Value, World};
use crate::position::Position;
use crate::rules::{BinaryOp, Comparison, Expr, ExprKind, Generator, Grid, Type};

/// Zero when the condition holds. Fewer false tests count for more than nearer misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub false_tests: u64,
    pub gap: u64,
}

impl std::ops::AddAssign for Distance {
    fn add_assign(&mut self, other: Self) {
        self.false_tests = self.false_tests.saturating_add(other.false_tests);
        self.gap = self.gap.saturating_add(other.gap);
    }
}

#[derive(Default)]
pub struct Shortfall {
    pub distance: Distance,
    pub cells: Vec<Position>,
    /// The place that those cells should lie on.
    pub wanted: Option<Value>,
    /// Of lists of the input.
    pub items: Vec<Value>,
}

impl Shortfall {
    pub fn is_met(&self) -> bool {
        self.distance.false_tests == 0
    }
}

/// A condition that cannot be worked out, such as `cow[1]` with one cow, is far from holding.
pub fn shortfall(world: &World, condition: &Expr) -> Fallible<Shortfall> {
    probe(world, None, condition)
}

pub fn shortfall_of_solution(
    world: &World,
    findings: &Findings,
    condition: &Expr,
) -> Fallible<Shortfall> {
    probe(world, Some(findings), condition)
}

fn probe(world: &World, findings: Option<&Findings>, condition: &Expr) -> Fallible<Shortfall> {
    let mut probe = Probe {
        world,
        findings,
        locals: Vec::new(),
        found: Shortfall::default(),
    };
    match probe.test(condition, true) {
        Ok(()) => {}
        Err(Failure::Fault(_)) => probe.miss(u64::from(u32::MAX)),
        Err(exhausted) => return Err(exhausted),
    }
    Ok(probe.found)
}

struct Probe<'a> {
    world: &'a World<'a>,
    findings: Option<&'a Findings>,
    locals: Vec<Value>,
    found: Shortfall,
}

impl<'a> Probe<'a> {
    fn evaluator(&self) -> Evaluator<'a> {
        let scope = Scope {
            findings: self.findings,
            ..Scope::default()
        };
        Evaluator::new(self.world, scope).with_locals(self.locals.clone())
    }

    fn miss(&mut self, gap: u64) {
        self.found.distance += Distance {
            false_tests: 1,
            gap,
        };
    }

    fn test(&mut self, condition: &Expr, wanted: bool) -> Fallible<()> {
        if self.evaluator().truth(condition)? == wanted {
            return Ok(());
        }
        let before = self.found.distance;
        self.explain(condition, wanted)?;
        if self.found.distance == before {
            self.miss(0);
        }
        Ok(())
    }

    /// Notes why a condition is not as wanted.
    fn explain(&mut self, condition: &Expr, wanted: bool) -> Fallible<()> {
        let rules = self.world.rules;
        if let Some(each) = for_all(condition).filter(|_| wanted) {
            return self.each(&each.item, &each.generators);
        }
        match (&condition.kind, wanted) {
            (ExprKind::Not(inner), _) => self.explain(inner, !wanted),
            (ExprKind::Constant(index), _) => {
                self.inside(&rules.constants[*index].value, &[], wanted)
            }
            (ExprKind::Call(index, arguments), _) => {
                self.inside(&rules.functions[*index].body, arguments, wanted)
            }
            (ExprKind::Binary(BinaryOp::And, a, b), true)
            | (ExprKind::Binary(BinaryOp::Or, a, b), false) => {
                self.test(a, wanted)?;
                match self.test(b, wanted) {
                    // The first side may have been there to guard the second.
                    Err(Failure::Fault(_)) => Ok(()),
                    other => other,
                }
            }
            (ExprKind::Binary(BinaryOp::On, subject, place), true) => {
                self.cells_of(subject, place, true)
            }
            (ExprKind::Binary(BinaryOp::On | BinaryOp::Touches, subject, place), false) => {
                self.cells_of(subject, place, false)
            }
            _ => {
                self.suspect_within(condition);
                self.gap(condition, wanted).map(|gap| self.miss(gap))
            }
        }
    }

    fn inside(&mut self, body: &Expr, arguments: &[Expr], wanted: bool) -> Fallible<()> {
        let arguments = arguments
            .iter()
            .map(|argument| self.evaluator().value(argument))
            .collect::<Fallible<_>>()?;
        let outer = std::mem::replace(&mut self.locals, arguments);
        let outcome = self.explain(body, wanted);
        self.locals = outer;
        outcome
    }

    fn each(&mut self, item: &Expr, generators: &[Generator]) -> Fallible<()> {
        let Some((generator, inner)) = generators.split_first() else {
            return self.test(item, true);
        };
        let (depth, list) = (self.locals.len(), self.evaluator().list(&generator.source)?);
        for element in list.iter() {
            self.world.budget.tick(8)?;
            let before = self.found.distance;
            self.locals.push(element.clone());
            let filter = generator.filter.as_ref();
            let outcome = match filter.map(|filter| self.evaluator().truth(filter)) {
                None | Some(Ok(true)) => self.each(item, inner),
                Some(other) => other.map(drop),
            };
            self.locals.truncate(depth);
            outcome?;
            if self.found.distance != before && !matches!(list, List::Numbers(..)) {
                self.suspect(element);
            }
        }
        Ok(())
    }

    /// Blames the cells of `subject` that are on the wrong side of `place`.
    fn cells_of(&mut self, subject: &Expr, place: &Expr, inside: bool) -> Fallible<()> {
        let mut evaluator = self.evaluator();
        let (cells, place) = (evaluator.cells(subject)?, evaluator.value(place)?);
        self.suspect_within(subject);
        for cell in cells.positions() {
            if evaluator.covers(&place, cell)? != inside {
                self.found.cells.push(cell);
                self.miss(0);
            }
        }
        self.found.wanted = inside.then_some(place);
        Ok(())
    }

    fn suspect(&mut self, value: Value) {
        match value {
            Value::Position(cell) => self.found.cells.push(cell),
            item => self.found.items.push(item),
        }
    }

    /// Blames the cells that an expression looks up, and the items that it picks from lists.
    fn suspect_within(&mut self, expr: &Expr) {
        let named = match &expr.kind {
            ExprKind::Comprehension(_) => return,
            ExprKind::Lookup(Grid::Board, cell) => Some(&**cell),
            ExprKind::Index(_, cell) if cell.ty == Type::Position => Some(&**cell),
            ExprKind::Index(..) => Some(expr),
            _ => None,
        };
        if let Some(Ok(value)) = named.map(|named| self.evaluator().value(named)) {
            self.suspect(value);
        }
        expr.children()
            .into_iter()
            .for_each(|operand| self.suspect_within(operand));
    }

    fn gap(&mut self, condition: &Expr, wanted: bool) -> Fallible<u64> {
        let ExprKind::Binary(op @ (BinaryOp::Compare(_) | BinaryOp::In), left, right) =
            &condition.kind
        else {
            return Ok(0);
        };
        let (a, b) = (
            self.evaluator().value(left)?,
            self.evaluator().value(right)?,
        );
        let is_equation =
            wanted && matches!(op, BinaryOp::In | BinaryOp::Compare(Comparison::Equal));
        if is_equation && matches!(left.kind, ExprKind::Lookup(Grid::Board, _)) {
            self.found.wanted = Some(b.clone());
        }
        Ok(match a {
            Value::Number(a) => NumberSet::of(&b).nearest(a).map_or(0, |b| a.abs_diff(b)),
            Value::Position(a) => {
                let steps = b
                    .into_list()
                    .iter()
                    .map(|b| steps_between(a, b.position()))
                    .min();
                steps.unwrap_or(0)
            }
            _ => 0,
        })
    }
}

fn steps_between(a: Position, b: Position) -> u64 {
    let Position { floor, row, col } = a - b;
    [floor, row, col]
        .into_iter()
        .fold(0, |sum: u64, part| sum.saturating_add(part.unsigned_abs()))
}
