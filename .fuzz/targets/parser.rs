#![no_main]

libfuzzer_sys::fuzz_target!(init: puzzle_fuzz::seeds::puzzles("parser"), |source: &str| {
    puzzle_lang::fuzzing::parse(source);
});
