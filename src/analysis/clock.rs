//! Finds a counter that only counts the turns, for a goal that must be met after exactly so many.

use super::ranges::Ranges;
use crate::rules::{
    Always, BinaryOp, Choice, Comparison, Effect, EffectKind, Event, Expr, ExprKind, Game,
    Overflow, Rules, VariableKind,
};

pub struct Clock<'r> {
    /// An index into `Game::variables`.
    pub variable: usize,
    /// What each turn adds: 1 or -1.
    pub step: i64,
    /// Its value at the start, and in a goal state. They read no state.
    pub first: &'r Expr,
    pub last: &'r Expr,
}

impl<'r> Clock<'r> {
    pub fn find(rules: &'r Rules, game: &'r Game) -> Option<Self> {
        let ranges = Ranges::new(rules, game);
        let mut pending = vec![game.goal.as_ref()?];
        while let Some(condition) = pending.pop().filter(|_| ranges.may_look()) {
            match &ranges.opened(condition).kind {
                ExprKind::Binary(BinaryOp::And, a, b) => pending.extend([&**a, b]),
                ExprKind::Binary(BinaryOp::Compare(Comparison::Equal), a, b) => {
                    let found = Self::of(&ranges, a, b).or_else(|| Self::of(&ranges, b, a));
                    if found.is_some() {
                        return found;
                    }
                }
                _ => {}
            }
        }
        None
    }

    fn of(ranges: &Ranges<'r>, counter: &'r Expr, last: &'r Expr) -> Option<Self> {
        let (rules, game) = (ranges.rules, ranges.game);
        let ExprKind::Variable(variable) = ranges.opened(counter).kind else {
            return None;
        };
        let VariableKind::Counter {
            first: Choice::One(first),
            overflow: Overflow::Illegal,
            ..
        } = &game.variables[variable].kind
        else {
            return None;
        };
        let step = step(ranges, variable)?;
        let is_tick = |it: &&Effect| matches!(it.kind, EffectKind::Assign(to, _) if to == variable);
        let others = |effects: &'r [Effect]| {
            effects
                .iter()
                .filter(move |it| !is_tick(it))
                .flat_map(Effect::expressions)
        };
        let mut readers = Vec::new();
        for rule in game.all_moves() {
            readers.extend(rule.clauses().into_iter().chain(others(&rule.effects)));
        }
        for rule in &game.triggers {
            if let Event::Enter(Some(place)) = &rule.event {
                readers.push(place);
            }
            readers.extend(rule.guards.iter().chain(others(&rule.effects)));
        }
        for always in &game.always {
            let Always::Holds { condition, .. } = always else {
                return None;
            };
            readers.push(condition);
        }
        let is_unread = !readers.iter().any(|it| it.reads_variable(rules, variable));
        (is_unread && last.is_fixed(rules)).then_some(Self {
            variable,
            step,
            first,
            last,
        })
    }
}

/// What one effect of each turn adds to a counter that nothing else changes, if that is 1 or -1.
fn step(ranges: &Ranges, counter: usize) -> Option<i64> {
    let game = ranges.game;
    let step = |effects| ranges.step_by(counter, effects)?.single();
    let mut on_each_move = Vec::new();
    for rule in &game.triggers {
        match step(&rule.effects)? {
            0 => {}
            step if matches!(rule.event, Event::Move) && rule.guards.is_empty() => {
                on_each_move.push(step)
            }
            _ => return None,
        }
    }
    let own = step(&game.moves.first()?.effects)?;
    let mut forced = game.then_rules.iter().chain(&game.settle_rules);
    let is_even = game
        .moves
        .iter()
        .all(|rule| step(&rule.effects) == Some(own))
        && forced.all(|rule| step(&rule.effects) == Some(0));
    match (own, &on_each_move[..]) {
        (step @ (1 | -1), []) | (0, &[step @ (1 | -1)]) if is_even => Some(step),
        _ => None,
    }
}
