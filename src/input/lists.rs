//! Reads lists of values and of records. Numbers are laid end to end, with no allocation for each.

use std::fmt;
use std::rc::Rc;

use super::digits::plain_numbers;
use super::faults;
use super::items::{ItemReader, starts_with_text, text_is_next};
use super::spaces::Spaces;
use crate::diagnostic::{Failure, Fallible, Origin, Span};
use crate::model::{List, Value};
use crate::rules::{Count, InputItem, Unit};

const ROWS_AT_A_TIME: usize = 1024;

/// Which item of a list is being read.
#[derive(Clone, Copy)]
pub struct Ordinal {
    /// Counts from 1.
    number: usize,
    of: Option<usize>,
}

impl fmt::Display for Ordinal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.number)?;
        self.of.map_or(Ok(()), |count| write!(out, " of {count}"))
    }
}

#[derive(Clone)]
pub struct OpenRecord {
    /// An index into `Rules::records`.
    pub record: usize,
    pub place: Ordinal,
}

impl<'a> ItemReader<'a> {
    pub fn units(&mut self, name: usize, unit: Unit, count: &Count) -> Fallible<Value> {
        let missing =
            |this: &Self, place: Ordinal| this.missing(unit, name, Some(place.to_string()));
        if !matches!(unit, Unit::Number | Unit::Digit) {
            let mut values = Vec::new();
            self.repeat(
                count,
                "items",
                &[],
                &mut values,
                |_, _, _| Ok(0),
                |this, values, place| {
                    let value = this.unit(unit).ok_or_else(|| missing(this, place))?;
                    this.push(values, value, place, 1)
                },
            )?;
            return Ok(Value::List(List::Items(Rc::new(values))));
        }
        let mut numbers = Vec::new();
        let width = usize::from(unit == Unit::Number);
        let quickly =
            |this: &mut Self, numbers: &mut _, count| this.plain_rows(numbers, count, width);
        self.repeat(
            count,
            "items",
            &[],
            &mut numbers,
            quickly,
            |this, numbers, place| {
                this.cursor.skip_whitespace();
                let number = match unit {
                    Unit::Number => this.cursor.integer(),
                    _ => this.cursor.take(|c| c.to_digit(10).map(i64::from)),
                };
                this.push(
                    numbers,
                    number.ok_or_else(|| missing(this, place))?,
                    place,
                    1,
                )
            },
        )?;
        Ok(Value::List(List::Integers(Rc::new(numbers))))
    }

    pub fn records(
        &mut self,
        count: &Count,
        record: usize,
        items: &'a [InputItem],
    ) -> Fallible<Value> {
        let is_plain = |item: &InputItem| {
            matches!(
                item,
                InputItem::Numbers(_)
                    | InputItem::Literal(..)
                    | InputItem::Ignoring(_)
                    | InputItem::LineEnd
            )
        };
        let fields = self.rules.records[record].fields.len();
        let before_text = self.cursor.before_text || starts_with_text(items);
        if fields > 0 && items.iter().all(is_plain) {
            let mut numbers = Vec::new();
            let is_bare = |item: &_| matches!(item, InputItem::Numbers(_) | InputItem::LineEnd);
            let width = if items.iter().all(is_bare) { fields } else { 0 };
            let quickly =
                |this: &mut Self, numbers: &mut _, count| this.plain_rows(numbers, count, width);
            self.repeat(
                count,
                "records",
                items,
                &mut numbers,
                quickly,
                |this, numbers, place| {
                    let open = OpenRecord { record, place };
                    this.plain_record(items, open, before_text, numbers)
                },
            )?;
            let numbers = Rc::new(numbers);
            return Ok(Value::List(List::Rows { fields, numbers }));
        }
        let mut records = Vec::new();
        self.repeat(
            count,
            "records",
            items,
            &mut records,
            |_, _, _| Ok(0),
            |this, records, place| {
                let outer_fields = this.fields.len();
                this.open.push(OpenRecord { record, place });
                this.read(items, before_text)?;
                this.open.pop();
                let record = Value::Record(this.fields.drain(outer_fields..).collect());
                this.budget.tick(16 * fields)?;
                this.push(records, record, place, 1)
            },
        )?;
        Ok(Value::List(List::Items(Rc::new(records))))
    }

    /// Reads up to `count` rows of `width` numbers, while only whitespace parts them. Gives how many.
    fn plain_rows(
        &mut self,
        numbers: &mut Vec<i64>,
        count: usize,
        width: usize,
    ) -> Fallible<usize> {
        if width == 0 || !self.cursor.spaces.ignored.is_empty() {
            return Ok(0);
        }
        let (text, mut rows) = (self.cursor.text.as_bytes(), 0);
        let count = count.min(self.cursor.rest().len() / (2 * width));
        self.budget.grow(numbers, count * width)?;
        while rows < count {
            let more = (count - rows).min(ROWS_AT_A_TIME);
            numbers.resize((rows + more) * width, 0);
            let room = &mut numbers[rows * width..];
            let (read, end) = plain_numbers(text, self.cursor.at, room, b" \t\r\n");
            if read < room.len() {
                numbers.truncate(rows * width);
                break;
            }
            (self.cursor.at, rows) = (end, rows + more);
            self.budget.tick(read)?;
        }
        Ok(rows)
    }

