//! `board lines`, in which a space is a cell.

use super::InputReader;
use super::board::{CellSource, Extents};
use super::collection::Collection;
use super::cursor::{Cursor, NEWLINE, SPACE, is_any, is_in_line};
use crate::ir::{Array, Int, Interval, Routine, Width};
use crate::lower::inputs::CHARS;
use crate::rules::{CellFormat, Count, InputItem, Unit};

pub struct Lines<'a> {
    cursor: Cursor<'a>,
    /// The chars that a row of the latest `board lines of` may hold.
    pub alphabet: Array<'a>,
    /// The cells of the line that was read last.
    line: Array<'a>,
    /// Says whether there was one.
    read_line: Routine<'a>,
    collection: Collection<'a>,
    /// For any `board lines`, and for one with an alphabet.
    rows: [Rows<'a>; 2],
    are_counted: bool,
}

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// Reads a line, and says whether it is a row.
    read_row: Routine<'a>,
    skip_to_row: Routine<'a>,
}

/// It matters to this item where lines end.
fn heeds_lines(item: &InputItem) -> bool {
    match item {
        InputItem::Single { unit, .. } => *unit == Unit::Line,
        InputItem::List { count, .. } | InputItem::Records { count, .. } => {
            matches!(count, Count::UntilLineEnd)
        }
        InputItem::Board(format) | InputItem::Grid { format, .. } => {
            !format.brackets && (format.sizes.is_empty() || format.cells == CellFormat::Lines)
        }
        _ => false,
    }
}

impl<'a> Rows<'a> {
    /// `is_row` is given where the line began.
    fn new(
        cursor: &Cursor<'a>,
        read_line: Routine<'a>,
        is_row: impl FnOnce(Int<'a>) -> Int<'a>,
    ) -> Self {
        let b = cursor.b;
        let read_row = b.function("read_row", &[], |_| {
            let start = cursor.at.now().named("start");
            read_line.call(&[]);
            vec![is_row(start)]
        });
        let skip_to_row = b.function("skip_to_row", &[], |_| {
            b.repeat(|done| {
                let start = cursor.at.now().named("start");
                done.unless(cursor.byte());
                b.when(read_row.call(&[])[0], || {
                    cursor.at.set(start);
                    done.take();
                });
            });
            vec![cursor.byte().is_not(0)]
        });
        Self {
            read_row,
            skip_to_row,
        }
    }

    /// Moves to the start of the next row, and says whether there is one.
    pub fn skip_to_row(self) -> Int<'a> {
        self.skip_to_row.call(&[])[0]
    }
}

impl<'a> Lines<'a> {
    pub fn new(cursor: &Cursor<'a>, all: &[&InputItem]) -> Self {
        let b = cursor.b;
        let [line, alphabet] =
            ["line", "alphabet"].map(|it| b.array(it, Width::U32).holding(CHARS));
        let read_line = b.function("read_line", &[], |_| {
            let is_there = cursor.byte().is_not(0).named("is_there");
            let kept = b.variable_in("kept", Interval::SIZE, 0);
            line.clear();
            b.repeat(|done| {
                let letter = cursor.peek();
                done.unless(is_in_line(letter));
                cursor.pass(letter);
                b.when(letter.is_not('\r' as i64), || {
                    line.push(is_any(letter, "\u{a0}\u{2007}\u{202f}").select(SPACE, letter));
                });
                b.unless(cursor.is_space(letter), || kept.set(line.len()));
            });
            cursor.takes('\n');
            line.resize(kept);
            vec![is_there]
        });
        let collection = Collection::new(cursor, read_line, line, alphabet);
        Self {
            rows: [
                Rows::new(cursor, read_line, |_| line.len().is_not(0)),
                Rows::new(cursor, read_line, |start| collection.is_row(start)),
            ],
            cursor: cursor.clone(),
            are_counted: all.iter().copied().any(heeds_lines),
            alphabet,
            line,
            read_line,
            collection,
        }
    }

    pub fn rows(&self, has_alphabet: bool) -> Rows<'a> {
        self.rows[usize::from(has_alphabet)]
    }

    /// A text whose lines all end in a lone CR would be read as one line.
    pub fn refuse_lone_returns(&self) {
        let (cursor, b) = (&self.cursor, self.cursor.b);
        if !self.are_counted {
            return;
        }
        let check = b.stage("check_line_ends", || {
            // Before the last visible char so far, and anywhere so far.
            let [had_return, has_return, has_newline] = ["had_return", "has_return", "has_newline"]
                .map(|name| b.variable_in(name, Interval::TRUTH, 0));
            b.block(|has_lines| {
                cursor.bytes.each(|byte| {
                    b.when(byte.named("letter").gt(SPACE), || {
                        has_lines.when(has_newline);
                        had_return.set(has_return);
                    });
                    has_return.set(has_return | byte.is('\r' as i64));
                    has_newline.set(has_newline | byte.is(NEWLINE));
                });
                cursor.refuse_if(had_return, "its lines end in CR alone");
            });
        });
        check.call(&[]);
    }
}

impl<'a> InputReader<'_, 'a> {
    pub(super) fn drawing(
        &self,
        stated: Option<Extents<'a>>,
        has_alphabet: bool,
    ) -> (Extents<'a>, CellSource<'_, 'a>) {
        let (b, cursor, lines) = (self.l.b, &self.cursor, &self.lines);
        let (cells, ends) = (
            b.array("drawing", Width::U32),
            b.array("row_ends", Width::U32),
        );
        let add_row = || {
            (lines.line).each(|it| cells.push(cursor.is_ignored(it).select(SPACE, it)));
            ends.push(cells.len());
        };
        cells.clear();
        ends.reset(1);
        let extents = match stated {
            // Here a blank line is a row of spaces, except between floors.
            Some(extents @ [floors, height, width]) => {
                b.count(0, floors, |floor| {
                    b.when(floor.gt(0), || _ = lines.rows(false).skip_to_row());
                    b.count(0, height, |_| {
                        let is_there = lines.read_line.call(&[])[0];
                        cursor.refuse_if(!is_there, "it ends before the board does");
                        cursor.refuse_if(lines.line.len().gt(width), "a row is too wide");
                        add_row();
                    });
                });
                extents
            }
            None => {
                let width = self.rows_up_to_a_blank(has_alphabet, &add_row);
                self.checked([b.int(1), ends.len() - 1, width])
            }
        };
        let cell = move |line: Int<'a>, col: Int<'a>| {
            let at = ends.get(line) + col;
            b.choose(at.lt(ends.get(line + 1)), || cells.get(at), || b.int(SPACE))
        };
        (extents, Box::new(cell))
    }

    /// Gives the greatest width.
    fn rows_up_to_a_blank(&self, has_alphabet: bool, add_row: &dyn Fn()) -> Int<'a> {
        let (b, cursor, lines) = (self.l.b, &self.cursor, &self.lines);
        let rows = lines.rows(has_alphabet);
        cursor.refuse_if(!rows.skip_to_row(), "expected a board");
        let width = b.variable_in("widest", Interval::SIZE, 0);
        let first = cursor.at.now().named("first_row");
        let last = b.variable_in("last_row", Interval::SIZE, first);
        b.repeat(|done| {
            let start = cursor.at.now().named("start");
            b.unless(rows.read_row.call(&[])[0], || {
                cursor.at.set(start);
                done.take();
            });
            last.set(start);
            width.set(width.max(lines.line.len()));
            add_row();
        });
        if has_alphabet {
            lines.collection.refuse_broken_rows(first, last);
        }
        width
    }
}
