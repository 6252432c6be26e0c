//! A game played by hand. A [`Session`] takes commands and says what to show; only `terminal` knows
//! of keys and screens.

mod arrows;
mod command;
mod cursor;
mod describe;
mod menu;
mod notice;
mod outlook;
mod refusal;
mod session;
mod shown;
#[cfg(feature = "cli")]
mod terminal;

pub use command::Command;
#[cfg(any(test, feature = "playground"))]
pub use menu::{Entry, Pick};
#[cfg(any(test, feature = "playground"))]
pub use notice::Tone;
pub use session::Session;
#[cfg(feature = "cli")]
pub use terminal::{Input, Leave, Screen, read_key};
