//! `puzzle run`.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use super::job::Job;
use super::load::{Input, PuzzleFile};
use super::options::SearchOptions;
use super::status::Done;
use super::{console, files};
use crate::solved::Detail;

/// Read the judge's input and print the judge's output, as an accepted solution would
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle run maze.puzzle < maze.in")]
pub struct Run {
    /// The .puzzle file
    puzzle: PathBuf,

    /// The input file [default: standard input]
    input: Option<PathBuf>,

    #[command(flatten)]
    search: SearchOptions,
}

impl Run {
    pub fn execute(self) -> Done {
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        let budget = self.search.budget();
        let path = self.input.as_deref().unwrap_or(Path::new("-"));
        let is_typed = files::is_stdin(path) && stdin().is_terminal();
        let input = if is_typed && !puzzle.reads_input() {
            puzzle.no_input()
        } else {
            if is_typed {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                console::note(&format!(
                    "Type or paste the input, and end it with {end}.\n"
                ));
            }
            Input::read(path, &budget)?
        };
        let job = Job {
            puzzle: &puzzle,
            input: &input,
            options: &self.search,
            budget: &budget,
        };
        let (answers, status) = job.answers(Detail::Text)?;
        console::print_verbatim(&answers.text)?;
        status.into_done()
    }
}
