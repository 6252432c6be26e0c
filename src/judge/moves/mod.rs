//! A list of moves that a person can type: reading one, replaying it, and writing one.

mod demand;
mod letters;
mod list;
mod order;
mod replay;
mod state_words;
mod words;
mod write;

pub use list::{MoveList, Section};
pub use replay::{Ending, replay};
pub use write::{case_heading, level_heading, write, write_letters};

use crate::diagnostic::{Diagnostic, Origin, Span};

fn error_at(message: impl Into<String>, span: Span, label: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).label(Origin::Moves, span, label)
}
