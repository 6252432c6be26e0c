//! Tables. An entry that needs another is given up, and tried again once that one is known, so a
//! chain of any length takes no recursion.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::data::{List, Members, Stored, Value, flat_width};
use crate::lower::{Lowering, Scope};
use crate::rules::Expr;

/// An entry's status; it starts as 0.
const WAITING: i64 = 1;
const KNOWN: i64 = 2;

pub struct TableCode<'a> {
    prepare: Routine<'a>,
    indices: Members<'a>,
    statuses: Array<'a>,
    values: Stored<'a>,
    /// The entries that wait, each for the next.
    waiting: Array<'a>,
    /// Works out one entry.
    pub(super) fill: OnceCell<Routine<'a>>,
    fill_all: OnceCell<Routine<'a>>,
}

impl<'a> Lowering<'a> {
    fn table_code(&self, index: usize) -> Rc<TableCode<'a>> {
        let (b, table) = (self.b, &self.rules.tables[index]);
        self.definitions.tables.get(index, || {
            let statuses = b.array(format!("{}_status", table.name), Width::U8);
            let array = b.array(table.name.clone(), Width::I64);
            let (prepare, indices) = self.staged(&format!("{}_indices", table.name), || {
                let list = self.list(&table.index.source, &self.fixed_scope());
                let indices = Members::new(self, &list, &table.index.ty, &table.index.name);
                statuses.reset(indices.len);
                array.reset(indices.len * flat_width(self.rules, &table.value.ty) as i64);
                indices
            });
            let code = Rc::new(TableCode {
                prepare,
                statuses,
                values: Stored {
                    array,
                    start: b.int(0),
                    len: indices.len,
                    item: table.value.ty.clone(),
                },
                indices,
                waiting: b.array(format!("{}_waiting", table.name), Width::U32),
                fill: OnceCell::new(),
                fill_all: OnceCell::new(),
            });
            let fill = b.function(format!("fill_{}", table.name), &[Interval::SIZE], |entry| {
                self.heap
                    .lasting(|| self.fill_entries(index, &code, entry[0]));
                Vec::new()
            });
            _ = code.fill.set(fill);
            code
        })
    }

    fn fill_entries(&self, index: usize, code: &Rc<TableCode<'a>>, wanted: Int<'a>) {
        let (b, table) = (self.b, &self.rules.tables[index]);
        let fill = |entry: Int<'a>| {
            let scope = self.fixed_scope().with(code.indices.get(self, entry));
            let flat = self.flatten(&self.value(&table.value, &scope), &table.value.ty);
            for (&part, at) in flat.iter().zip(0..) {
                code.values.array.set(entry * flat.len() as i64 + at, part);
            }
            code.statuses.set(entry, KNOWN);
        };
        if !table.reads_itself {
            return fill(wanted);
        }
        code.waiting.push(wanted);
        code.statuses.set(wanted, WAITING);
        let (text, printed) = (self.definitions.text, self.definitions.text.len());
        b.repeat(|done| {
            done.unless(code.waiting.len());
            b.block(|put_off| {
                let open = &self.definitions.open_tables;
                open.borrow_mut().push((index, code.clone(), put_off));
                fill(code.waiting.get(code.waiting.len() - 1));
                open.borrow_mut().pop();
                code.waiting.pop();
            });
            // An entry that was put off may have begun a string.
            if table.value.mentions(self.rules, is_printed) {
                text.resize(printed);
            }
        });
    }

    /// The table's code; and from inside one of its own entries, how to put that off.
    fn open_table(&self, index: usize) -> (Rc<TableCode<'a>>, Option<crate::ir::Exit<'a>>) {
        let open = self.definitions.open_tables.borrow();
        let own = open.iter().find(|open| open.0 == index).cloned();
        drop(open);
        match own {
            Some((_, code, put_off)) => (code, Some(put_off)),
            None => (self.table_code(index), None),
        }
    }

    fn need_entry(&self, index: usize, entry: Int<'a>) {
        let (b, (code, put_off)) = (self.b, self.open_table(index));
        let status = code.statuses.get(entry);
        b.when(status.is_not(KNOWN), || match put_off {
            None => _ = code.fill.get().expect("it is lowered").call(&[entry]),
            Some(put_off) => {
                let span = self.rules.tables[index].span;
                b.fault_if(
                    status.is(WAITING),
                    "an entry of this table needs itself",
                    span,
                );
                code.statuses.set(entry, WAITING);
                code.waiting.push(entry);
                put_off.take();
            }
        });
    }

    pub(super) fn entry(&self, index: usize, key: &'a Expr, scope: &Scope<'a>) -> Value<'a> {
        let (value, (code, _)) = (self.value(key, scope), self.open_table(index));
        code.prepare.ensure();
        let entry = code.indices.index_of(self, &value);
        (self.b).fault_if(entry.lt(0), "the table has no such index", key.span);
        let entry = entry.within(Interval::SIZE);
        self.need_entry(index, entry);
        self.stored_item(&code.values, entry)
    }

    pub(super) fn table(&self, index: usize) -> Value<'a> {
        let (code, put_off) = self.open_table(index);
        let fill_all = || {
            code.prepare.ensure();
            (self.b).count(0, code.indices.len, |entry| self.need_entry(index, entry));
        };
        match put_off {
            Some(_) => fill_all(),
            None => (code
                .fill_all
                .get_or_init(|| self.b.stage("fill_table", fill_all)))
            .ensure(),
        }
        List::Stored(code.values.clone()).into()
    }
}

fn is_printed(kind: &crate::rules::ExprKind) -> bool {
    use crate::rules::{ExprKind, Primitive};
    matches!(
        kind,
        ExprKind::Text(_) | ExprKind::Apply(Primitive::Join | Primitive::Drawing, _)
    )
}
