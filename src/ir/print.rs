//! A program as text.

use std::fmt::{self, Display, Formatter};

use super::{BufferId, FunctionId, LoopKind, Operand, Program, Statement, Term, Var};

impl Display for Program {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for (function, id) in self.functions.iter().zip(0..) {
            if function.body.is_empty() {
                continue;
            }
            let parameters = self.vars(&function.parameters);
            writeln!(out, "{}({parameters}):", self.function(FunctionId(id)))?;
            write!(out, "{}", self.text(&function.body, 1))?;
            if !function.results.is_empty() {
                writeln!(out, "  return {}", self.operands(&function.results))?;
            }
        }
        Ok(())
    }
}

impl Program {
    /// Statements of this program, a line each.
    pub fn text(&self, body: &[Statement], depth: usize) -> String {
        let (indent, mut text) = ("  ".repeat(depth), String::new());
        for statement in body {
            let [first, second] = statement.bodies().map(|inner| self.text(inner, depth + 1));
            text += &format!("{indent}{}\n{first}", self.head(statement));
            if !second.is_empty() {
                text += &format!("{indent}else:\n{second}");
            }
        }
        text
    }

    fn head(&self, statement: &Statement) -> String {
        let one = |operand: &Operand| self.operands(&[*operand]);
        match statement {
            Statement::Let(var, term) => format!("{} = {}", self.var(*var), self.term(*term)),
            Statement::Checked(var, op, a, b, _) => {
                let value = self.term(Term::Binary(*op, *a, *b));
                format!("{} = checked {value}", self.var(*var))
            }
            Statement::Store(id, index, value) => {
                format!("{}[{}] = {}", self.buffer(*id), one(index), one(value))
            }
            Statement::Push(id, value) => format!("push {}, {}", self.buffer(*id), one(value)),
            Statement::Resize(id, len) => format!("resize {}, {}", self.buffer(*id), one(len)),
            Statement::Sort(id) => format!("sort {}", self.buffer(*id)),
            Statement::If(condition, ..) => format!("if {}:", one(condition)),
            Statement::Block(label, _) => format!("block L{}:", label.0),
            Statement::Loop(repeated) => match &repeated.kind {
                LoopKind::Endless => format!("loop L{}:", repeated.label.0),
                LoopKind::Retry => format!("retry L{}:", repeated.label.0),
                LoopKind::Count {
                    counter,
                    first,
                    end,
                } => format!(
                    "for {} in {}..{}:",
                    self.var(*counter),
                    one(first),
                    one(end)
                ),
            },
            Statement::Break(label) => format!("break L{}", label.0),
            Statement::Call(id, arguments, results) => {
                let (name, arguments) = (self.function(*id), self.operands(arguments));
                format!("({}) = {name}({arguments})", self.vars(results))
            }
            Statement::Once(id) => format!("once {}", self.function(*id)),
            Statement::Fault(id) => format!("fault {:?}", self.faults[id.index()].reason),
        }
    }

    fn term(&self, term: Term) -> String {
        match term {
            Term::Copy(a) => self.operands(&[a]),
            Term::Unary(op, a) => format!("{op:?}({})", self.operands(&[a])),
            Term::Binary(op, a, b) => format!("{op:?}({})", self.operands(&[a, b])),
            Term::Select(a, b, c) => format!("Select({})", self.operands(&[a, b, c])),
            Term::Load(id, index) => format!("{}[{}]", self.buffer(id), self.operands(&[index])),
            Term::Length(id) => format!("Length({})", self.buffer(id)),
        }
    }

    fn operands(&self, operands: &[Operand]) -> String {
        let texts = operands.iter().map(|operand| match *operand {
            Operand::Constant(value) => value.to_string(),
            Operand::Var(var) => self.var(var),
        });
        texts.collect::<Vec<_>>().join(", ")
    }

    fn vars(&self, vars: &[Var]) -> String {
        self.operands(&vars.iter().copied().map(Operand::Var).collect::<Vec<_>>())
    }

    fn var(&self, var: Var) -> String {
        let variable = &self.variables[var.index()];
        let mark = if variable.is_global { '@' } else { '%' };
        format!("{}{mark}{}", variable.name, var.0)
    }

    fn buffer(&self, id: BufferId) -> String {
        format!("{}#{}", self.buffers[id.index()].name, id.0)
    }

    fn function(&self, id: FunctionId) -> String {
        format!("{}.{}", self.functions[id.index()].name, id.0)
    }
}
