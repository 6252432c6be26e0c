//! Finds the part of a slider's cost that is paid cell by cell.

use crate::compile::frame::{Reads, Register};
use crate::compile::program::{self, MoveCode, Program};
use crate::compile::term::{Kind, Loop, Operator, Reducer, Term};

/// What a slider adds to the total for its path, as a sum over that path. `None` if the length of
/// the path matters in any other way.
pub fn of_slider(program: &Program, code: &MoveCode) -> Option<Term> {
    if program::reads(code.body.state_terms()).any_of(Reads::STEPS)
        || code.body.chooses_along_path()
    {
        return None;
    }
    let cost = match program.cost_total {
        Some(_) => path_part(&code.cost.term)?,
        None => (!code.cost.term.reads().any_of(Reads::STEPS)).then(|| Term::from(0))?,
    };
    code.body
        .increases
        .iter()
        .try_fold(cost, |sum, (_, amount)| {
            Some(sum.binary(Operator::ADD, path_part(&amount.term)?))
        })
}

fn path_part(term: &Term) -> Option<Term> {
    let is_same_all_along = |term: &Term| !term.reads().any_of(Reads::STEPS | Reads::TO);
    match term.kind() {
        _ if !term.reads().any_of(Reads::STEPS) => Some(0.into()),
        Kind::Register(Register::Steps) => Some(term.clone()),
        Kind::Binary(Operator::ADD, a, b) => {
            Some(path_part(a)?.binary(Operator::ADD, path_part(b)?))
        }
        Kind::Binary(Operator::MULTIPLY, a, b) => {
            let (factor, rest) = if is_same_all_along(a) { (a, b) } else { (b, a) };
            is_same_all_along(factor)
                .then(|| path_part(rest))?
                .map(|part| part.binary(Operator::MULTIPLY, factor.clone()))
        }
        Kind::Reduce {
            reducer: Reducer::With(Operator::ADD),
            over: Loop::Path,
            guard,
            item,
            ..
        } => (is_same_all_along(guard) && is_same_all_along(item)).then(|| term.clone()),
        _ => None,
    }
}
