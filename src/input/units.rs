//! Reads one number, char, word, line or quoted text.

use super::expected;
use super::items::ItemReader;
use crate::diagnostic::{Failure, Fallible, Span};
use crate::model::Value;
use crate::rules::Unit;

impl ItemReader<'_> {
    /// Where there is none, the cursor is left at what stands in its place.
    #[inline]
    pub fn unit(&mut self, unit: Unit) -> Option<Value> {
        if unit == Unit::Line {
            return self.line().map(|line| Value::text(self.cursor.slice(line)));
        }
        let cursor = &mut self.cursor;
        cursor.skip_whitespace().then_some(())?;
        match unit {
            Unit::Number => cursor.integer().map(Value::Number),
            Unit::Digit => cursor.take(|c| c.to_digit(10).map(|digit| Value::Number(digit.into()))),
            Unit::Char => cursor.take(|c| Some(Value::Char(c))),
            Unit::Word | Unit::Line => {
                let word = cursor.word();
                cursor.at = word.end;
                Some(Value::text(cursor.slice(word)))
            }
        }
    }

    /// The rest of this line or, if nothing is left of it, the next. Either is trimmed.
    fn line(&mut self) -> Option<Span> {
        let cursor = &mut self.cursor;
        if cursor.at == 0 {
            cursor.skip_blanks();
        }
        cursor.close_value();
        if cursor.skip(|c| c != '\n' && c.is_whitespace())? == '\n' {
            cursor.at += 1;
            cursor.peek()?;
        }
        cursor.skip_spaces();
        let line = cursor.rest_of_line();
        cursor.skip(|c| c != '\n');
        Some(line)
    }

    #[inline]
    pub fn literal(&mut self, text: &str, span: Span) -> Fallible<()> {
        if self.cursor.literal(text) {
            return Ok(());
        }
        Err(expected::no_text(&self.cursor, text)
            .at(span, "it is read here")
            .into())
    }

    /// The fault for a value that is not at the cursor. `item` says which of a list it is.
    #[cold]
    pub fn missing(&self, unit: Unit, name: usize, item: Option<String>) -> Failure {
        let noun = match unit {
            Unit::Number => "number",
            Unit::Digit => "digit",
            Unit::Char => "char",
            Unit::Word => "word",
            Unit::Line => "line",
        };
        let names = &self.rules.input.names;
        let wanted = match (self.open.last(), item) {
            (None, None) => format!("the {noun} {}", names[name].name),
            (None, Some(item)) => format!("{noun} {item} in {}", names[name].name),
            (Some(open), item) => {
                let field = &self.rules.records[open.record].fields[name].name;
                let item = item.map_or(String::new(), |item| format!("{noun} {item} in "));
                format!("{item}the `{field}` of record {}", open.place)
            }
        };
        let fault = match unit {
            Unit::Number => expected::no_number(&self.cursor, &wanted),
            _ => expected::no_value(&self.cursor, &wanted),
        };
        fault
            .at(names[self.case.inputs.len()].span, "it is read here")
            .into()
    }
}
