//! The parts of statements, for passes over a program.

use super::{BufferId, FunctionId, LoopKind, Operand, Statement, Term, Var};

/// Visits each statement, and then those within it.
pub fn each_statement<'s>(body: &'s [Statement], visit: &mut impl FnMut(&'s Statement)) {
    for statement in body {
        visit(statement);
        for inner in statement.bodies() {
            each_statement(inner, visit);
        }
    }
}

/// How many statements there are, at any depth.
pub fn size(body: &[Statement]) -> usize {
    let mut count = 0;
    each_statement(body, &mut |_| count += 1);
    count
}

impl Term {
    pub fn map(self, mut change: impl FnMut(Operand) -> Operand) -> Self {
        match self {
            Self::Copy(a) => Self::Copy(change(a)),
            Self::Unary(op, a) => Self::Unary(op, change(a)),
            Self::Binary(op, a, b) => Self::Binary(op, change(a), change(b)),
            Self::Select(a, b, c) => Self::Select(change(a), change(b), change(c)),
            Self::Load(buffer, index) => Self::Load(buffer, change(index)),
            Self::Length(_) => self,
        }
    }
}

impl Statement {
    pub fn bodies(&self) -> [&[Statement]; 2] {
        match self {
            Self::If(_, then, otherwise) => [then, otherwise],
            Self::Block(_, body) => [body, &[]],
            Self::Loop(repeated) => [&repeated.body, &[]],
            _ => [&[], &[]],
        }
    }

    /// Visits the variables that it reads, leaving out the statements within it.
    pub fn each_read(&self, mut visit: impl FnMut(Var)) {
        let mut read = |operand: Operand| {
            operand.var().map(&mut visit);
            operand
        };
        match *self {
            Self::Let(_, term) => _ = term.map(read),
            Self::Checked(_, _, a, b, _) | Self::Store(_, a, b) => _ = [a, b].map(read),
            Self::Push(_, a) | Self::Resize(_, a) | Self::If(a, ..) => _ = read(a),
            Self::Loop(ref repeated) => {
                if let LoopKind::Count { first, end, .. } = repeated.kind {
                    _ = [first, end].map(read);
                }
            }
            Self::Call(_, ref arguments, _) => arguments.iter().for_each(|&a| _ = read(a)),
            _ => {}
        }
    }

    pub fn assigned(&self) -> &[Var] {
        match self {
            Self::Let(var, _) | Self::Checked(var, ..) => std::slice::from_ref(var),
            Self::Call(_, _, results) => results,
            Self::Loop(repeated) => match &repeated.kind {
                LoopKind::Count { counter, .. } => std::slice::from_ref(counter),
                _ => &[],
            },
            _ => &[],
        }
    }

    pub fn callee(&self) -> Option<FunctionId> {
        match *self {
            Self::Call(function, ..) | Self::Once(function) => Some(function),
            _ => None,
        }
    }

    /// The buffer whose length it may change.
    pub fn resized(&self) -> Option<BufferId> {
        match *self {
            Self::Push(buffer, _) | Self::Resize(buffer, _) => Some(buffer),
            _ => None,
        }
    }

    /// The buffer that it changes in any way.
    pub fn written(&self) -> Option<BufferId> {
        match *self {
            Self::Store(buffer, ..) | Self::Sort(buffer) => Some(buffer),
            _ => self.resized(),
        }
    }

    /// Nothing after it in the same body can run.
    pub fn ends_body(&self) -> bool {
        matches!(self, Self::Break(_) | Self::Fault(_))
    }
}
