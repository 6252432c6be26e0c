//! Writes branches and loops.

use super::{Builder, Int, Interval, Label, Loop, LoopKind, Operand, Statement, Term};

/// The end of a block or a loop that is being written.
#[derive(Clone, Copy)]
pub struct Exit<'b> {
    builder: &'b Builder,
    label: Label,
}

impl Exit<'_> {
    pub fn take(self) {
        self.builder.emit(Statement::Break(self.label));
    }

    pub fn when(self, condition: Int) {
        self.builder.when(condition, || self.take());
    }

    pub fn unless(self, condition: Int) {
        self.builder.branch(condition, || {}, || self.take());
    }
}

/// Cheap enough, and safe, to run whether or not it is needed.
fn is_trivial(body: &[Statement]) -> bool {
    let is_arithmetic = |statement: &Statement| matches!(statement, Statement::Let(_, term) if !matches!(term, Term::Load(..)));
    body.len() <= 6 && body.iter().all(is_arithmetic)
}

fn put_before_faults(body: &mut Vec<Statement>, added: &Statement) {
    for statement in body.iter_mut() {
        match statement {
            Statement::If(_, then, otherwise) => {
                put_before_faults(then, added);
                put_before_faults(otherwise, added);
            }
            Statement::Block(_, body) | Statement::Loop(Loop { body, .. }) => {
                put_before_faults(body, added);
            }
            _ => {}
        }
    }
    if let Some(fault) = body.iter().position(|it| matches!(it, Statement::Fault(_))) {
        body.insert(fault, added.clone());
    }
}

impl Builder {
    fn exit(&self) -> Exit<'_> {
        let labels = &mut self.program.borrow_mut().labels;
        *labels += 1;
        Exit {
            builder: self,
            label: Label(*labels - 1),
        }
    }

    pub fn when(&self, condition: Int, then: impl FnOnce()) {
        self.branch(condition, then, || {});
    }

    pub fn unless(&self, condition: Int, then: impl FnOnce()) {
        self.branch(condition, || {}, then);
    }

    pub fn branch(&self, condition: Int, then: impl FnOnce(), otherwise: impl FnOnce()) {
        match condition.constant() {
            Some(0) => otherwise(),
            Some(_) => then(),
            None => {
                let (then, otherwise) = (self.capture(then).0, self.capture(otherwise).0);
                self.emit(Statement::If(condition.into(), then, otherwise));
            }
        }
    }

    /// The values of whichever side the condition picks. The sides change nothing.
    pub fn choose_all<'b>(
        &'b self,
        condition: Int<'b>,
        then: impl FnOnce() -> Vec<Int<'b>>,
        otherwise: impl FnOnce() -> Vec<Int<'b>>,
    ) -> Vec<Int<'b>> {
        match condition.constant() {
            Some(0) => otherwise(),
            Some(_) => then(),
            None => self.join(condition, self.capture(then), self.capture(otherwise)),
        }
    }

    /// As `choose_all`, for sides that are already written.
    pub fn join<'b>(
        &'b self,
        condition: Int<'b>,
        (mut then, firsts): (Vec<Statement>, Vec<Int<'b>>),
        (mut otherwise, seconds): (Vec<Statement>, Vec<Int<'b>>),
    ) -> Vec<Int<'b>> {
        let pairs = firsts.into_iter().zip(seconds);
        if is_trivial(&then) && is_trivial(&otherwise) {
            self.append(then);
            self.append(otherwise);
            return pairs.map(|(a, b)| condition.select(a, b)).collect();
        }
        let merge = |(a, b): (Int<'b>, Int<'b>)| {
            if a.is_same(b) {
                return a;
            }
            let merged = self.declare("".into(), false, true, a.range().union(b.range()));
            then.push(Statement::Let(merged, Term::Copy(a.into())));
            otherwise.push(Statement::Let(merged, Term::Copy(b.into())));
            self.int(Operand::Var(merged))
        };
        let merged = pairs.map(merge).collect();
        self.emit(Statement::If(condition.into(), then, otherwise));
        merged
    }

    pub fn choose<'b>(
        &'b self,
        condition: Int<'b>,
        then: impl FnOnce() -> Int<'b>,
        otherwise: impl FnOnce() -> Int<'b>,
    ) -> Int<'b> {
        self.choose_all(condition, || vec![then()], || vec![otherwise()])[0]
    }

    pub fn block<'b, T>(&'b self, write: impl FnOnce(Exit<'b>) -> T) -> T {
        let exit = self.exit();
        let (body, result) = self.capture(|| write(exit));
        self.emit(Statement::Block(exit.label, body));
        result
    }

    /// Whether what `write` writes takes its exit.
    pub fn exits<'b>(&'b self, write: impl FnOnce(Exit<'b>)) -> Int<'b> {
        let exited = self.variable_in("", Interval::TRUTH, 1);
        self.block(|exit| {
            write(exit);
            exited.set(0);
        });
        exited
    }

    /// Where `excuse` holds, a `fault` that `write` writes takes `exit` instead.
    pub fn excusing<T>(&self, excuse: Int, exit: Exit, write: impl FnOnce() -> T) -> T {
        let (mut body, result) = self.capture(write);
        if excuse.constant() != Some(0) {
            let escape = Statement::If(excuse.into(), vec![Statement::Break(exit.label)], vec![]);
            put_before_faults(&mut body, &escape);
        }
        self.append(body);
        result
    }

    fn looped<'b>(&'b self, kind: LoopKind, write: impl FnOnce(Exit<'b>)) {
        let (exit, outer) = (self.exit(), self.repeats.replace(true));
        let (body, ()) = self.capture(|| write(exit));
        self.repeats.set(outer);
        let label = exit.label;
        self.emit(Statement::Loop(Loop { label, kind, body }));
    }

    pub fn repeat<'b>(&'b self, write: impl FnOnce(Exit<'b>)) {
        self.looped(LoopKind::Endless, write);
    }

    /// A loop that goes round a few times at most.
    pub fn retry<'b>(&'b self, write: impl FnOnce(Exit<'b>)) {
        self.looped(LoopKind::Retry, write);
    }

    /// Counts from `first` to just below `end`.
    pub fn count<'b>(
        &'b self,
        first: impl Into<Operand>,
        end: impl Into<Operand>,
        write: impl FnOnce(Int<'b>),
    ) {
        let (first, end) = (self.int(first), self.int(end).now());
        let (low, high) = (first.range().low, end.range().high);
        if low >= high {
            return;
        }
        let counter = self.temporary(Interval::new(low, high - 1));
        let kind = LoopKind::Count {
            counter,
            first: first.into(),
            end: end.into(),
        };
        self.looped(kind, |_| write(self.int(Operand::Var(counter))));
    }
}
