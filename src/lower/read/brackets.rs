//! A board in JSON: a list of lists of numbers, a list of strings, or lists of one-char strings.

use super::InputReader;
use super::cursor::{Cursor, SPACE, is_in_line};
use crate::ir::{Array, Int, Interval, Routine};
use crate::lower::inputs::CHARS;
use crate::rules::{BoardFormat, CellFormat};

const MALFORMED: &str = "expected a board in JSON";

impl<'a> InputReader<'_, 'a> {
    /// Gives the height and the width.
    pub(super) fn brackets(&self, format: &BoardFormat, cells: Array<'a>) -> [Int<'a>; 2] {
        let (b, cursor) = (self.l.b, &self.cursor);
        cursor.skip(|it| it.is_not('[' as i64).and(|| cursor.is_space(it)));
        let ignoring = cursor.ignoring.now();
        cursor.ignoring.set(0);
        let takes = b.function("takes", &[CHARS], |wanted| {
            let is_next = cursor.skip_whitespace().is(wanted[0].named("wanted"));
            cursor.at.increase(is_next.named("is_next"));
            vec![is_next]
        });
        let string = b.function("read_string", &[], |_| {
            read_string(cursor, takes, cells);
            Vec::new()
        });
        let list = |item: &dyn Fn()| {
            let takes = |mark: char| takes.call(&[b.int(mark as i64)])[0];
            cursor.refuse_if(!takes('['), MALFORMED);
            b.repeat(|done| {
                item();
                done.unless(takes(','));
            });
            cursor.refuse_if(!takes(']'), MALFORMED);
        };
        let one_char = || {
            let before = cells.len();
            string.call(&[]);
            cursor.refuse_if(cells.len().is_not(before + 1), "a cell must be one char");
        };
        let size = ["rows", "columns"].map(|name| b.variable_in(name, Interval::SIZE, 0));
        list(&|| {
            match format.cells {
                CellFormat::Numbers => list(&|| cells.push(self.units.number(true))),
                _ => b.branch(
                    cursor.skip_whitespace().is('[' as i64),
                    || list(&one_char),
                    || _ = string.call(&[]),
                ),
            }
            self.end_row(cells, size);
        });
        cursor.ignoring.set(ignoring);
        size
    }
}

fn read_string<'a>(cursor: &Cursor<'a>, takes: Routine<'a>, cells: Array<'a>) {
    let b = cursor.b;
    let escape = write_escape(cursor);
    cursor.refuse_if(!takes.call(&[b.int('"' as i64)])[0], MALFORMED);
    b.repeat(|done| {
        let letter = cursor.peek();
        cursor.refuse_if(!is_in_line(letter), MALFORMED);
        cursor.pass(letter);
        done.when(letter.is('"' as i64));
        let plain = || letter.is(0xa0).select(SPACE, letter);
        cells.push(b.choose(letter.is('\\' as i64), || escape.call(&[])[0], plain));
    });
}

/// Reads what follows a backslash.
fn write_escape<'a>(cursor: &Cursor<'a>) -> Routine<'a> {
    let b = cursor.b;
    let refuse_unless = |holds: Int<'a>| cursor.refuse_if(!holds, "JSON has no such escape");
    let hex = b.function("read_hex", &[], |_| {
        let code = b.variable_in("code", Interval::new(0, 0xffff), 0);
        refuse_unless(cursor.takes('u'));
        b.count(0, 4, |_| {
            let digit = (cursor.byte() - '0' as i64).named("digit");
            let letter = ((cursor.byte() | 0x20) - 'a' as i64).named("beyond_a");
            refuse_unless(digit.below(10) | letter.below(6));
            code.set(code * 16 + digit.below(10).select(digit, letter + 10));
            cursor.at.increase(1);
        });
        vec![code.now()]
    });
    b.function("read_escape", &[], |_| {
        let letter = b.variable_in("letter", CHARS, 0);
        b.block(|known| {
            for (mark, meant) in "\"\\/bfnrt".chars().zip("\"\\/\u{8}\u{c}\n\r\t".chars()) {
                b.when(cursor.byte().is(mark as i64), || letter.set(meant as i64));
            }
            b.when(letter, || {
                cursor.at.increase(1);
                known.take();
            });
            let high = hex.call(&[])[0].named("high");
            letter.set(high);
            // A char beyond 16 bits takes two escapes.
            known.unless(high.between(0xd800, 0xdfff));
            refuse_unless(high.lt(0xdc00) & cursor.takes('\\'));
            let low = hex.call(&[])[0].named("low");
            refuse_unless(low.between(0xdc00, 0xdfff));
            letter.set((high - 0xd800) * 0x400 + (low - 0xdc00) + 0x10000);
        });
        vec![letter.now()]
    })
}
