//! From the judge's text to the values of each case. Knows nothing of moves.

mod alphabet;
mod board;
mod brackets;
mod cells;
mod cursor;
mod digits;
mod expected;
mod faults;
mod grid;
mod items;
mod layout;
mod line_shapes;
mod lines;
mod lists;
mod scan;
mod sizes;
mod skipped_lines;
mod spaces;
#[cfg(test)]
mod tests;
mod text;
mod units;

pub use faults::lone_returns;
pub use items::{first_read, starts_with_text, text_is_next};
pub use layout::Layout;
pub use text::{ReadFault, Text};

use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Failure, Fallible, Origin};
use crate::model::{Case, List, Solver, Value};
use crate::rules::{Cases, CasesEnd, InputItem, Rules};
use items::ItemReader;

/// The size of an input file.
pub const MOST_BYTES: usize = 512 << 20;

/// Yields an input's cases one at a time, and nothing after a fault.
#[derive(Clone)]
pub struct Reader<'a> {
    items: ItemReader<'a>,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    Unread,
    /// Each case starts with the header's values.
    Cases {
        header_inputs: usize,
        until: Until,
    },
    Finished,
}

#[derive(Clone)]
enum Until {
    Count(usize),
    Sentinel(List),
    End,
}

impl<'a> Reader<'a> {
    pub fn new(
        rules: &'a Rules,
        text: &'a str,
        budget: &'a Budget,
        solver: &'a dyn Solver,
    ) -> Self {
        let items = ItemReader::new(rules, text, budget, solver);
        let stage = Stage::Unread;
        Self { items, stage }
    }

    /// Makes the layout tell where each item of a list stands.
    pub fn noting_items(mut self) -> Self {
        self.items.layout.items = Some(Vec::new());
        self
    }

    /// Where the values of the latest case stand.
    pub fn layout(&self) -> &Layout {
        &self.items.layout
    }

    /// The values of the latest case or, after the last, of what precedes the cases.
    pub fn latest(&self) -> &Case {
        &self.items.case
    }

    /// The first doubt about the input so far. It often explains a fault that follows it.
    pub fn warning(&self) -> Option<&Diagnostic> {
        self.items.warning.as_ref()
    }

    /// Reads the whole input for its faults, and then yields its cases. Those after the first are
    /// read twice rather than kept, since there may be millions.
    pub fn checked(&mut self) -> Fallible<impl Iterator<Item = Fallible<Case>> + use<'a>> {
        let first = self.next().transpose()?;
        let rest = self.clone();
        self.try_for_each(|case| case.map(drop))?;
        Ok(first.map(Ok).into_iter().chain(rest))
    }

    fn read_case(&mut self) -> Fallible<Option<Case>> {
        let format = &self.items.rules.input;
        let (header_inputs, until) = match (
            std::mem::replace(&mut self.stage, Stage::Finished),
            &format.cases,
        ) {
            (Stage::Unread, None) => {
                self.items.read(&format.header, false)?;
                self.expect_end(None)?;
                return Ok(Some(self.items.case.clone()));
            }
            (Stage::Unread, Some(cases)) => {
                self.items.read(&format.header, false)?;
                (self.items.case.inputs.len(), self.until(cases)?)
            }
            (
                Stage::Cases {
                    header_inputs,
                    until,
                },
                _,
            ) => {
                self.items.case.number += 1;
                (header_inputs, until)
            }
            (Stage::Finished, _) => return Ok(None),
        };
        let Some(cases) = &format.cases else {
            return Ok(None);
        };
        self.items.forget_after(header_inputs);
        if self.is_over(cases, &until)? {
            self.expect_end(Some(&cases.end))?;
            return Ok(None);
        }
        let start = self.items.cursor.at;
        self.items.budget.tick(64)?;
        let read = self
            .items
            .read(&cases.items, starts_with_text(&cases.items));
        read.map_err(|failure| in_case(failure, self.items.case.number))?;
        if self.items.cursor.at == start && !matches!(until, Until::Count(_)) {
            self.expect_end(None)?;
        }
        self.stage = Stage::Cases {
            header_inputs,
            until,
        };
        Ok(Some(self.items.case.clone()))
    }

    fn until(&self, cases: &Cases) -> Fallible<Until> {
        Ok(match &cases.end {
            CasesEnd::Count(count) => Until::Count(self.items.count(count, "cases")?),
            CasesEnd::Sentinel(numbers) => Until::Sentinel(self.items.list(numbers)?),
            CasesEnd::EndOfInput => Until::End,
        })
    }

    /// Consumes what ends the cases, if that is next.
    fn is_over(&mut self, cases: &'a Cases, until: &Until) -> Fallible<bool> {
        let mut ahead = self.items.cursor_for(&cases.items);
        let is_over = match (until, first_read(&cases.items)) {
            (Until::Count(count), _) => self.items.case.number > *count,
            (Until::End, Some(InputItem::Board(format))) if format.alphabet.is_some() => {
                // A collection has a first level, so the lack of one is a fault in reading it.
                let alphabet = self.items.alphabet(format)?;
                let is_over = !alphabet.skip_to_row(&mut ahead) && self.items.case.number > 1;
                if is_over {
                    let rest = self.items.cursor.at..ahead.at;
                    self.items
                        .doubt(skipped_lines::lost_board(&ahead, rest, &alphabet));
                }
                is_over
            }
            (Until::End, _) => {
                ahead.at = ahead.text.len();
                !self.items.has_more(&cases.items)
            }
            (Until::Sentinel(numbers), _) => {
                if !ahead.skip_whitespace() {
                    return Err(self.no_sentinel(cases, numbers).into());
                }
                numbers.iter().all(|number| {
                    ahead.skip_whitespace();
                    ahead.integer().map(Value::Number) == Some(number)
                })
            }
        };
        if is_over {
            self.items.cursor = ahead;
        }
        Ok(is_over)
    }

    fn no_sentinel(&self, cases: &Cases, numbers: &List) -> Diagnostic {
        let numbers = Value::List(numbers.clone()).show(self.items.rules);
        let line = numbers.replace(['[', ']', ','], "");
        Diagnostic::error(format!(
            "the input ends before the `{line}` that closes its cases"
        ))
        .label(Origin::Input, self.items.cursor.end(), "it ends here")
        .at(cases.span, "")
        .hint("add that line, or write `cases until end`")
    }

    /// Fails unless the rest is blank.
    fn expect_end(&self, end: Option<&CasesEnd>) -> Fallible<()> {
        let mut rest = self.items.cursor;
        self.items.last_alphabet.skip_to_row(&mut rest);
        if !rest.skip_whitespace() {
            return Ok(());
        }
        let fault = faults::leftover(&rest);
        Err(match end {
            Some(CasesEnd::Count(count)) => self.items.citing(fault, count),
            None if ends_with_unsized_board(&self.items.rules.input.header) => {
                fault.hint("a blank line ends a board, so remove any title above it; `cases until end` reads several boards")
            }
            _ => fault,
        }
        .into())
    }
}

fn ends_with_unsized_board(items: &[InputItem]) -> bool {
    matches!(items.last(), Some(InputItem::Board(format)) if format.sizes.is_empty())
}

fn in_case(mut failure: Failure, number: usize) -> Failure {
    if let Failure::Fault(fault) = &mut failure {
        fault.message = format!("case {number}: {}", fault.message);
    }
    failure
}

impl Iterator for Reader<'_> {
    type Item = Fallible<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_case().transpose()
    }
}
