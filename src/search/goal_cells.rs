//! Proves that there is no solution where the goal leaves some pieces too few cells to stand on, as
//! in a sliding puzzle that has a tile twice.

use crate::diagnostic::{Failure, Fallible};
use crate::model::{Evaluator, Model, State, Value};
use crate::rules::{BinaryOp, Expr, ExprKind, Fold, Parts, Rules};

/// Pieces times cells. A larger puzzle is not worth the delay before its search.
const MOST_TRIALS: usize = 1 << 12;

/// What the goal asks of each piece of a group, whatever the others do.
enum Demand<'r> {
    /// `all(CONDITION for x in GROUP)`.
    Meets(&'r Expr),
    /// `GROUP on PLACE`.
    StandsOn(&'r Expr),
}

pub(super) fn are_too_few(model: &Model) -> Fallible<bool> {
    let (rules, pieces) = (model.world.rules, &model.pieces);
    let Some(goal) = model.game.goal.as_ref().filter(|_| pieces.len() > 1) else {
        return Ok(false);
    };
    let cells = model.world.board()?.shape.cells();
    let may_share = rules.tiles.iter().any(|tile| tile.sink);
    if may_share || rules.game.board_changes || pieces.len() * cells > MOST_TRIALS {
        return Ok(false);
    }
    let mut demands = Vec::new();
    collect(rules, goal, &mut demands);

    let mut allowed = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let own = demands.iter().filter(|it| Some(it.0) == piece.group);
        let own: Vec<_> = own.map(|(_, demand)| demand).collect();
        if !own.is_empty() && piece.offsets.len() == 1 && !piece.overlaps {
            allowed.push(allowed_cells(model, index, &own)?);
        }
    }
    let mut holders = vec![None; cells];
    let mut seat = |piece| seat(piece, &allowed, &mut holders, &mut vec![false; cells]);
    Ok(!(0..allowed.len()).all(&mut seat))
}

fn collect<'r>(rules: &Rules, goal: &'r Expr, demands: &mut Vec<(usize, Demand<'r>)>) {
    match &goal.kind {
        ExprKind::Binary(BinaryOp::And, left, right) => {
            collect(rules, left, demands);
            collect(rules, right, demands);
        }
        ExprKind::Binary(BinaryOp::On, pieces, place) => {
            if let ExprKind::Group(group) = pieces.kind
                && names_no_state(rules, place)
            {
                demands.push((group, Demand::StandsOn(place)));
            }
        }
        ExprKind::Fold {
            fold: Fold::All,
            items,
            ..
        } => {
            if let ExprKind::Comprehension(parts) = &items.kind
                && let [each] = &parts.generators[..]
                && let (&ExprKind::Group(group), None) = (&each.source.kind, &each.filter)
                && names_no_state(rules, &parts.item)
            {
                demands.push((group, Demand::Meets(&parts.item)));
            }
        }
        _ => {}
    }
}

/// It reads no variable, and no piece but one that it is handed.
fn names_no_state(rules: &Rules, expr: &Expr) -> bool {
    let may_hold_pieces = |part: &Expr| {
        matches!(
            part.kind,
            ExprKind::Constant(_) | ExprKind::Table(_) | ExprKind::Entry(..)
        ) && part.ty.parts().is_some_and(|it| it.has(Parts::PIECE))
    };
    expr.is_fixed(rules) && !expr.any_part(rules, may_hold_pieces)
}

fn allowed_cells(model: &Model, piece: usize, demands: &[&Demand]) -> Fallible<Vec<usize>> {
    let shape = model.world.board()?.shape;
    let mut state = State {
        pieces: model.pieces.iter().map(|it| it.start).collect(),
        ..State::default()
    };
    let mut allowed = Vec::new();
    for cell in 0..shape.cells() {
        state.pieces[piece] = shape.position(cell);
        let mut verdicts = demands.iter().map(|demand| {
            let mut evaluator = Evaluator::new(model.world, model.scope(&state));
            match demand {
                Demand::Meets(condition) => evaluator
                    .with_locals(vec![Value::Piece(piece)])
                    .truth(condition),
                Demand::StandsOn(place) => {
                    let place = evaluator.value(place)?;
                    evaluator.covers(&place, shape.position(cell))
                }
            }
        });
        match verdicts.find(|verdict| *verdict != Ok(true)) {
            Some(Ok(_)) => {}
            Some(Err(exhausted @ Failure::Exhausted(_))) => return Err(exhausted),
            // A fault is for the search to meet.
            Some(Err(Failure::Fault(_))) | None => allowed.push(cell),
        }
    }
    Ok(allowed)
}

/// Finds a piece a cell of its own, moving those already seated along an augmenting path.
fn seat(
    piece: usize,
    allowed: &[Vec<usize>],
    holders: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    allowed[piece].iter().any(|&cell| {
        let is_free = !std::mem::replace(&mut tried[cell], true)
            && holders[cell].is_none_or(|other| seat(other, allowed, holders, tried));
        if is_free {
            holders[cell] = Some(piece);
        }
        is_free
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::budget::Budget;
    use crate::input::Reader;
    use crate::model::{Model, World};
    use crate::search::Engine;
    use crate::solved::{Detail, Solved};

    fn answer(rules: &str, input: &str, engine: Engine) -> String {
        let rules = crate::check::check(rules).rules.unwrap();
        let budget = Budget::new(Some(Duration::from_secs(20)), None);
        let case = Reader::new(&rules, input, &budget, engine.solver()).next();
        let world = World::new(&rules, case.unwrap().unwrap(), &budget, engine.solver());
        let model = Model::new(&world).unwrap();
        Solved::find(&model, engine, Detail::Answer).unwrap().answer
    }

    #[test]
    fn a_tile_that_stands_twice_needs_no_search() {
        let rules = "input { board numbers }\npieces tiles at 1..15\nmove m by tiles: step orthogonal\n\
                     goal all(t.label == 4 * t.row + t.col for t in tiles)";
        let board = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 14 0";
        assert_eq!(answer(rules, board, Engine::Auto), "-1");
    }

    #[test]
    fn it_agrees_with_the_reference() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let goal = random.choice([
                "all(t.label - 1 == t.col for t in tiles)",
                "all(t.label <= t.col + t.row for t in tiles) and tiles on top_edge",
                "all(t.col == lead.col for t in tiles)",
                "tiles on left_edge",
            ]);
            let kind = random.choice(["", "", ", overlapping", "\ntile hole = top_left, sink"]);
            let rules = format!(
                "input {{ board digits }}\npieces tiles at 1..3{}\nlet lead = tiles[0]\n\
                 move m by tiles: step orthogonal\ngoal {}",
                kind.unwrap(),
                goal.unwrap()
            );
            let [a, b, c] = [(); 3].map(|()| random.u8(..4));
            let board = format!("0{a}{b}\n{c}02");
            let [fast, plain] =
                [Engine::Auto, Engine::Reference].map(|it| answer(&rules, &board, it));
            assert_eq!(fast, plain, "{rules}\n{board}");
        }
    }
}
