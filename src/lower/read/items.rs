//! Reads the items of an `input` block, each to the integers that `flatten` would give.

use super::InputReader;
use crate::input::{first_read, starts_with_text, text_is_next};
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::Scope;
use crate::lower::data::Value;
use crate::rules::{Count, Expr, InputItem, Unit};

/// The record that is being read.
pub struct OpenRecord<'a> {
    record: usize,
    /// The fields so far of all open records.
    fields: Vec<Value<'a>>,
    /// Its own fields so far.
    flat: Vec<Int<'a>>,
}

/// Adds the items, and those within them.
pub fn collect<'a>(items: &'a [InputItem], all: &mut Vec<&'a InputItem>) {
    for item in items {
        all.push(item);
        if let InputItem::Records { items, .. } = item {
            collect(items, all);
        }
    }
}

/// The last value that these items read is a `board lines of`.
pub fn ends_with_collection(items: &[InputItem]) -> bool {
    let last = items.iter().rev().find_map(|item| match item {
        InputItem::Ignoring(_) | InputItem::LineEnd | InputItem::Literal(..) => None,
        InputItem::Board(format) | InputItem::Grid { format, .. } => {
            Some(format.alphabet.is_some())
        }
        _ => Some(false),
    });
    last.unwrap_or(false)
}

