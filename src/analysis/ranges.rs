//! What is known of a number on every input: its range, and whether it is the same as another.

use std::cell::Cell;
use std::mem::discriminant;

use crate::ir::Interval;
use crate::rules::{
    Arithmetic, BinaryOp, Builtin, CellFormat, Choice, Effect, EffectKind, Expr, ExprKind, Fold,
    Game, Grid, InputItem, Primitive, Rules, Type, VariableKind,
};

/// Definitions may double at each link of a chain, so only so many parts are looked at.
const MOST_PARTS: u32 = 50_000;
const UNSIGNED: Interval = Interval::new(0, i64::MAX);

/// An end of an interval at the least or greatest integer stands for no end.
pub struct Ranges<'r> {
    pub rules: &'r Rules,
    pub game: &'r Game,
    parts_left: Cell<u32>,
}

pub fn sum(a: Interval, b: Interval) -> Interval {
    let end = |a: i64, b: i64, none| match a == none || b == none {
        true => none,
        false => a.saturating_add(b),
    };
    Interval::new(end(a.low, b.low, i64::MIN), end(a.high, b.high, i64::MAX))
}

pub fn negated(range: Interval) -> Interval {
    let end = |end: i64| match end {
        i64::MAX => i64::MIN,
        _ => end.saturating_neg(),
    };
    Interval::new(end(range.high), end(range.low))
}

fn product(a: Interval, b: Interval) -> Interval {
    let corners = [a.low, a.high].map(|x| [b.low, b.high].map(|y| x.saturating_mul(y)));
    let corners = corners.into_iter().flatten().map(Interval::only);
    corners.reduce(Interval::union).expect("there are four")
}

impl<'r> Ranges<'r> {
    pub fn new(rules: &'r Rules, game: &'r Game) -> Self {
        let parts_left = Cell::new(MOST_PARTS);
        Self {
            rules,
            game,
            parts_left,
        }
    }

    /// Counts one more part as looked at. Once this is false, nothing more is known.
    pub fn may_look(&self) -> bool {
        let left = self.parts_left.get();
        self.parts_left.set(left.saturating_sub(1));
        left > 0
    }

    /// What a `let` with no parameters stands for.
    pub fn opened(&self, expr: &'r Expr) -> &'r Expr {
        match &expr.kind {
            ExprKind::Constant(index) if !self.rules.constants[*index].follows_board => {
                self.opened(&self.rules.constants[*index].value)
            }
            ExprKind::Call(function, arguments) if arguments.is_empty() => {
                self.opened(&self.rules.functions[*function].body)
            }
            _ => expr,
        }
    }

    pub fn of(&self, expr: &'r Expr) -> Interval {
        use ExprKind as Kind;
        if expr.ty != Type::Number || !self.may_look() {
            return Interval::ALL;
        }
        match &self.opened(expr).kind {
            Kind::Number(number) => Interval::only(*number),
            Kind::Call(function, _) => self.of(&self.rules.functions[*function].body),
            Kind::Variable(index) => match &self.game.variables[*index].kind {
                VariableKind::Counter { low, high, .. } => {
                    Interval::new(self.of(low).low, self.of(high).high)
                }
                _ => Interval::ALL,
            },
            Kind::Lookup(Grid::Board, _) if self.has_digits() => Interval::new(0, 9),
            Kind::Lookup(Grid::Field(_), _)
            | Kind::FieldLookup(..)
            | Kind::Builtin(Builtin::Extent(_))
            | Kind::Apply(
                Primitive::Abs | Primitive::Gcd | Primitive::Popcount | Primitive::Manhattan,
                _,
            ) => UNSIGNED,
            Kind::Negate(only) => negated(self.of(only)),
            Kind::Binary(BinaryOp::Arithmetic(op), a, b) => arithmetic(*op, self.of(a), self.of(b)),
            Kind::If(_, a, b) => self.of(a).union(self.of(b)),
            Kind::Fold {
                fold,
                items,
                otherwise,
            } => {
                let others = otherwise.iter().map(|it| self.of(it));
                others.fold(self.of_fold(*fold, items), Interval::union)
            }
            _ => Interval::ALL,
        }
    }

    fn of_fold(&self, fold: Fold, items: &'r Expr) -> Interval {
        let join = |a: Interval, b: Interval| match fold {
            Fold::Min => Interval::new(a.low.min(b.low), a.high.min(b.high)),
            Fold::Max => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            Fold::Sum => sum(a, b),
            _ => a.union(b),
        };
        match (fold, &items.kind) {
            (Fold::Count, _) => Interval::new(0, self.longest(items).unwrap_or(i64::MAX)),
            (_, ExprKind::List(items)) => {
                let items = items.iter().map(|item| self.of(item));
                items.reduce(join).unwrap_or(Interval::ALL)
            }
            (Fold::Sum, ExprKind::Comprehension(parts)) => product(self.of(&parts.item), UNSIGNED),
            (_, ExprKind::Comprehension(parts)) => self.of(&parts.item),
            _ => Interval::ALL,
        }
    }

    /// The most items that a list may have.
    fn longest(&self, list: &'r Expr) -> Option<i64> {
        let end = |end: &'r Expr| match self.opened(end).kind {
            ExprKind::Char(letter) => Some(letter as i64),
            _ => self.of(end).single(),
        };
        match &self.opened(list).kind {
            ExprKind::List(items) => Some(items.len() as i64),
            ExprKind::Range(low, high) => {
                Some((end(high)?.checked_sub(end(low)?)?.checked_add(1)?).max(0))
            }
            ExprKind::Variable(index) => match &self.game.variables[*index].kind {
                VariableKind::Subset { values, .. } => self.longest(values),
                _ => None,
            },
            _ => None,
        }
    }

