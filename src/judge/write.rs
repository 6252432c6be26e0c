//! A sample's text, in the judge's format.

use std::fmt::Write;

use super::limits::Limits;
use super::sample::{Sample, character};
use crate::board::{Board, Shape};
use crate::diagnostic::Fallible;
use crate::model::{Case, Grid, List, Value};
use crate::rules::{BoardFormat, CasesEnd, CellFormat, Count, InputItem, Unit};

impl Limits<'_> {
    /// The numbers that end the cases, if numbers do.
    pub(super) fn sentinel(&self, header: &Case) -> Fallible<Option<List>> {
        match self.rules.input.cases.as_ref().map(|cases| &cases.end) {
            Some(CasesEnd::Sentinel(list)) => self.world(header).evaluator().list(list).map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn write(&self, sample: &Sample) -> Fallible<String> {
        let mut writer = self.writer();
        for (index, block) in sample.blocks.iter().enumerate() {
            writer.block(self.items_of(index), block);
        }
        if let Some(sentinel) = self.sentinel(&sample.blocks[0])? {
            sentinel
                .iter()
                .for_each(|number| writer.unit(Unit::Number, &number));
            writer.end_line();
        }
        if writer.text.ends_with("\n\n") && writer.ends_with_board {
            writer.text.pop();
        }
        Ok(writer.text)
    }

    pub(super) fn write_case(&self, case: &Case) -> String {
        let mut writer = self.writer();
        writer.block(self.case_items(), case);
        writer.text
    }

    fn writer(&self) -> Writer<'_> {
        let mut levels = self.rules.levels.iter();
        Writer {
            text: String::new(),
            gap: "",
            ignored: "",
            splits_rows: levels.any(|level| level.input.contains("[[\"")),
            ends_with_board: false,
        }
    }
}

/// Where `ignoring` allows it, lists are written as JSON would have them.
struct Writer<'r> {
    text: String,
    /// What is owed before the next value on this line.
    gap: &'static str,
    ignored: &'r str,
    /// A row of chars in JSON is a list, as in the puzzle's own levels, and not one string.
    splits_rows: bool,
    ends_with_board: bool,
}

impl<'r> Writer<'r> {
    fn block(&mut self, items: &'r [InputItem], case: &Case) {
        self.items(items, &case.inputs, case.board.as_deref());
        self.end_line();
    }

    fn items(&mut self, items: &'r [InputItem], values: &[Value], board: Option<&Board>) {
        for (index, item) in items.iter().enumerate() {
            match item {
                InputItem::Numbers(names) => {
                    (names.iter()).for_each(|&name| self.unit(Unit::Number, &values[name]));
                }
                InputItem::Single { name, unit } => self.unit(*unit, &values[*name]),
                InputItem::List { name, unit, count } => self.units(*unit, count, &values[*name]),
                InputItem::Records {
                    name, count, items, ..
                } => self.records(count, items, &values[*name]),
                InputItem::Grid { name, format } => {
                    if let Value::Grid(Grid(grid)) = &values[*name] {
                        self.grid(format, grid);
                    }
                }
                InputItem::Board(format) => {
                    board.into_iter().for_each(|board| self.grid(format, board))
                }
                InputItem::Literal(text, _) => self.literal(text, items[..index].last()),
                InputItem::Ignoring(chars) => self.ignored = chars,
                InputItem::LineEnd => self.end_line(),
            }
        }
    }

    fn push(&mut self, text: &str) {
        self.text.extend([std::mem::take(&mut self.gap), text]);
        self.ends_with_board = false;
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.gap = "";
    }

    fn ignores(&self, chars: &str) -> bool {
        chars.chars().all(|c| self.ignored.contains(c))
    }

    fn unit(&mut self, unit: Unit, value: &Value) {
        let is_text = !matches!(value, Value::Number(_));
        let quote = if is_text && self.ignores("\"") {
            "\""
        } else {
            ""
        };
        self.push(quote);
        match value {
            Value::Number(number) => {
                write!(self.text, "{number}").expect("a string takes any text")
            }
            text => {
                let chars = text.clone().into_list();
                self.text
                    .extend(chars.iter().map(|c| character(c.order() as i64)));
            }
        }
        self.text.push_str(quote);
        self.gap = if self.ignores(",") { "," } else { " " };
        if unit == Unit::Line {
            self.text.push('\n');
            self.gap = "";
        }
    }

