//! From a model to what the fast engines run on: formulas over plain integers, tables, and facts
//! proved from them. Knows nothing of queues.

mod displacement;
mod formula;
mod frame;
mod layer_numbers;
mod lower;
mod machine;
mod motion;
mod packing;
mod patch;
pub mod program;
mod ray_guards;
mod supported;
pub mod table;
pub mod term;
mod translate;

pub use formula::Formula;
pub use frame::{Frame, Locus, Reads, Register, Spot};
pub use layer_numbers::LayerNumbers;
pub use machine::{Entrant, Machine};
pub use motion::Motion;
pub use packing::Packing;
pub use patch::Patch;
pub use program::Program;
pub use term::NOWHERE;
