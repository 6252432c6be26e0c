//! Outcomes and diagnostics as text, JSON and SVG.

pub mod diagnostic;
pub mod escape;
mod excerpt;
pub mod json;
mod json_layout;
pub mod stats;
pub mod text;
