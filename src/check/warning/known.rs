//! Works out the expressions that need no input.

use std::cell::Cell;

use crate::position::Position;
use crate::rules::{BinaryOp, Comparison, Expr, ExprKind, Rules};

/// Longer ranges, and variables with more values, count as unknown.
pub const MOST_VALUES: usize = 64;
/// The work that one puzzle's warnings are worth, in expressions evaluated.
const FUEL: usize = 100_000;

#[derive(Clone, PartialEq)]
pub enum Known {
    Number(i64),
    Char(char),
    Truth(bool),
    Symbol(usize),
    Position(Position),
    List(Vec<Known>),
}

/// A variable, and the value that it is taken to have.
pub type Assumption<'a> = Option<(usize, &'a Known)>;

pub struct Folder<'r> {
    pub rules: &'r Rules,
    fuel: Cell<usize>,
}

impl<'r> Folder<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let fuel = Cell::new(FUEL);
        Self { rules, fuel }
    }

    /// False once the fuel is gone, after which nothing is known.
    pub fn burn(&self) -> bool {
        self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0
    }

    pub fn number(&self, expr: &Expr) -> Option<i64> {
        match self.value(expr, None)? {
            Known::Number(number) => Some(number),
            _ => None,
        }
    }

    /// A value that is not a list is a list of one.
    pub fn items(&self, expr: &Expr, assumed: Assumption) -> Option<Vec<Known>> {
        Some(match self.value(expr, assumed)? {
            Known::List(items) => items,
            only => vec![only],
        })
    }

    pub fn truth(&self, expr: &Expr, assumed: Assumption) -> Option<bool> {
        Some(self.value(expr, assumed)? == Known::Truth(true))
    }

    pub fn value(&self, expr: &Expr, assumed: Assumption) -> Option<Known> {
        self.burn().then_some(())?;
        match &expr.kind {
            &ExprKind::Number(number) => Some(Known::Number(number)),
            &ExprKind::Char(c) => Some(Known::Char(c)),
            &ExprKind::Truth(truth) => Some(Known::Truth(truth)),
            &ExprKind::Symbol(symbol) => Some(Known::Symbol(symbol)),
            &ExprKind::Direction(direction) => Some(Known::Position(direction)),
            ExprKind::Position(coordinates) => self.position(coordinates),
            ExprKind::Variable(index) => assumed.filter(|it| it.0 == *index).map(|it| it.1.clone()),
            ExprKind::Constant(index) => self.value(&self.rules.constants[*index].value, None),
            ExprKind::Call(index, _) => self.value(&self.rules.functions[*index].body, assumed),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.value(item, assumed));
                items.collect::<Option<_>>().map(Known::List)
            }
            ExprKind::Range(low, high) => self.range(low, high).map(Known::List),
            ExprKind::Not(operand) => Some(Known::Truth(!self.truth(operand, assumed)?)),
            ExprKind::If(condition, one, other) => {
                let branch = if self.truth(condition, assumed)? {
                    one
                } else {
                    other
                };
                self.value(branch, assumed)
            }
            ExprKind::Binary(op, left, right) => {
                binary(*op, self.value(left, assumed), self.value(right, assumed))
            }
            _ => None,
        }
    }

    pub fn range(&self, low: &Expr, high: &Expr) -> Option<Vec<Known>> {
        let numbers = self.number(low)?..=self.number(high)?;
        let is_short = numbers.clone().nth(MOST_VALUES).is_none();
        is_short.then(|| numbers.map(Known::Number).collect())
    }

    fn position(&self, coordinates: &[Expr]) -> Option<Known> {
        let [row, col] = coordinates else {
            return None;
        };
        Some(Known::Position(Position::flat(
            self.number(row)?,
            self.number(col)?,
        )))
    }
}

fn binary(op: BinaryOp, left: Option<Known>, right: Option<Known>) -> Option<Known> {
    use Known::{List, Number, Truth};
    let truth = match (op, left, right) {
        (BinaryOp::And, Some(Truth(false)), _) | (BinaryOp::And, _, Some(Truth(false))) => false,
        (BinaryOp::Or, Some(Truth(true)), _) | (BinaryOp::Or, _, Some(Truth(true))) => true,
        (BinaryOp::And | BinaryOp::Or, Some(_), right) => return right,
        (BinaryOp::In, Some(item), Some(List(items))) => items.contains(&item),
        (BinaryOp::Compare(Comparison::Equal), Some(a), Some(b)) => a == b,
        (BinaryOp::Compare(Comparison::NotEqual), Some(a), Some(b)) => a != b,
        (BinaryOp::Compare(order), Some(Number(a)), Some(Number(b))) => order.holds(a, b),
        (BinaryOp::Arithmetic(op), Some(Number(a)), Some(Number(b))) => {
            return op.apply(a, b).map(Number);
        }
        _ => return None,
    };
    Some(Truth(truth))
}
