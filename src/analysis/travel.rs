//! How far the moves of one piece can take it and at what least cost, and where it must end.

use super::ranges::{Ranges, negated, sum};
use crate::diagnostic::Span;
use crate::ir::Interval;
use crate::rules::{
    BinaryOp, Comparison, Context, Effect, EffectKind, Expr, ExprKind, Game, Geometry, Move,
    Overflow, Parts, Rules, Type, VariableKind,
};

/// A move that takes the piece somewhere.
pub struct Stride<'r> {
    /// An index into `Game::moves`.
    pub rule: usize,
    pub reach: Reach<'r>,
    /// The least that it adds to each total.
    pub least_gains: Vec<i64>,
    /// The least that it takes from the stocks, all together.
    pub least_spent: i64,
}

/// The expression is the same in every state.
#[derive(Clone, Copy)]
pub enum Reach<'r> {
    /// One of these directions.
    Step(&'r Expr),
    /// A cell of this place.
    Jump(&'r Expr),
}

/// A counter that is used up and never regained, and that some way of moving does without.
#[derive(Clone, Copy)]
pub struct Stock {
    pub variable: usize,
    pub is_counted_up: bool,
}

/// What holds of `here` in every goal state. The expressions read nothing else of a state.
pub enum Destination<'r> {
    On(&'r Expr),
    Where(Vec<&'r Expr>),
}

pub struct Travel<'r> {
    pub strides: Vec<Stride<'r>>,
    pub stocks: Vec<Stock>,
    pub destination: Destination<'r>,
    /// For each total, what a turn may add to it.
    pub gains: Vec<Interval>,
}

/// What stands in the way, and its clause.
type Obstacle = (&'static str, Span);

impl<'r> Travel<'r> {
    /// The game has `start at`, a board that does not change, and only minimized sums.
    pub fn of(rules: &'r Rules, game: &'r Game, goal: &'r Expr) -> Result<Self, Obstacle> {
        if let Some(rule) = game.then_rules.iter().chain(&game.settle_rules).next() {
            return Err(("a move is forced", rule.span));
        }
        let ranges = &Ranges::new(rules, game);
        let mut reaches = Vec::new();
        for (index, rule) in game.moves.iter().enumerate() {
            reaches.extend(reach(ranges, rule)?.map(|reach| (index, rule, reach)));
        }
        let is_spared = |&stock: &Stock| {
            reaches
                .iter()
                .any(|it| spent(ranges, stock, &it.1.effects) == 0)
        };
        let stocks = (0..game.variables.len()).filter_map(|variable| stock(ranges, variable));
        let stocks: Vec<_> = stocks.filter(is_spared).collect();
        let totals = 0..game.totals.len();
        let stride = |&(index, rule, reach): &(usize, &'r Move, Reach<'r>)| Stride {
            rule: index,
            reach,
            least_gains: (totals.clone().map(|total| gain(ranges, total, rule).low)).collect(),
            least_spent: (stocks.iter().map(|&it| spent(ranges, it, &rule.effects)))
                .fold(0, i64::saturating_add),
        };
        let any_gain = |total| {
            let gains = game.moves.iter().map(|rule| gain(ranges, total, rule));
            gains.reduce(Interval::union).unwrap_or(Interval::only(0))
        };
        Ok(Self {
            strides: reaches.iter().map(stride).collect(),
            destination: destination(ranges, goal).ok_or(("the goal names no cells", goal.span))?,
            gains: totals.clone().map(any_gain).collect(),
            stocks,
        })
    }
}

fn reach<'r>(ranges: &Ranges<'r>, rule: &'r Move) -> Result<Option<Reach<'r>>, Obstacle> {
    let is_fixed = |expr: &Expr| {
        let reads_choice = expr.has_part(
            &mut |it| matches!(it.kind, ExprKind::Local(index) if index < rule.choices.len()),
        );
        expr.is_fixed(ranges.rules) && !reads_choice
    };
    let values = |expr: &'r Expr| match expr.kind {
        ExprKind::Variable(index) => match &ranges.game.variables[index].kind {
            VariableKind::Mode { values, .. } if expr.ty == Type::Position => values,
            _ => expr,
        },
        ExprKind::Local(index) if expr.ty == Type::Position => &rule.choices[index].source,
        _ => expr,
    };
    match &rule.geometry {
        Geometry::Stay => Ok(None),
        Geometry::Step { directions, .. } if is_fixed(values(directions)) => {
            Ok(Some(Reach::Step(values(directions))))
        }
        Geometry::Goto(place) if is_fixed(place) => Ok(Some(Reach::Jump(place))),
        _ => Err(("a move has no fixed length", rule.geometry_span)),
    }
}

/// Nothing less than 0 can be added to a minimized sum.
fn gain<'r>(ranges: &Ranges<'r>, total: usize, rule: &'r Move) -> Interval {
    let game = ranges.game;
    let amount = |expr| ranges.of(expr).narrowed(Interval::new(0, i64::MAX));
    let added = |effects: &'r [Effect]| {
        let amounts = effects.iter().filter_map(|effect| match &effect.kind {
            EffectKind::Increase(to, by) if *to == total => Some(amount(by)),
            _ => None,
        });
        amounts.fold(Interval::only(0), sum)
    };
    let cost = match game.cost_total == Some(total) {
        true => rule.cost.as_ref().map_or(Interval::only(1), amount),
        false => Interval::only(0),
    };
    let later = (game.triggers.iter()).map(|it| added(&it.effects).union(Interval::only(0)));
    later.fold(sum(cost, added(&rule.effects)), sum)
}

