//! Which lines are rows, in a collection of levels that `board lines of` reads. It follows
//! `input::alphabet` and `input::skipped_lines`, and takes any char beyond ASCII for a small letter.

use super::cursor::{Cursor, NEWLINE, SPACE, is_any};
use crate::ir::{Array, Int, Interval, Routine};
use crate::lower::inputs::CHARS;

const DIVIDER_CHARS: &str = "-*_=~";
const COMMENT_MARKS: &str = ";/%:'\"";

pub struct Collection<'a> {
    cursor: Cursor<'a>,
    /// Most of these look at `line`, the cells of the line that was loaded last.
    line: Array<'a>,
    alphabet: Array<'a>,
    allows: Routine<'a>,
    /// Loads the line that starts at its argument, or none for -1. The cursor stays.
    load: Routine<'a>,
    /// Where the line above the one that starts there starts, or -1.
    above: Routine<'a>,
    /// Where the first char outside the alphabet stands, or else the length.
    first_foreign: Routine<'a>,
    /// The char that so many cells repeat, spaces and foreign chars apart; or 0.
    only_char: Routine<'a>,
}

impl<'a> Collection<'a> {
    pub fn new(
        cursor: &Cursor<'a>,
        read_line: Routine<'a>,
        line: Array<'a>,
        alphabet: Array<'a>,
    ) -> Self {
        let b = cursor.b;
        let allows = b.function("is_cell", &[CHARS], |given| {
            vec![b.exits(|found| alphabet.each(|it| found.when(it.is(given[0].named("letter")))))]
        });
        Self {
            load: b.function("load_line", &[Interval::ALL], |given| {
                let (start, before) = (given[0].named("start"), cursor.at.now());
                cursor
                    .at
                    .set(start.lt(0).select(cursor.bytes.len() - 1, start));
                read_line.call(&[]);
                cursor.at.set(before);
                Vec::new()
            }),
            above: b.function("line_above", &[Interval::SIZE], |given| {
                let start = b.variable_in(
                    "start",
                    Interval::new(-1, Interval::SIZE.high),
                    given[0] - 1,
                );
                b.repeat(|found| {
                    found.when(start.le(0).or(|| cursor.bytes.get(start - 1).is(NEWLINE)));
                    start.increase(-1);
                });
                vec![start.now()]
            }),
            first_foreign: b.function("first_foreign", &[], |_| {
                let index = b.variable_in("index", Interval::SIZE, 0);
                b.repeat(|found| {
                    found.unless(
                        index
                            .lt(line.len())
                            .and(|| allows.call(&[line.get(index)])[0]),
                    );
                    index.increase(1);
                });
                vec![index.now()]
            }),
            only_char: b.function("only_char", &[Interval::SIZE], |given| {
                let only = b.variable_in("only", CHARS, 0);
                b.block(|mixed| {
                    b.count(0, given[0].named("count"), |index| {
                        let letter = line.get(index).named("letter");
                        b.when(
                            letter.is_not(SPACE).and(|| allows.call(&[letter])[0]),
                            || {
                                b.when(only.is_not(0) & only.is_not(letter), || {
                                    only.set(0);
                                    mixed.take();
                                });
                                only.set(letter);
                            },
                        );
                    });
                });
                vec![only.now()]
            }),
            cursor: cursor.clone(),
            line,
            alphabet,
            allows,
        }
    }

