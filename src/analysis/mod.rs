//! Facts about the rules that hold on every input. Knows nothing of any engine.

mod alike;
mod numbering;
mod reads;

pub use alike::{Likeness, locates_pieces, names_pieces, pushing};
pub use reads::Reader;
