//! Reads an input, and finds the first case that breaks a limit.

use super::inspection::Inspection;
use super::limits::reads::Part;
use super::limits::{Limits, parts_of};
use super::sample::{Cells, Sample};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::input::{Layout, Reader};
use crate::model::{Case, Value};

/// The limits that the first faulty case breaks.
pub struct Breaches {
    /// None if the fault is in what precedes the cases.
    pub case: Option<usize>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Limits<'_> {
    fn reader<'a>(&'a self, text: &'a str) -> Reader<'a> {
        Reader::new(self.rules, text, self.budget, self.engine.solver())
    }

    /// `None` if `text` keeps every limit. Text that is not in the input's format is an error.
    pub fn validate(&self, text: &str) -> Fallible<Option<Breaches>> {
        self.first_breaches(text, true)
    }

    /// As `validate`, less the limits that read the solution.
    pub fn validate_unsolved(&self, text: &str) -> Fallible<Option<Breaches>> {
        self.first_breaches(text, false)
    }

    fn first_breaches(&self, text: &str, solves: bool) -> Fallible<Option<Breaches>> {
        let found = |case, diagnostics: Vec<_>| {
            (!diagnostics.is_empty()).then_some(Breaches { case, diagnostics })
        };
        let (mut reader, mut has_case) = (self.reader(text).noting_items(), false);
        while let Some(case) = reader.next().transpose()? {
            let inspection = self.inspect(&case, reader.layout(), text);
            let mut diagnostics = inspection.breaches(None)?;
            if solves && diagnostics.is_empty() {
                diagnostics = inspection.solution()?;
            }
            if let Some(breaches) = found(Some(case.number), diagnostics) {
                return Ok(Some(breaches));
            }
            self.budget.restart();
            has_case = true;
        }
        if has_case {
            return Ok(None);
        }
        let known = parts_of(&self.rules.input.header)
            .into_iter()
            .flat_map(Part::with_length)
            .collect();
        let header = self.inspect(reader.latest(), reader.layout(), text);
        Ok(found(None, header.breaches(Some(&known))?))
    }

    fn inspect<'a>(&'a self, case: &Case, layout: &'a Layout, text: &'a str) -> Inspection<'a> {
        Inspection {
            limits: self,
            world: self.world(case),
            layout,
            text,
        }
    }

    pub(super) fn read(&self, text: &str) -> Fallible<Sample> {
        let mut reader = self.reader(text);
        let mut blocks: Vec<_> = reader.by_ref().collect::<Fallible<_>>()?;
        if self.rules.input.cases.is_some() {
            let mut header = reader.latest().clone();
            header
                .inputs
                .resize(self.rules.input.names.len(), Value::Number(0));
            blocks.insert(
                0,
                Case {
                    number: 1,
                    ..header
                },
            );
        }
        Ok(Sample { blocks })
    }

    /// Fails unless the text reads as the sample that it was written from. A row of spaces does not.
    pub(super) fn text_of(&self, sample: &Sample) -> Fallible<String> {
        let text = self.write(sample)?;
        let read: Vec<_> = self.reader(&text).collect::<Fallible<_>>()?;
        let contents = |case: &Case| (case.inputs.clone(), case.board.as_deref().map(Cells::of));
        if read
            .iter()
            .map(contents)
            .eq(self.cases_of(sample).iter().map(contents))
        {
            return Ok(text);
        }
        Err(Diagnostic::error("the input could not be written in its format").into())
    }
}
