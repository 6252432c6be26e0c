//! How the rules change and read a counter.

use crate::rules::{
    Always, Arithmetic, BinaryOp, Choice, Comparison, Effect, EffectKind, Event, Expr, ExprKind,
    Game, Geometry, Movers, Rules,
};

pub fn effects(game: &Game) -> impl Iterator<Item = &Effect> {
    let of_moves = game.moves.iter().flat_map(|rule| &rule.effects);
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
    let game = &rules.game;
    let mut read: Vec<&Expr> = game.goal.iter().collect();
    for rule in &game.moves {
        read.extend(rule.guards.iter().chain(&rule.onto).chain(&rule.cost));
        if let Movers::Each(group) | Movers::Together(group) = &rule.movers {
            read.push(group);
        }
        match &rule.geometry {
            Geometry::Stay => {}
            Geometry::Goto(place) => read.push(place),
            Geometry::Step {
                directions,
                pushing,
            } => read.extend(pushing.iter().chain([directions])),
            Geometry::Slider(ray) => {
                read.extend(ray.length.iter().chain(&ray.condition));
                read.push(&ray.directions);
            }
        }
    }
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
    read.extend(effects(game).filter_map(|effect| match &effect.kind {
        EffectKind::Assign(_, Choice::Any) => None,
        EffectKind::Assign(_, Choice::One(value) | Choice::AnyOf(value))
        | EffectKind::Insert(_, value)
        | EffectKind::Remove(_, value)
        | EffectKind::Increase(_, value) => {
            Some(change(effect, counter).map_or(value, |(_, amount)| amount))
        }
        _ => None,
    }));
    !read.iter().any(|expr| expr.reads_variable(rules, counter))
}
