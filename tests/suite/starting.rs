//! `new`, `completions`, and `play` where there is no terminal.

use std::fs;

use crate::support::Folder;

#[test]
fn a_new_puzzle_passes_its_own_levels() {
    let folder = Folder::with(&[]);
    for (name, file) in [
        ("maze", "maze.puzzle"),
        ("v1.2", "v1.2.puzzle"),
        ("{미로}.puzzle", "{미로}.puzzle"),
    ] {
        assert_eq!(folder.run(&["new", name]).status, Some(0));
        folder.run(&["test", file]).clean();
        let solved = folder.run(&["solve", file]).clean();
        assert_eq!(solved.lines().next(), file.strip_suffix(".puzzle"));
    }
}

#[test]
fn new_keeps_a_file_that_exists() {
    let folder = Folder::with(&[("maze.puzzle", "mine")]);
    folder.run(&["new", "maze"]).refused(2, "it already exists");
    assert_eq!(
        fs::read_to_string(folder.path("maze.puzzle")).unwrap(),
        "mine"
    );
    folder.run(&["new", ".."]).refused(2, "a file's name");
    folder
        .run(&["new", "missing/maze"])
        .refused(2, "cannot write");
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Folder::with(&[]).run(&["completions", shell]).clean();
        assert!(
            script.contains("play") && script.contains("time-limit"),
            "{shell}"
        );
    }
}

#[test]
fn play_refuses_a_pipe() {
    let folder = Folder::with(&[]);
    folder.run(&["new", "maze"]);
    folder
        .run(&["play", "maze.puzzle"])
        .refused(2, "needs a terminal");
}
