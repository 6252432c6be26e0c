//! What `stress` gives a program and says of it, tried on shell scripts.

use crate::support::{Folder, Ran};

const COUNT: &str = "input { N }\ncounter x = 0 in 0..N\nmove up: set x += 1\ngoal x == N\n";

fn stress(puzzle: &str, flags: &[&str], script: &str) -> Ran {
    let arguments = [
        &["stress", "p.puzzle", "--seed", "1"],
        flags,
        &["--", "sh", "-c", script],
    ];
    Folder::with(&[("p.puzzle", puzzle)]).run(&arguments.concat())
}

fn count(script: &str) -> String {
    stress(&format!("{COUNT}limits {{ N in 1..1 }}"), &[], script).stdout
}

#[test]
fn the_program_has_a_large_stack() {
    let script = r#"s=$(ulimit -s); [ "$s" = "$(ulimit -Hs)" ] || [ "$s" -ge 262144 ] && cat"#;
    assert!(count(script).starts_with("No difference"));
}

#[test]
fn both_ends_of_standard_error_are_shown() {
    let report = count("seq 100000 >&2; exit 1");
    assert!(
        report.contains("between these") && report.contains("\n100000\n"),
        "{report}"
    );
    assert!(count("seq 30 >&2; exit 1").contains("error\n1\n2\n"));
}

#[test]
fn invisible_chars_are_spelled_out() {
    let report = count(r"printf '\357\273\2771\302\2402\342\200\215'");
    assert!(report.contains(r"\u{feff}1\u{a0}2\u{200d}"), "{report}");
}

#[test]
fn no_output_draws_a_hint() {
    assert!(count("true").contains("opens files by name"));
}

#[test]
fn a_script_draws_a_hint() {
    let puzzle = format!("{COUNT}limits {{ N in 1..1 }}");
    let folder = Folder::with(&[
        ("p.puzzle", &puzzle),
        ("a.py", ""),
        ("a.cpp", ""),
        ("a", ""),
    ]);
    for (name, hint) in [
        ("a.py", "python3 a.py"),
        ("./a.py", "python3 ./a.py"),
        ("a.cpp", "compile"),
        ("./a", "chmod"),
    ] {
        folder
            .run(&["stress", "p.puzzle", "--", name])
            .refused(2, hint);
    }
}

#[test]
fn a_common_answer_is_avoided_or_else_named() {
    let puzzle = |answer| format!("{COUNT}answer {answer}\nlimits {{ N in 1..900 }}");
    let ran = stress(&puzzle("0"), &["--runs", "20"], "echo 0");
    assert!(
        ran.status == Some(0)
            && ran
                .stderr
                .contains("20 of the 20 inputs had the same answer, `0`")
    );
    let ran = stress(
        &puzzle("if N == 900 then 1 else 0"),
        &["--runs", "15"],
        "echo 0",
    );
    assert_eq!(ran.status, Some(1));
}

#[test]
fn points_come_close_together() {
    let puzzle = "input { N ps = records N { x y } }
            let taken(x, y) = some(p.x == x and p.y == y for p in ps)
            answer count(p for p in ps where taken(p.x + 1, p.y) and taken(p.x, p.y + 1))
            limits {
              N in 1..50
              all(p.x in 100..1000000000 and p.y in 100..1000000000 for p in ps)
            }";
    assert_eq!(stress(puzzle, &["--runs", "40"], "echo 0").status, Some(1));
}

#[test]
fn a_route_is_compared_only_if_asked() {
    let answer =
        r#"answer if N > 0 then "{cost}\nby {join(m.name for m in route)}\nend" else "none""#;
    let puzzle = format!("{COUNT}{answer}\nlimits {{ N in 1..3 }}");
    let ran = stress(&puzzle, &[], "cat; echo another way");
    assert!(
        ran.status == Some(0) && ran.stderr.contains("--exact"),
        "{ran:#?}"
    );
    assert_eq!(
        stress(&puzzle, &["--exact"], "cat; echo another way").status,
        Some(1)
    );
    assert_eq!(stress(&puzzle, &[], "echo 1").status, Some(1));

    let folder = Folder::with(&[
        ("p.puzzle", &puzzle),
        ("c/1.in", "2"),
        ("c/1.out", "2\nanother way"),
    ]);
    let test =
        |flags: &[&str]| folder.run(&[&["test", "p.puzzle", "--cases", "c"], flags].concat());
    assert_eq!(
        [test(&[]).status, test(&["--exact"]).status],
        [Some(0), Some(1)]
    );
}
