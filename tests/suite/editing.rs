//! `puzzle fmt` and `--watch`.

use std::fs;

use crate::support::Folder;

const UNTIDY: &str =
    "input{N}\nanswer N+1// next\nlevel \"a\" {\ninput \"\"\"\n 1 \n \"\"\"\nexpect 2\n}";
const TIDY: &str = "input { N }\nanswer N + 1  // next\nlevel \"a\" {\n  input \"\"\"\n 1 \n \"\"\"\n  expect 2\n}\n";

#[test]
fn fmt_rewrites_what_it_can_and_leaves_the_rest() {
    let marked = format!("\u{feff}{UNTIDY}");
    let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[
        ("a/plain.puzzle", UNTIDY),
        ("a/marked.puzzle", &marked),
        ("a/broken.puzzle", "goal  ("),
        ("a/unknown.puzzle", "goal  x"),
    ]);
    folder.write("a/wide.puzzle", &wide);
    let read = |name: &str| fs::read(folder.path(&format!("a/{name}.puzzle"))).unwrap();

    let checked = folder.run(&["fmt", "--check", "a/plain.puzzle"]);
    assert_eq!(
        checked.transcript(),
        "a/plain.puzzle is not formatted\n[status 1]\n"
    );
    assert_eq!(read("plain"), UNTIDY.as_bytes());

    folder.run(&["fmt", "a"]).refused(2, "not a file in UTF-8");
    assert_eq!(read("plain"), TIDY.as_bytes());
    assert_eq!(read("marked"), format!("\u{feff}{TIDY}").as_bytes());
    assert_eq!(
        [read("broken"), read("unknown"), read("wide")],
        [b"goal  (".to_vec(), b"goal  x".to_vec(), wide]
    );
    assert_eq!(
        folder
            .run(&["fmt", "--check", "a/plain.puzzle", "a/marked.puzzle"])
            .clean(),
        ""
    );
}

#[test]
fn fmt_filters_standard_input() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.pipe(&["fmt", "-"], UNTIDY).clean(), TIDY);
    assert_eq!(folder.pipe(&["fmt", "-"], TIDY).clean(), TIDY);
    folder
        .pipe(&["fmt", "-"], "goal (")
        .refused(2, "never closed");
}

#[cfg(unix)]
#[test]
fn watch_runs_again_on_each_kind_of_save() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let endless = "input {}\ncounter x = 1 in 0..999999999999\nmove a: set x = (x * 31 + 7) % 999999999989\ngoal x == 999999999999\nlevel \"a\" { expect 0 }";
    let folder = Folder::with(&[("all/a.puzzle", TIDY)]);
    let mut command = folder.command(&["test", "--watch", "all", "--time-limit", "60"]);
    let mut watcher = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut wait_for = |words: &str| assert!(lines.any(|line| line.unwrap().contains(words)));

    wait_for("a.puzzle: 1 passed");
    folder.write("all/a.puzzle", TIDY.replace("N + 1", "N + 10"));
    wait_for("1 failed");
    folder.write("all/b.puzzle", endless);
    wait_for("1 failed");
    folder.write("draft", TIDY);
    fs::rename(folder.path("draft"), folder.path("all/b.puzzle")).unwrap();
    wait_for("b.puzzle: 1 passed");

    kill_process(Pid::from_child(&watcher), Signal::TERM).unwrap();
    assert_eq!(watcher.wait().unwrap().code(), None);
    folder
        .run(&["solve", "--watch", "all/a.puzzle", "-"])
        .refused(2, "standard input");
}
