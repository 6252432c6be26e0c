#![no_main]

libfuzzer_sys::fuzz_target!(init: puzzle_fuzz::seeds::puzzles("checker"), |source: &str| {
    puzzle_lang::fuzzing::check(source);
});
