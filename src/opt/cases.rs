//! Finds a variable that picks from a short table, as a facing does. What follows it is then worth
//! writing once for each of its values, since a direction that is a constant costs nothing.

use crate::ir::{Binary, Operand, Program, Statement, Term, Var, each_statement};

const MOST_CASES: usize = 8;

/// How many values, from 0 on, pick an entry of some constant table in `rest`.
pub fn cases(program: &Program, var: Var, rest: &[Statement]) -> Option<usize> {
    let (mut multiples, mut cases) = (vec![(var, 1)], None);
    each_statement(rest, &mut |statement| match *statement {
        Statement::Let(
            product,
            Term::Binary(Binary::Multiply, a, Operand::Constant(by @ 2..=3)),
        ) if a == Operand::Var(var) => {
            multiples.push((product, by as usize));
        }
        Statement::Let(_, Term::Load(table, Operand::Var(index))) => {
            let len = program.buffers[table.index()].data.len();
            let entries = multiples
                .iter()
                .find(|it| it.0 == index)
                .map(|it| len / it.1);
            cases = cases.or(entries.filter(|it| (2..=MOST_CASES).contains(it)));
        }
        _ => {}
    });
    cases
}
