#![no_main]

libfuzzer_sys::fuzz_target!(init: puzzle_fuzz::seeds::puzzles("engines"), |source: &str| {
    puzzle_lang::fuzzing::solve(source);
});
