//! The work of a judge: inputs within the limits, counter-examples, and lists of moves. Does no I/O.

pub mod design;
mod generate;
mod inspection;
mod limits;
mod missing_pieces;
pub mod moves;
mod numbers;
mod piece_edits;
mod random;
mod repair;
mod sample;
mod shrink;
mod transcript;
mod trials;
mod validate;
mod write;

pub use limits::Limits;
pub use missing_pieces::missing_pieces;
pub use random::seeds;
pub use shrink::shrink;
pub use transcript::Transcript;
pub use trials::{Trial, Trials};

#[cfg(test)]
mod tests;
