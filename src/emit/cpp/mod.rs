//! Prints the IR as C++17 for a person to read. Knows nothing of puzzles.
//!
//! Each function becomes a tree, whose temporaries are folded into expressions and whose breaks
//! become `break`, `continue`, `return` and `else` wherever they can.

mod expression;
mod file;
mod fold;
mod jumps;
mod names;
mod prelude;
mod scopes;
mod split;
mod statement;
mod translate;
mod tree;

pub use file::print;