    fn has_digits(&self) -> bool {
        let input = &self.rules.input;
        let mut items = (input.header.iter()).chain(input.cases.iter().flat_map(|it| &it.items));
        !self.rules.game.board_changes
            && items.any(|it| matches!(it, InputItem::Board(it) if it.cells == CellFormat::Digits))
    }

    /// Whether two expressions of one rule are sure to have one value, which reads no variable.
    pub fn are_alike(&self, a: &'r Expr, b: &'r Expr) -> bool {
        use ExprKind as Kind;
        if matches!((&a.kind, &b.kind), (Kind::Constant(a), Kind::Constant(b)) if a == b) {
            return !self.game.board_changes;
        }
        let (a, b) = (self.opened(a), self.opened(b));
        let is_alike = match (&a.kind, &b.kind) {
            (Kind::Number(a), Kind::Number(b)) => a == b,
            (Kind::Char(a), Kind::Char(b)) => a == b,
            (Kind::Input(a), Kind::Input(b)) | (Kind::Local(a), Kind::Local(b)) => a == b,
            (Kind::Context(a), Kind::Context(b)) => a == b,
            (Kind::Property(_, a), Kind::Property(_, b)) => a == b,
            (Kind::Lookup(a, _), Kind::Lookup(b, _)) => a == b && !self.game.board_changes,
            (Kind::Tile(a), Kind::Tile(b)) => a == b && !self.rules.tiles[*a].follows_board,
            (Kind::Builtin(a), Kind::Builtin(b)) => a == b && !self.game.board_changes,
            (Kind::Binary(a @ BinaryOp::Arithmetic(_), ..), Kind::Binary(b, ..)) => a == b,
            (Kind::Fold { fold: a, .. }, Kind::Fold { fold: b, .. }) => a == b,
            (Kind::Apply(a @ Primitive::CellsOf, _), Kind::Apply(b, _)) => {
                a == b && !self.game.board_changes
            }
            (Kind::Range(..) | Kind::List(_) | Kind::Negate(_), other) => {
                discriminant(&a.kind) == discriminant(other)
            }
            _ => false,
        };
        let (a, b) = (a.children(), b.children());
        is_alike
            && self.may_look()
            && a.len() == b.len()
            && a.into_iter().zip(b).all(|(a, b)| self.are_alike(a, b))
    }

    /// What `value` adds to a counter, if it is the counter plus something that does not read it.
    pub fn step(&self, counter: usize, value: &'r Expr) -> Option<Interval> {
        let other = |it: &'r Expr| (!it.reads_variable(self.rules, counter)).then(|| self.of(it));
        let step = |it| self.may_look().then(|| self.step(counter, it)).flatten();
        match &self.opened(value).kind {
            ExprKind::Variable(read) if *read == counter => Some(Interval::only(0)),
            ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Add), a, b) => match other(b) {
                Some(added) => Some(sum(step(a)?, added)),
                None => Some(sum(other(a)?, step(b)?)),
            },
            ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Subtract), a, b) => {
                Some(sum(step(a)?, negated(other(b)?)))
            }
            ExprKind::If(condition, a, b) => {
                other(condition)?;
                Some(step(a)?.union(step(b)?))
            }
            _ => None,
        }
    }

    /// What the effects of one rule add to a counter, if they only add to it.
    pub fn step_by(&self, counter: usize, effects: &'r [Effect]) -> Option<Interval> {
        let step = effects.iter().find_map(|effect| match &effect.kind {
            EffectKind::Assign(to, Choice::One(it)) if *to == counter => Some(self.step(*to, it)),
            EffectKind::Assign(to, _) if *to == counter => Some(None),
            _ => None,
        });
        step.unwrap_or(Some(Interval::only(0)))
    }
}

fn arithmetic(op: Arithmetic, a: Interval, b: Interval) -> Interval {
    match op {
        Arithmetic::Add => sum(a, b),
        Arithmetic::Subtract => sum(a, negated(b)),
        Arithmetic::Multiply => product(a, b),
        Arithmetic::Divide if a.low >= 0 && b.low >= 0 => Interval::new(0, a.high),
        Arithmetic::Remainder if b.low >= 0 => Interval::new(0, b.high),
        Arithmetic::Divide | Arithmetic::Remainder => Interval::ALL,
    }
}
