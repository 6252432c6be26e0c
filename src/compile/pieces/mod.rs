//! What can be proved, and tabulated, about a game with named pieces.

mod sites;
mod terrain;

pub use sites::{Site, Sites};
pub use terrain::{Lengths, Oracle, Stop, Terrain};
