//! `puzzle test --cases`, on folders as they are kept.

use crate::support::{Folder, Ran};

const DOUBLE: (&str, &str) = ("a.puzzle", "input { N }\nanswer 2 * N");

fn test(folder: &Folder) -> Ran {
    folder.run(&["test", "a.puzzle", "--cases", "data"])
}

#[test]
fn each_layout_is_run() {
    let folder = Folder::with(&[
        DOUBLE,
        ("data/1.in", "1"),
        ("data/1.ans", "2"),
        ("data/1.out", "left by a program"),
        ("data/input/input2.txt", "2"),
        ("data/output/output2.txt", "4"),
        ("data/tests/03", "3"),
        ("data/tests/03.a", "6"),
    ]);
    assert_eq!(test(&folder).clean(), "ok    a.puzzle: 3 passed\n");
    folder.write("data/output/output2.txt", "5");
    assert_eq!(test(&folder).status, Some(1));
}

#[test]
fn hidden_files_are_passed_over() {
    let folder = Folder::with(&[
        DOUBLE,
        ("data/._1.in", "\0"),
        ("data/.git/1.in", "\0"),
        ("data/__MACOSX/1.in", "\0"),
        ("._a.puzzle", "\0"),
    ]);
    test(&folder).refused(2, "data holds no case");
    assert!(folder.run(&["test", "."]).clean().contains("0 passed"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_a_broken_one_is_named() {
    let folder = Folder::with(&[DOUBLE, ("real/1.in", "1"), ("real/1.ans", "3")]);
    let links = "mkdir data; ln -s ../real data/secret; ln -s . data/self; ln -s gone data/lost";
    folder.shell(links).clean();
    let ran = test(&folder);
    assert_eq!(ran.stdout, "FAIL  a.puzzle: 0 passed, 1 failed\n");
    assert!(ran.stderr.contains("data/lost is a link to nothing"));
}
