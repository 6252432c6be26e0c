//! Gives a local a new identity each time that it is wholly replaced, so that each value can be
//! folded, or dropped, by itself.

use hashbrown::HashMap;

use super::tree::{Expr, Kind, Op, Stmt};
use crate::ir::{Var, Variable};

pub fn split_variables(body: &mut [Stmt], variables: &mut Vec<Variable>) {
    let totals = mentions(body);
    split(body, variables, &totals);
}

fn mentions(body: &[Stmt]) -> HashMap<Var, usize> {
    let mut counts = HashMap::new();
    for statement in body {
        statement.each(&mut |it| {
            it.each_read(|var| *counts.entry(var).or_default() += 1);
            (it.assigned().iter()).for_each(|&var| *counts.entry(var).or_default() += 1);
        });
    }
    counts
}

fn split(body: &mut [Stmt], variables: &mut Vec<Variable>, totals: &HashMap<Var, usize>) {
    let own = mentions(body);
    // What each variable is now called; `None` if it may bring a value into this body.
    let mut current: HashMap<Var, Option<Var>> = HashMap::new();
    for statement in body {
        let replaced = match statement.kind {
            Kind::Assign(var) if statement.exprs[0].reads_of(var) == 0 => Some(var),
            _ => None,
        };
        if let Some(var) = replaced {
            match current.get(&var) {
                None if !variables[var.index()].is_global && own.get(&var) == totals.get(&var) => {
                    current.insert(var, Some(var));
                }
                Some(Some(_)) => {
                    current.insert(var, Some(Var(variables.len() as u32)));
                    variables.push(variables[var.index()].clone());
                }
                _ => {}
            }
        }
        rename(statement, &mut |var| {
            current.entry(var).or_default().unwrap_or(var)
        });
        (statement.bodies.iter_mut()).for_each(|inner| split(inner, variables, totals));
    }
}

fn rename(statement: &mut Stmt, new: &mut impl FnMut(Var) -> Var) {
    fn rename_in(expr: &mut Expr, new: &mut impl FnMut(Var) -> Var) {
        if let Op::Var(var) = &mut expr.op {
            *var = new(*var);
        }
        expr.operands.iter_mut().for_each(|it| rename_in(it, new));
    }
    match &mut statement.kind {
        Kind::Assign(var) | Kind::Count(_, var) => *var = new(*var),
        Kind::Call(_, results) => results.iter_mut().for_each(|var| *var = new(*var)),
        _ => {}
    }
    statement.exprs.iter_mut().for_each(|it| rename_in(it, new));
    (statement.bodies.iter_mut().flatten()).for_each(|it| rename(it, new));
}
