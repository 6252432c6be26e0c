//! Writes a program. Rust code that uses [`Int`] and [`Array`] reads as the program that it writes.

use std::cell::{Cell, RefCell};

use super::{
    Buffer, BufferId, Fault, FaultId, Function, FunctionId, Int, Interval, Name, Operand, Program,
    Statement, Term, Var, Variable, Width, each_statement,
};
use crate::diagnostic::Span;

#[derive(Default)]
pub struct Builder {
    pub(super) program: RefCell<Program>,
    /// The body that is being written.
    body: RefCell<Vec<Statement>>,
    /// For each function, whether it can fault.
    faulting: RefCell<Vec<bool>>,
    /// What is being written may run more than once.
    pub(super) repeats: Cell<bool>,
}

/// A buffer.
#[derive(Clone, Copy)]
pub struct Array<'b> {
    builder: &'b Builder,
    pub id: BufferId,
    range: Interval,
}

/// A function.
#[derive(Clone, Copy)]
pub struct Routine<'b> {
    builder: &'b Builder,
    pub id: FunctionId,
}

impl Builder {
    pub fn finish(&self) -> Program {
        self.program.take()
    }

    /// Grows with all that has been written, kept or not.
    pub fn work(&self) -> usize {
        self.program.borrow().variables.len()
    }

    pub fn int(&self, operand: impl Into<Operand>) -> Int<'_> {
        Int::new(self, operand.into())
    }

    pub(super) fn declare(
        &self,
        name: Name,
        is_global: bool,
        is_mutable: bool,
        range: Interval,
    ) -> Var {
        let variables = &mut self.program.borrow_mut().variables;
        variables.push(Variable {
            name,
            is_global,
            is_mutable,
            range,
        });
        Var(variables.len() as u32 - 1)
    }

    pub(super) fn temporary(&self, range: Interval) -> Var {
        self.declare("".into(), false, false, range)
    }

    /// A local variable, given its first value here.
    pub fn variable(&self, name: impl Into<Name>, first: impl Into<Operand>) -> Int<'_> {
        self.variable_in(name, Interval::ALL, first)
    }

    pub fn variable_in(
        &self,
        name: impl Into<Name>,
        range: Interval,
        first: impl Into<Operand>,
    ) -> Int<'_> {
        let variable = self.unset_variable(name, range);
        variable.set(first);
        variable
    }

    /// A local variable that is assigned before it is read.
    pub fn unset_variable(&self, name: impl Into<Name>, range: Interval) -> Int<'_> {
        self.int(Operand::Var(self.declare(name.into(), false, true, range)))
    }

    /// A variable that all functions and the host share.
    pub fn global(&self, name: impl Into<Name>, range: Interval) -> Int<'_> {
        self.int(Operand::Var(self.declare(name.into(), true, true, range)))
    }

    /// A global that is assigned at most once in a run, by the host or by one statement.
    pub fn fixed_global(&self, name: impl Into<Name>, range: Interval) -> Int<'_> {
        self.int(Operand::Var(self.declare(name.into(), true, false, range)))
    }

    pub fn array(&self, name: impl Into<Name>, width: Width) -> Array<'_> {
        self.buffer(name.into(), width, Vec::new())
    }

    /// A buffer that holds `data` for good.
    pub fn data(&self, name: impl Into<Name>, data: Vec<i64>) -> Array<'_> {
        let range = data.iter().copied().map(Interval::only);
        let range = range.reduce(Interval::union).unwrap_or(Interval::only(0));
        let program = self.program.borrow();
        let same = |buffer: &Buffer| !data.is_empty() && buffer.data == data;
        let known = program.buffers.iter().position(same);
        drop(program);
        match known {
            Some(index) => self.array_numbered(index, range),
            None => self.buffer(name.into(), Width::I64, data).holding(range),
        }
    }

    fn buffer(&self, name: Name, width: Width, data: Vec<i64>) -> Array<'_> {
        let buffers = &mut self.program.borrow_mut().buffers;
        buffers.push(Buffer { name, width, data });
        self.array_numbered(buffers.len() - 1, width.range())
    }

    fn array_numbered(&self, index: usize, range: Interval) -> Array<'_> {
        Array {
            builder: self,
            id: BufferId(index as u32),
            range,
        }
    }

    pub fn emit(&self, statement: Statement) {
        self.body.borrow_mut().push(statement);
    }

    /// Takes aside the statements that `write` makes. They run only if they are given to `append`.
    pub fn capture<T>(&self, write: impl FnOnce() -> T) -> (Vec<Statement>, T) {
        let outer = self.body.take();
        let result = write();
        (self.body.replace(outer), result)
    }

    pub fn append(&self, statements: Vec<Statement>) {
        self.body.borrow_mut().extend(statements);
    }

    pub fn may_fault(&self, body: &[Statement]) -> bool {
        let (faulting, mut faults) = (self.faulting.borrow(), false);
        each_statement(body, &mut |statement| {
            faults |= matches!(statement, Statement::Fault(_) | Statement::Checked(..))
                || statement.callee().is_some_and(|id| faulting[id.index()]);
        });
        faults
    }

    /// Whether what is written here may run more than once.
    pub fn repeats(&self) -> bool {
        self.repeats.get()
    }

    pub(super) fn fault_id(&self, reason: &'static str, span: Span) -> FaultId {
        let (faults, fault) = (
            &mut self.program.borrow_mut().faults,
            Fault { reason, span },
        );
        if faults.last() != Some(&fault) {
            faults.push(fault);
        }
        FaultId(faults.len() as u32 - 1)
    }

    pub fn reason(&self, fault: FaultId) -> &'static str {
        self.program.borrow().faults[fault.index()].reason
    }

    pub fn fault(&self, reason: &'static str, span: Span) {
        self.emit(Statement::Fault(self.fault_id(reason, span)));
    }

    pub fn fault_if(&self, condition: Int, reason: &'static str, span: Span) {
        self.when(condition, || self.fault(reason, span));
    }

    /// Writes a function with a parameter in each of these ranges. `write` gives its results.
    pub fn function<'b>(
        &'b self,
        name: impl Into<Name>,
        parameters: &[Interval],
        write: impl FnOnce(&[Int<'b>]) -> Vec<Int<'b>>,
    ) -> Routine<'b> {
        let parameters: Vec<_> = parameters.iter().map(|&it| self.temporary(it)).collect();
        let values = parameters.iter().map(|&var| self.int(Operand::Var(var)));
        let values: Vec<_> = values.collect();
        self.define(name.into(), parameters, true, || write(&values))
    }

    /// Writes a function that is called at most once in a run.
    pub fn stage(&self, name: impl Into<Name>, write: impl FnOnce()) -> Routine<'_> {
        self.define(name.into(), Vec::new(), false, || {
            write();
            Vec::new()
        })
    }

    fn define<'b>(
        &'b self,
        name: Name,
        parameters: Vec<Var>,
        repeats: bool,
        write: impl FnOnce() -> Vec<Int<'b>>,
    ) -> Routine<'b> {
        let outer = self.repeats.replace(repeats);
        let (body, results) = self.capture(write);
        self.repeats.set(outer);
        let may_fault = self.may_fault(&body);
        self.faulting.borrow_mut().push(may_fault);
        let functions = &mut self.program.borrow_mut().functions;
        functions.push(Function {
            name,
            is_stage: !repeats,
            parameters,
            results: results.into_iter().map(Operand::from).collect(),
            body,
        });
        Routine {
            builder: self,
            id: FunctionId(functions.len() as u32 - 1),
        }
    }
}

