//! A place in the input, and the chars that follow it. The char 0 stands for the end.

use crate::diagnostic::Span;
use crate::ir::{Array, Builder, Int, Interval, Routine, Width};
use crate::lower::inputs::CHARS;
use crate::rules::{CellFormat, InputItem, Unit};

/// The span of a fault that lies in the input, where the cursor stands.
pub const IN_INPUT: Span = Span {
    start: usize::MAX,
    end: usize::MAX,
};
pub const NEWLINE: i64 = '\n' as i64;
pub const SPACE: i64 = ' ' as i64;

/// The whitespace beyond ASCII, as ranges.
const WIDE_BLANKS: [(i64, i64); 8] = [
    (0x85, 0x85),
    (0xa0, 0xa0),
    (0x1680, 0x1680),
    (0x2000, 0x200a),
    (0x2028, 0x2029),
    (0x202f, 0x202f),
    (0x205f, 0x205f),
    (0x3000, 0x3000),
];

#[derive(Clone)]
pub struct Cursor<'a> {
    pub b: &'a Builder,
    pub bytes: Array<'a>,
    pub at: Int<'a>,
    /// Which of `ignored` is in force, from 1.
    pub ignoring: Int<'a>,
    ignored: Vec<&'a str>,
    /// Where all that is read is ASCII, there is nothing to decode.
    decoding: Option<Decoding<'a>>,
    is_blank: Routine<'a>,
    is_ignored: Routine<'a>,
    skip_whitespace: Option<Routine<'a>>,
}

#[derive(Clone, Copy)]
struct Decoding<'a> {
    peek: Routine<'a>,
    pass: Routine<'a>,
}

pub fn is_any<'a>(letter: Int<'a>, chars: &str) -> Int<'a> {
    let none = letter.builder().int(0);
    (chars.chars()).fold(none, |some, it| some | letter.is(it as i64))
}

fn may_be_any_char(item: &InputItem) -> bool {
    match item {
        InputItem::Single { unit, .. } | InputItem::List { unit, .. } => {
            !matches!(unit, Unit::Number | Unit::Digit)
        }
        InputItem::Board(format) | InputItem::Grid { format, .. } => {
            matches!(format.cells, CellFormat::Chars | CellFormat::Lines)
        }
        InputItem::Literal(text, _) | InputItem::Ignoring(text) => !text.is_ascii(),
        _ => false,
    }
}

impl<'a> Cursor<'a> {
    /// `all` are the items of the format, at any depth.
    pub fn new(b: &'a Builder, all: &[&'a InputItem]) -> Self {
        let ignored = all.iter().filter_map(|item| match item {
            InputItem::Ignoring(chars) => Some(chars.as_str()),
            _ => None,
        });
        let ignored: Vec<_> = ignored.collect();
        let (bytes, at) = (b.array("input", Width::U8), b.global("at", Interval::SIZE));
        let ignoring = b.global("ignoring", Interval::SIZE);
        let decodes = all.iter().copied().any(may_be_any_char);
        let mut cursor = Self {
            b,
            bytes,
            at,
            ignoring,
            decoding: decodes.then(|| Decoding::new(bytes, at)),
            is_blank: write_is_blank(b, decodes),
            is_ignored: b.function("is_ignored", &[CHARS], |given| {
                let letter = given[0].named("letter");
                let sets = ignored.iter().zip(1..);
                vec![sets.fold(b.int(0), |some, (chars, number)| {
                    some | ignoring.is(number) & is_any(letter, &chars.replace('\0', ""))
                })]
            }),
            ignored,
            skip_whitespace: None,
        };
        cursor.skip_whitespace = Some(b.function("skip_whitespace", &[], |_| {
            vec![cursor.skip(|letter| cursor.is_space(letter))]
        }));
        cursor
    }

    pub fn refuse_if(&self, condition: Int<'a>, reason: &'static str) {
        self.b.fault_if(condition, reason, IN_INPUT);
    }

    pub fn skip_byte_order_mark(&self) {
        let is_marked = [0xef, 0xbb, 0xbf].into_iter().zip(0..);
        let is_marked = is_marked.fold(self.b.int(1), |all, (byte, index)| {
            all.and(|| self.bytes.get(index).is(byte))
        });
        self.b.when(is_marked, || {
            // Spaces would be cells of a drawing.
            let rest = self.bytes.len() - 3;
            (self.b).count(0, rest, |at| self.bytes.set(at, self.bytes.get(at + 3)));
            self.bytes.resize(rest);
        });
    }

    /// The next char if that is ASCII, and otherwise a number from 128 up.
    pub fn byte(&self) -> Int<'a> {
        self.bytes.get(self.at)
    }

    pub fn peek(&self) -> Int<'a> {
        match self.decoding {
            Some(decoding) => decoding.peek.call(&[])[0].named("letter"),
            None => self.byte().named("letter"),
        }
    }

    /// Goes past the char that `peek` gave.
    pub fn pass(&self, letter: Int<'a>) {
        match self.decoding {
            Some(decoding) => _ = decoding.pass.call(&[letter]),
            None => self.at.increase(1),
        }
    }

    pub fn is_blank(&self, letter: Int<'a>) -> Int<'a> {
        self.is_blank.call(&[letter])[0]
    }

    pub fn is_ignored(&self, letter: Int<'a>) -> Int<'a> {
        match self.ignored.is_empty() {
            true => self.b.int(0),
            false => self.is_ignored.call(&[letter])[0],
        }
    }

    /// Whether no char of the range can be a space.
    pub fn never_skips(&self, chars: std::ops::RangeInclusive<char>) -> bool {
        !(self.ignored.iter()).any(|ignored| ignored.contains(|it| chars.contains(&it)))
    }

    pub fn is_space(&self, letter: Int<'a>) -> Int<'a> {
        self.is_blank(letter).or(|| self.is_ignored(letter))
    }

    /// Gives the first char that is not skipped.
    pub fn skip(&self, is_skipped: impl FnOnce(Int<'a>) -> Int<'a>) -> Int<'a> {
        self.b.repeat(|done| {
            let letter = self.peek();
            done.unless(is_skipped(letter));
            self.pass(letter);
        });
        self.peek()
    }

    pub fn skip_whitespace(&self) -> Int<'a> {
        let skip = self.skip_whitespace.expect("it has been written");
        skip.call(&[])[0].named("letter")
    }

    /// As `skip_whitespace`, but stops at an ignored char.
    pub fn skip_blanks(&self) -> Int<'a> {
        self.skip(|letter| self.is_blank(letter))
    }

    /// Skips whitespace within the line, and says whether anything follows on it.
    pub fn skip_spaces(&self) -> Int<'a> {
        is_in_line(self.skip(|it| it.is_not(NEWLINE).and(|| self.is_space(it))))
    }

    /// Goes to the end of the line, and not past it.
    pub fn skip_line(&self) {
        self.b.repeat(|done| {
            done.unless(is_in_line(self.byte()));
            self.at.increase(1);
        });
    }

    /// Says whether the ASCII char came next.
    pub fn takes(&self, wanted: char) -> Int<'a> {
        let is_next = self.byte().is(wanted as i64);
        self.at.increase(is_next);
        is_next
    }

    pub fn ignore(&self, chars: &str) {
        let index = self.ignored.iter().position(|it| *it == chars);
        self.ignoring.set(index.map_or(0, |it| it as i64 + 1));
    }

    /// Ignores what will be ignored when the first of these items is read.
    pub fn ignore_as_before(&self, items: &[InputItem]) {
        for item in items {
            match item {
                InputItem::Ignoring(chars) => self.ignore(chars),
                InputItem::LineEnd => {}
                _ => break,
            }
        }
    }

    /// Passes the ignored quotes and brackets that close the value just read.
    pub fn close_value(&self) {
        if self.ignored.is_empty() {
            return;
        }
        self.b.when(self.at, || {
            let start = self.at.now();
            self.b.repeat(|found| {
                self.at.increase(-1);
                found.when((self.byte() & 0xc0).is_not(0x80) | !self.at);
            });
            let follows_value = !self.is_space(self.peek());
            self.at.set(start);
            self.b.when(follows_value, || {
                self.skip(|it| is_any(it, "\"')]}").and(|| self.is_ignored(it)));
            });
        });
    }
}

