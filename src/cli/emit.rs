//! `puzzle emit`.

use std::path::PathBuf;

use super::console;
use super::files::{self, Existing};
use super::load::PuzzleFile;
use super::status::Done;
use crate::emit::emit;

/// Write a C++ program that solves the puzzle, to submit to a judge
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle emit maze.puzzle -o maze.cpp
  g++ -O2 -std=c++17 maze.cpp -o maze && ./maze < maze.in

Some contests forbid generated code, so read their rules first.")]
pub struct Emit {
    /// The puzzle file
    puzzle: PathBuf,

    /// Write the program to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Emit {
    pub fn execute(self) -> Done {
        let puzzle = PuzzleFile::load(&self.puzzle)?;
        let emitted = emit(puzzle.document.text(), &puzzle.rules).map_err(|it| puzzle.fail(it))?;
        for note in &emitted.notes {
            console::note(&format!("note: {note}\n"));
        }
        match self.output.filter(|path| !files::is_stdin(path)) {
            Some(path) => files::write(&path, &emitted.text, Existing::Replace),
            None => console::print(&emitted.text),
        }
    }
}