fn stock(ranges: &Ranges, variable: usize) -> Option<Stock> {
    let game = ranges.game;
    let VariableKind::Counter {
        overflow: Overflow::Illegal,
        ..
    } = game.variables[variable].kind
    else {
        return None;
    };
    let of_moves = game.moves.iter().map(|rule| &rule.effects);
    let mut all = of_moves.chain(game.triggers.iter().map(|rule| &rule.effects));
    let steps = all.try_fold(Interval::only(0), |steps, effects| {
        Some(steps.union(ranges.step_by(variable, effects)?))
    })?;
    ((steps.low < 0) != (steps.high > 0)).then_some(Stock {
        variable,
        is_counted_up: steps.high > 0,
    })
}

fn spent<'r>(ranges: &Ranges<'r>, stock: Stock, effects: &'r [Effect]) -> i64 {
    let step = ranges.step_by(stock.variable, effects);
    let step = step.unwrap_or(Interval::only(0));
    if stock.is_counted_up {
        step
    } else {
        negated(step)
    }
    .low
    .max(0)
}

fn destination<'r>(ranges: &Ranges<'r>, goal: &'r Expr) -> Option<Destination<'r>> {
    let rules = ranges.rules;
    let is_here = |expr: &Expr| matches!(expr.kind, ExprKind::Context(Context::Here));
    let is_outside = |place: &Expr| place.ty.parts().is_some_and(|it| it.has(Parts::OUTSIDE));
    let may_leave_board = (rules.tiles.iter()).any(|tile| tile.sink && is_outside(&tile.place));
    // A position may lie off the board, and be equal to that of a piece that has sunk.
    let names_cells = |op: BinaryOp, place: &Expr| {
        place.is_fixed(rules) && !is_outside(place) && (op == BinaryOp::On || !may_leave_board)
    };
    let (mut pending, mut conditions) = (vec![goal], Vec::new());
    while let Some(condition) = pending.pop().filter(|_| ranges.may_look()) {
        match &ranges.opened(condition).kind {
            ExprKind::Binary(BinaryOp::And, a, b) => pending.extend([&**b, a]),
            ExprKind::Binary(
                op @ (BinaryOp::On | BinaryOp::Compare(Comparison::Equal)),
                a,
                place,
            ) if is_here(a) && names_cells(*op, place) => {
                return Some(Destination::On(place));
            }
            _ => conditions.push(condition),
        }
    }
    let is_state = |kind: &ExprKind| matches!(kind, ExprKind::Variable(_) | ExprKind::Slot(..));
    conditions.retain(|it| !it.is_fixed(rules) && !it.mentions(rules, is_state));
    (!conditions.is_empty() && !may_leave_board).then_some(Destination::Where(conditions))
}
