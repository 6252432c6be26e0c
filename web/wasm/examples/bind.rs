//! `bind MODULE FOLDER` writes the JavaScript and the types that go with the module.
//!
//! This is all that is needed of the `wasm-bindgen` command, and builds in a fraction of its time.
//! It is an example because a second binary in the repository would stop `cargo install --git`.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let paths = arguments.next().zip(arguments.next());
    let (module, folder) = paths.context("usage: bind MODULE FOLDER")?;
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
