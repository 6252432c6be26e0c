//! What an answer reads of a search's findings.

use super::{Evaluator, operators};
use crate::diagnostic::{Fallible, Span};
use crate::model::{Findings, Value};
use crate::rules::{Arithmetic, Expr, ResultName};

const ASKED: &str = "asked of the search";

impl<'a> Evaluator<'a> {
    pub(super) fn findings(&self) -> &'a Findings {
        self.scope.findings.expect("checked to be in an answer")
    }

    pub(super) fn result(&self, name: ResultName) -> Value {
        let (findings, game) = (self.findings(), &self.world.rules.game);
        match name {
            ResultName::Total(index) => game.total_value(index, findings.totals[index]),
            ResultName::Ways => Value::Number(findings.ways.expect(ASKED)),
            ResultName::BestCells => Value::place(findings.best_cells.clone().expect(ASKED)),
            ResultName::Needs(rule) => Value::Truth(findings.needed[rule]),
            ResultName::Route => findings.route.clone().expect(ASKED),
            ResultName::RouteCells => findings.route_cells.clone().expect(ASKED),
        }
    }

    pub(super) fn ways_modulo(&mut self, divisor: &Expr, span: Span) -> Fallible<Value> {
        let (findings, divisor) = (self.findings(), self.value(divisor)?);
        let ways = match (findings.ways, &divisor) {
            (Some(ways), _) => ways,
            (None, Value::Number(divisor)) if *divisor != 0 => {
                let modulo = findings.ways_modulo.as_ref().expect(ASKED);
                modulo(divisor.unsigned_abs(), self.world.budget)? as i64
            }
            // The remainder below is an error, whatever is divided.
            (None, _) => 0,
        };
        operators::arithmetic(Arithmetic::Remainder, &Value::Number(ways), &divisor, span)
    }

    pub(super) fn arrival_of(&mut self, field: usize, key: &Expr) -> Fallible<Value> {
        let key = self.value(key)?;
        let total = self.findings().arrivals[field].get(&key);
        let game = &self.world.rules.game;
        Ok(total.map_or(Value::Never, |&total| game.total_value(0, total)))
    }
}
