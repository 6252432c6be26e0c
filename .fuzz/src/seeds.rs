//! Fills a target's corpus from the gallery, its levels and the faulty puzzles.

use std::fs;
use std::path::Path;

use puzzle_lang::fuzzing::{best_moves, level_inputs};

use crate::{GALLERY, sources};

pub fn puzzles(target: &str) {
    let puzzles = sources("puzzles").chain(sources("tests/faulty"));
    save(target, puzzles.map(String::into_bytes));
}

pub fn inputs(target: &str) {
    let inputs = (0..=u8::MAX).zip(&*GALLERY).flat_map(|(index, puzzle)| {
        level_inputs(puzzle).map(move |input| for_puzzle(index, input))
    });
    save(target, inputs);
}

pub fn move_lists(target: &str) {
    let lists = (0..=u8::MAX)
        .zip(&*GALLERY)
        .map(|(index, puzzle)| for_puzzle(index, &best_moves(puzzle).unwrap_or_default()));
    save(target, lists);
}

fn for_puzzle(index: u8, text: &str) -> Vec<u8> {
    [&[index], text.as_bytes()].concat()
}

fn save(target: &str, seeds: impl Iterator<Item = Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let folder = corpus.join(target);
    fs::create_dir_all(&folder).expect("the corpus can be made");
    for (number, seed) in seeds.enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).expect("the seed can be saved");
    }
}
