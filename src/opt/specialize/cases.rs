//! Finds a variable that picks from a short table, as a facing does. What follows it is then worth
//! writing once for each of its values, since a direction that is a constant costs nothing.

use super::{Folder, Growth};
use crate::ir::{Binary, Label, Operand, Program, Statement, Term, Var, each_statement, size};

const MOST_CASES: usize = 8;
/// Fewer statements do not repay a branch that cannot be foreseen.
const LEAST_FOR_CASES: usize = 60;

/// How many values, from 0 on, pick an entry of some constant table in `rest`.
fn cases(program: &Program, var: Var, rest: &[Statement]) -> Option<usize> {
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

impl Folder<'_> {
    /// `rest` once for each likely value of what `statement` assigns, and once for any other.
    pub(super) fn by_cases(
        &mut self,
        statement: &Statement,
        rest: &[Statement],
        end: Option<Label>,
    ) -> Option<Vec<Statement>> {
        let (&Statement::Let(var, _), 1.., true) =
            (statement, self.growth.for_cases, self.is_in_loop)
        else {
            return None;
        };
        let (variable, test) = (&self.program.variables[var.index()], self.known.spare()?);
        if variable.is_mutable || variable.is_global || self.copies.contains_key(&var) {
            return None;
        }
        let count = cases(self.program, var, rest)?;
        if !(LEAST_FOR_CASES as u64 as usize..=self.growth.for_cases / count).contains(&size(rest))
        {
            return None;
        }
        self.growth.for_cases = 0;
        let before = (self.copies.clone(), self.versions.clone());
        let mut side = |value: Option<i64>, growth| {
            (self.copies, self.versions) = before.clone();
            self.copies.extend(value.map(|it| (var, (it.into(), 0))));
            let own = std::mem::replace(&mut self.growth, growth);
            let mut side = self.body(rest, end);
            self.drop_temporaries(&mut side);
            self.growth = own;
            side
        };
        let share = Growth {
            in_all: Growth::AMPLE.in_all / count,
            for_cases: 0,
            ..Growth::AMPLE
        };
        let mut all = side(None, Growth::NONE);
        for value in (0..count as i64).rev() {
            let is_it = Term::Binary(Binary::Equal, Operand::Var(var), value.into());
            let chosen = Statement::If(Operand::Var(test), side(Some(value), share), all);
            all = vec![Statement::Let(test, is_it), chosen];
        }
        (self.copies, self.versions) = before;
        self.forget_assigned(&all);
        Some(all)
    }
}
