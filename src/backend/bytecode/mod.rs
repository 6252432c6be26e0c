//! The IR as a flat list of operations on the words of a [`Memory`].

mod operation;

pub use operation::{Items, Op, Word};

use hashbrown::HashMap;

use super::memory::{Memory, Part};
use super::tiers::loop_share;
use crate::ir::{
    Binary, BufferId, FunctionId, Label, Loop, LoopKind, Operand, Program, Statement, Term, Var,
    each_statement,
};
use operation::Target;

pub struct LoopInfo {
    pub function: FunctionId,
    pub label: Label,
    pub kind: LoopKind,
    /// The first of the words that its `Enter` writes.
    pub entered: Word,
    /// In statements, with those of the functions that it calls, stages aside.
    pub size: usize,
}

#[derive(Default)]
pub struct Bytecode {
    pub ops: Vec<Op>,
    /// Where each function begins.
    pub entries: Vec<usize>,
    /// For each function, the word that its `Call` tests.
    pub is_direct: Vec<Word>,
    /// Where each label leads: the program's, then those made here.
    pub targets: Vec<Target>,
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
            let [is_direct, caller] = [(); 2].map(|()| writer.memory.add_word(0));
            writer.code.is_direct.push(is_direct);
            writer.body(&function.body);
            writer.code.ops.push(Op::Return(caller));
            let size = writer.size(&function.body);
            writer.code.sizes.push(size);
        }
        let mut code = writer.code;
        for target in code.ops.iter_mut().filter_map(Op::target) {
            *target = code.targets[*target as usize];
        }
        code
    }

    /// In statements, with those of the functions that it calls, stages aside.
    pub fn size(&self, function: FunctionId) -> usize {
        self.sizes[function.index()]
    }
}

impl Writer<'_> {
    fn size(&self, body: &[Statement]) -> usize {
        let (mut size, mut callees) = (0, Vec::new());
        each_statement(body, &mut |statement| {
            size += 1;
            let callee =
                (statement.callee()).filter(|it| !self.program.functions[it.index()].is_stage);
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
        self.code.targets[label.index()] = self.code.ops.len() as Target;
    }

    fn items(&self, buffer: BufferId) -> Items {
        Items(buffer, self.memory.part(buffer, Part::Length) as Word)
    }

    fn body(&mut self, mut body: &[Statement]) {
        while let [statement, rest @ ..] = body {
            body = self.test_and_branch(body).unwrap_or_else(|| {
                self.statement(statement);
                rest
            });
        }
    }

    /// A comparison that only a branch reads, perhaps negated, becomes part of it. Gives what follows.
    fn test_and_branch<'s>(&mut self, body: &'s [Statement]) -> Option<&'s [Statement]> {
        use Binary::*;
        let [
            Statement::Let(
                first,
                Term::Binary(op @ (Equal | NotEqual | Less | LessOrEqual | Below), a, b),
            ),
            rest @ ..,
        ] = body
        else {
            return None;
        };
        let (mut var, mut truth, mut rest) = (*first, true, rest);
        loop {
            if self.reads[var.index()] != 1 || self.program.variables[var.index()].is_global {
                return None;
            }
            match rest.split_off_first()? {
                Statement::Let(next, Term::Binary(Equal, read, Operand::Constant(0)))
                    if read.var() == Some(var) =>
                {
                    (var, truth) = (*next, !truth);
                }
                Statement::If(condition, then, otherwise) if condition.var() == Some(var) => {
                    let sides = if truth {
                        [then, otherwise]
                    } else {
                        [otherwise, then]
                    };
                    self.branch(*op, [*a, *b], sides.map(Vec::as_slice));
                    return Some(rest);
                }
                _ => return None,
            }
        }
    }

    fn branch(
        &mut self,
        comparison: Binary,
        operands: [Operand; 2],
        [then, otherwise]: [&[Statement]; 2],
    ) {
        let words = operands.map(|operand| self.word(operand));
        let jump = |truth, label: Label| Op::jump_if(comparison, words, truth, label.0);
        let (truth, first, second) = match (then, otherwise) {
            (&[Statement::Break(label)], rest) | (rest, &[Statement::Break(label)]) => {
                self.code
                    .ops
                    .push(jump(std::ptr::eq(rest, otherwise), label));
                return self.body(rest);
            }
            ([], _) => (true, otherwise, then),
            _ => (false, then, otherwise),
        };
        let (other, end) = (self.new_label(), self.new_label());
        self.code.ops.push(jump(truth, other));
        self.body(first);
        if !second.is_empty() {
            self.code.ops.push(Op::Jump(end.0));
        }
        self.place(other);
        self.body(second);
        self.place(end);
    }

    fn term(&mut self, to: Word, term: Term) -> Op {
        match term {
            Term::Copy(a) => Op::Copy(to, self.word(a)),
            Term::Unary(op, a) => Op::Unary(to, op, self.word(a)),
            Term::Binary(op, a, b) => Op::binary(op)(to, self.word(a), self.word(b)),
            Term::Select(a, b, c) => Op::Select(to, self.word(a), self.word(b), self.word(c)),
            Term::Load(buffer, index) => Op::load(self.program.buffers[buffer.index()].width)(
                to,
                self.items(buffer),
                self.word(index),
            ),
            Term::Length(buffer) => Op::Copy(to, self.items(buffer).1),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let op =
            match *statement {
                Statement::Let(var, term) => self.term(var.0, term),
                Statement::Checked(var, op, a, b, fault) => {
                    Op::Checked(var.0, op, self.word(a), self.word(b), fault)
                }
                Statement::Store(buffer, a, b) => Op::store(
                    self.program.buffers[buffer.index()].width,
                )(
                    self.items(buffer), self.word(a), self.word(b)
                ),
                Statement::Push(buffer, value) => Op::Push(self.items(buffer), self.word(value)),
                Statement::Resize(buffer, len) => Op::Resize(self.items(buffer), self.word(len)),
                Statement::Sort(buffer) => Op::Sort(buffer),
                Statement::If(condition, ref then, ref otherwise) => {
                    return self.branch(Binary::NotEqual, [condition, 0.into()], [then, otherwise]);
                }
                Statement::Block(label, ref body) => {
                    self.body(body);
                    return self.place(label);
                }
                Statement::Loop(ref repeated) => return self.repeated(repeated),
                Statement::Break(label) => Op::Jump(label.0),
                Statement::Call(function, ref arguments, ref results) => {
                    let callee = &self.program.functions[function.index()];
                    self.copy(&callee.parameters, arguments);
                    let (code, index) = (&mut self.code, function.index());
                    let entry = code.entries[index] as Target;
                    code.ops
                        .push(Op::Call(function, code.is_direct[index], entry));
                    return self.copy(results, &callee.results);
                }
                Statement::Once(function) => Op::Once(function, self.memory.flag(function) as Word),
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
        let ([entered, due], size) = ([(); 2].map(|()| self.memory.add_word(0)), self.size(body));
        self.code.ops.push(Op::Enter(entered, loop_share(size)));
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
            (self.code.ops).push(Op::JumpUnlessLess(counter.0, end, label.0));
            self.body(body);
            self.code.ops.push(Op::Add(counter.0, counter.0, one));
        } else {
            self.body(body);
        }
        self.code.ops.push(Op::Repeat(
            due,
            head as Target,
            self.code.loops.len() as u32,
        ));
        self.code.loops.push(LoopInfo {
            function: FunctionId(self.code.entries.len() as u32 - 1),
            label,
            kind,
            entered,
            size,
        });
        self.place(label);
    }
}
