//! What the totals of a node mean, and which are better.

use std::cmp::Ordering;

use super::{Evaluator, Model, Node, State, Totals, Value};
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::rules::{Always, Expr, Game, Total, TotalKind};

/// How `never` is kept in any total but a sum.
const NEVER: i64 = i64::MAX;

impl Total {
    /// What it is before any move. A greatest or a least value starts better than any number. A
    /// value of the last state stays 0 in every node, until `Model::ranked` fills it in.
    pub fn first(&self) -> i64 {
        match self.kind {
            TotalKind::Sum | TotalKind::Last(_) => 0,
            TotalKind::Greatest => i64::MIN,
            TotalKind::Least => NEVER,
        }
    }

    /// What the answer reads it as.
    pub fn read(&self, total: i64) -> Value {
        match (&self.kind, total) {
            (TotalKind::Greatest, i64::MIN) | (TotalKind::Least, NEVER) => Value::Number(0),
            (TotalKind::Greatest | TotalKind::Last(_), NEVER) => Value::Never,
            _ => Value::Number(total),
        }
    }

    /// The total as a number of which less is better.
    pub fn penalty(&self, total: i128) -> i128 {
        if self.maximized { -total } else { total }
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.kind, TotalKind::Sum)
    }

    pub fn is_minimized_sum(&self) -> bool {
        self.is_sum() && !self.maximized
    }

    /// It is changed by `max=` or `min=`.
    pub fn is_extreme(&self) -> bool {
        matches!(self.kind, TotalKind::Greatest | TotalKind::Least)
    }

    /// A number or `never` as any total but a sum keeps it.
    pub(super) fn keep(&self, value: &Value, span: Span) -> Fallible<i64> {
        match *value {
            Value::Number(total) if self.read(total) == *value => Ok(total),
            Value::Number(total) => {
                let message = format!("`{}` cannot hold {total}", self.name);
                Err(Diagnostic::error(message)
                    .at(span, "this overflows it")
                    .into())
            }
            _ => Ok(NEVER),
        }
    }
}

impl Game {
    pub fn first_totals(&self) -> Totals {
        self.totals.iter().map(Total::first).collect()
    }

    pub fn total_value(&self, index: usize, total: i64) -> Value {
        self.totals[index].read(total)
    }

    /// `Less` if `a` is the better.
    pub fn compare_totals(&self, a: &[i64], b: &[i64]) -> Ordering {
        let penalty = |(rank, &total): (&Total, &i64)| rank.penalty(total.into());
        let ranks = || self.totals.iter();
        ranks().zip(a).map(penalty).cmp(ranks().zip(b).map(penalty))
    }

    /// Whether a solution may go on through a goal state.
    pub fn passes_goals(&self) -> bool {
        (self.totals.iter()).any(|total| matches!(total.kind, TotalKind::Last(_)))
    }

    /// The total that deadlines read, if there are any.
    pub fn deadline_total(&self) -> Option<usize> {
        self.always.iter().find_map(|always| match always {
            Always::Deadline { total, .. } => Some(*total),
            Always::Holds { .. } => None,
        })
    }
}

impl Model<'_> {
    /// The totals of a solution that ends in `node`.
    pub fn ranked(&self, node: &Node) -> Fallible<Totals> {
        let ranks = self.game.totals.iter().zip(&node.totals);
        let value = |(rank, &total): (&Total, _)| match &rank.kind {
            TotalKind::Last(value) => self.last_value(rank, value, &node.state),
            _ => Ok(total),
        };
        ranks.map(value).collect()
    }

    /// The total `rank`, which is `value` in the last state, for a solution that ends in `state`.
    pub fn last_value(&self, rank: &Total, value: &Expr, state: &State) -> Fallible<i64> {
        let last = Evaluator::new(self.world, self.scope(state)).value(value);
        last.and_then(|last| rank.keep(&last, rank.span))
            .map_err(|failure| self.showing(state, failure))
    }
}

/// The error for a sum that has left the 64-bit numbers.
pub fn sum_overflow(span: Span) -> Diagnostic {
    Diagnostic::error("the total does not fit a 64-bit number").at(span, "this overflows it")
}
