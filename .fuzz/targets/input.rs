#![no_main]

libfuzzer_sys::fuzz_target!(init: puzzle_fuzz::seeds::inputs("input"), |bytes: &[u8]| {
    if let Some((puzzle, input)) = puzzle_fuzz::choose_puzzle(bytes) {
        puzzle_lang::fuzzing::read_input(puzzle, input);
    }
});
