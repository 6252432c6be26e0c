//! Tests of the product as its users meet it, in one program so that it is linked once.

mod cases;
mod changing;
mod collections;
mod commands;
mod design;
mod docs;
mod editing;
mod emit;
mod gallery;
mod generate;
mod input;
mod input_items;
mod library;
mod lsp;
mod lsp_client;
mod meaning;
mod moves;
mod pictures;
mod resources;
mod solve;
mod starting;
mod stress;
#[cfg(unix)]
mod stress_scripts;
mod support;
#[cfg(unix)]
mod terminal;
