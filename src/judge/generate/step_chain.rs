//! A chain of the puzzle's own steps through solid rock, with no short cut.
//!
//! Every step of the chain is needed, so a program that lacks one of them fails.

use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::judge::random::Random;
use crate::model::World;
use crate::position::Position;
use crate::rules::{Builtin, Expr, ExprKind, Geometry};

/// The longest chain that is looked for, and how many cells may be tried on the way.
const LONGEST: usize = 12;
const TRIES: usize = 100;
const RIVALS: usize = 8;

/// The directions of the steps that are the same on every input.
pub fn fixed_steps(world: &World) -> Fallible<Vec<Position>> {
    let mut steps = Vec::new();
    for rule in &world.rules.game.moves {
        if let Geometry::Step { directions, .. } = &rule.geometry
            && !directions.has_part(&mut |part| !is_literal(part))
        {
            let directions = world.evaluator().list(directions)?;
            steps.extend(directions.iter().map(|dir| dir.position()));
        }
    }
    Ok(steps)
}

fn is_literal(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Number(_)
            | ExprKind::Direction(_)
            | ExprKind::Position(_)
            | ExprKind::List(_)
            | ExprKind::Negate(_)
            | ExprKind::Apply(..)
            | ExprKind::Builtin(Builtin::Orthogonal | Builtin::Diagonal | Builtin::Around)
    )
}

/// The cells of a chain from the first cell to the last, if one is soon found. Steps that lead back
/// are favoured, since other boards seldom need them.
pub fn chain(random: &mut Random, shape: Shape, steps: &[Position]) -> Option<Vec<usize>> {
    let chains = (0..RIVALS).filter_map(|_| any_chain(random, shape, steps));
    chains.max_by_key(|chain| {
        let backward = chain.windows(2).filter(|pair| pair[1] < pair[0]).count();
        1000 * backward / chain.len()
    })
}

fn any_chain(random: &mut Random, shape: Shape, steps: &[Position]) -> Option<Vec<usize>> {
    let (mut chain, last) = (vec![0], shape.cells() - 1);
    let next_to = |cell: usize| {
        let position = shape.position(cell);
        steps
            .iter()
            .filter_map(move |&step| shape.cell(position.zip(step, i64::checked_add)?))
    };
    for _ in 0..TRIES {
        let (&here, earlier) = chain.split_last()?;
        if here == last {
            return Some(chain);
        }
        let is_new = |&cell: &usize| {
            !chain.contains(&cell)
                && !earlier
                    .iter()
                    .any(|&link| next_to(link).any(|next| next == cell))
        };
        let options: Vec<_> = next_to(here).filter(is_new).collect();
        match random.choose(&options).filter(|_| chain.len() < LONGEST) {
            _ if options.contains(&last) => chain.push(last),
            Some(cell) => chain.push(cell),
            None => chain.truncate(1 + random.below(chain.len())),
        }
    }
    None
}
