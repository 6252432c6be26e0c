//! Room for lists that stand inside other values. It is a stack, cut back after each piece of work.

use std::cell::Cell;

use crate::ir::{Array, Builder, Int, Interval, Width, each_statement};

pub struct Heap<'a> {
    pub items: Array<'a>,
    /// What lies below is needed for the rest of the run.
    floor: Int<'a>,
    /// Some function that is written leaves items on it.
    has_users: Cell<bool>,
}

impl<'a> Heap<'a> {
    pub fn new(b: &'a Builder) -> Self {
        Self {
            items: b.array("heap", Width::I64),
            floor: b.global("heap_floor", Interval::SIZE),
            has_users: Cell::new(false),
        }
    }

    /// Writes `write`, with `before` and `after` around it only if it adds to the heap.
    fn around<T, M>(
        &self,
        write: impl FnOnce() -> T,
        before: impl FnOnce() -> M,
        after: impl FnOnce(M),
    ) -> T {
        let b = self.floor.builder();
        let ((body, result), mut is_used) = (b.capture(write), false);
        each_statement(&body, &mut |statement| {
            let is_call = matches!(statement, crate::ir::Statement::Call(..));
            is_used |=
                statement.resized() == Some(self.items.id) || is_call && self.has_users.get();
        });
        let mark = is_used.then(before);
        b.append(body);
        mark.map(after);
        result
    }

    /// Frees what `write` puts on the heap, unless it leaves by a `Break`.
    pub fn scratch<T>(&self, write: impl FnOnce() -> T) -> T {
        let release = |mark: Int<'a>| self.items.resize(mark.max(self.floor));
        self.around(write, || self.items.len(), release)
    }

    /// Keeps what `write` puts on the heap for the rest of the run.
    pub fn lasting<T>(&self, write: impl FnOnce() -> T) -> T {
        self.around(write, || (), |()| self.keep_all())
    }

    pub fn keep_all(&self) {
        self.floor.set(self.items.len());
    }

    /// For the body of a function whose caller is to free what it leaves.
    pub fn lent<T>(&self, write: impl FnOnce() -> T) -> T {
        self.around(write, || (), |()| self.has_users.set(true))
    }
}
