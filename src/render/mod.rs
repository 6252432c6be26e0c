//! Outcomes and diagnostics as text, JSON and SVG.

pub mod appearance;
pub mod diagnostic;
pub mod directions;
pub mod escape;
mod excerpt;
pub mod explanation;
pub mod hue;
pub mod json;
pub mod piece_style;
pub mod stages;
pub mod stats;
pub mod svg;
pub mod text;
pub mod words;
