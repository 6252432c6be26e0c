//! `solve --summary`.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::console;
use super::job::Job;
use super::status::{Done, Status};
use crate::diagnostic::Failure;
use crate::judge::design::{Reach, Summary};
use crate::render::escape::escape;
use crate::rules::Rules;

/// For each measure of each level. Few puzzles can have all their states listed.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const UNKNOWN: &str = "?";

type Row = [String; 6];

/// Goes on after a level that fails.
pub fn print<'a>(rules: &Rules, jobs: impl Iterator<Item = Job<'a>>) -> Done {
    let listed = rules.game.totals.iter().filter(|total| total.listed);
    let ranked: Vec<_> = listed.map(|total| total.name.as_str()).collect();
    let heading = [
        "level",
        &ranked.join(" "),
        "ways",
        "states",
        "dead ends",
        "needs",
    ];
    let mut table = Table {
        rules,
        rows: vec![heading.map(String::from)],
        causes: Vec::new(),
    };
    let mut status = Status::Finished;
    for job in jobs {
        status.worsen(table.add(job).err().unwrap_or_default());
    }
    if table.rows.len() > 1 {
        console::print(&table.text())?;
    }
    for cause in &table.causes {
        let why = match cause {
            Failure::Fault(fault) => fault.message.clone(),
            Failure::Exhausted(limit) => {
                status.worsen(Status::Exhausted);
                format!("{limit}; `--time-limit` and `--memory-limit` allow more")
            }
        };
        console::print(&format!("\n{UNKNOWN} is not known: {}\n", escape(&why)))?;
    }
    status.into_done()
}

struct Table<'r> {
    rules: &'r Rules,
    rows: Vec<Row>,
    /// Why some measures are not known.
    causes: Vec<Failure>,
}

impl Table<'_> {
    fn add(&mut self, job: Job) -> Done {
        for world in job.worlds()? {
            let (world, engine) = (world?, job.options.engine());
            let summary = job
                .model(&world)
                .and_then(|model| Summary::of(&model, engine));
            let summary = summary.map_err(|failure| job.fail(failure, Some(world.case.number)))?;
            let name = job.input.level.as_ref().unwrap_or(&job.input.document.name);
            let name = match self.rules.input.cases {
                Some(_) => format!("{name}, case {}", world.case.number),
                None => name.clone(),
            };
            let row = self.row(&name, summary);
            self.rows.push(row);
        }
        Ok(())
    }

    fn row(&mut self, name: &str, summary: Summary) -> Row {
        let (rules, Reach { states, dead_ends }) = (self.rules, summary.reach);
        let lacking = if summary.best.is_ok() { "-" } else { UNKNOWN };
        let best = self.cell(summary.best, |totals| match totals {
            Some(totals) => totals
                .iter()
                .map(|it| it.show(rules))
                .collect::<Vec<_>>()
                .join(" "),
            None if rules.game.goal.is_some() => "none".into(),
            None => "-".into(),
        });
        let ways = summary
            .ways
            .map(|ways| self.cell(ways, |ways| ways.to_string()));
        let reached = format!(
            "{}{states}",
            if dead_ends.is_ok() { "" } else { "at least " }
        );
        let dead_ends = self.cell(dead_ends, |dead| match rules.game.goal {
            Some(_) => percentage(dead, states),
            None => "-".into(),
        });
        let mut needs = Vec::new();
        for (needed, rule) in summary.needs.into_iter().zip(&rules.game.moves) {
            if needed != Ok(false) {
                needs.push(rule.name.clone() + &self.cell(needed, |_| String::new()));
            }
        }
        let needs = if needs.is_empty() {
            lacking.into()
        } else {
            needs.join(", ")
        };
        [
            escape(name).into(),
            best,
            ways.unwrap_or(lacking.into()),
            reached,
            dead_ends,
            needs,
        ]
    }

    fn cell<T>(&mut self, measured: Result<T, Failure>, show: impl FnOnce(T) -> String) -> String {
        measured.map(show).unwrap_or_else(|cause| {
            let is_alike = |old: &Failure| match (old, &cause) {
                (Failure::Fault(old), Failure::Fault(new)) => old.message == new.message,
                (old, new) => old == new,
            };
            if !self.causes.iter().any(is_alike) {
                self.causes.push(cause);
            }
            UNKNOWN.into()
        })
    }

    /// Numbers are set to the right.
    fn text(&self) -> String {
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let widths = [0, 1, 2, 3, 4].map(|column| width(column).unwrap_or(0));
        let line = |row: &Row| {
            let padding = |column: usize| " ".repeat(widths[column] - row[column].width());
            let numbers: String = (1..5)
                .map(|it| format!("  {}{}", padding(it), row[it]))
                .collect();
            format!("{}{}{numbers}  {}\n", row[0], padding(0), row[5])
        };
        self.rows.iter().map(line).collect()
    }
}

/// Only none is 0%, and only all are 100%.
fn percentage(part: usize, whole: usize) -> String {
    match (100.0 * part as f64 / whole.max(1) as f64).round() {
        0.0 if part > 0 => "<1%".into(),
        100.0 if part < whole => ">99%".into(),
        share => format!("{share}%"),
    }
}
