//! What `stress` prints about a failing input.

use std::time::Duration;

use unicode_width::UnicodeWidthChar;

use super::advice;
use super::program::{Fault, Finding};
use crate::budget::Budget;
use crate::cli::console;
use crate::cli::files::Document;
use crate::cli::job::Job;
use crate::cli::load::PuzzleFile;
use crate::cli::options::SearchOptions;
use crate::cli::status::Done;
use crate::judge::Trial;
use crate::plural::counted;
use crate::render::escape::escape;
use crate::render::text;
use crate::solved::Detail;

const INPUT_LINES: usize = 60;
const OUTPUT_LINES: usize = 12;
const LINE_CHARS: usize = 240;

pub struct Report<'a> {
    pub trial: &'a Trial,
    pub finding: &'a Finding,
    pub run: u64,
    pub seed: u64,
    pub timeout: Duration,
}

impl Report<'_> {
    pub fn print(&self, puzzle: &PuzzleFile, options: &SearchOptions, budget: &Budget) -> Done {
        let (
            Trial {
                input, expected, ..
            },
            Finding {
                fault,
                output,
                errors,
            },
        ) = (self.trial, self.finding);
        let expected = &expected.text;
        let skipped = match fault {
            Fault::WrongAnswer { line } => line.saturating_sub(OUTPUT_LINES - 1),
            _ => 0,
        };
        let mut shown = format!(
            "{}, found on run {} with seed {}.\n",
            self.headline(),
            self.run,
            self.seed
        );
        shown += &section("Input", input, 0, INPUT_LINES);
        shown += &section("Expected", expected, skipped, OUTPUT_LINES);
        shown += &section("Your program printed", output, skipped, OUTPUT_LINES);
        if output.trim().is_empty() && !matches!(fault, Fault::TimeOut) {
            shown += advice::NO_OUTPUT;
        }
        if !errors.trim().is_empty() {
            shown += &both_ends("On standard error", errors.trim_matches('\n'));
        }
        console::print(&shown)?;
        if input.lines().count() > INPUT_LINES
            || input.lines().any(|line| line.chars().count() > LINE_CHARS)
        {
            return console::print(
                "\nThe input is too large to show whole; `--save FILE` writes all of it.\n",
            );
        }
        let input = Document::new("the input", input.clone()).into();
        print_routes(Job {
            puzzle,
            input: &input,
            options,
            budget,
        })
    }

    fn headline(&self) -> String {
        match self.finding.fault {
            Fault::WrongAnswer { line } if self.trial.expected.text.lines().count() > 1 => {
                format!("Wrong answer on line {}", line + 1)
            }
            Fault::WrongAnswer { .. } => "Wrong answer".into(),
            Fault::Crash(status) => format!("Crash ({status})"),
            Fault::TimeOut => format!("Time-out after {} s", self.timeout.as_secs_f64()),
            Fault::EndlessOutput => "Endless output".into(),
        }
    }
}

fn print_routes(job: Job) -> Done {
    let colour = console::has_colour();
    for world in job.worlds()? {
        let world = world?;
        let case = job
            .subject(Some(world.case.number))
            .map_or(String::new(), |case| format!(" of {case}"));
        let shown = job.solve(&world, Detail::Route, |solved| {
            text::render(solved, None, colour)
        })?;
        console::print(&format!(
            "\n{}{shown}",
            text::heading(&format!("Best solution{case}"), colour)
        ))?;
    }
    Ok(())
}

/// Up to `most` lines after the first `skipped`, escaped. They are not indented, so that they can be copied.
fn section(title: &str, text: &str, skipped: usize, most: usize) -> String {
    let mut shown = format!("\n{}", text::heading(title, console::has_colour()));
    if text.is_empty() {
        return shown + "(nothing)\n";
    }
    if skipped > 0 {
        shown += &format!("({} before these)\n", counted(skipped, "line"));
    }
    let mut lines = text.lines().skip(skipped);
    shown.extend(lines.by_ref().take(most).map(visible));
    match lines.count() {
        0 => shown,
        more => format!("{shown}(and {})\n", counted(more, "more line")),
    }
}

/// Some languages name an error in the first line of its traceback, and others in the last.
fn both_ends(title: &str, text: &str) -> String {
    let lines: Vec<_> = text.lines().collect();
    let hidden = lines.len().saturating_sub(2 * OUTPUT_LINES);
    if hidden == 0 {
        return section(title, text, 0, lines.len());
    }
    let first = section(title, &lines[..OUTPUT_LINES].join("\n"), 0, OUTPUT_LINES);
    let last: String = lines[OUTPUT_LINES + hidden..]
        .iter()
        .copied()
        .map(visible)
        .collect();
    format!("{first}({} between these)\n{last}", counted(hidden, "line"))
}

/// A line and its newline, with each char spelled out that shows as nothing or as a plain space.
fn visible(line: &str) -> String {
    let is_hidden = |c: char| !c.is_ascii() && (c.is_whitespace() || c.width().unwrap_or(0) == 0);
    let cut = line.char_indices().nth(LINE_CHARS).map(|(at, _)| at);
    let mut shown = String::new();
    for c in escape(&line[..cut.unwrap_or(line.len())]).chars() {
        if is_hidden(c) {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    shown + if cut.is_some() { "...\n" } else { "\n" }
}
