//! From a model to what the fast engines run on: formulas over plain integers, tables, and facts
//! proved from them. Knows nothing of queues.

mod formula;
mod frame;
mod lower;
mod machine;
mod packing;
pub mod pieces;
pub mod program;
pub mod term;
mod translate;

pub use formula::Formula;
pub use frame::{Frame, Locus, Probe, Reads, Register, Spot};
pub use machine::{Entrant, Machine};
pub use packing::Packing;
pub use program::Program;
pub use term::NOWHERE;
