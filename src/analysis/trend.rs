//! How a value differs between two states, of which one has no less of each resource and is
//! otherwise the same.

use super::ranges::Ranges;
use crate::rules::{
    Arithmetic, BinaryOp, Comparison, Expr, ExprKind, Fold, Generator, Primitive, Type,
    VariableKind,
};

/// A truth rises if it holds wherever it did. A list rises if it only gains items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Same,
    Rises,
    Falls,
    Unknown,
}

use Trend::{Falls, Rises, Same, Unknown};

impl Trend {
    pub fn flipped(self) -> Self {
        match self {
            Rises => Falls,
            Falls => Rises,
            other => other,
        }
    }

    /// Of something that rises with both.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Same, only) | (only, Same) => only,
            _ if self == other => self,
            _ => Unknown,
        }
    }

    /// Of something that depends on it in no known way.
    fn scrambled(self) -> Self {
        if self == Same { Same } else { Unknown }
    }

    pub fn is(self, allowed: Self) -> bool {
        self == Same || self == allowed
    }
}

#[derive(Clone, Copy)]
pub struct Trends<'t, 'r> {
    pub ranges: &'t Ranges<'r>,
    /// One for each variable.
    pub variables: &'t [Trend],
    /// Those of a function's parameters. Any other local is the same.
    pub locals: &'t [Trend],
}

