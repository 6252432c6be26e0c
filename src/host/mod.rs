//! The machine's clock and memory. The rest of the library asks here, and so builds for WebAssembly
//! too. Threads need no seam: start them with `thread::Builder`, which there returns an error.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use wasm::*;
