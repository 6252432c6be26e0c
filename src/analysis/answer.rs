//! What the answer needs of a search.

use crate::rules::{Always, BinaryOp, Comparison, Expr, ExprKind, Grid, ResultName, Rules, Total};

/// Whether the answer tells only what can be reached, and nothing of what that takes.
pub fn ignores_ranking(rules: &Rules) -> bool {
    let (game, answer) = (&rules.game, &rules.answer);
    let printed = (answer.solved.iter().chain(&answer.otherwise)).filter_map(|it| it.value());
    let mut called = vec![false; rules.functions.len()];
    let mut pending: Vec<_> = printed.collect();
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Result(ResultName::Total(_)) => return false,
            _ if is_arrival(expr) => return false,
            ExprKind::Call(function, _) if !std::mem::replace(&mut called[*function], true) => {
                pending.push(&rules.functions[*function].body);
            }
            _ => {}
        }
        pending.extend(
            compared_with_never(expr)
                .filter(|it| is_arrival(it))
                .unwrap_or(expr)
                .children(),
        );
    }
    game.totals.iter().all(Total::is_minimized_sum)
        && !game
            .always
            .iter()
            .any(|it| matches!(it, Always::Deadline { .. }))
}

fn is_arrival(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Lookup(Grid::Arrival, _) | ExprKind::ArrivalOf(..)
    )
}

fn compared_with_never(expr: &Expr) -> Option<&Expr> {
    use Comparison::*;
    match &expr.kind {
        ExprKind::Binary(BinaryOp::Compare(Equal | NotEqual | Less | Greater), a, b) => {
            match (&a.kind, &b.kind) {
                (_, ExprKind::Never) => Some(a),
                (ExprKind::Never, _) => Some(b),
                _ => None,
            }
        }
        _ => None,
    }
}
