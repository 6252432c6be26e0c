//! How the rules change and read a counter.

use crate::rules::{
    Always, Arithmetic, BinaryOp, Choice, Comparison, Effect, EffectKind, Event, Expr, ExprKind,
    Game, Generator, Move, Rules,
};

pub fn effects(game: &Game) -> impl Iterator<Item = &Effect> {
    let moves = [&game.moves, &game.then_rules, &game.settle_rules].into_iter();
    let of_moves = moves.flatten().flat_map(|rule| &rule.effects);
    of_moves.chain(game.triggers.iter().flat_map(|rule| &rule.effects))
}

/// The operator and the amount, if `effect` is `set counter += amount` or `-=`.
pub fn change(effect: &Effect, counter: usize) -> Option<(Arithmetic, &Expr)> {
    let EffectKind::Assign(target, Choice::One(value)) = &effect.kind else {
        return None;
    };
    let ExprKind::Binary(BinaryOp::Arithmetic(op), left, amount) = &value.kind else {
        return None;
    };
    let is_own =
        *target == counter && matches!(left.kind, ExprKind::Variable(read) if read == counter);
    (is_own && matches!(op, Arithmetic::Add | Arithmetic::Subtract)).then_some((*op, amount))
}

/// The operator and the bound, if `condition` is `counter < bound` or `<=` with a fixed bound.
pub fn cap<'e>(
    condition: &'e Expr,
    rules: &Rules,
    counter: usize,
) -> Option<(Comparison, &'e Expr)> {
    let ExprKind::Binary(BinaryOp::Compare(op), left, bound) = &condition.kind else {
        return None;
    };
    let is_cap = matches!(op, Comparison::Less | Comparison::LessOrEqual)
        && matches!(left.kind, ExprKind::Variable(read) if read == counter)
        && bound.is_fixed(rules);
    is_cap.then_some((*op, bound))
}

/// The counter bears on play only by leaving its range.
pub fn is_unread(rules: &Rules, counter: usize) -> bool {
    use EffectKind as Kind;
    let game = &rules.game;
    let mut read: Vec<&Expr> = game.goal.iter().collect();
    read.extend(game.moves.iter().flat_map(Move::clauses));
    for trigger in &game.triggers {
        read.extend(&trigger.guards);
        if let Event::Enter(place) = &trigger.event {
            read.extend(place);
        }
    }
    read.extend(game.always.iter().map(|always| match always {
        Always::Holds {
            condition: expr, ..
        }
        | Always::Deadline { bound: expr, .. } => expr,
    }));
    for effect in effects(game) {
        match &effect.kind {
            Kind::Assign(_, Choice::Any) => {}
            Kind::Assign(_, Choice::One(value) | Choice::AnyOf(value))
            | Kind::Insert(_, value)
            | Kind::Remove(_, value)
            | Kind::InsertAll(_, value)
            | Kind::RemoveAll(_, value)
            | Kind::Extreme(_, value)
            | Kind::Increase(_, value) => {
                read.push(change(effect, counter).map_or(value, |(_, amount)| amount));
            }
            Kind::WriteSlot(_, write) | Kind::WriteCell(write) => {
                read.extend(write.generators.iter().flat_map(Generator::parts));
                read.extend([&write.key, &write.value]);
            }
        }
    }
    // Whether a forced move is made at all may turn on whether it changes the counter.
    let is_forced = !game.then_rules.is_empty() || !game.settle_rules.is_empty();
    !is_forced && !read.iter().any(|expr| expr.reads_variable(rules, counter))
}
