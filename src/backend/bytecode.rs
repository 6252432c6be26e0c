//! The IR as a flat list of operations on the words of a [`Memory`].

use hashbrown::HashMap;

use super::memory::{Memory, Part};
use crate::ir::{
    Binary, BufferId, FaultId, FunctionId, Label, Loop, LoopKind, Operand, Program, Statement,
    Term, Unary, Var, each_statement,
};

/// An index into `Memory::words`.
pub type Word = u32;

/// A word that is written stands first.
#[derive(Clone, Copy)]
pub enum Op {
    Copy(Word, Word),
    Add(Word, Word, Word),
    Unary(Word, Unary, Word),
    Binary(Word, Binary, Word, Word),
    Checked(Word, Binary, Word, Word, FaultId),
    Select(Word, Word, Word, Word),
    Load(Word, BufferId, Word),
    Store(BufferId, Word, Word),
    Push(BufferId, Word),
    Resize(BufferId, Word),
    Sort(BufferId),
    /// Jumps to the label if the operation gives 0.
    JumpUnless(Binary, Word, Word, Label),
    Jump(Label),
    /// Notes the work done before a loop.
    Enter(Word),
    /// Goes round a loop of `Bytecode::loops`.
    Repeat(u32),
    Call(FunctionId),
    Once(FunctionId),
    Fault(FaultId),
    Return,
}

pub struct LoopInfo {
    pub function: FunctionId,
    pub label: Label,
    pub kind: LoopKind,
    /// Where a trip begins.
    pub head: usize,
    /// The word that its `Enter` writes.
    pub entered: Word,
    /// In statements, with those of the functions that it calls.
    pub size: usize,
}

#[derive(Default)]
pub struct Bytecode {
    pub ops: Vec<Op>,
    /// Where each function begins.
    pub entries: Vec<usize>,
    /// Where each label leads: the program's, then those made here.
    pub targets: Vec<usize>,
    pub loops: Vec<LoopInfo>,
    /// Words for machine code: its count down to the next look at the budget, its session, and
    /// what the host last answered.
    pub native_words: [Word; 3],
    sizes: Vec<usize>,
}

struct Writer<'a> {
    program: &'a Program,
    memory: &'a mut Memory,
    code: Bytecode,
    constants: HashMap<i64, Word>,
    reads: Vec<u32>,
}

impl Bytecode {
    pub fn new(program: &Program, memory: &mut Memory) -> Self {
        let mut reads = vec![0; program.variables.len()];
        for function in &program.functions {
            let mut read = |var: Var| reads[var.index()] += 1;
            each_statement(&function.body, &mut |it| it.each_read(&mut read));
            (function.results.iter().filter_map(|it| it.var())).for_each(read);
        }
        let code = Self {
            targets: vec![0; program.labels as usize],
            native_words: [(); 3].map(|()| memory.add_word(0)),
            ..Self::default()
        };
        let mut writer = Writer {
            program,
            memory,
            code,
            constants: HashMap::new(),
            reads,
        };
        for function in &program.functions {
            writer.code.entries.push(writer.code.ops.len());
            writer.body(&function.body);
            writer.code.ops.push(Op::Return);
            let size = writer.size(&function.body, true);
            writer.code.sizes.push(size);
        }
        writer.code
    }

    /// In statements, with those of the functions that it calls.
    pub fn size(&self, function: FunctionId) -> usize {
        self.sizes[function.index()]
    }
}

