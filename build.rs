//! How the binary is linked.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |variable: &str, wanted: &str| env::var(variable).is_ok_and(|value| value == wanted);
    if is("TARGET", "x86_64-unknown-linux-gnu")
        && is("PROFILE", "release")
        && is("CARGO_ENCODED_RUSTFLAGS", "")
    {
        // On a judge's small input, starting is most of the run. This leaves no relocations to
        // apply, and one shared library fewer to load.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
    if is("CARGO_CFG_TARGET_ENV", "msvc") {
        // As on other systems. The longest chain of definitions needs more than the usual megabyte.
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
