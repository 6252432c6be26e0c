//! Chooses the cases of an input that has several.

use super::{Generator, Scale};
use crate::diagnostic::Fallible;
use crate::judge::sample::{Sample, size_of_case};
use crate::model::{Case, Value};
use crate::rules::{Cases, CasesEnd};

const MAX_CASES: i64 = 100_000;
/// The most cases before a sentinel or the end of the input.
const MAX_UNCOUNTED_CASES: u64 = 10;
/// Once the cases have this many cells in all, the rest are small.
const PLENTY_OF_CELLS: usize = 1_000_000;
const TRIES_FOR_A_CASE: usize = 60;

impl Generator<'_> {
    pub(super) fn cases(&mut self, cases: &Cases, sample: &mut Sample) -> Fallible<bool> {
        let (header, scale) = (sample.blocks[0].clone(), self.scale);
        let count = match &cases.end {
            CasesEnd::Count(count) => self.limits.world(&header).evaluator().number(count)?,
            _ if self.wants_greatest => 1,
            _ => 1 + self.random.up_to(scale.min(MAX_UNCOUNTED_CASES - 1)) as i64,
        };
        if !(0..=MAX_CASES).contains(&count) {
            self.blame(cases.span);
            return Ok(false);
        }
        let mut cells = 0;
        for number in 1..=count as usize {
            let scale = if cells > PLENTY_OF_CELLS {
                scale.min(4)
            } else {
                scale
            };
            let Some(case) = self.case(
                &Case {
                    number,
                    ..header.clone()
                },
                scale,
            )?
            else {
                return Ok(false);
            };
            cells += size_of_case(&case);
            sample.blocks.push(case);
        }
        Ok(true)
    }

    fn case(&mut self, header: &Case, scale: Scale) -> Fallible<Option<Case>> {
        let before = (self.work, self.failures);
        for attempt in 0..TRIES_FOR_A_CASE {
            self.rescale(scale, attempt);
            let mut case = header.clone();
            let outcome = self.fill_case(&mut case);
            if self.forgive(outcome)? == Some(true) {
                (self.work, self.failures) = before;
                return Ok(Some(case));
            }
            if self.gives_up() {
                break;
            }
        }
        Ok(None)
    }

    fn fill_case(&mut self, case: &mut Case) -> Fallible<bool> {
        Ok(self.fill(&self.plan.case, case)?
            && !self.is_sentinel(case)?
            && self.is_solvable(case)?)
    }

    fn is_sentinel(&mut self, case: &Case) -> Fallible<bool> {
        let Some((sentinel, cases)) = self
            .limits
            .sentinel(case)?
            .zip(self.limits.rules.input.cases.as_ref())
        else {
            return Ok(false);
        };
        let text = self.limits.write_case(case);
        let words = text
            .split_whitespace()
            .map(|word| word.parse().map(Value::Number));
        let is_sentinel = sentinel
            .iter()
            .zip(words)
            .all(|(end, word)| Ok(end) == word);
        if is_sentinel {
            self.blame(cases.span);
        }
        Ok(is_sentinel)
    }
}
