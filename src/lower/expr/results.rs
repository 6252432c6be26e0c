//! What an answer reads of a search.

use std::rc::Rc;

use super::CellValues;
use crate::diagnostic::Span;
use crate::ir::{Array, Int, Interval, Routine};
use crate::lower::data::{Dictionary, List, Place, Value};
use crate::lower::{Lowering, NEVER, Scope};
use crate::rules::{Expr, ExprKind, Fragment, ResultName};

const ASKED: &str = "asked of the search";

/// Each part is there if the answer reads it, and can be read once a solution has been found.
#[derive(Clone, Default)]
pub struct Results<'a> {
    /// For each ranked name, its penalty.
    pub totals: Vec<Int<'a>>,
    pub ways: Option<Int<'a>>,
    /// Each counts the best solutions modulo its argument. The first whose search has run is right.
    pub ways_modulo: Vec<(Int<'a>, Routine<'a>)>,
    pub best_cells: Option<Rc<Place<'a>>>,
    pub route: Option<List<'a>>,
    pub route_cells: Option<List<'a>>,
    pub arrival: Option<CellValues<'a>>,
    /// For each `arrival of` field, its keys and the least penalty of each.
    pub arrivals: Vec<(Dictionary<'a>, Array<'a>)>,
}

impl<'a> Lowering<'a> {
    pub fn answer_reads(&self, name: ResultName) -> bool {
        let is_named = |kind: &ExprKind| matches!(kind, ExprKind::Result(read) if *read == name);
        let mut printed = self.rules.answer.solved.iter().filter_map(Fragment::value);
        printed.any(|expr| expr.mentions(self.rules, is_named))
    }

    pub(super) fn result(&self, name: ResultName) -> Value<'a> {
        let results = self.results.borrow();
        match name {
            ResultName::Total(index) => {
                let total = &self.rules.game.totals[index];
                self.total_value(total, results.totals[index]).into()
            }
            ResultName::Needs(_) => unreachable!("only limits read it"),
            ResultName::Ways => results.ways.expect(ASKED).into(),
            ResultName::BestCells => List::Place(results.best_cells.clone().expect(ASKED)).into(),
            ResultName::Route => results.route.clone().expect(ASKED).into(),
            ResultName::RouteCells => results.route_cells.clone().expect(ASKED).into(),
        }
    }

    pub(super) fn ways_modulo(&self, divisor: &'a Expr, scope: &Scope<'a>, span: Span) -> Int<'a> {
        let divisor = self.number(divisor, scope);
        self.b.fault_if(divisor.is(0), "division by zero", span);
        let (modulus, rest) = (self.abs(divisor, span), self.b.variable("ways", 0));
        self.b.block(|counted| {
            for &(has_run, count) in &self.results.borrow().ways_modulo {
                self.b.when(has_run, || {
                    rest.set(count.call(&[modulus])[0]);
                    counted.take();
                });
            }
        });
        self.divide(
            rest.within(Interval::new(0, NEVER - 1)),
            divisor,
            span,
            false,
        )[1]
    }

    pub(super) fn arrival_of(&self, field: usize, key: Value<'a>) -> Int<'a> {
        let (keys, penalties) = self.results.borrow().arrivals[field].clone();
        let number = keys.find(self, &[key]);
        let reached = || self.total_value(&self.rules.game.totals[0], penalties.get(number));
        self.b.choose(number.lt(0), || self.int(NEVER), reached)
    }
}
