//! A game played by hand: keys in, screens out. Knows nothing of the terminal.

mod arrows;
mod board;
mod keys;
mod notice;
mod outlook;
mod panels;
mod screen;
mod session;
#[cfg(test)]
mod tests;

pub use keys::{Input, Leave, read_key};
pub use screen::Screen;
pub use session::Session;