    #[inline(always)]
    fn plain_record(
        &mut self,
        items: &'a [InputItem],
        open: OpenRecord,
        before_text: bool,
        numbers: &mut Vec<i64>,
    ) -> Fallible<()> {
        let fields = self.rules.records[open.record].fields.len();
        for (index, item) in items.iter().enumerate() {
            match item {
                InputItem::Literal(text, span) => self.literal(text, *span)?,
                InputItem::Ignoring(chars) => self.cursor.spaces = Spaces::ignoring(chars),
                InputItem::Numbers(names) => {
                    let before_text = text_is_next(&items[index + 1..], before_text);
                    for name in names {
                        self.cursor.before_text = before_text && names.last() == Some(name);
                        self.cursor.skip_whitespace();
                        let Some(number) = self.cursor.integer() else {
                            self.open.push(open);
                            return Err(self.missing(Unit::Number, *name, None));
                        };
                        self.push(numbers, number, open.place, fields)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A list of known length, with `width` values to an item, gets its room at once; but no header
    /// can claim more memory than the text could fill.
    #[inline(always)]
    fn push<T>(&self, list: &mut Vec<T>, value: T, place: Ordinal, width: usize) -> Fallible<()> {
        if list.len() == list.capacity() {
            let wanted = place.of.map_or(0, |count| count.saturating_mul(width));
            let room = wanted.min(self.cursor.rest().len() / 2 + 1);
            self.budget
                .grow(list, room.saturating_sub(list.len()).max(1))?;
        }
        list.push(value);
        Ok(())
    }

    /// Calls `read` for each item of a list, of which `items` are the parts if it is a record. Of a
    /// list of known length, `quickly` may first read as many items as it says.
    #[inline(always)]
    fn repeat<T>(
        &mut self,
        count: &Count,
        noun: &str,
        items: &'a [InputItem],
        list: &mut T,
        quickly: impl FnOnce(&mut Self, &mut T, usize) -> Fallible<usize>,
        mut read: impl FnMut(&mut Self, &mut T, Ordinal) -> Fallible<()>,
    ) -> Fallible<()> {
        let whole = self.cursor.text;
        let of = match count {
            Count::Exactly(count) => Some(self.count(count, noun)?),
            Count::UntilEnd => None,
            Count::UntilLineEnd => self.narrow_to_line().map(|()| None)?,
        };
        let notes_places = self.layout.items.is_some() && self.open.is_empty();
        let done = (of.filter(|_| !notes_places)).map_or(Ok(0), |of| quickly(self, list, of))?;
        for number in done + 1..of.map_or(usize::MAX, |count| count.saturating_add(1)) {
            if of.is_none() && !self.has_more(items) {
                break;
            }
            let start = self.cursor.at;
            self.budget.tick(4)?;
            if let Err(failure) = read(self, list, Ordinal { number, of }) {
                return Err(within_line(failure, self.cursor.text.len() < whole.len()));
            }
            if of.is_none() && self.cursor.at == start {
                self.cursor.skip_whitespace();
                return Err(faults::leftover(&self.cursor).into());
            }
            if notes_places {
                self.note_place(start)?;
            }
        }
        if matches!(count, Count::UntilLineEnd) {
            self.cursor.at = self.cursor.text.len();
        }
        self.cursor.text = whole;
        Ok(())
    }

    /// Hides all but the rest of this line or, if nothing is left of it, the next that is not blank.
    fn narrow_to_line(&mut self) -> Fallible<()> {
        let cursor = &mut self.cursor;
        cursor.close_value();
        cursor.skip_blanks();
        let length = memchr::memchr(b'\n', cursor.rest().as_bytes());
        if length.is_none() {
            self.refuse_lone_returns()?;
        }
        let cursor = &mut self.cursor;
        cursor.text = &cursor.text[..length.map_or(cursor.text.len(), |length| cursor.at + length)];
        Ok(())
    }

    pub fn refuse_lone_returns(&self) -> Fallible<()> {
        faults::lone_returns(self.cursor.text, Origin::Input)
            .map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn note_place(&mut self, start: usize) -> Fallible<()> {
        let mut first = self.cursor;
        first.at = start;
        first.skip_whitespace();
        self.budget.grow(&mut self.places, 1)?;
        self.places
            .push(Span::new(first.at.min(self.cursor.at), self.cursor.at));
        Ok(())
    }
}

#[cold]
fn within_line(mut failure: Failure, is_narrowed: bool) -> Failure {
    if is_narrowed && let Failure::Fault(fault) = &mut failure {
        fault.message = fault.message.replacen("the input ends", "the line ends", 1);
    }
    failure
}
