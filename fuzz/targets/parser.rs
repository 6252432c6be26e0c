#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| puzzle_lang::fuzzing::parse(source));
