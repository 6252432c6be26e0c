//! Passes from the IR to the IR. Knows nothing of puzzles or of any back end.

mod dead_code;
mod redundancy;
mod specialize;
#[cfg(test)]
mod tests;

pub use dead_code::{remove_dead_code, remove_dead_statements};
pub use specialize::{Growth, Known, specialize};

use crate::ir::{Program, Statement, Var};

/// Every pass, for a body that is to become machine code. The locals `needed` are read after it.
pub fn optimize(
    program: &Program,
    body: &[Statement],
    known: &dyn Known,
    growth: Growth,
    needed: impl Iterator<Item = Var>,
) -> Vec<Statement> {
    let mut body = specialize(program, body, known, growth);
    redundancy::remove_redundancy(program, &mut body);
    let mut body = specialize(program, &body, known, Growth::NONE);
    remove_dead_statements(program, &mut body, needed);
    body
}

/// Follows copies and folds constants in each function.
pub fn simplify(program: &mut Program) {
    for index in 0..program.functions.len() {
        let function = &program.functions[index];
        if function.body.is_empty() {
            continue;
        }
        let mut body = specialize(program, &function.body, program, Growth::NONE);
        let results = function.results.iter().filter_map(|result| result.var());
        remove_dead_statements(program, &mut body, results);
        program.functions[index].body = body;
    }
}
