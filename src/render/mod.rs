//! Outcomes and diagnostics as text, JSON and SVG.

pub mod costume;
pub mod diagnostic;
pub mod escape;
mod excerpt;
pub mod explanation;
pub mod json;
mod json_layout;
pub mod scenery;
pub mod stats;
pub mod svg;
pub mod text;
pub mod words;
