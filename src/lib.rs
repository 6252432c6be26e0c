//! A declarative language and optimal solver for grid puzzles.

mod board;
mod budget;
mod buffer;
mod check;
mod diagnostic;
mod model;
mod position;
mod render;
mod rules;
mod search;
mod syntax;