impl Writer<'_> {
    fn size(&self, body: &[Statement], with_stages: bool) -> usize {
        let (mut size, mut callees) = (0, Vec::new());
        each_statement(body, &mut |statement| {
            size += 1;
            let is_counted = with_stages || matches!(statement, Statement::Call(..));
            let callee = statement.callee().filter(|_| is_counted);
            callees.extend(callee.filter(|callee| !callees.contains(callee)));
        });
        let called = callees.into_iter().map(|callee| self.code.size(callee));
        (size + called.sum::<usize>()).min(self.program.variables.len() * 4)
    }

    fn word(&mut self, operand: impl Into<Operand>) -> Word {
        match operand.into() {
            Operand::Var(var) => var.0,
            Operand::Constant(value) => {
                let memory = &mut self.memory;
                *(self.constants.entry(value)).or_insert_with(|| memory.add_word(value))
            }
        }
    }

    fn new_label(&mut self) -> Label {
        self.code.targets.push(0);
        Label(self.code.targets.len() as u32 - 1)
    }

    fn place(&mut self, label: Label) {
        self.code.targets[label.index()] = self.code.ops.len();
    }

    fn body(&mut self, mut body: &[Statement]) {
        while let [statement, rest @ ..] = body {
            body = rest;
            // A test that only a branch reads becomes part of it.
            if let Statement::Let(var, Term::Binary(op, a, b)) = *statement
                && let [Statement::If(condition, then, otherwise), rest @ ..] = rest
                && condition.var() == Some(var)
                && self.reads[var.index()] == 1
                && !self.program.variables[var.index()].is_global
            {
                self.branch((op, a, b), then, otherwise);
                body = rest;
            } else {
                self.statement(statement);
            }
        }
    }

    fn branch(
        &mut self,
        (op, a, b): (Binary, Operand, Operand),
        then: &[Statement],
        otherwise: &[Statement],
    ) {
        let (a, b) = (self.word(a), self.word(b));
        if let ([], &[Statement::Break(label)]) = (then, otherwise) {
            return self.code.ops.push(Op::JumpUnless(op, a, b, label));
        }
        let (second, end) = (self.new_label(), self.new_label());
        self.code.ops.push(Op::JumpUnless(op, a, b, second));
        self.body(then);
        if !otherwise.is_empty() {
            self.code.ops.push(Op::Jump(end));
        }
        self.place(second);
        self.body(otherwise);
        self.place(end);
    }

    fn term(&mut self, to: Word, term: Term) -> Op {
        match term {
            Term::Copy(a) => Op::Copy(to, self.word(a)),
            Term::Unary(op, a) => Op::Unary(to, op, self.word(a)),
            Term::Binary(Binary::Add, a, b) => Op::Add(to, self.word(a), self.word(b)),
            Term::Binary(op, a, b) => Op::Binary(to, op, self.word(a), self.word(b)),
            Term::Select(a, b, c) => Op::Select(to, self.word(a), self.word(b), self.word(c)),
            Term::Load(buffer, index) => Op::Load(to, buffer, self.word(index)),
            Term::Length(buffer) => Op::Copy(to, self.memory.part(buffer, Part::Length) as Word),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let op = match *statement {
            Statement::Let(var, term) => self.term(var.0, term),
            Statement::Checked(var, op, a, b, fault) => {
                Op::Checked(var.0, op, self.word(a), self.word(b), fault)
            }
            Statement::Store(buffer, a, b) => Op::Store(buffer, self.word(a), self.word(b)),
            Statement::Push(buffer, value) => Op::Push(buffer, self.word(value)),
            Statement::Resize(buffer, len) => Op::Resize(buffer, self.word(len)),
            Statement::Sort(buffer) => Op::Sort(buffer),
            Statement::If(condition, ref then, ref otherwise) => {
                return self.branch((Binary::NotEqual, condition, 0.into()), then, otherwise);
            }
            Statement::Block(label, ref body) => {
                self.body(body);
                return self.place(label);
            }
            Statement::Loop(ref repeated) => return self.repeated(repeated),
            Statement::Break(label) => Op::Jump(label),
            Statement::Call(function, ref arguments, ref results) => {
                let callee = &self.program.functions[function.index()];
                self.copy(&callee.parameters, arguments);
                self.code.ops.push(Op::Call(function));
                return self.copy(results, &callee.results);
            }
            Statement::Once(function) => Op::Once(function),
            Statement::Fault(fault) => Op::Fault(fault),
        };
        self.code.ops.push(op);
    }

    fn copy(&mut self, targets: &[Var], values: &[Operand]) {
        for (target, &value) in targets.iter().zip(values) {
            let copy = Op::Copy(target.0, self.word(value));
            self.code.ops.push(copy);
        }
    }

    fn repeated(
        &mut self,
        &Loop {
            label,
            kind,
            ref body,
        }: &Loop,
    ) {
        let entered = self.memory.add_word(0);
        self.code.ops.push(Op::Enter(entered));
        let mut head = self.code.ops.len();
        if let LoopKind::Count {
            counter,
            first,
            end,
        } = kind
        {
            self.copy(&[counter], &[first]);
            head += 1;
            let (end, one) = (self.word(end), self.word(1));
            (self.code.ops).push(Op::JumpUnless(Binary::Less, counter.0, end, label));
            self.body(body);
            self.code.ops.push(Op::Add(counter.0, counter.0, one));
        } else {
            self.body(body);
        }
        self.code.ops.push(Op::Repeat(self.code.loops.len() as u32));
        self.code.loops.push(LoopInfo {
            function: FunctionId(self.code.entries.len() as u32 - 1),
            label,
            kind,
            head,
            entered,
            size: self.size(body, false),
        });
        self.place(label);
    }
}
