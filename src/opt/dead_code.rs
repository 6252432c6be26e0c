//! Removes what has no effect. The lowering relies on this: it writes whatever a value might need.

use std::mem::take;

use crate::ir::{FunctionId, LoopKind, Program, Statement, Term, Var, Variable, each_statement};

/// Also empties each function that no entry can reach.
pub fn remove_dead_code(program: &mut Program, entries: &[FunctionId]) {
    let mut sweep = Sweep::new(&program.variables, program.labels);
    let mut reached = vec![false; program.functions.len()];
    entries.iter().for_each(|id| reached[id.index()] = true);
    for (index, function) in program.functions.iter_mut().enumerate().rev() {
        if !reached[index] {
            function.body = Vec::new();
            continue;
        }
        let results = function.results.iter().filter_map(|result| result.var());
        sweep.clean(&mut function.body, results);
        each_statement(&function.body, &mut |statement| {
            if let Some(callee) = statement.callee() {
                reached[callee.index()] = true;
            }
        });
    }
}

/// For a body after which the locals `needed` are read.
pub fn remove_dead_statements(
    program: &Program,
    body: &mut Vec<Statement>,
    needed: impl Iterator<Item = Var>,
) {
    Sweep::new(&program.variables, program.labels).clean(body, needed);
}

struct Sweep<'p> {
    variables: &'p [Variable],
    reads: Vec<i32>,
    breaks: Vec<i32>,
}

impl<'p> Sweep<'p> {
    fn new(variables: &'p [Variable], labels: u32) -> Self {
        Self {
            variables,
            reads: vec![0; variables.len()],
            breaks: vec![0; labels as usize],
        }
    }

    fn clean(&mut self, body: &mut Vec<Statement>, needed: impl Iterator<Item = Var>) {
        needed.for_each(|var| self.reads[var.index()] += 1);
        self.count(body, 1);
        self.body(body);
    }

    fn count(&mut self, body: &[Statement], change: i32) {
        each_statement(body, &mut |statement| {
            statement.each_read(|var| self.reads[var.index()] += change);
            if let Statement::Break(label) = statement {
                self.breaks[label.index()] += change;
            }
        });
    }

    /// Goes backwards, so that dropping a statement frees those that fed it.
    fn body(&mut self, body: &mut Vec<Statement>) {
        if let Some(last) = body.iter().position(Statement::ends_body) {
            self.count(&body.split_off(last + 1), -1);
        }
        let mut kept = Vec::with_capacity(body.len());
        while let Some(mut statement) = body.pop() {
            if self.is_needed(&mut statement) {
                kept.push(statement);
                continue;
            }
            statement.each_read(|var| self.reads[var.index()] -= 1);
            if let Statement::Block(_, inner) = &mut statement {
                kept.extend(take(inner).into_iter().rev());
            }
        }
        kept.reverse();
        *body = kept;
        self.merge_copies(body);
    }

    /// Of a block, only its label may be needless.
    fn is_needed(&mut self, statement: &mut Statement) -> bool {
        match statement {
            Statement::Let(var, _) => {
                self.reads[var.index()] > 0 || self.variables[var.index()].is_global
            }
            Statement::If(_, then, otherwise) => {
                self.body(otherwise);
                self.body(then);
                !(then.is_empty() && otherwise.is_empty())
            }
            Statement::Block(label, inner) => {
                self.body(inner);
                if matches!(inner.last(), Some(Statement::Break(last)) if last == label) {
                    inner.pop();
                    self.breaks[label.index()] -= 1;
                }
                self.breaks[label.index()] > 0
            }
            Statement::Loop(repeated) => {
                self.body(&mut repeated.body);
                !(repeated.body.is_empty() && matches!(repeated.kind, LoopKind::Count { .. }))
            }
            _ => true,
        }
    }

    /// Makes `t = term; x = t` one statement, where nothing else reads `t`.
    fn merge_copies(&mut self, body: &mut Vec<Statement>) {
        body.dedup_by(|second, first| match (first, second) {
            (Statement::Let(made, _), Statement::Let(target, Term::Copy(read)))
                if read.var() == Some(*made)
                    && self.reads[made.index()] == 1
                    && !self.variables[made.index()].is_global =>
            {
                self.reads[made.index()] = 0;
                *made = *target;
                true
            }
            _ => false,
        });
    }
}
