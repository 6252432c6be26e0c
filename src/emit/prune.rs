//! Keeps only what bears on the output or on a fault. With no host to read them, that leaves out
//! whole globals and buffers, which `opt::remove_dead_code` must keep.

use crate::ir::{BufferId, FunctionId, Label, Program, Statement, Term};

struct Needs {
    variables: Vec<bool>,
    buffers: Vec<bool>,
    called: Vec<bool>,
    /// For each function, whether it does anything that is needed, besides giving results.
    acts: Vec<bool>,
    has_grown: bool,
}

/// Calls of `spared` stay, even if it does nothing yet.
pub fn prune(
    program: &mut Program,
    entry: FunctionId,
    output: BufferId,
    spared: Option<FunctionId>,
) {
    let functions = &mut program.functions;
    (functions.iter_mut()).for_each(|it| retain(&mut it.body, &|_| true));
    let mut needs = Needs {
        variables: vec![false; program.variables.len()],
        buffers: vec![false; program.buffers.len()],
        called: vec![false; functions.len()],
        acts: vec![false; functions.len()],
        has_grown: true,
    };
    (needs.called[entry.index()], needs.buffers[output.index()]) = (true, true);
    while std::mem::take(&mut needs.has_grown) {
        for (index, function) in functions.iter().enumerate() {
            let acts = (function.body.iter()).any(|it| needs.matters(it, &mut Vec::new()));
            needs.acts[index] = acts || spared.is_some_and(|it| it.index() == index);
        }
        for (index, function) in functions.iter().enumerate().rev() {
            if needs.called[index] {
                for var in function.results.iter().filter_map(|it| it.var()) {
                    mark(&mut needs.variables[var.index()], &mut needs.has_grown);
                }
                needs.mark_body(&function.body);
            }
        }
    }
    for (function, &is_called) in functions.iter_mut().zip(&needs.called) {
        retain(&mut function.body, &|it| {
            is_called && needs.matters(it, &mut Vec::new())
        });
    }
}

fn mark(flag: &mut bool, has_grown: &mut bool) {
    *has_grown |= !std::mem::replace(flag, true);
}

pub fn bodies_mut(statement: &mut Statement) -> Vec<&mut Vec<Statement>> {
    match statement {
        Statement::If(_, then, otherwise) => vec![then, otherwise],
        Statement::Block(_, body) => vec![body],
        Statement::Loop(repeated) => vec![&mut repeated.body],
        _ => Vec::new(),
    }
}

/// Also drops what cannot be reached.
fn retain(body: &mut Vec<Statement>, is_kept: &dyn Fn(&Statement) -> bool) {
    if let Some(last) = body.iter().position(Statement::ends_body) {
        body.truncate(last + 1);
    }
    body.retain(is_kept);
    (body.iter_mut().flat_map(bodies_mut)).for_each(|inner| retain(inner, is_kept));
}

impl Needs {
    /// A break to one of the `inner` labels does not matter in itself.
    fn matters(&self, statement: &Statement, inner: &mut Vec<Label>) -> bool {
        let outer = inner.len();
        match statement {
            Statement::Fault(_) | Statement::Checked(..) => return true,
            Statement::Break(label) => return !inner.contains(label),
            Statement::Block(label, _) => inner.push(*label),
            Statement::Loop(repeated) => inner.push(repeated.label),
            _ => {}
        }
        let is_loop = matches!(statement, Statement::Loop(_));
        let matters = (statement.assigned().iter())
            .any(|it| !is_loop && self.variables[it.index()])
            || statement
                .written()
                .is_some_and(|it| self.buffers[it.index()])
            || statement.callee().is_some_and(|it| self.acts[it.index()])
            || (statement.bodies().into_iter().flatten()).any(|it| self.matters(it, inner));
        inner.truncate(outer);
        matters
    }

    fn mark_body(&mut self, body: &[Statement]) {
        for statement in body.iter().rev() {
            if !self.matters(statement, &mut Vec::new()) {
                continue;
            }
            statement
                .bodies()
                .into_iter()
                .for_each(|inner| self.mark_body(inner));
            statement.each_read(|var| mark(&mut self.variables[var.index()], &mut self.has_grown));
            if let Statement::Let(_, Term::Load(buffer, _) | Term::Length(buffer)) = statement {
                mark(&mut self.buffers[buffer.index()], &mut self.has_grown);
            }
            if let Some(callee) = statement.callee() {
                mark(&mut self.called[callee.index()], &mut self.has_grown);
            }
        }
    }
}