impl<'b> Routine<'b> {
    pub fn call(self, arguments: &[Int<'b>]) -> Vec<Int<'b>> {
        let builder = self.builder;
        let given = builder.program.borrow().functions[self.id.index()]
            .results
            .clone();
        let receive = |&result| builder.temporary(builder.int(result).range());
        let results: Vec<_> = given.iter().map(receive).collect();
        let values = results.iter().map(|&var| builder.int(Operand::Var(var)));
        let values = values.collect();
        let arguments = arguments.iter().map(|&value| value.into()).collect();
        builder.emit(Statement::Call(self.id, arguments, results));
        values
    }

    /// Calls it, unless this run has already done so.
    pub fn ensure(self) {
        let program = self.builder.program.borrow();
        if !program.functions[self.id.index()].body.is_empty() {
            self.builder.emit(Statement::Once(self.id));
        }
    }
}

impl<'b> Array<'b> {
    pub fn builder(self) -> &'b Builder {
        self.builder
    }

    pub fn width(self) -> Width {
        self.builder.program.borrow().buffers[self.id.index()].width
    }

    /// Promises that whatever is read from it lies in `range`.
    pub fn holding(self, range: Interval) -> Self {
        Self { range, ..self }
    }

    pub fn get(self, index: impl Into<Operand>) -> Int<'b> {
        let term = Term::Load(self.id, index.into());
        Int::computed(self.builder, term, self.range)
    }

    pub fn len(self) -> Int<'b> {
        Int::computed(self.builder, Term::Length(self.id), Interval::SIZE)
    }

    pub fn set(self, index: impl Into<Operand>, value: impl Into<Operand>) {
        let store = Statement::Store(self.id, index.into(), value.into());
        self.builder.emit(store);
    }

    pub fn push(self, value: impl Into<Operand>) {
        self.builder.emit(Statement::Push(self.id, value.into()));
    }

    pub fn pop(self) -> Int<'b> {
        let last = self.len() - 1;
        let item = self.get(last);
        self.resize(last);
        item
    }

    pub fn resize(self, len: impl Into<Operand>) {
        self.builder.emit(Statement::Resize(self.id, len.into()));
    }

    pub fn clear(self) {
        self.resize(0);
    }

    /// Makes it `len` zeros.
    pub fn reset(self, len: impl Into<Operand>) {
        self.clear();
        self.resize(len);
    }

    pub fn sort(self) {
        self.builder.emit(Statement::Sort(self.id));
    }

    /// Goes through the items that it has now.
    pub fn each(self, visit: impl FnOnce(Int<'b>)) {
        let builder = self.builder;
        builder.count(0, self.len(), |index| visit(self.get(index)));
    }
}
