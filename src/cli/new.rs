//! `puzzle new`.

use std::path::PathBuf;

use super::console;
use super::files::{self, Existing};
use super::status::Done;
use crate::diagnostic::Diagnostic;
use crate::render::escape::escape;

const STARTER: &str = include_str!("starter.puzzle");

/// Write a commented starter puzzle that solves as it is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  puzzle new maze && puzzle solve maze.puzzle")]
pub struct New {
    /// The file to make; .puzzle is added if it is missing
    name: PathBuf,
}

impl New {
    pub fn execute(self) -> Done {
        let mut path = self.name;
        if path.extension().is_none_or(|given| given != "puzzle") {
            path.add_extension("puzzle");
        }
        let Some(title) = path.file_stem().map(|stem| stem.to_string_lossy()) else {
            let fault = Diagnostic::error("the name of a puzzle must end in a file's name");
            return Err(console::refuse(fault.hint("such as `puzzle new maze`")));
        };
        let starter = STARTER.replacen("TITLE", &quoted(&title), 1);
        files::write(&path, &starter, Existing::Keep)?;
        let name = files::name_of(&path);
        console::note(&format!(
            "Wrote {name}. Give it to `puzzle solve` or `puzzle play`.\n"
        ));
        Ok(())
    }
}

/// `text` as it stands between a string's quotes.
fn quoted(text: &str) -> String {
    let spell = |letter| match letter {
        '\\' | '"' | '{' | '}' => format!("\\{letter}"),
        _ => letter.into(),
    };
    escape(text).chars().map(spell).collect()
}
