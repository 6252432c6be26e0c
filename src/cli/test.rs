//! `puzzle test`.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use super::cases::{self, Case};
use super::files::{self, Document};
use super::job::Job;
use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::reported::while_time_lasts;
use super::status::{Done, Status};
use super::watch::Watched;
use super::{console, folder};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Origin, Span};
use crate::judge::Transcript;
use crate::render::escape::escape;
use crate::rules::Level;
use crate::solved::Detail;

/// Check the `expect` of every level, and optionally a folder of a judge's cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle test puzzles
  puzzle test maze.puzzle --cases samples")]
pub struct Test {
    /// Puzzle files, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Also check the judge's cases in this folder, such as NAME.in with NAME.ans or NAME.out
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// With --cases, compare a printed route too, though a judge may accept any best one
    #[arg(long)]
    exact: bool,

    /// Run again whenever one of the files is saved
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    search: SearchOptions,

    #[arg(skip)]
    has_spared_route: Cell<bool>,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    /// Levels with no `expect`.
    unchecked: usize,
    status: Status,
}

impl Test {
    pub fn watched(&self) -> Option<Watched<'_>> {
        self.watch.then(|| Watched {
            puzzles: self.paths.iter().map(PathBuf::as_path).collect(),
            inputs: self.cases.as_deref(),
        })
    }

    pub fn execute(self) -> Done {
        let puzzles = self.paths.iter().map(|path| folder::puzzles(path));
        let puzzles = puzzles.collect::<Done<Vec<_>>>()?.concat();
        let cases = self.cases.as_deref().map(cases::find);
        let cases = cases.transpose()?.unwrap_or_default();

        let mut all = Tally::default();
        for path in while_time_lasts(&puzzles) {
            let tally = self.test_puzzle(path, &cases);
            let verdict = if tally.failed == 0 { "ok  " } else { "FAIL" };
            say(&format!("{verdict}  {}: {tally}\n", files::name_of(path)))?;
            all.merge(&tally);
        }
        if puzzles.len() > 1 {
            say(&format!("\n{all}\n"))?;
        }
        all.status.into_done()
    }

    fn test_puzzle(&self, path: &Path, cases: &[Case]) -> Tally {
        let mut tally = Tally::default();
        let puzzle = match PuzzleFile::load(path) {
            Ok(puzzle) => puzzle,
            Err(fault) => {
                tally.count(Err(fault));
                return tally;
            }
        };
        for level in while_time_lasts(&puzzle.rules.levels) {
            match &level.expect {
                Some((expected, span)) => {
                    tally.count(self.test_level(&puzzle, level, expected, *span))
                }
                None => tally.unchecked += 1,
            }
        }
        for case in while_time_lasts(cases) {
            tally.count(self.test_case(&puzzle, case));
        }
        tally
    }

    fn test_level(&self, puzzle: &PuzzleFile, level: &Level, expected: &str, span: Span) -> Done {
        let answers = self
            .answers(puzzle, &Input::of_level(level), &self.search.budget())?
            .text;
        let found = answers.strip_suffix('\n').unwrap_or(&answers);
        if found == expected {
            return Ok(());
        }
        let message = format!("level \"{}\" gives another answer", escape(&level.name));
        puzzle
            .fail(Diagnostic::error(message).at(span, format!("the answer is {}", quoted(found))));
        Err(Status::Mismatch)
    }

    fn test_case(&self, puzzle: &PuzzleFile, case: &Case) -> Done {
        let budget = self.search.budget();
        let input = Input::read(&case.input, &budget)?;
        let name = &input.document.name;
        let Some(output) = &case.answer else {
            let fault = Diagnostic::error(format!("{name} has no file with its answer"));
            return Err(puzzle.fail(fault.hint("NAME.in goes with NAME.ans or NAME.out")));
        };
        let expected = Input::from(Document::read(output, Origin::Input, &budget)?);
        let found = self.answers(puzzle, &input, &budget).inspect_err(|_| {
            console::note(&format!("  while testing {name}\n"));
        })?;
        let [wanted, given] =
            [expected.document.text(), &found.text].map(|text| found.compared(text, self.exact));
        if given.len() < found.text.len() && !self.has_spared_route.replace(true) {
            console::note(
                "Only the lines before the first that depends on the route are compared; `--exact` compares all.\n",
            );
        }
        let Some((span, label)) = first_difference(wanted, given) else {
            return Ok(());
        };
        let mismatch = Diagnostic::error(format!("{name} gives another answer")).label(
            Origin::Input,
            span,
            label,
        );
        console::report(&mismatch, &puzzle.sources(Some(&expected)));
        Err(Status::Mismatch)
    }

    fn answers(&self, puzzle: &PuzzleFile, input: &Input, budget: &Budget) -> Done<Transcript> {
        let options = &self.search;
        let (answers, status) = Job {
            puzzle,
            input,
            options,
            budget,
        }
        .answers(Detail::Comparison)?;
        status.into_done().map(|()| answers)
    }
}

/// The exit status is the result, so the tests go on even if nobody reads the output.
fn say(text: &str) -> Done {
    console::print(text).or_else(Status::into_done)
}

/// As an `expect` would spell it.
fn quoted(answer: &str) -> String {
    match answer.parse::<i64>() {
        Ok(_) => answer.into(),
        Err(_) => format!("\"{}\"", escape(answer)),
    }
}

/// The first line of `expected` that differs, and what `found` does there. As a judge does, this
/// ignores whitespace at the end of a line and of the text.
pub fn first_difference(expected: &str, found: &str) -> Option<(Span, String)> {
    let (mut found, mut start) = (found.trim_end().lines().map(str::trim_end), 0);
    for line in expected.trim_end().split_inclusive('\n') {
        let wanted = line.trim_end();
        let span = Span::new(start, start + wanted.len());
        match found.next() {
            Some(given) if given == wanted => start += line.len(),
            Some(given) => return Some((span, format!("the answer has {}", quoted(given)))),
            None => return Some((span, "the answer ends before this".into())),
        }
    }
    let label = format!("the answer goes on with {}", quoted(found.next()?));
    Some((Span::new(start, start), label))
}

impl Tally {
    fn count(&mut self, result: Done) {
        match result {
            Ok(()) => self.passed += 1,
            Err(status) => {
                self.failed += 1;
                self.status.worsen(status);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.unchecked += other.unchecked;
        self.status.worsen(other.status);
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} passed", self.passed)?;
        for (count, what) in [
            (self.failed, "failed"),
            (self.unchecked, "with no `expect`"),
        ] {
            if count > 0 {
                write!(out, ", {count} {what}")?;
            }
        }
        Ok(())
    }
}