impl<'a> InputReader<'_, 'a> {
    /// With `before_text`, a quoted text may follow the last item.
    pub(super) fn items(
        &self,
        items: &'a [InputItem],
        before_text: bool,
        mut open: Option<&mut OpenRecord<'a>>,
    ) {
        for (index, item) in items.iter().enumerate() {
            let before_text = text_is_next(&items[index + 1..], before_text);
            let InputItem::Numbers(names) = item else {
                let read = self.item(item, before_text, open.as_deref());
                if let Some((name, flat)) = read {
                    self.keep(name, &flat, open.as_deref_mut());
                }
                continue;
            };
            for name in names {
                let number = self.units.number(before_text && names.last() == Some(name));
                self.keep(*name, &[number], open.as_deref_mut());
            }
        }
    }

    fn keep(&self, name: usize, flat: &[Int<'a>], open: Option<&mut OpenRecord<'a>>) {
        let Some(open) = open else {
            let globals = self.l.inputs.names[name].iter();
            return (globals.zip(flat)).for_each(|(global, &part)| global.set(part));
        };
        let field = &self.l.rules.records[open.record].fields[name];
        let flat = flat.iter().map(|it| it.now().named(field.name.clone()));
        let flat: Vec<_> = flat.collect();
        open.fields.push(self.l.restore(&flat, &field.ty));
        open.flat.extend(flat);
    }

    /// The name that it gives, and its value.
    fn item(
        &self,
        item: &'a InputItem,
        before_text: bool,
        open: Option<&OpenRecord<'a>>,
    ) -> Option<(usize, Vec<Int<'a>>)> {
        let fields = open.map(|open| open.fields.clone()).unwrap_or_default();
        let scope = self.l.fixed_scope().calling(fields);
        let own = |name: usize| open.is_none().then(|| self.l.inputs.lists[name]).flatten();
        match item {
            InputItem::Numbers(_) | InputItem::LineEnd => {}
            InputItem::Literal(text, _) => self.units.literal(text),
            InputItem::Ignoring(chars) => self.cursor.ignore(chars),
            InputItem::Board(format) => self.board(format, before_text, &scope),
            InputItem::Grid { name, format } => {
                return Some((*name, self.grid(format, before_text, &scope)));
            }
            InputItem::Single { name, unit } => {
                return Some((*name, self.unit(*unit, before_text, own(*name))));
            }
            InputItem::List { name, unit, count } => {
                let read = || self.unit(*unit, before_text, None);
                return Some((*name, self.list(count, &[], own(*name), &scope, &read)));
            }
            InputItem::Records {
                name,
                count,
                record,
                items,
            } => {
                let read = || {
                    let mut inner = OpenRecord {
                        record: *record,
                        fields: scope.locals.clone(),
                        flat: Vec::new(),
                    };
                    let before_text = before_text || starts_with_text(items);
                    self.items(items, before_text, Some(&mut inner));
                    inner.flat
                };
                return Some((*name, self.list(count, items, own(*name), &scope, &read)));
            }
        }
        None
    }

    /// A string goes to its `own` buffer, or else to the heap.
    fn unit(&self, unit: Unit, before_text: bool, own: Option<Array<'a>>) -> Vec<Int<'a>> {
        let string = |read: &dyn Fn(Array<'a>)| {
            let letters = own.unwrap_or(self.l.heap.items);
            let start = own.map_or_else(|| letters.len(), |_| self.l.int(0));
            read(letters);
            vec![start, letters.len() - start]
        };
        match unit {
            Unit::Number => vec![self.units.number(before_text)],
            Unit::Digit => vec![self.units.digit()],
            Unit::Char => vec![self.units.letter()],
            Unit::Word => string(&|letters| self.units.word(letters)),
            Unit::Line => string(&|letters| self.units.line(letters)),
        }
    }

    /// `items` are the parts of each item, if that is a record.
    fn list(
        &self,
        count: &'a Count,
        items: &'a [InputItem],
        own: Option<Array<'a>>,
        scope: &Scope<'a>,
        read: &dyn Fn() -> Vec<Int<'a>>,
    ) -> Vec<Int<'a>> {
        let (b, cursor) = (self.l.b, &self.cursor);
        // Reading an item may add to the heap, so the list goes there when it is whole.
        let list = own.unwrap_or_else(|| b.array("items", Width::I64));
        let add = || read().into_iter().for_each(|part| list.push(part));
        let until_end = || {
            let len = b.variable_in("count", Interval::SIZE, 0);
            b.repeat(|done| {
                done.unless(self.has_more(items));
                let start = cursor.at.now();
                add();
                cursor.refuse_if(cursor.at.is(start), "this is left over");
                len.increase(1);
            });
            len
        };
        let len = match count {
            Count::Exactly(count) => {
                let len = self.count(count, scope).now();
                b.count(0, len, |_| add());
                len
            }
            Count::UntilEnd => until_end(),
            Count::UntilLineEnd => self.within_line(until_end),
        };
        if own.is_some() {
            return vec![b.int(0), len];
        }
        vec![self.move_to_heap(list), len]
    }

    /// Gives where the items begin.
    pub(super) fn move_to_heap(&self, items: Array<'a>) -> Int<'a> {
        let heap = self.l.heap.items;
        let start = heap.len();
        items.each(|item| heap.push(item));
        items.clear();
        start
    }

    /// Hides all but the rest of this line or, if nothing is left of it, the next that is not blank.
    fn within_line(&self, read: impl FnOnce() -> Int<'a>) -> Int<'a> {
        let cursor = &self.cursor;
        cursor.close_value();
        cursor.skip_blanks();
        let start = cursor.at.now().named("start");
        cursor.skip_line();
        let (end, hidden) = (cursor.at.now().named("line_end"), cursor.byte());
        cursor.bytes.set(end, 0);
        cursor.at.set(start);
        let result = read();
        cursor.bytes.set(end, hidden);
        cursor.at.set(end);
        result
    }

    /// Whether there is anything left for these items to read once more. If they start with a line,
    /// the blank lines before it are passed.
    pub(super) fn has_more(&self, items: &'a [InputItem]) -> Int<'a> {
        let (cursor, ignoring) = (&self.cursor, self.cursor.ignoring.now());
        let starts_with_line = match first_read(items) {
            Some(InputItem::Single { unit, .. }) => *unit == Unit::Line,
            Some(InputItem::List { count, .. } | InputItem::Records { count, .. }) => {
                matches!(count, Count::UntilLineEnd)
            }
            _ => false,
        };
        cursor.ignore_as_before(items);
        let next = if starts_with_line {
            cursor.close_value();
            cursor.skip_blanks()
        } else {
            let start = cursor.at.now();
            let next = cursor.skip_whitespace();
            cursor.at.set(start);
            next
        };
        if (items.iter()).any(|item| matches!(item, InputItem::Ignoring(_))) {
            cursor.ignoring.set(ignoring);
        }
        next.is_not(0)
    }

    /// How many of something there are.
    pub(super) fn count(&self, expr: &'a Expr, scope: &Scope<'a>) -> Int<'a> {
        let count = self.l.number(expr, scope);
        (self.l.b).fault_if(count.lt(0), "a count cannot be negative", expr.span);
        count.within(Interval::new(0, i64::MAX - 1))
    }
}
