//! Passes from the IR to the IR. Knows nothing of puzzles or of any back end.

mod dead_code;
mod specialize;
#[cfg(test)]
mod tests;

pub use dead_code::{remove_dead_code, remove_dead_statements};
pub use specialize::{Growth, Known, specialize};
