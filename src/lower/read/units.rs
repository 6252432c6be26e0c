//! Reads one number, digit, char, word, line or quoted text.

use std::ops::RangeInclusive;

use super::cursor::{Cursor, IN_INPUT, NEWLINE, SPACE, is_in_line};
use crate::ir::{Array, Int, Interval, Routine};
use crate::lower::inputs::CHARS;
use crate::lower::{FINITE, NEVER};

const ZERO: i64 = '0' as i64;

pub struct Units<'a> {
    cursor: Cursor<'a>,
    /// Gives `NEVER` where there is no integer.
    integer: Routine<'a>,
    /// The second needs no space after the number.
    numbers: [Routine<'a>; 2],
    digit: Routine<'a>,
    letter: Routine<'a>,
}

impl<'a> Units<'a> {
    pub fn new(cursor: &Cursor<'a>) -> Self {
        let b = cursor.b;
        let integer = b.function("parse_integer", &[], |_| vec![parse_integer(cursor)]);
        let number = |name: &'static str, may_run_on: bool| {
            b.function(name, &[], |_| {
                cursor.skip_whitespace();
                let number = integer.call(&[])[0].named("number");
                let is_bad = number.is(NEVER).or(|| match may_run_on {
                    true => b.int(0),
                    false => runs_on(cursor),
                });
                cursor.refuse_if(is_bad, "expected an integer of 64 bits");
                vec![number]
            })
        };
        Self {
            cursor: cursor.clone(),
            integer,
            numbers: [
                with_short_way(cursor, number("read_any_number", false)),
                number("read_number_before_text", true),
            ],
            digit: b.function("read_digit", &[], |_| {
                let digit = (cursor.skip_whitespace() - ZERO).named("digit");
                cursor.refuse_if(!digit.below(10), "expected a digit");
                cursor.at.increase(1);
                vec![digit]
            }),
            letter: b.function("read_char", &[], |_| {
                let letter = cursor.skip_whitespace();
                cursor.refuse_if(!letter, "expected a char");
                cursor.pass(letter);
                vec![letter]
            }),
        }
    }

    /// With `before_text`, it ends at its last digit.
    pub fn number(&self, before_text: bool) -> Int<'a> {
        self.numbers[usize::from(before_text)].call(&[])[0].within(FINITE)
    }

    /// `NEVER` where the next word is no integer.
    pub fn try_number(&self) -> Int<'a> {
        self.cursor.skip_whitespace();
        let number = self.integer.call(&[])[0];
        runs_on(&self.cursor).select(NEVER, number)
    }

    pub fn digit(&self) -> Int<'a> {
        self.plain_or(self.digit, '0'..='9', ZERO)
            .within(Interval::new(0, 9))
    }

    pub fn letter(&self) -> Int<'a> {
        self.plain_or(self.letter, '!'..='~', 0).within(CHARS)
    }

    /// A char that comes next and is `plain` is taken, less `base`, with no call of `read`.
    fn plain_or(&self, read: Routine<'a>, plain: RangeInclusive<char>, base: i64) -> Int<'a> {
        let (cursor, b) = (&self.cursor, self.cursor.b);
        if !b.repeats() || !cursor.never_skips(plain.clone()) {
            return read.call(&[])[0];
        }
        let letter = cursor.byte().named("letter");
        let value = b.variable("value", letter - base);
        let is_plain = letter.between(*plain.start() as i64, *plain.end() as i64);
        b.branch(
            is_plain,
            || cursor.at.increase(1),
            || value.set(read.call(&[])[0]),
        );
        value
    }

    /// Adds its chars to `letters`.
    pub fn word(&self, letters: Array<'a>) {
        let cursor = &self.cursor;
        cursor.refuse_if(!cursor.skip_whitespace(), "expected a word");
        cursor.b.repeat(|done| {
            let letter = cursor.peek();
            done.when(letter.is(0).or(|| cursor.is_space(letter)));
            letters.push(letter);
            cursor.pass(letter);
        });
    }

    /// The rest of this line or, if nothing is left of it, the next. Either is trimmed.
    pub fn line(&self, letters: Array<'a>) {
        let (cursor, b) = (&self.cursor, self.cursor.b);
        b.unless(cursor.at, || _ = cursor.skip_blanks());
        cursor.close_value();
        cursor.skip(|it| it.is_not(NEWLINE).and(|| cursor.is_blank(it)));
        cursor.takes('\n');
        cursor.refuse_if(!cursor.byte(), "expected a line");
        cursor.skip_spaces();
        let kept = b.variable_in("kept", Interval::SIZE, letters.len());
        b.repeat(|done| {
            let letter = cursor.peek();
            done.unless(is_in_line(letter));
            letters.push(letter);
            b.unless(cursor.is_space(letter), || kept.set(letters.len()));
            cursor.pass(letter);
        });
        letters.resize(kept);
    }

    /// A gap in the text stands for any whitespace.
    pub fn literal(&self, text: &str) {
        let (cursor, b) = (&self.cursor, self.cursor.b);
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let read = b.function("read_text", &[], |_| {
            let expect = |wanted: Int<'a>, differs: crate::ir::Exit<'a>| {
                let letter = cursor.peek();
                let gap = || differs.unless(cursor.is_blank(letter).and(|| cursor.skip_blanks()));
                b.branch(
                    wanted.is(SPACE) & i64::from(text.contains(' ')),
                    gap,
                    || {
                        differs.unless(letter.is(wanted) & letter.is_not(0));
                        cursor.pass(letter);
                    },
                );
            };
            // The text may itself start with an ignored char.
            b.repeat(|found| {
                let start = cursor.at.now().named("start");
                b.block(|differs| {
                    match Vec::from_iter(text.chars().map(|it| it as i64))[..] {
                        [only] => expect(b.int(only), differs),
                        ref all => (b.data("letters", all.to_vec())).each(|it| expect(it, differs)),
                    }
                    found.take();
                });
                cursor.at.set(start);
                let letter = cursor.peek();
                let reason = "expected the text that the `input` block quotes";
                b.fault_if(!cursor.is_space(letter), reason, IN_INPUT);
                cursor.pass(letter);
            });
            Vec::new()
        });
        read.call(&[]);
    }
}

