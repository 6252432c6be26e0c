//! Facts about the rules that hold on every input. Knows nothing of any engine.

mod alike;
mod answer;
mod cell_tests;
mod clock;
mod directions;
mod numbering;
mod parts;
mod ranges;
mod ray;
mod reads;
mod repeats;
mod resources;
mod simulation;
mod slot_maps;
mod symmetry;
mod travel;
mod trend;
mod waypoints;

pub use alike::{Likeness, locates_pieces, may_share_cells, names_pieces, pushing};
pub use answer::ignores_ranking;
pub use cell_tests::{CellTests, Scoped};
pub use clock::Clock;
pub use ray::{RayLimit, RayLimits};
pub use reads::Reader;
pub use resources::{Resource, Resources, Terms, overwritten, spent_by};
pub use slot_maps::{Demand, slot_maps};
pub use symmetry::{Lines, interchangeable_lines};
pub use travel::{Destination, Reach, Stock, Stride, Travel};
