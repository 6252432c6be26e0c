//! Reads the items of an `input` block into a case.

use std::rc::Rc;

use super::alphabet::Alphabet;
use super::board::{BoardReader, ReadBoard};
use super::cursor::Cursor;
use super::layout::Layout;
use super::lists::OpenRecord;
use super::spaces::Spaces;
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Fallible, Span};
use crate::model::{Case, Solver, Value};
use crate::rules::{BoardFormat, Count, InputItem, Rules, Unit};

#[derive(Clone)]
pub struct ItemReader<'a> {
    pub rules: &'a Rules,
    pub budget: &'a Budget,
    pub solver: &'a dyn Solver,
    pub cursor: Cursor<'a>,
    /// What has been read so far.
    pub case: Case,
    pub layout: Layout,
    /// The records that are being read, outermost first, and the fields that they have so far.
    pub open: Vec<OpenRecord>,
    pub fields: Vec<Value>,
    /// Where the items of the list at hand stand, if the layout notes that.
    pub places: Vec<Span>,
    /// Says which lines count as blank after what was read last.
    pub last_alphabet: Alphabet,
    /// Only the first, since a hundred cases tend to repeat it.
    pub warning: Option<Diagnostic>,
}

/// The first item that reads something.
pub fn first_read(items: &[InputItem]) -> Option<&InputItem> {
    let mut items = items.iter();
    items.find(|item| !matches!(item, InputItem::Ignoring(_) | InputItem::LineEnd))
}

pub fn starts_with_text(items: &[InputItem]) -> bool {
    matches!(first_read(items), Some(InputItem::Literal(..)))
}

/// Whether a quoted text is read next, if `rest` are the items left and `beyond` says so of what
/// follows them.
#[inline]
pub fn text_is_next(rest: &[InputItem], beyond: bool) -> bool {
    first_read(rest).map_or(beyond, |next| matches!(next, InputItem::Literal(..)))
}

impl<'a> ItemReader<'a> {
    pub fn new(
        rules: &'a Rules,
        text: &'a str,
        budget: &'a Budget,
        solver: &'a dyn Solver,
    ) -> Self {
        Self {
            rules,
            budget,
            solver,
            cursor: Cursor::new(text, 0),
            case: Case {
                number: 1,
                inputs: Vec::new(),
                board: None,
            },
            layout: Layout::default(),
            open: Vec::new(),
            fields: Vec::new(),
            places: Vec::new(),
            last_alphabet: Alphabet::default(),
            warning: None,
        }
    }

    /// With `before_text`, a quoted text may follow the last item.
    pub fn read(&mut self, items: &'a [InputItem], before_text: bool) -> Fallible<()> {
        for (index, item) in items.iter().enumerate() {
            self.cursor.before_text = text_is_next(&items[index + 1..], before_text);
            self.item(item)?;
        }
        self.cursor.before_text = false;
        Ok(())
    }

    fn item(&mut self, item: &'a InputItem) -> Fallible<()> {
        let start = self.cursor.at;
        let value = match item {
            InputItem::LineEnd => return Ok(()),
            InputItem::Numbers(names) => return self.numbers(names),
            InputItem::Literal(text, span) => return self.literal(text, *span),
            InputItem::Board(format) => return self.board(format),
            InputItem::Ignoring(chars) => {
                self.cursor.spaces = Spaces::ignoring(chars);
                return Ok(());
            }
            InputItem::Single { name, unit } => {
                if *unit == Unit::Line
                    && self.cursor.slice(self.cursor.rest_of_line()).contains('\r')
                {
                    self.refuse_lone_returns()?;
                }
                let value = self.unit(*unit);
                value.ok_or_else(|| self.missing(*unit, *name, None))?
            }
            InputItem::List { name, unit, count } => self.units(*name, *unit, count)?,
            InputItem::Records {
                count,
                record,
                items,
                ..
            } => self.records(count, *record, items)?,
            InputItem::Grid { format, .. } => {
                let value = Value::grid(self.grid(format)?.board);
                self.keep(value, start);
                return Ok(());
            }
        };
        self.last_alphabet = Alphabet::default();
        self.keep(value, start);
        Ok(())
    }

    fn keep(&mut self, value: Value, start: usize) {
        if !self.open.is_empty() {
            return self.fields.push(value);
        }
        let mut first = Cursor {
            at: start,
            ..self.cursor
        };
        first.skip_whitespace();
        self.case.inputs.push(value);
        self.layout
            .inputs
            .push(Span::new(first.at.min(self.cursor.at), self.cursor.at));
        if let Some(items) = &mut self.layout.items {
            items.push(self.places.drain(..).collect());
        }
    }

    /// Keeps only the first few values, to read another case.
    pub fn forget_after(&mut self, inputs: usize) {
        self.case.inputs.truncate(inputs);
        self.layout.inputs.truncate(inputs);
        if let Some(items) = &mut self.layout.items {
            items.truncate(inputs);
        }
    }

    fn numbers(&mut self, names: &[usize]) -> Fallible<()> {
        let before_text = self.cursor.before_text;
        for (index, &name) in names.iter().enumerate() {
            self.cursor.before_text = before_text && index + 1 == names.len();
            let start = self.cursor.at;
            let number = self.unit(Unit::Number);
            self.keep(
                number.ok_or_else(|| self.missing(Unit::Number, name, None))?,
                start,
            );
        }
        self.last_alphabet = Alphabet::default();
        Ok(())
    }

    /// The cursor as it will be when the first of these items is read.
    pub fn cursor_for(&self, items: &'a [InputItem]) -> Cursor<'a> {
        let mut cursor = self.cursor;
        for item in items {
            match item {
                InputItem::Ignoring(chars) => cursor.spaces = Spaces::ignoring(chars),
                InputItem::LineEnd => {}
                _ => break,
            }
        }
        cursor
    }

    /// Whether there is anything left for these items to read once more. If they start with a line,
    /// the blank lines before it are passed.
    #[inline]
    pub fn has_more(&mut self, items: &'a [InputItem]) -> bool {
        let mut ahead = self.cursor_for(items);
        match first_read(items) {
            Some(
                InputItem::Single {
                    unit: Unit::Line, ..
                }
                | InputItem::List {
                    count: Count::UntilLineEnd,
                    ..
                }
                | InputItem::Records {
                    count: Count::UntilLineEnd,
                    ..
                },
            ) => {
                ahead.close_value();
                let has_more = ahead.skip_blanks();
                self.cursor.at = ahead.at;
                has_more
            }
            _ => ahead.skip_whitespace(),
        }
    }

    fn board(&mut self, format: &BoardFormat) -> Fallible<()> {
        let read = self.grid(format)?;
        self.case.board = Some(Rc::new(read.board));
        self.layout.board = Some(Rc::new(read.layout));
        Ok(())
    }

    fn grid(&mut self, format: &BoardFormat) -> Fallible<ReadBoard> {
        let (shape, alphabet) = (self.shape(&format.sizes)?, self.alphabet(format)?);
        let reader = BoardReader {
            cursor: &mut self.cursor,
            format,
            names: &self.rules.input.names,
            budget: self.budget,
        };
        let mut read = reader.read(shape, &alphabet)?;
        self.last_alphabet = alphabet;
        self.doubt(read.warning.take());
        Ok(read)
    }

    pub fn doubt(&mut self, warning: Option<Diagnostic>) {
        self.warning = self.warning.take().or(warning);
    }
}
