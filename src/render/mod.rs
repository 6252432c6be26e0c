//! Outcomes and diagnostics as text, JSON and SVG.

pub mod diagnostic;
pub mod escape;
mod excerpt;
pub mod stats;
