//! Finds the least value of a limit under which a case has a solution, by solving it again.

use super::limit::{self, Setting};
use super::{Allowance, Limit};
use crate::diagnostic::{Diagnostic, Fallible};
use crate::model::{Findings, Model};
use crate::rules::{Always, Expr, Rules, TotalKind};
use crate::search::{self, Request};

/// How far a limit is raised when nothing says that raising it helps.
const BLIND_RAISE: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub limit: Limit,
    /// A solution was found under this value.
    pub value: i64,
    /// There is proved to be none under any smaller raise.
    pub least: bool,
}

pub(super) fn find(model: &Model, allowance: &Allowance) -> Vec<Remedy> {
    let mut settings = limit::settings(model).into_iter().peekable();
    let mut remedies = Vec::new();
    while let Some(setting) = settings.next() {
        let half = settings.peek().map(|_| allowance.half());
        let mut hunt = Hunt {
            model,
            allowance: half.as_ref().unwrap_or(allowance),
            setting,
            works: None,
        };
        let least = hunt.run().is_ok();
        remedies.extend(hunt.works.map(|value| Remedy {
            limit: hunt.setting.limit,
            value,
            least,
        }));
    }
    remedies
}

struct Hunt<'a> {
    model: &'a Model<'a>,
    allowance: &'a Allowance<'a>,
    setting: Setting,
    /// The least value seen to work.
    works: Option<i64>,
}

impl Hunt<'_> {
    /// Unless this fails, `works` is the least value that does.
    fn run(&mut self) -> Fallible<()> {
        let Setting { limit, value, .. } = self.setting;
        let mut highest = value.saturating_add(BLIND_RAISE);
        if let Some(lifted) = limit.lifted(self.model.world.rules) {
            let Some(best) = self.best_total(&lifted)? else {
                return Ok(());
            };
            if let Limit::Deadline(always) = limit
                && let Always::Deadline { inclusive, .. } = self.model.game.always[always]
            {
                self.works = best.checked_add((!inclusive).into());
                return Ok(());
            }
            highest = i64::MAX;
        }
        let (mut fails, mut raise) = (value, 1i64);
        while fails < highest && !self.attempt(value.saturating_add(raise))? {
            fails = value.saturating_add(raise);
            raise = raise.saturating_mul(2);
        }
        if self.setting.monotone {
            return self.bisect(fails);
        }
        for between in (value..self.works.unwrap_or(value)).skip(1) {
            if self.attempt(between)? {
                break;
            }
        }
        Ok(())
    }

    fn bisect(&mut self, mut fails: i64) -> Fallible<()> {
        while let Some(works) = self.works.filter(|&works| works - 1 > fails) {
            let middle = fails.midpoint(works);
            if !self.attempt(middle)? {
                fails = middle;
            }
        }
        Ok(())
    }

    fn attempt(&mut self, value: i64) -> Fallible<bool> {
        let rules = self.setting.limit.widened(self.model, value);
        let solvable = self.best_total(&rules)?.is_some();
        if solvable {
            self.works = Some(value);
        }
        Ok(solvable)
    }

    /// If there is a solution, the least that one has of the total that deadlines read, or else 0.
    fn best_total(&self, rules: &Rules) -> Fallible<Option<i64>> {
        let request = Request {
            engine: self.allowance.engine,
            ..Request::default()
        };
        let mut rules = rules.clone();
        for total in &mut rules.game.totals {
            if let TotalKind::Last(value) = &mut total.kind {
                *value = Expr::number(0, value.span);
            }
        }
        let outcome =
            (self.allowance).with_model(&rules, |model| search::solve(model, &request))?;
        let deadline = self.model.game.deadline_total();
        let least = |found: Findings| deadline.map_or(0, |total| found.totals[total]);
        Ok(match outcome.findings {
            None if outcome.unbounded && deadline.is_none() => Some(0),
            None if outcome.unbounded => Err(Diagnostic::error("no solution is best"))?,
            findings => findings.map(least),
        })
    }
}
