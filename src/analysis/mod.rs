//! Facts about the rules that hold on every input. Knows nothing of any engine.

mod alike;
mod cell_tests;
mod directions;
mod numbering;
mod parts;
mod ray;
mod reads;
mod waypoints;

pub use alike::{Likeness, locates_pieces, names_pieces, pushing};
pub use cell_tests::{CellTests, Scoped};
pub use ray::{RayLimit, RayLimits};
pub use reads::Reader;
