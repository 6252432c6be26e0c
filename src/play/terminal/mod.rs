//! A session as keys and screens. Opening and restoring the terminal is the command line's.

mod board;
mod keys;
mod marks;
mod panels;
mod screen;
#[cfg(test)]
mod tests;

pub use keys::{Input, Leave, read_key};
pub use screen::Screen;
