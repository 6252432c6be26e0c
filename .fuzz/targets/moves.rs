#![no_main]

libfuzzer_sys::fuzz_target!(init: puzzle_fuzz::seeds::move_lists("moves"), |bytes: &[u8]| {
    if let Some((puzzle, moves)) = puzzle_fuzz::choose_puzzle(bytes) {
        puzzle_lang::fuzzing::replay_moves(puzzle, &String::from_utf8_lossy(moves));
    }
});
