//! A game: its state, its starts, and the turns from a state. A search writes its loop around these.

mod alike_modes;
mod collisions;
mod effects;
mod exchange;
mod forced;
mod jumps;
mod key;
mod layout;
mod motion;
mod palette;
mod pieces;
mod placement;
mod plain;
mod ray;
mod record;
mod slots;
mod spreads;
mod starts;
mod together;
mod totals;
mod triggers;
mod turns;
mod variables;
mod watched;
mod writes;

pub use layout::{Layout, Scalar, State};
pub use pieces::Pieces;
pub use placement::may_sink_far;
pub use plain::Gate;
pub use ray::PathSums;
pub use spreads::{Reach, Spread};
pub use totals::{Labels, extend, first_penalty, penalty_of, raw_total};
pub use turns::{Options, Turn, Turns};
pub use variables::MOST_BITS;
pub use watched::Watched;
