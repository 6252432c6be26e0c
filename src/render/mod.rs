//! Outcomes and diagnostics as text, JSON and SVG.

pub mod appearance;
pub mod diagnostic;
pub mod escape;
mod excerpt;
pub mod explanation;
pub mod json;
mod json_layout;
pub mod piece_style;
pub mod stats;
pub mod svg;
pub mod text;
pub mod words;
