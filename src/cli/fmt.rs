//! `puzzle fmt`.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{self, Document, Existing};
use super::status::{Done, Status};
use super::{console, folder};
use crate::budget::Budget;
use crate::check::check;
use crate::diagnostic::{Diagnostic, Origin};
use crate::ide;
use crate::render::diagnostic::Sources;

/// Lay out puzzle files in the one style
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle fmt maze.puzzle
  puzzle fmt --check puzzles")]
pub struct Fmt {
    /// Puzzle files, and folders to search for them; - prints standard input, formatted
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Write nothing; list the files that would change, and exit with status 1 if there are any
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn execute(self) -> Done {
        let puzzles = self.paths.iter().map(|path| folder::puzzles(path));
        let mut status = Status::Finished;
        for path in puzzles.collect::<Done<Vec<_>>>()?.concat() {
            self.format(&path)
                .unwrap_or_else(|failed| status.worsen(failed));
        }
        status.into_done()
    }

    fn format(&self, path: &Path) -> Done {
        let document = Document::read(path, Origin::Puzzle, &Budget::default())?;
        let checked = check(document.text());
        let formatted = match checked.rules {
            Some(_) => ide::format(document.text()),
            None => Err(checked.diagnostics),
        };
        let formatted = formatted.map_err(|errors| {
            let sources = Sources {
                puzzle: Some(document.source()),
                ..Sources::default()
            };
            errors
                .iter()
                .for_each(|error| console::report(error, &sources));
            Status::Fault
        })?;
        match (self.check, formatted == document.text()) {
            (false, _) if files::is_stdin(path) => console::print_verbatim(&formatted),
            (_, true) => Ok(()),
            (true, false) => {
                console::print(&format!("{} is not formatted\n", document.name))
                    .or_else(Status::into_done)?;
                Err(Status::Mismatch)
            }
            (false, false) => files::write(
                path,
                &(byte_order_mark(path, &document)? + &formatted),
                Existing::Replace,
            ),
        }
    }
}

/// What the file has before its text. Any other difference means that it is not UTF-8, and could not
/// be written back byte for byte.
fn byte_order_mark(path: &Path, document: &Document) -> Done<String> {
    let bytes = fs::read_to_string(path).ok();
    let mark = bytes
        .as_deref()
        .and_then(|it| it.strip_suffix(document.text()));
    mark.map(str::to_owned).ok_or_else(|| {
        let error = Diagnostic::error(format!(
            "cannot format {}, which is not a file in UTF-8",
            document.name
        ));
        console::refuse(error.hint("save it as UTF-8"))
    })
}
