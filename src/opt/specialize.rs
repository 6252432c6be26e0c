//! Folds into statements what is known not to change while they run.

use hashbrown::HashMap;

use crate::ir::{
    BufferId, FunctionId, Loop, LoopKind, Operand, Program, Statement, Term, Var, each_statement,
    size,
};

/// A loop is written out if that takes at most so many statements.
const MOST_UNROLLED: usize = 96;
const MOST_TRIPS: i64 = 4;

pub trait Known {
    fn value(&self, var: Var) -> Option<i64>;
    fn length(&self, buffer: BufferId) -> Option<i64>;
    fn item(&self, buffer: BufferId, index: i64) -> Option<i64>;
    /// A `Once` of this function does nothing.
    fn is_done(&self, function: FunctionId) -> bool;
}

/// In the result, an unrolled loop's temporaries are assigned once for each trip.
pub fn specialize(program: &Program, body: &[Statement], known: &dyn Known) -> Vec<Statement> {
    let mut folder = Folder {
        program,
        known,
        constants: HashMap::new(),
    };
    folder.body(body)
}

struct Folder<'a> {
    program: &'a Program,
    known: &'a dyn Known,
    /// The temporaries found to be constant.
    constants: HashMap<Var, i64>,
}

impl Folder<'_> {
    fn operand(&self, operand: Operand) -> Operand {
        let value = |var| self.constants.get(&var).copied().or(self.known.value(var));
        operand.var().and_then(value).map_or(operand, Operand::from)
    }

    fn term(&self, term: Term) -> Term {
        let term = term.map(|operand| self.operand(operand));
        let simple = match term {
            Term::Length(buffer) => self.known.length(buffer).map(Operand::from),
            Term::Load(buffer, Operand::Constant(index)) => {
                self.known.item(buffer, index).map(Operand::from)
            }
            _ => term.simplified(),
        };
        simple.map_or(term, Term::Copy)
    }

    fn assign(&mut self, var: Var, term: Term) -> Statement {
        let variable = &self.program.variables[var.index()];
        match term {
            Term::Copy(Operand::Constant(value)) if !variable.is_mutable && !variable.is_global => {
                self.constants.insert(var, value)
            }
            _ => self.constants.remove(&var),
        };
        Statement::Let(var, term)
    }

    fn body(&mut self, body: &[Statement]) -> Vec<Statement> {
        let mut folded = Vec::with_capacity(body.len());
        for statement in body {
            self.statement(statement, &mut folded);
            if folded.last().is_some_and(Statement::ends_body) {
                break;
            }
        }
        folded
    }

    fn statement(&mut self, statement: &Statement, folded: &mut Vec<Statement>) {
        use Statement::*;
        let made = match *statement {
            Let(var, term) => self.assign(var, self.term(term)),
            Checked(var, op, a, b, fault) => {
                let (a, b) = (self.operand(a), self.operand(b));
                let exact = match a.constant().zip(b.constant()) {
                    Some((a, b)) => op.checked(a, b).map(Operand::from),
                    None => Term::Binary(op, a, b).simplified(),
                };
                self.constants.remove(&var);
                exact.map_or(Checked(var, op, a, b, fault), |value| {
                    self.assign(var, Term::Copy(value))
                })
            }
            Store(buffer, index, value) => Store(buffer, self.operand(index), self.operand(value)),
            Push(buffer, value) => Push(buffer, self.operand(value)),
            Resize(buffer, len) => Resize(buffer, self.operand(len)),
            If(condition, ref then, ref otherwise) => match self.operand(condition) {
                Operand::Constant(0) => return folded.extend(self.body(otherwise)),
                Operand::Constant(_) => return folded.extend(self.body(then)),
                condition => If(condition, self.body(then), self.body(otherwise)),
            },
            Block(label, ref body) => Block(label, self.body(body)),
            Loop(ref repeated) => self.repeated(repeated),
            Call(function, ref arguments, ref results) => {
                let arguments = arguments.iter().map(|&argument| self.operand(argument));
                Call(function, arguments.collect(), results.clone())
            }
            Once(function) if self.known.is_done(function) => return,
            Sort(_) | Break(_) | Once(_) | Fault(_) => statement.clone(),
        };
        folded.push(made);
    }

    fn repeated(&mut self, Loop { label, kind, body }: &Loop) -> Statement {
        let (label, mut kind) = (*label, *kind);
        if let LoopKind::Count {
            counter,
            first,
            end,
        } = &mut kind
        {
            (*first, *end) = (self.operand(*first), self.operand(*end));
            if let Some((first, end)) = first.constant().zip(end.constant())
                && let trips @ ..=MOST_TRIPS = end.saturating_sub(first)
                && (trips <= 1 || trips as usize * size(body) <= MOST_UNROLLED)
            {
                return Statement::Block(label, self.unrolled(*counter, first..end, body));
            }
        }
        let body = self.body(body);
        Statement::Loop(Loop { label, kind, body })
    }

    fn unrolled(
        &mut self,
        counter: Var,
        trips: std::ops::Range<i64>,
        body: &[Statement],
    ) -> Vec<Statement> {
        let mut unrolled = Vec::new();
        for trip in trips {
            unrolled.push(self.assign(counter, Term::Copy(trip.into())));
            unrolled.extend(self.body(body));
            if unrolled.last().is_some_and(Statement::ends_body) {
                break;
            }
        }
        // What follows may be reached from any of the trips.
        each_statement(&unrolled, &mut |statement| {
            for var in statement.assigned() {
                self.constants.remove(var);
            }
        });
        unrolled
    }
}