    /// `depth: 5`, `3,4` and `(x=1)`, as they are commonly spaced.
    fn literal(&mut self, text: &str, previous: Option<&InputItem>) {
        let follows_word = matches!(
            previous,
            Some(
                InputItem::Single {
                    unit: Unit::Word,
                    ..
                } | InputItem::List {
                    unit: Unit::Word,
                    ..
                }
            )
        );
        let is_mark = |marks: &str| text.chars().count() == 1 && marks.contains(text);
        if !follows_word
            && (text.starts_with([',', ':', ';', ')', ']', '}', '.']) || is_mark("-/x="))
        {
            self.gap = "";
        } else if !self.gap.is_empty() {
            self.gap = " ";
        }
        self.push(text);
        if !(text.ends_with(['(', '[', '{', '=', '#', '@']) || is_mark(",-/x.") || text == "..") {
            self.gap = " ";
        }
    }

    fn bracketed(&mut self, write: impl FnOnce(&mut Self)) {
        if !self.ignores("[]") {
            return write(self);
        }
        self.push("[");
        write(self);
        self.text.push(']');
        self.gap = if self.ignores(",") { "," } else { " " };
    }

    fn units(&mut self, unit: Unit, count: &Count, list: &Value) {
        let is_packed = matches!(unit, Unit::Digit | Unit::Char) && !self.ignores(",");
        self.bracketed(|this| {
            for (index, value) in list.clone().into_list().iter().enumerate() {
                if is_packed && index > 0 {
                    this.gap = "";
                }
                this.unit(unit, &value);
            }
        });
        if matches!(count, Count::UntilLineEnd) {
            self.end_line();
        }
    }

    fn records(&mut self, count: &Count, items: &'r [InputItem], list: &Value) {
        let list = list.clone().into_list();
        let is_one_line = matches!(count, Count::UntilLineEnd);
        let each = |this: &mut Self| {
            for record in list.iter() {
                let Value::Record(fields) = record else {
                    continue;
                };
                this.bracketed(|this| this.items(items, &fields, None));
                if !is_one_line {
                    this.end_line();
                }
            }
        };
        if is_one_line {
            self.bracketed(each);
        } else {
            self.end_line();
            each(self);
        }
        self.end_line();
    }

    /// A blank line ends an unsized board, and by custom each floor of a drawing.
    fn grid(&mut self, format: &BoardFormat, board: &Board) {
        let Shape {
            floors,
            height,
            width,
        } = board.shape;
        let rows = (0..floors * height)
            .map(|row| (row * width..(row + 1) * width).map(|cell| board.value(cell)));
        if format.brackets {
            let rows = rows.map(|row| match (format.cells, self.splits_rows) {
                (CellFormat::Numbers, _) => row.collect(),
                (_, true) => row.map(|cell| character(cell).to_string()).collect(),
                (_, false) => row.map(character).collect::<String>().into(),
            });
            let json = serde_json::Value::Array(rows.collect()).to_string();
            self.push(&json);
            self.gap = " ";
            return;
        }
        self.end_line();
        let is_set_apart = format.sizes.is_empty()
            || (format.sizes.len() == 3 && format.cells == CellFormat::Chars);
        for (row, number) in rows.zip(1..) {
            match format.cells {
                CellFormat::Numbers => {
                    row.for_each(|cell| self.unit(Unit::Number, &Value::Number(cell)))
                }
                CellFormat::Digits => self
                    .text
                    .extend(row.map(|digit| character(digit + i64::from(b'0')))),
                CellFormat::Chars | CellFormat::Lines => self.text.extend(row.map(character)),
            }
            self.end_line();
            if is_set_apart && number % height == 0 {
                self.text.push('\n');
            }
        }
        self.ends_with_board = true;
    }
}
