//! The entries of tables, each worked out when it is first read.
//!
//! An entry that reads another calls for it. When a chain of such calls has taken too much of the
//! stack, it is abandoned, and its entries are worked out from its far end back.

use std::cell::{Cell, OnceCell, RefCell};

use hashbrown::HashMap;

use super::world::cached;
use super::{Members, Value, World};
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::rules::Table;

/// The bytes of stack after which a chain is abandoned.
const CHAIN_STACK: usize = 64 << 10;
/// How many reads that take up abandoned chains may be open at once.
const MAX_OUTER_READS: usize = 3;

pub(super) struct Entries {
    indices: Members,
    /// By place among the indices. `None` while the entry waits for others.
    known: RefCell<HashMap<usize, Option<Value>>>,
    /// Where the stack stood at the read that will take up a chain. With none, the next read will.
    stack_base: Cell<Option<usize>>,
    outer_reads: Cell<usize>,
    /// The chain that is being abandoned, from its far end.
    abandoned: RefCell<Vec<usize>>,
    all: OnceCell<Value>,
}

/// A table in a world.
struct Reader<'a> {
    world: &'a World<'a>,
    table: &'a Table,
    entries: &'a Entries,
}

impl World<'_> {
    /// `table[index]`, where `span` is that of the index.
    pub fn entry(&self, table: usize, index: &Value, span: Span) -> Fallible<Value> {
        let reader = self.table_reader(table)?;
        let name = &reader.table.name;
        let place = reader.entries.indices.find(index, name, span, self.rules)?;
        reader.read(place, span)
    }

    /// The list of a table's values.
    pub fn table(&self, table: usize, span: Span) -> Fallible<Value> {
        let reader = self.table_reader(table)?;
        let all = cached(&reader.entries.all, || {
            let (count, mut values) = (reader.entries.indices.list.len(), Vec::new());
            self.budget.grow(&mut values, count)?;
            for place in 0..count {
                values.push(reader.read(place, span)?);
            }
            Ok(Value::list(values))
        });
        all.cloned()
    }

    fn table_reader(&self, index: usize) -> Fallible<Reader<'_>> {
        let table = &self.rules.tables[index];
        let entries = cached(&self.tables[index], || {
            Ok(Entries {
                indices: Members::new(self.evaluator().list(&table.index.source)?),
                known: RefCell::default(),
                stack_base: Cell::new(None),
                outer_reads: Cell::new(0),
                abandoned: RefCell::default(),
                all: OnceCell::new(),
            })
        })?;
        Ok(Reader {
            world: self,
            table,
            entries,
        })
    }
}

impl Reader<'_> {
    fn read(&self, place: usize, span: Span) -> Fallible<Value> {
        let entries = self.entries;
        match entries.known.borrow().get(&place) {
            Some(Some(value)) => return Ok(value.clone()),
            Some(None) => return Err(self.needs_itself(place, span).into()),
            None => {}
        }
        let Some(base) = entries.stack_base.get() else {
            entries.outer_reads.update(|open| open + 1);
            let value = self.read_chain(place);
            entries.outer_reads.update(|open| open - 1);
            entries.stack_base.set(None);
            if value.is_err() {
                entries
                    .known
                    .borrow_mut()
                    .retain(|_, entry| entry.is_some());
            }
            return value;
        };
        if stack_position().abs_diff(base) > CHAIN_STACK {
            entries.abandoned.borrow_mut().push(place);
            return Err(Diagnostic::error("the chain is taken up again by `read_chain`").into());
        }
        self.work_out(place).inspect_err(|_| {
            let mut abandoned = entries.abandoned.borrow_mut();
            if !abandoned.is_empty() {
                abandoned.push(place);
            }
        })
    }

    /// An outer read, which takes up every chain that is abandoned below it.
    fn read_chain(&self, first: usize) -> Fallible<Value> {
        let (mut place, mut waiting) = (first, Vec::new());
        loop {
            // An entry that begins many long chains is not to be abandoned for each of them.
            let is_resumed = self.entries.known.borrow().contains_key(&place);
            let is_shielded = is_resumed && self.entries.outer_reads.get() < MAX_OUTER_READS;
            self.entries
                .stack_base
                .set((!is_shielded).then(stack_position));
            let value = self.work_out(place);
            let abandoned = self.entries.abandoned.take();
            if abandoned.is_empty() {
                if value.is_err() || waiting.is_empty() {
                    return value;
                }
            } else {
                self.world.budget.grow(&mut waiting, abandoned.len() + 1)?;
                waiting.push(place);
                waiting.extend(abandoned.into_iter().rev());
            }
            place = waiting.pop().expect("an entry waits");
        }
    }

    fn work_out(&self, place: usize) -> Fallible<Value> {
        let (world, known) = (self.world, &self.entries.known);
        world.budget.tick(32)?;
        super::make_room(&mut known.borrow_mut(), world.budget)?;
        known.borrow_mut().insert(place, None);
        let index = self.entries.indices.at(place);
        let value = (world.evaluator().with_locals(vec![index])).value(&self.table.value)?;
        known.borrow_mut().insert(place, Some(value.clone()));
        Ok(value)
    }

    fn needs_itself(&self, place: usize, span: Span) -> Diagnostic {
        let index = self.entries.indices.at(place).show(self.world.rules);
        Diagnostic::error(format!("`{}[{index}]` needs itself", self.table.name))
            .at(span, "this reads it while it is being worked out")
            .hint("each chain of entries must end in one that reads no other")
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
