//! Checks what the passes and the back ends take for granted.

use super::{Binary, Label, LoopKind, Program, Statement, Var};

struct Verifier<'p> {
    program: &'p Program,
    function: usize,
    /// For each variable, the function in which it was last assigned.
    assigned_in: Vec<Option<usize>>,
    labels: Vec<Label>,
}

pub fn verify(program: &Program) -> Result<(), String> {
    let mut verifier = Verifier {
        program,
        function: 0,
        assigned_in: vec![None; program.variables.len()],
        labels: Vec::new(),
    };
    for (index, function) in program.functions.iter().enumerate() {
        verifier.function = index;
        let check = |verifier: &mut Verifier| {
            let mut parameters = function.parameters.iter();
            parameters.try_for_each(|&var| verifier.assign(var))?;
            verifier.body(&function.body)
        };
        check(&mut verifier).map_err(|flaw| format!("in {}: {flaw}", function.name))?;
    }
    Ok(())
}

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(flaw()) }
}

impl Verifier<'_> {
    fn assign(&mut self, var: Var) -> Result<(), String> {
        let variable = &self.program.variables[var.index()];
        let Some(earlier) = self.assigned_in[var.index()].replace(self.function) else {
            return Ok(());
        };
        require(variable.is_mutable, || format!("{var:?} is assigned twice"))?;
        require(variable.is_global || earlier == self.function, || {
            format!("{var:?} is local to two functions")
        })
    }

    fn body(&mut self, body: &[Statement]) -> Result<(), String> {
        body.iter().try_for_each(|it| self.statement(it))
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), String> {
        let mut foreign = None;
        statement.each_read(|var| {
            let is_local = !self.program.variables[var.index()].is_global;
            if is_local && self.assigned_in[var.index()].is_some_and(|it| it != self.function) {
                foreign = Some(var);
            }
        });
        require(foreign.is_none(), || {
            format!("{foreign:?} is local to another function")
        })?;
        let mut assigned = statement.assigned().iter();
        assigned.try_for_each(|&var| self.assign(var))?;
        self.check_kind(statement)?;

        let outer = self.labels.len();
        self.labels.extend(match statement {
            Statement::Block(label, _) => Some(*label),
            Statement::Loop(repeated) => Some(repeated.label),
            _ => None,
        });
        let mut bodies = statement.bodies().into_iter();
        bodies.try_for_each(|body| self.body(body))?;
        self.labels.truncate(outer);
        Ok(())
    }

    fn check_kind(&self, statement: &Statement) -> Result<(), String> {
        let program = self.program;
        let fits = |id: super::FunctionId, arguments: usize, results: usize| {
            let callee = &program.functions[id.index()];
            id.index() < self.function
                && (callee.parameters.len(), callee.results.len()) == (arguments, results)
        };
        let holds = match statement {
            Statement::Break(label) => self.labels.contains(label),
            Statement::Call(id, arguments, results) => fits(*id, arguments.len(), results.len()),
            Statement::Once(id) => fits(*id, 0, 0),
            Statement::Checked(_, op, ..) => {
                matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply)
            }
            Statement::Loop(repeated) => match repeated.kind {
                LoopKind::Count { end, .. } => end
                    .var()
                    .is_none_or(|end| !program.variables[end.index()].is_mutable),
                _ => true,
            },
            _ => (statement.written()).is_none_or(|id| program.buffers[id.index()].data.is_empty()),
        };
        require(holds, || format!("{statement:?} is not allowed here"))
    }
}