impl<'r> Trends<'_, 'r> {
    fn of_all(self, exprs: impl IntoIterator<Item = &'r Expr>) -> Trend {
        (exprs.into_iter()).fold(Same, |all, expr| all.and(self.of(expr)))
    }

    /// Of what is read as a place or as a list of options, where a greater number is not more.
    pub fn of_set(self, expr: &'r Expr) -> Trend {
        match expr.ty {
            Type::List(_) => self.of(expr),
            _ => self.of(expr).scrambled(),
        }
    }

    /// Of the combinations that they go through.
    fn of_generators(self, generators: &'r [Generator]) -> Trend {
        self.of_all(generators.iter().flat_map(Generator::parts))
    }

    pub fn of(self, expr: &'r Expr) -> Trend {
        use ExprKind as Kind;
        if !self.ranges.may_look() {
            return Unknown;
        }
        match &expr.kind {
            Kind::Variable(index) => self.variables[*index],
            Kind::Local(index) => self.locals.get(*index).copied().unwrap_or(Same),
            Kind::Call(function, arguments) => {
                let locals = &Vec::from_iter(arguments.iter().map(|it| self.of(it)));
                Trends { locals, ..self }.of(&self.ranges.rules.functions[*function].body)
            }
            Kind::Negate(only) | Kind::Not(only) => self.of(only).flipped(),
            Kind::Range(low, high) => self.of(low).flipped().and(self.of(high)),
            Kind::Binary(op, a, b) => self.of_binary(*op, a, b),
            Kind::If(condition, a, b) => {
                let switch = match self.of(condition) {
                    Same => Same,
                    trend => match (self.ranges.of(a), self.ranges.of(b)) {
                        (a, b) if a.low >= b.high && b.high < i64::MAX => trend,
                        (a, b) if b.low >= a.high && a.high < i64::MAX => trend.flipped(),
                        _ => Unknown,
                    },
                };
                switch.and(self.of(a)).and(self.of(b))
            }
            Kind::Apply(Primitive::Sign, number) => self.of_all(number),
            Kind::Apply(Primitive::CellsOf | Primitive::Concat, lists) => {
                (lists.iter()).fold(Same, |all, list| all.and(self.of_set(list)))
            }
            Kind::Comprehension(parts) => {
                (self.of_generators(&parts.generators)).and(self.of(&parts.item).scrambled())
            }
            Kind::Fold {
                fold,
                items,
                otherwise,
            } => self.of_fold(*fold, items, otherwise.as_deref()),
            _ => self.of_all(expr.children()).scrambled(),
        }
    }

    fn of_binary(self, op: BinaryOp, a: &'r Expr, b: &'r Expr) -> Trend {
        use {Arithmetic::*, BinaryOp as Op, Comparison::*};
        match op {
            Op::And | Op::Or | Op::Arithmetic(Add) => self.of_all([a, b]),
            Op::Arithmetic(Subtract) | Op::Compare(Greater | GreaterOrEqual) => {
                self.of(a).and(self.of(b).flipped())
            }
            Op::Compare(Less | LessOrEqual) => self.of(a).flipped().and(self.of(b)),
            Op::Compare(Equal) => self.of_equation(a, b),
            Op::Compare(NotEqual) => self.of_equation(a, b).flipped(),
            Op::In => self.of(a).scrambled().and(self.of_set(b)),
            Op::On => self.of_set(a).flipped().and(self.of_set(b)),
            Op::Touches => self.of_set(a).and(self.of_set(b)),
            Op::Arithmetic(Multiply) if a.ty == b.ty => {
                (self.scaled(self.of(a), b)).and(self.scaled(self.of(b), a))
            }
            Op::Arithmetic(Divide) => self.scaled(self.of(a), b).and(self.of(b).scrambled()),
            Op::Arithmetic(_) => self.of_all([a, b]).scrambled(),
        }
    }

    fn scaled(self, trend: Trend, factor: &'r Expr) -> Trend {
        match (trend != Same).then(|| self.ranges.of(factor)) {
            None => Same,
            Some(range) if range.low >= 0 => trend,
            Some(range) if range.high <= 0 => trend.flipped(),
            Some(_) => Unknown,
        }
    }

    /// What cannot pass a limit is equal to it once it is no less.
    fn of_equation(self, a: &'r Expr, b: &'r Expr) -> Trend {
        let (left, right) = (self.of(a), self.of(b));
        if left == Same && right == Same {
            Same
        } else if self.is_at_most(a, b) {
            left.and(right.flipped())
        } else if self.is_at_most(b, a) {
            right.and(left.flipped())
        } else {
            Unknown
        }
    }

    fn declared(self, expr: &'r Expr) -> Option<&'r VariableKind> {
        match self.ranges.opened(expr).kind {
            ExprKind::Variable(index) => Some(&self.ranges.game.variables[index].kind),
            _ => None,
        }
    }

    fn is_at_most(self, a: &'r Expr, b: &'r Expr) -> bool {
        let ranges = self.ranges;
        let counted = |expr| match &ranges.opened(expr).kind {
            ExprKind::Fold {
                fold: Fold::Count,
                items,
                otherwise: None,
            } => Some(&**items),
            _ => None,
        };
        let is_within = |part, whole| matches!(self.declared(part), Some(VariableKind::Subset { values, .. }) if ranges.are_alike(values, whole));
        let highest = ranges.of(a).high;
        highest < i64::MAX && highest <= ranges.of(b).low
            || matches!(self.declared(a), Some(VariableKind::Counter { high, .. }) if ranges.are_alike(high, b))
            || matches!(self.declared(b), Some(VariableKind::Counter { low, .. }) if ranges.are_alike(low, a))
            || (counted(a).zip(counted(b))).is_some_and(|(part, whole)| is_within(part, whole))
    }

    fn of_fold(self, fold: Fold, items: &'r Expr, otherwise: Option<&'r Expr>) -> Trend {
        // How the items that there are differ, and how each of them does.
        let (extent, each, item) = match &items.kind {
            ExprKind::List(items) => (Same, self.of_all(items), None),
            ExprKind::Comprehension(parts) => {
                let extent = self.of_generators(&parts.generators);
                (extent, self.of(&parts.item), Some(&parts.item))
            }
            _ => (self.of(items), Same, None),
        };
        let extent = match fold {
            _ if otherwise.is_some() => extent.scrambled(),
            Fold::Count | Fold::Some | Fold::Max => extent,
            Fold::All | Fold::Min => extent.flipped(),
            Fold::Sum => item.map_or(extent.scrambled(), |item| self.scaled(extent, item)),
            Fold::First => extent.scrambled(),
        };
        let each = if fold == Fold::Count { Same } else { each };
        extent.and(each).and(self.of_all(otherwise))
    }
}
