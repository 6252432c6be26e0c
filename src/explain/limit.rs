//! The budgets in a puzzle's rules, and those rules with one of them widened or lifted.

use super::usage::{cap, change, effects, is_unread};
use crate::diagnostic::Span;
use crate::model::{DomainKind, Model};
use crate::rules::{
    Always, Arithmetic, BinaryOp, Choice, Comparison, Expr, ExprKind, Game, Overflow, Rules, Type,
    VariableKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The first value of this counter, which is spent.
    Stock(usize),
    /// The top of the range of this counter, which counts up.
    Ceiling(usize),
    /// The bound with which guards and `always` compare this counter, which counts up.
    Cap(usize, Comparison),
    /// The fixed bound of this `always`.
    Deadline(usize),
    /// What is added to the bound of this `always`, which depends on the state.
    Delay(usize),
}

/// A limit as it stands in one case.
pub(super) struct Setting {
    pub limit: Limit,
    pub value: i64,
    /// A solution under one value is proved to be one under every larger value.
    pub monotone: bool,
}

pub(super) fn settings(model: &Model) -> Vec<Setting> {
    let counters = (0..model.domains.len()).flat_map(|counter| of_counter(model, counter));
    let deadlines = (0..model.game.always.len()).filter_map(|always| of_deadline(model, always));
    counters.chain(deadlines).collect()
}

fn of_counter(model: &Model, counter: usize) -> Vec<Setting> {
    let (rules, game) = (model.world.rules, model.game);
    let (DomainKind::Counter(bounds), VariableKind::Counter { first, .. }) =
        (&model.domains[counter].kind, &game.variables[counter].kind)
    else {
        return Vec::new();
    };
    // A counter that the goal reads is where the puzzle stands, not what it may spend.
    let mut goal = game.goal.iter();
    if bounds.overflow != Overflow::Illegal || goal.any(|goal| goal.reads_variable(rules, counter))
    {
        return Vec::new();
    }
    let changes_by = |wanted| {
        effects(game).any(|effect| change(effect, counter).is_some_and(|(by, _)| by == wanted))
    };
    let mut settings = Vec::new();
    if let (Choice::One(first), true) = (first, changes_by(Arithmetic::Subtract))
        && let Ok(value) = model.world.evaluator().number(first)
    {
        settings.push(Setting {
            limit: Limit::Stock(counter),
            value,
            monotone: value == bounds.high && is_unread(rules, counter),
        });
    }
    if changes_by(Arithmetic::Add) {
        settings.push(Setting {
            limit: Limit::Ceiling(counter),
            value: bounds.high,
            monotone: true,
        });
        settings.extend(of_cap(model, counter).filter(|cap| cap.value <= bounds.high));
    }
    settings
}

/// `None` unless the counter has caps, and they are all the same.
fn of_cap(model: &Model, counter: usize) -> Option<Setting> {
    let mut game = model.game.clone();
    let mut caps = conditions(&mut game)
        .filter_map(|condition| cap(condition, model.world.rules, counter))
        .map(|(op, bound)| Some((op, model.world.evaluator().number(bound).ok()?)));
    let (op, value) = caps.next()??;
    caps.all(|other| other == Some((op, value)))
        .then_some(Setting {
            limit: Limit::Cap(counter, op),
            value,
            monotone: true,
        })
}

/// Those that can only forbid a move, so that loosening one loses no solution.
fn conditions(game: &mut Game) -> impl Iterator<Item = &mut Expr> {
    let guards = game.moves.iter_mut().flat_map(|rule| &mut rule.guards);
    guards.chain(game.always.iter_mut().filter_map(|always| match always {
        Always::Holds { condition, .. } => Some(condition),
        Always::Deadline { .. } => None,
    }))
}

fn of_deadline(model: &Model, always: usize) -> Option<Setting> {
    let Always::Deadline { bound, .. } = &model.game.always[always] else {
        return None;
    };
    let (limit, value) = if bound.is_fixed(model.world.rules) {
        let value = model.world.evaluator().number(bound).ok()?;
        (Limit::Deadline(always), value)
    } else {
        (Limit::Delay(always), 0)
    };
    Some(Setting {
        limit,
        value,
        monotone: true,
    })
}

impl Limit {
    /// The model's rules with this limit at `value`.
    pub(super) fn widened(self, model: &Model, value: i64) -> Rules {
        let mut rules = model.world.rules.clone();
        if let Self::Cap(counter, _) = self {
            for condition in conditions(&mut rules.game) {
                if cap(condition, model.world.rules, counter).is_some()
                    && let ExprKind::Binary(_, _, bound) = &mut condition.kind
                {
                    **bound = number(value);
                }
            }
        }
        match self {
            Self::Stock(counter) | Self::Ceiling(counter) | Self::Cap(counter, _) => {
                if let (VariableKind::Counter { first, high, .. }, DomainKind::Counter(bounds)) = (
                    &mut rules.game.variables[counter].kind,
                    &model.domains[counter].kind,
                ) {
                    *high = number(value.max(bounds.high));
                    if self == Self::Stock(counter) {
                        *first = Choice::One(number(value));
                    }
                }
            }
            Self::Deadline(always) | Self::Delay(always) => {
                if let Always::Deadline { bound, .. } = &mut rules.game.always[always] {
                    *bound = match self {
                        Self::Delay(_) => delayed(bound, value),
                        _ => number(value),
                    };
                }
            }
        }
        rules
    }

    /// Rules that have a solution if any value of this limit has one.
    pub(super) fn lifted(self, rules: &Rules) -> Option<Rules> {
        let mut lifted = rules.clone();
        match self {
            Self::Stock(counter) | Self::Ceiling(counter) if is_unread(rules, counter) => {
                lifted.game.variables[counter].kind = VariableKind::Counter {
                    first: Choice::One(number(0)),
                    low: number(0),
                    high: number(0),
                    overflow: Overflow::Capped,
                };
            }
            Self::Stock(_) | Self::Ceiling(_) | Self::Cap(..) => return None,
            Self::Deadline(always) | Self::Delay(always) => drop(lifted.game.always.remove(always)),
        }
        Some(lifted)
    }
}

fn made_up(kind: ExprKind) -> Expr {
    Expr::new(kind, Type::Number, Span::default())
}

fn number(value: i64) -> Expr {
    made_up(ExprKind::Number(value))
}

/// `if bound == never then never else bound + delay`
fn delayed(bound: &Expr, delay: i64) -> Expr {
    let never = || Box::new(made_up(ExprKind::Never));
    let bound_with = |op, right| made_up(ExprKind::Binary(op, bound.clone().into(), right));
    made_up(ExprKind::If(
        Box::new(Expr {
            ty: Type::Truth,
            ..bound_with(BinaryOp::Compare(Comparison::Equal), never())
        }),
        never(),
        bound_with(BinaryOp::Arithmetic(Arithmetic::Add), number(delay).into()).into(),
    ))
}
