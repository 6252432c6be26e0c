//! Variables that last one move: each move sets them afresh, and only its cost reads them.
//!
//! Two states that differ only in such variables have the same moves, to the same states. So the
//! dearer of the two is useless once it is behind by as much as a move's cost can vary.

use crate::compile::Reads;
use crate::compile::program::{MoveCode, Program, reads};
use crate::compile::term::{Kind, Operator, Term};

/// If all the variables are fleeting, the most that they can change the cost of a move by.
pub fn greatest_advantage(program: &Program) -> Option<i64> {
    let slots = program.assembler.layout.slots;
    let forgets = |code: &MoveCode| {
        let terms = code.geometry_terms().into_iter().chain(code.body.terms());
        code.body.assignments.len() == slots && !reads(terms).any_of(Reads::SLOTS)
    };
    let conditions = program
        .state_terms()
        .into_iter()
        .chain(program.deadline.iter().map(|latest| &latest.term));
    let applies = slots > 0
        && (program.total_count, program.cost_total) == (1, Some(0))
        && program.moves.iter().all(forgets)
        && !reads(conditions).any_of(Reads::SLOTS);
    let mut costs = program.moves.iter().map(|code| &code.cost.term);
    costs
        .try_fold(0, |most: i64, cost| Some(most.max(spread(cost)?)))
        .filter(|_| applies)
}

/// How much the slots can change a term by.
fn spread(term: &Term) -> Option<i64> {
    match term.kind() {
        _ if !term.reads().any_of(Reads::SLOTS) => Some(0),
        Kind::Binary(Operator::ADD | Operator::SUBTRACT, a, b) => {
            spread(a)?.checked_add(spread(b)?)
        }
        _ => range(term).and_then(|(low, high)| high.checked_sub(low)),
    }
}

fn range(term: &Term) -> Option<(i64, i64)> {
    match term.kind() {
        Kind::Constant(number) => Some((*number, *number)),
        Kind::Binary(Operator::Compare(_), ..) => Some((0, 1)),
        Kind::If(_, a, b) => {
            let (a, b) = range(a).zip(range(b))?;
            Some((a.0.min(b.0), a.1.max(b.1)))
        }
        _ => None,
    }
}
