//! A declarative language and optimal solver for grid puzzles.

mod budget;
mod diagnostic;
mod position;
mod rules;
