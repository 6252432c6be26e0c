//! `puzzle emit` as a command. `src/emit/tests` compiles and runs its programs.

use std::fs;

use crate::gallery::ROOT;
use crate::support::Folder;

const MAZE: &str =
    "tile wall = '#', solid\nmove walk: step orthogonal\nstart at 'S'\ngoal at 'G'\n";

#[test]
fn prints_the_bytes_that_it_writes_to_a_file() {
    let folder = Folder::with(&[("maze.puzzle", MAZE), ("maze.cpp", "old")]);
    let printed = folder.run(&["emit", "maze.puzzle"]).clean();
    assert!(
        printed.contains("//   2  move walk: step orthogonal\n") && printed.contains("int main()")
    );
    assert_eq!(
        folder
            .run(&["emit", "maze.puzzle", "-o", "maze.cpp"])
            .clean(),
        ""
    );
    assert_eq!(
        fs::read_to_string(folder.path("maze.cpp")).unwrap(),
        printed
    );
    assert_eq!(
        folder.pipe(&["emit", "-", "-o", "-"], MAZE).clean(),
        printed
    );
}

#[test]
fn a_fault_leaves_the_file_as_it_was() {
    let folder = Folder::with(&[
        ("bad.puzzle", "goal at nowhere"),
        ("maze.puzzle", MAZE),
        ("old.cpp", "old"),
    ]);
    folder
        .run(&["emit", "bad.puzzle", "-o", "old.cpp"])
        .refused(2, "nowhere");
    assert_eq!(fs::read_to_string(folder.path("old.cpp")).unwrap(), "old");
    folder
        .run(&["emit", "maze.puzzle", "-o", "no/such.cpp"])
        .refused(2, "cannot write");
}

#[test]
fn says_when_a_strategy_stays_behind() {
    let emit =
        |name: &str| Folder::with(&[]).run(&["emit", &format!("{ROOT}/puzzles/{name}.puzzle")]);
    for (name, words) in [
        ("classic/fifteen", "many pieces"),
        ("boj/16959", "whole rows"),
    ] {
        let ran = emit(name);
        assert!(ran.status == Some(0) && ran.stdout.contains("int main()"));
        assert!(
            ran.stderr.starts_with("note: ") && ran.stderr.contains(words),
            "{}",
            ran.stderr
        );
    }
    emit("boj/1600").clean();
}
