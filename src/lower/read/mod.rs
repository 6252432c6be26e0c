//! Reads the judge's input into `Inputs`, for a program that has no host to do so. It accepts what
//! `crate::input` accepts, and says less about what it refuses.

mod board;
mod brackets;
mod collection;
mod cursor;
mod items;
mod lines;
mod units;

pub use cursor::IN_INPUT;

use super::Lowering;
use crate::input::{first_read, starts_with_text};
use crate::ir::{Array, Exit, Int, Interval, Routine, Width};
use crate::rules::{BoardSource, Cases, CasesEnd, InputItem, Type};
use cursor::Cursor;
use lines::Lines;
use units::Units;

pub struct InputReader<'l, 'a> {
    l: &'l Lowering<'a>,
    cursor: Cursor<'a>,
    units: Units<'a>,
    lines: Lines<'a>,
}

/// A program that reads every case.
pub struct Reading<'a> {
    /// Whoever runs the program puts the input's bytes here, and a 0 after them.
    pub bytes: Array<'a>,
    /// How many of them have been read.
    pub at: Int<'a>,
    /// The variables that carry the reading from one case to the next.
    pub carried: Vec<Int<'a>>,
    pub alphabet: Array<'a>,
}

/// What tells that the cases are over.
enum Until<'a> {
    Count(Int<'a>),
    Sentinel(Array<'a>),
    End,
}

impl<'l, 'a> InputReader<'l, 'a> {
    pub fn new(l: &'l Lowering<'a>) -> Self {
        let format = &l.rules.input;
        let mut all = Vec::new();
        items::collect(&format.header, &mut all);
        (format.cases.iter()).for_each(|cases| items::collect(&cases.items, &mut all));
        let cursor = Cursor::new(l.b, &all);
        Self {
            l,
            units: Units::new(&cursor),
            lines: Lines::new(&cursor, &all),
            cursor,
        }
    }

    pub fn reading(&self) -> Reading<'a> {
        Reading {
            bytes: self.cursor.bytes,
            at: self.cursor.at,
            carried: vec![self.cursor.at, self.cursor.ignoring],
            alphabet: self.lines.alphabet,
        }
    }

    /// Writes the reading of what precedes the cases; or of everything, if there are none.
    pub fn header(&self) {
        let format = &self.l.rules.input;
        self.cursor.skip_byte_order_mark();
        self.lines.refuse_lone_returns();
        self.items(&format.header, false, None);
        if format.cases.is_none() {
            self.expect_end(&format.header);
        }
    }

    /// Writes the loop over the cases, and gives the function that reads one. `forget` runs before
    /// that, and `solve` after.
    pub fn each_case(
        &self,
        cases: &'a Cases,
        forget: Routine<'a>,
        solve: Routine<'a>,
    ) -> Routine<'a> {
        let (l, b, cursor) = (self.l, self.l.b, &self.cursor);
        let read = b.stage("read_case", || {
            self.items(&cases.items, starts_with_text(&cases.items), None);
        });
        let until = self.until(cases);
        let done = b.variable_in("cases_done", Interval::SIZE, 0);
        b.repeat(|over| {
            forget.call(&[]);
            l.inputs.case.set(done + 1);
            self.leave_if_over(cases, &until, done, over);
            let start = cursor.at.now();
            read.call(&[]);
            if !matches!(until, Until::Count(_)) {
                b.when(cursor.at.is(start), || self.expect_end(&[]));
            }
            solve.call(&[]);
            done.increase(1);
        });
        b.when(done, || self.skip_titles(&cases.items));
        self.expect_end(&[]);
        read
    }

    /// Makes the board of a `board H by W` statement, if there is one.
    pub fn make_blank_board(&self) {
        if let BoardSource::Zeros(sizes) = &self.l.rules.board {
            let make = || {
                let extents = self.extents(sizes, &self.l.fixed_scope());
                self.fill_board(extents, &|_, _| self.l.int(0));
            };
            self.l.b.stage("make_board", make).ensure();
        }
    }

    fn until(&self, cases: &'a Cases) -> Until<'a> {
        let (l, scope) = (self.l, self.l.fixed_scope());
        match &cases.end {
            CasesEnd::Count(count) => Until::Count(self.count(count, &scope).now()),
            CasesEnd::Sentinel(numbers) => {
                let sentinel = l.b.array("sentinel", Width::I64);
                let numbers = l.list(numbers, &scope);
                l.each(&numbers, &Type::Number, &|it| sentinel.push(it.scalar()));
                Until::Sentinel(sentinel)
            }
            CasesEnd::EndOfInput => Until::End,
        }
    }

    /// Consumes what ends the cases, if that is next.
    fn leave_if_over(&self, cases: &'a Cases, until: &Until<'a>, done: Int<'a>, over: Exit<'a>) {
        let (b, cursor) = (self.l.b, &self.cursor);
        match (until, first_read(&cases.items)) {
            (Until::Count(count), _) => over.when(done.is(*count)),
            (Until::End, Some(InputItem::Board(format))) if format.alphabet.is_some() => {
                cursor.ignore_as_before(&cases.items);
                self.load_alphabet(format, &self.l.fixed_scope());
                let start = cursor.at.now();
                let has_row = self.lines.rows(true).skip_to_row();
                // A collection has a first level, so the lack of one is a fault in reading it.
                over.when(!has_row & done.gt(0));
                cursor.at.set(start);
            }
            (Until::End, _) => {
                cursor.ignore_as_before(&cases.items);
                over.unless(self.has_more(&cases.items));
            }
            (Until::Sentinel(numbers), _) => {
                cursor.ignore_as_before(&cases.items);
                let start = cursor.at.now();
                let reason = "it ends before the line that closes its cases";
                cursor.refuse_if(!cursor.skip_whitespace(), reason);
                b.block(|differs| {
                    numbers.each(|wanted| differs.unless(self.units.try_number().is(wanted)));
                    over.take();
                });
                cursor.at.set(start);
            }
        }
    }

    /// After a level of a collection, any line that is no row counts as blank.
    fn skip_titles(&self, items: &[InputItem]) {
        if items::ends_with_collection(items) {
            self.lines.rows(true).skip_to_row();
        }
    }

    fn expect_end(&self, last: &[InputItem]) {
        let cursor = &self.cursor;
        self.skip_titles(last);
        cursor.skip_whitespace();
        let is_left = (cursor.at + 1).lt(cursor.bytes.len());
        cursor.refuse_if(is_left, "this is left over");
    }
}