/// Nearly every number is a few digits between two spaces. Any other is left to `read`.
fn with_short_way<'a>(cursor: &Cursor<'a>, read: Routine<'a>) -> Routine<'a> {
    let (b, bytes) = (cursor.b, cursor.bytes);
    if !cursor.never_skips('0'..='9') {
        return read;
    }
    b.function("read_number", &[], |_| {
        let is_gap = |at| {
            let letter = bytes.get(at).named("letter");
            letter.is(SPACE) | letter.is(NEWLINE)
        };
        let first = (cursor.at + is_gap(cursor.at)).named("first");
        let (end, number) = (
            b.variable_in("end", Interval::SIZE, first),
            b.variable("number", 0),
        );
        b.repeat(|done| {
            let digit = (bytes.get(end) - ZERO).named("digit");
            done.unless(digit.below(10));
            number.set(number * 10 + digit);
            end.increase(1);
        });
        let is_short = (end - first).between(1, 18).and(|| is_gap(end));
        b.branch(
            is_short,
            || cursor.at.set(end),
            || number.set(read.call(&[])[0]),
        );
        vec![number]
    })
}

fn runs_on<'a>(cursor: &Cursor<'a>) -> Int<'a> {
    let letter = cursor.peek();
    letter.is_not(0).and(|| !cursor.is_space(letter))
}

fn parse_integer<'a>(cursor: &Cursor<'a>) -> Int<'a> {
    let (b, sign) = (cursor.b, cursor.byte().named("sign"));
    let is_negative = sign.is('-' as i64).named("is_negative");
    let first = (cursor.at + (is_negative | sign.is('+' as i64))).named("first");
    let (end, size) = (
        b.variable_in("end", Interval::SIZE, first),
        b.variable("size", 0),
    );
    b.repeat(|done| {
        let digit = (cursor.bytes.get(end) - ZERO).named("digit");
        // A size of 2^63 or more reads as negative, and takes no further digit.
        done.unless(digit.below(10) & size.below(NEVER / 10 + 1));
        size.set(size * 10 + digit);
        end.increase(1);
    });
    cursor.at.set(end);
    let has_more = (cursor.bytes.get(end) - ZERO).below(10);
    let fits = end.gt(first) & !has_more & (size.ge(0) | is_negative & size.is(i64::MIN));
    fits.select(is_negative.select(-size, size), NEVER)
}
