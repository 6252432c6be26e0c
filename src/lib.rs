//! A declarative language and optimal solver for grid puzzles.
//!
//! A [`Puzzle`] states the rules and the format of the input. Solving an input gives an
//! [`Outcome`] for each of its cases: the answer, and a best solution.
//!
//! ```
//! use puzzle_lang::{Options, Puzzle};
//!
//! let maze = Puzzle::parse(
//!     "tile wall = '#', solid
//!      move walk: step orthogonal
//!      start at 'S'
//!      goal at 'G'",
//! )?;
//! let outcomes = maze.solve("S#G\n...\n", &Options::default())?;
//!
//! assert_eq!(outcomes[0].answer(), "4");
//! let first = &outcomes[0].moves()[0];
//! assert_eq!((first.name(), first.to()), ("walk", Some(&[1, 0][..])));
//! # Ok::<(), puzzle_lang::Error>(())
//! ```

#![warn(missing_docs)]
// Much of the crate serves the command line alone, and the default build finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod backend;
mod board;
mod budget;
mod buffer;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
mod driver;
mod emit;
mod explain;
mod host;
mod ide;
mod input;
mod ir;
mod judge;
mod lower;
mod model;
mod opt;
mod play;
#[cfg(any(test, feature = "playground"))]
#[doc(hidden)]
pub mod playground;
mod plural;
mod position;
mod render;
mod rules;
mod search;
mod solved;
mod syntax;
mod techniques;
#[cfg(test)]
mod testing;

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use api::fuzzing;
pub use api::{Error, ErrorKind, Move, Options, Outcome, Puzzle};

/// The `puzzle` binary. Not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_command_line() -> std::process::ExitCode {
    cli::main()
}