pub fn is_in_line(letter: Int) -> Int {
    letter.is_not(0) & letter.is_not(NEWLINE)
}

fn write_is_blank(b: &Builder, decodes: bool) -> Routine<'_> {
    let is_wide = decodes.then(|| {
        b.function("is_wide_blank", &[CHARS], |given| {
            let letter = given[0].named("letter");
            let test = |(low, high)| match low == high {
                true => letter.is(low),
                false => letter.between(low, high),
            };
            vec![(WIDE_BLANKS.into_iter()).fold(b.int(0), |some, range| some | test(range))]
        })
    });
    b.function("is_blank", &[CHARS], |given| {
        let letter = given[0].named("letter");
        let is_plain = || letter.is(SPACE) | letter.between('\t' as i64, '\r' as i64);
        vec![match is_wide {
            Some(is_wide) => b.choose(letter.lt(128), is_plain, || is_wide.call(&[letter])[0]),
            None => is_plain(),
        }]
    })
}

impl<'a> Decoding<'a> {
    fn new(bytes: Array<'a>, at: Int<'a>) -> Self {
        let b = at.builder();
        let extra_bytes = |letter: Int<'a>| letter.gt(0x7ff) + letter.gt(0xffff) + 1;
        let decode = b.function("decode_utf8", &[], |_| {
            let refuse_if = |condition| b.fault_if(condition, "this is not UTF-8 text", IN_INPUT);
            let first = bytes.get(at).named("first");
            let more = (first.ge(0xe0) + first.ge(0xf0) + 1).named("more");
            let code = b.variable_in("code", Interval::SIZE, first & (b.int(0x3f) >> more));
            b.count(1, more + 1, |index| {
                let byte = bytes.get(at + index);
                refuse_if((byte & 0xc0).is_not(0x80));
                code.set(code * 64 + (byte & 0x3f));
            });
            let is_char = code.between(0x80, CHARS.high) & (code >> 11).is_not(0x1b);
            refuse_if(!(first.between(0xc2, 0xf4) & is_char & extra_bytes(code).is(more)));
            vec![code.now().within(CHARS)]
        });
        Self {
            peek: b.function("peek", &[], |_| {
                let byte = bytes.get(at).named("letter");
                vec![b.choose(byte.lt(128), || byte, || decode.call(&[])[0])]
            }),
            pass: b.function("pass", &[CHARS], |given| {
                let letter = given[0].named("letter");
                at.increase(1);
                b.when(letter.ge(128), || at.increase(extra_bytes(letter)));
                Vec::new()
            }),
        }
    }
}
