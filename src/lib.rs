//! A declarative language and optimal solver for grid puzzles.

mod board;
mod budget;
mod buffer;
mod check;
mod cli;
mod compile;
mod diagnostic;
mod input;
mod model;
mod position;
mod render;
mod rules;
mod search;
mod solved;
mod syntax;

/// The `puzzle` binary. Not part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> std::process::ExitCode {
    cli::main()
}