    fn spells(&self) -> Int<'a> {
        let len = self.line.len();
        len.gt(0).and(|| self.first_foreign.call(&[])[0].is(len))
    }

    fn only_char(&self, count: Int<'a>) -> Int<'a> {
        self.only_char.call(&[count])[0]
    }

    fn is_cell(&self, letter: Int<'a>) -> Int<'a> {
        self.allows.call(&[letter])[0]
    }

    /// How many of the first `end` cells pass the test.
    fn count(&self, end: Int<'a>, test: impl FnOnce(Int<'a>) -> Int<'a>) -> Int<'a> {
        let b = self.cursor.b;
        let count = b.variable_in("count", Interval::SIZE, 0);
        b.count(0, end, |at| {
            count.increase(test(self.line.get(at).named("letter")))
        });
        count
    }

    /// The index of the first cell that passes the test, or else the length.
    fn find(&self, test: impl FnOnce(Int<'a>) -> Int<'a>) -> Int<'a> {
        let b = self.cursor.b;
        let index = b.variable_in("index", Interval::SIZE, 0);
        b.repeat(|found| {
            found.when(index.is(self.line.len()));
            found.when(test(self.line.get(index).named("letter")));
            index.increase(1);
        });
        index
    }

    /// Of the line that has just been read from `start`.
    pub fn is_row(&self, start: Int<'a>) -> Int<'a> {
        self.spells().and(|| !self.is_divider(start))
    }

    /// A line of dashes, stars or the like that stands alone, or that parts the walls of two levels
    /// and is not as wide as they are.
    fn is_divider(&self, start: Int<'a>) -> Int<'a> {
        let (b, line) = (self.cursor.b, self.line);
        let is_divider = b.variable_in("is_divider", Interval::TRUTH, 0);
        b.block(|known| {
            let width = line.len().named("row_width");
            let stroke = self.only_char(width).named("stroke");
            known.unless(is_any(stroke, DIVIDER_CHARS));
            known.unless(self.count(width, |it| it.is(stroke)).ge(3));
            let is_plain = |it: Int<'a>| it.is_not(SPACE) & !is_any(it, DIVIDER_CHARS);
            known.unless(b.exits(|found| self.alphabet.each(|it| found.when(is_plain(it)))));
            let [rows, walls, uneven] =
                ["rows", "walls", "uneven"].map(|name| b.variable_in(name, Interval::SIZE, 0));
            for touching in [self.above.call(&[start])[0], self.cursor.at.now()] {
                self.load.call(&[touching]);
                b.when(self.spells(), || {
                    let only = self.only_char(line.len());
                    rows.increase(1);
                    walls.increase(only.is_not(0) & only.is_not(stroke));
                    uneven.increase(line.len().is_not(width));
                });
            }
            is_divider.set(!rows | walls.is(2) & uneven.gt(0));
            self.load.call(&[start]);
        });
        is_divider
    }

    /// A skipped line that touches the board and looks like one of its rows is a fault. The rows
    /// are given by where they start, and the cursor stands after the last.
    pub fn refuse_broken_rows(&self, first: Int<'a>, last: Int<'a>) {
        let (cursor, b) = (&self.cursor, self.cursor.b);
        let check = b.function("check_skipped_line", &[Interval::ALL; 2], |given| {
            let [skipped, row] = [given[0].named("skipped"), given[1].named("row")];
            let reason = "a row holds a char that the board cannot";
            b.block(|is_title| cursor.refuse_if(self.resembles(skipped, row, is_title), reason));
            Vec::new()
        });
        check.call(&[self.above.call(&[first])[0], first]);
        check.call(&[cursor.at, last]);
    }

    fn resembles(&self, skipped: Int<'a>, row: Int<'a>, is_title: crate::ir::Exit<'a>) -> Int<'a> {
        let (cursor, b, line) = (&self.cursor, self.cursor.b, self.line);
        let ends = || {
            let is_mark = |it: Int<'a>| {
                (!cursor.is_blank(it))
                    .and(|| self.is_cell(it) | !it.between('0' as i64, '9' as i64))
            };
            let first = self.find(is_mark);
            let mark = b.choose(first.lt(line.len()), || line.get(first), || b.int(0));
            [mark, line.get(line.len() - 1)]
        };
        self.load.call(&[row]);
        let (width, [row_first, row_last]) = (line.len().named("row_width"), ends());
        self.load.call(&[skipped]);
        let (len, foreign) = (line.len().named("length"), self.first_foreign.call(&[])[0]);
        is_title.when(foreign.named("foreign").is(len));
        let indent = self.find(|it| !cursor.is_blank(it));
        is_title.when(
            foreign
                .le(indent)
                .and(|| is_any(line.get(indent), COMMENT_MARKS)),
        );

        let [first, last] = ends();
        let lead = b.variable_in("lead", Interval::SIZE, 0);
        b.count(0, foreign, |at| {
            b.unless(cursor.is_blank(line.get(at)), || lead.set(at + 1))
        });
        let leads_with_row = lead.ge(width.max(2)) | (lead - indent).ge(3) & !self.only_char(lead);
        let (is_as_wide, is_wordless) = (len.is(width), !self.has_words());
        let is_framed = last.is(row_last) & (is_as_wide | is_wordless);
        let cells = self.count(len, |it| it.is_not(SPACE).and(|| self.is_cell(it)));
        let is_mostly_cells =
            (cells * 2).gt(self.count(len, |it| !cursor.is_blank(it))) & is_wordless;
        first.is(row_first) & (is_framed | leads_with_row)
            | is_mostly_cells & (is_as_wide | !self.only_char(len))
    }

    /// Three letters together, not all capitals, are more likely prose than cells.
    fn has_words(&self) -> Int<'a> {
        let b = self.cursor.b;
        let [run, small] = ["run", "small"].map(|name| b.variable_in(name, Interval::SIZE, 0));
        b.exits(|found| {
            self.line.each(|letter| {
                let is_small =
                    letter.named("letter").between('a' as i64, 'z' as i64) | letter.gt(127);
                let is_letter = is_small | letter.between('A' as i64, 'Z' as i64);
                run.set(is_letter.select(run + 1, 0));
                small.set(is_letter.select(small + is_small, 0));
                found.when(run.ge(3) & small.gt(0));
            });
        })
    }
}
