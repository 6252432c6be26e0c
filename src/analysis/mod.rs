//! Facts about the rules that hold on every input. Knows nothing of any engine.

mod reads;

pub use reads::Reader;
