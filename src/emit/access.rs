//! What each function reads and writes, besides its own variables.

use hashbrown::HashSet;

use crate::ir::{BufferId, Program, Statement, Term, Var, each_statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    Var(Var),
    Buffer(BufferId),
}

#[derive(Clone, Default)]
pub struct Access {
    pub reads: HashSet<Resource>,
    pub writes: HashSet<Resource>,
    pub may_fault: bool,
}

impl Access {
    /// One for each function. It takes in those callees that are `followed`, by their index.
    pub fn of_functions(program: &Program, followed: impl Fn(usize) -> bool) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let global =
            |var: Var| (program.variables[var.index()].is_global).then_some(Resource::Var(var));
        for function in &program.functions {
            let mut own = Self::default();
            let results = function.results.iter().filter_map(|it| it.var());
            own.reads.extend(results.filter_map(global));
            each_statement(&function.body, &mut |statement| {
                statement.each_read(|var| own.reads.extend(global(var)));
                if let Statement::Let(_, Term::Load(buffer, _) | Term::Length(buffer)) = statement {
                    own.reads.insert(Resource::Buffer(*buffer));
                }
                own.writes
                    .extend(statement.assigned().iter().copied().filter_map(global));
                own.writes.extend(statement.written().map(Resource::Buffer));
                own.may_fault |= matches!(statement, Statement::Fault(_) | Statement::Checked(..));
                if let Some(callee) = statement.callee().filter(|it| followed(it.index())) {
                    own.add(&all[callee.index()]);
                }
            });
            all.push(own);
        }
        all
    }

    pub fn add(&mut self, other: &Self) {
        self.reads.extend(&other.reads);
        self.writes.extend(&other.writes);
        self.may_fault |= other.may_fault;
    }

    /// Whether it matters which of the two runs first, faults apart.
    pub fn conflicts(&self, other: &Self) -> bool {
        !(self.writes.is_disjoint(&other.reads)
            && self.writes.is_disjoint(&other.writes)
            && self.reads.is_disjoint(&other.writes))
    }

    pub fn is_pure(&self) -> bool {
        self.writes.is_empty() && !self.may_fault
    }
}
